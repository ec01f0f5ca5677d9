// Generated from the Rust source; do not edit.

#include "../../ir_capi.h"

#ifndef IR_CAPI_DIALECT_ARITH_H
#define IR_CAPI_DIALECT_ARITH_H

#ifdef __cplusplus
extern "C" {
#endif

// A new `int-range-optimizations` pass, for a manager to own.
MlirPass mlirCreateArithArithIntRangeOpts(void);

// Lets pipeline text name `int-range-optimizations`.
void mlirRegisterArithArithIntRangeOpts(void);

// The `arith` dialect.
MlirDialectHandle mlirGetDialectHandle__arith__(void);

#ifdef __cplusplus
}
#endif

#endif
