// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_UB_H
#define IR_CAPI_DIALECT_UB_H

#ifdef __cplusplus
extern "C" {
#endif

// The `ub` dialect.
MlirDialectHandle mlirGetDialectHandle__ub__(void);

#ifdef __cplusplus
}
#endif

#endif
