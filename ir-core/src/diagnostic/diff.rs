//! Showing how two texts differ.

use std::fmt::Write;

use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffTag, group_diff_ops};

/// Unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 3;

/// The changed lines as a unified diff.
///
/// `TextDiff` would instantiate every algorithm several times. In a debug build that is megabytes
/// of code, which an author links again after each edit.
pub(crate) fn diff(before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let mut found = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut found, &old, 0..old.len(), &new, 0..new.len());

    let mut out = String::new();
    for hunk in group_diff_ops(found.into_inner().into_ops(), CONTEXT) {
        let _ = writeln!(out, "{}", UnifiedHunkHeader::new(&hunk));
        for op in hunk {
            let (gone, come) = (&old[op.old_range()], &new[op.new_range()]);
            let parts = match op.tag() {
                DiffTag::Equal => &[(' ', gone)][..],
                _ => &[('-', gone), ('+', come)],
            };
            for (sign, lines) in parts {
                for line in *lines {
                    let _ = writeln!(out, "{sign}{line}");
                }
            }
        }
    }
    out
}
