// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_LINALG_H
#define IR_CAPI_DIALECT_LINALG_H

#ifdef __cplusplus
extern "C" {
#endif

// The `linalg` dialect.
MlirDialectHandle mlirGetDialectHandle__linalg__(void);

#ifdef __cplusplus
}
#endif

#endif
