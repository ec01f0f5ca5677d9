//! The passes that lower one dialect to another.

use super::prelude::*;

export! {
    /// Lets pipeline text name every conversion.
    fn mlirRegisterConversionPasses() = crate::passes::register(|argument| {
        argument.starts_with("convert-") || argument == "reconcile-unrealized-casts"
    });
}

super::passes! {
    "convert-scf-to-cf":
        mlirCreateConversionSCFToControlFlowPass mlirRegisterConversionSCFToControlFlowPass;
    "lower-affine": mlirCreateConversionLowerAffinePass mlirRegisterConversionLowerAffinePass;
    "reconcile-unrealized-casts":
        mlirCreateConversionReconcileUnrealizedCastsPass
        mlirRegisterConversionReconcileUnrealizedCastsPass;
}
