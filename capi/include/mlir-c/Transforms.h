// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_TRANSFORMS_H
#define IR_CAPI_TRANSFORMS_H

#ifdef __cplusplus
extern "C" {
#endif

// Lets pipeline text name every standard pass.
void mlirRegisterTransformsPasses(void);

// A new `canonicalize` pass, for a manager to own.
MlirPass mlirCreateTransformsCanonicalizer(void);

// Lets pipeline text name `canonicalize`.
void mlirRegisterTransformsCanonicalizer(void);

// A new `composite-fixed-point-pass` pass, for a manager to own.
MlirPass mlirCreateTransformsCompositeFixedPointPass(void);

// Lets pipeline text name `composite-fixed-point-pass`.
void mlirRegisterTransformsCompositeFixedPointPass(void);

// A new `control-flow-sink` pass, for a manager to own.
MlirPass mlirCreateTransformsControlFlowSink(void);

// Lets pipeline text name `control-flow-sink`.
void mlirRegisterTransformsControlFlowSink(void);

// A new `cse` pass, for a manager to own.
MlirPass mlirCreateTransformsCSE(void);

// Lets pipeline text name `cse`.
void mlirRegisterTransformsCSE(void);

// A new `inline` pass, for a manager to own.
MlirPass mlirCreateTransformsInliner(void);

// Lets pipeline text name `inline`.
void mlirRegisterTransformsInliner(void);

// A new `loop-invariant-code-motion` pass, for a manager to own.
MlirPass mlirCreateTransformsLoopInvariantCodeMotion(void);

// Lets pipeline text name `loop-invariant-code-motion`.
void mlirRegisterTransformsLoopInvariantCodeMotion(void);

// A new `mem2reg` pass, for a manager to own.
MlirPass mlirCreateTransformsMem2Reg(void);

// Lets pipeline text name `mem2reg`.
void mlirRegisterTransformsMem2Reg(void);

// A new `print-ir` pass, for a manager to own.
MlirPass mlirCreateTransformsPrintIRPass(void);

// Lets pipeline text name `print-ir`.
void mlirRegisterTransformsPrintIRPass(void);

// A new `print-op-stats` pass, for a manager to own.
MlirPass mlirCreateTransformsPrintOpStats(void);

// Lets pipeline text name `print-op-stats`.
void mlirRegisterTransformsPrintOpStats(void);

// A new `remove-dead-values` pass, for a manager to own.
MlirPass mlirCreateTransformsRemoveDeadValues(void);

// Lets pipeline text name `remove-dead-values`.
void mlirRegisterTransformsRemoveDeadValues(void);

// A new `sccp` pass, for a manager to own.
MlirPass mlirCreateTransformsSCCP(void);

// Lets pipeline text name `sccp`.
void mlirRegisterTransformsSCCP(void);

// A new `sroa` pass, for a manager to own.
MlirPass mlirCreateTransformsSROA(void);

// Lets pipeline text name `sroa`.
void mlirRegisterTransformsSROA(void);

// A new `strip-debuginfo` pass, for a manager to own.
MlirPass mlirCreateTransformsStripDebugInfo(void);

// Lets pipeline text name `strip-debuginfo`.
void mlirRegisterTransformsStripDebugInfo(void);

// A new `symbol-dce` pass, for a manager to own.
MlirPass mlirCreateTransformsSymbolDCE(void);

// Lets pipeline text name `symbol-dce`.
void mlirRegisterTransformsSymbolDCE(void);

// A new `symbol-privatize` pass, for a manager to own.
MlirPass mlirCreateTransformsSymbolPrivatize(void);

// Lets pipeline text name `symbol-privatize`.
void mlirRegisterTransformsSymbolPrivatize(void);

// A new `topological-sort` pass, for a manager to own.
MlirPass mlirCreateTransformsTopologicalSort(void);

// Lets pipeline text name `topological-sort`.
void mlirRegisterTransformsTopologicalSort(void);

// A new `view-op-graph` pass, for a manager to own.
MlirPass mlirCreateTransformsViewOpGraph(void);

// Lets pipeline text name `view-op-graph`.
void mlirRegisterTransformsViewOpGraph(void);

#ifdef __cplusplus
}
#endif

#endif
