// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_SCF_H
#define IR_CAPI_DIALECT_SCF_H

#ifdef __cplusplus
extern "C" {
#endif

// The `scf` dialect.
MlirDialectHandle mlirGetDialectHandle__scf__(void);

#ifdef __cplusplus
}
#endif

#endif
