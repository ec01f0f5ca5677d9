//! The flags that shape diagnostics.

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use ir_core::diagnostic::Severity;

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Diagnostics")]
pub(super) struct DiagnosticArgs {
    /// Colour diagnostics and diffs, or do not; by default only on a terminal.
    #[arg(long = "color", value_name = "BOOL", value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    pub(super) use_color: Option<bool>,

    /// Add a note with the op to each error about one.
    #[arg(long = "mlir-print-op-on-diagnostic")]
    pub(super) quote_ops: bool,

    /// Show diagnostics down to this kind.
    #[arg(long = "mlir-diagnostic-verbosity-level", value_name = "LEVEL")]
    #[arg(default_value = "remarks")]
    pub(super) verbosity: Verbosity,

    /// Show no notes.
    #[arg(long = "mlir-disable-diagnostic-notes")]
    pub(super) no_notes: bool,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbosity {
    Errors,
    Warnings,
    Remarks,
}

impl Verbosity {
    pub(super) fn includes(self, severity: Severity) -> bool {
        match severity {
            Severity::Error => true,
            Severity::Warning => self >= Self::Warnings,
            _ => self == Self::Remarks,
        }
    }
}
