// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_BUFFERIZATION_H
#define IR_CAPI_DIALECT_BUFFERIZATION_H

#ifdef __cplusplus
extern "C" {
#endif

// The `bufferization` dialect.
MlirDialectHandle mlirGetDialectHandle__bufferization__(void);

#ifdef __cplusplus
}
#endif

#endif
