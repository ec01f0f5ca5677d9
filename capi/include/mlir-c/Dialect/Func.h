// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_FUNC_H
#define IR_CAPI_DIALECT_FUNC_H

#ifdef __cplusplus
extern "C" {
#endif

// The `func` dialect.
MlirDialectHandle mlirGetDialectHandle__func__(void);

#ifdef __cplusplus
}
#endif

#endif
