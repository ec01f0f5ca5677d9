// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_REGISTEREVERYTHING_H
#define IR_CAPI_REGISTEREVERYTHING_H

#ifdef __cplusplus
extern "C" {
#endif

// Inserts every dialect that the library has.
void mlirRegisterAllDialects(MlirDialectRegistry registry);

// Lets pipeline text name every pass that the library has.
void mlirRegisterAllPasses(void);

#ifdef __cplusplus
}
#endif

#endif
