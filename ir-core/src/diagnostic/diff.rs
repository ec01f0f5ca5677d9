//! Showing how two texts differ.

use std::fmt::Write;
use std::ops::Range;

use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffTag, group_diff_ops};

/// Unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 3;

/// The changed lines as a unified diff.
///
/// `TextDiff` would instantiate every algorithm. In a debug build that is thousands of functions,
/// which an author links again after each edit.
pub(crate) fn diff(before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let mut found = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut found, &old, 0..old.len(), &new, 0..new.len());

    let mut out = String::new();
    for hunk in group_diff_ops(found.into_inner().into_ops(), CONTEXT) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let gone = lines(first.old_range().start..last.old_range().end);
        let come = lines(first.new_range().start..last.new_range().end);
        let _ = writeln!(out, "@@ -{gone} +{come} @@");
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

/// A range as a hunk's header gives it.
fn lines(range: Range<usize>) -> String {
    match range.len() {
        0 => format!("{},0", range.start),
        1 => range.end.to_string(),
        count => format!("{},{count}", range.start + 1),
    }
}
