// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_INDEX_H
#define IR_CAPI_DIALECT_INDEX_H

#ifdef __cplusplus
extern "C" {
#endif

// The `index` dialect.
MlirDialectHandle mlirGetDialectHandle__index__(void);

#ifdef __cplusplus
}
#endif

#endif
