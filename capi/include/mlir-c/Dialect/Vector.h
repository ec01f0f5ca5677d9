// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_VECTOR_H
#define IR_CAPI_DIALECT_VECTOR_H

#ifdef __cplusplus
extern "C" {
#endif

// The `vector` dialect.
MlirDialectHandle mlirGetDialectHandle__vector__(void);

#ifdef __cplusplus
}
#endif

#endif
