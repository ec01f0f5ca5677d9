// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_TENSOR_H
#define IR_CAPI_DIALECT_TENSOR_H

#ifdef __cplusplus
extern "C" {
#endif

// The `tensor` dialect.
MlirDialectHandle mlirGetDialectHandle__tensor__(void);

#ifdef __cplusplus
}
#endif

#endif
