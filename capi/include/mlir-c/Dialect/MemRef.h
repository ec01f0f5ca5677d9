// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_MEMREF_H
#define IR_CAPI_DIALECT_MEMREF_H

#ifdef __cplusplus
extern "C" {
#endif

// The `memref` dialect.
MlirDialectHandle mlirGetDialectHandle__memref__(void);

#ifdef __cplusplus
}
#endif

#endif
