//! The standard passes.

use super::prelude::*;

export! {
    /// Lets pipeline text name every standard pass.
    fn mlirRegisterTransformsPasses() = crate::passes::register(|_| true);
}

super::passes! {
    "canonicalize": mlirCreateTransformsCanonicalizer mlirRegisterTransformsCanonicalizer;
    "composite-fixed-point-pass":
        mlirCreateTransformsCompositeFixedPointPass mlirRegisterTransformsCompositeFixedPointPass;
    "control-flow-sink": mlirCreateTransformsControlFlowSink mlirRegisterTransformsControlFlowSink;
    "cse": mlirCreateTransformsCSE mlirRegisterTransformsCSE;
    "inline": mlirCreateTransformsInliner mlirRegisterTransformsInliner;
    "loop-invariant-code-motion":
        mlirCreateTransformsLoopInvariantCodeMotion mlirRegisterTransformsLoopInvariantCodeMotion;
    "mem2reg": mlirCreateTransformsMem2Reg mlirRegisterTransformsMem2Reg;
    "print-ir": mlirCreateTransformsPrintIRPass mlirRegisterTransformsPrintIRPass;
    "print-op-stats": mlirCreateTransformsPrintOpStats mlirRegisterTransformsPrintOpStats;
    "remove-dead-values":
        mlirCreateTransformsRemoveDeadValues mlirRegisterTransformsRemoveDeadValues;
    "sccp": mlirCreateTransformsSCCP mlirRegisterTransformsSCCP;
    "sroa": mlirCreateTransformsSROA mlirRegisterTransformsSROA;
    "strip-debuginfo": mlirCreateTransformsStripDebugInfo mlirRegisterTransformsStripDebugInfo;
    "symbol-dce": mlirCreateTransformsSymbolDCE mlirRegisterTransformsSymbolDCE;
    "symbol-privatize": mlirCreateTransformsSymbolPrivatize mlirRegisterTransformsSymbolPrivatize;
    "topological-sort": mlirCreateTransformsTopologicalSort mlirRegisterTransformsTopologicalSort;
    "view-op-graph": mlirCreateTransformsViewOpGraph mlirRegisterTransformsViewOpGraph;
}
