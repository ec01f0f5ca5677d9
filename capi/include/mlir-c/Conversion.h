// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_CONVERSION_H
#define IR_CAPI_CONVERSION_H

#ifdef __cplusplus
extern "C" {
#endif

// Lets pipeline text name every conversion.
void mlirRegisterConversionPasses(void);

// A new `convert-scf-to-cf` pass, for a manager to own.
MlirPass mlirCreateConversionSCFToControlFlowPass(void);

// Lets pipeline text name `convert-scf-to-cf`.
void mlirRegisterConversionSCFToControlFlowPass(void);

// A new `lower-affine` pass, for a manager to own.
MlirPass mlirCreateConversionLowerAffinePass(void);

// Lets pipeline text name `lower-affine`.
void mlirRegisterConversionLowerAffinePass(void);

// A new `reconcile-unrealized-casts` pass, for a manager to own.
MlirPass mlirCreateConversionReconcileUnrealizedCastsPass(void);

// Lets pipeline text name `reconcile-unrealized-casts`.
void mlirRegisterConversionReconcileUnrealizedCastsPass(void);

#ifdef __cplusplus
}
#endif

#endif
