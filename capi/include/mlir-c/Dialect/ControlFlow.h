// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_CONTROLFLOW_H
#define IR_CAPI_DIALECT_CONTROLFLOW_H

#ifdef __cplusplus
extern "C" {
#endif

// The `cf` dialect.
MlirDialectHandle mlirGetDialectHandle__cf__(void);

#ifdef __cplusplus
}
#endif

#endif
