//! Showing how two texts differ.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

/// The changed lines as a unified diff. Where very many differ, it need not be the shortest.
pub(crate) fn diff(before: &str, after: &str) -> String {
    let input = InternedInput::new(before, after);
    let printer = BasicLineDiffPrinter(&input.interner);
    let changes = Diff::compute(Algorithm::Myers, &input);
    changes.unified_diff(&printer, UnifiedDiffConfig::default(), &input).to_string()
}
