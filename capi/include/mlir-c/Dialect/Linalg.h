// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_LINALG_H
#define IR_CAPI_DIALECT_LINALG_H

#ifdef __cplusplus
extern "C" {
#endif

// A new `convert-linalg-to-loops` pass, for a manager to own.
MlirPass mlirCreateLinalgConvertLinalgToLoopsPass(void);

// Lets pipeline text name `convert-linalg-to-loops`.
void mlirRegisterLinalgConvertLinalgToLoopsPass(void);

// The `linalg` dialect.
MlirDialectHandle mlirGetDialectHandle__linalg__(void);

#ifdef __cplusplus
}
#endif

#endif
