// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_MATH_H
#define IR_CAPI_DIALECT_MATH_H

#ifdef __cplusplus
extern "C" {
#endif

// The `math` dialect.
MlirDialectHandle mlirGetDialectHandle__math__(void);

#ifdef __cplusplus
}
#endif

#endif
