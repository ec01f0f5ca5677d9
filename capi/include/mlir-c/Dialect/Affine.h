// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_AFFINE_H
#define IR_CAPI_DIALECT_AFFINE_H

#ifdef __cplusplus
extern "C" {
#endif

// The `affine` dialect.
MlirDialectHandle mlirGetDialectHandle__affine__(void);

#ifdef __cplusplus
}
#endif

#endif
