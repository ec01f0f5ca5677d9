//! What to say about the flags of `mlir-opt` that the driver lacks.

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

/// Flags, and what to use in their place.
const UNSUPPORTED: &[(&[&str], &str)] = &[
    (
        &["emit-bytecode", "emit-bytecode-version", "elide-resource-data-from-bytecode"],
        "pipe the text that this tool prints into mlir-opt --emit-bytecode",
    ),
    (
        &["load-dialect-plugin", "load-pass-plugin"],
        "link your passes and dialects into a tool whose main calls ir_passes::driver::main(); \
            --passes-from=PREFIX=PATH offers the passes of another tool",
    ),
    (
        &["irdl-file"],
        "declare the ops with op!, or keep them in generic form with --allow-unregistered-dialect",
    ),
    (
        &["log-actions-to", "log-mlir-actions-filter", "profile-actions-to"],
        "--pass-trace=FILE records each run of a pass",
    ),
    (
        &[
            "mlir-debug-counter",
            "mlir-print-debug-counter",
            "debug-counter",
            "debug-counter-break-on-last",
            "print-debug-counter",
            "print-debug-counter-queries",
        ],
        "--pass-bisect-limit=N runs only the first N pass executions",
    ),
    (
        &["mlir-enable-debugger-hook"],
        "set a breakpoint in the pass, and run with --mlir-disable-threading",
    ),
    (
        &["mlir-print-stacktrace-on-diagnostic"],
        "each failure names its pass, and RUST_BACKTRACE=1 shows the stack of a panic",
    ),
    (
        &["mlir-very-unsafe-disable-verifier-on-parsing"],
        "passes need valid input; --verify-each=false skips the checks between them",
    ),
    (
        &["verify-region-info", "verify-dom-info", "verify-loop-info"],
        "--verify-each, which is on by default, checks the IR after each pass",
    ),
    (
        &[
            "remark-format",
            "remark-policy",
            "remarks-filter",
            "remarks-filter-analyse",
            "remarks-filter-failed",
            "remarks-filter-missed",
            "remarks-filter-passed",
            "remarks-output-file",
            "pass-remarks-analysis",
            "pass-remarks-missed",
        ],
        "--pass-remarks=PASSES shows remarks on standard error, and --pass-report=FILE keeps them all",
    ),
    (&["debug", "debug-only", "debug-pass"], "--print-ir-diff shows what each pass changed"),
    (&["stats", "stats-json"], "use --mlir-pass-statistics"),
    (&["time-passes"], "use --mlir-timing"),
    (&["print-pipeline-passes", "print-options", "print-all-options"], "use --dump-pass-pipeline"),
    (
        &["print-before", "print-before-all"],
        "use --mlir-print-ir-before or --mlir-print-ir-before-all",
    ),
    (&["print-after", "print-after-all"], "use --mlir-print-ir-after or --mlir-print-ir-after-all"),
    (&["no-warn"], "use --mlir-diagnostic-verbosity-level=errors"),
    (&["help-hidden", "help-list", "help-list-hidden"], "--help lists every flag"),
];

/// `mlir-opt` also has thousands of flags for its passes and for LLVM's back ends.
const OTHERWISE: &str = "mlir-opt's other passes and LLVM's options are not supported; \
    --list-passes lists the passes that are here, and --passes-from=mlir=mlir-opt adds its passes";

/// Improves the error for an unknown flag. A pass of that name is not unknown, and so wins.
pub(super) fn explain(mut error: Error) -> Error {
    let word = match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::UnknownArgument, Some(ContextValue::String(word))) => word,
        _ => return error,
    };
    let Some(flag) = word.strip_prefix("--") else { return error };
    if let Some((_, advice)) = UNSUPPORTED.iter().find(|(flags, _)| flags.contains(&flag)) {
        let message = format!("mlir-opt's flag '{word}' is not supported\n\n  tip: {advice}\n");
        return Error::raw(ErrorKind::UnknownArgument, message);
    }
    let tip = ContextValue::StyledStrs(vec![StyledStr::from(OTHERWISE)]);
    error.insert(ContextKind::Suggested, tip);
    error
}
