//! A text as its difference from the one before.
//!
//! Erasing one op renumbers all the values after it, so few lines stay equal. Lines are therefore
//! matched without their numbers, and each number in a kept line is stored as how far it moved.
//! `applyDelta` in `page/data.js` is the inverse.

use std::iter;

use imara_diff::{Algorithm, Diff, InternedInput};
use serde_json::{Value, json};

/// A longer run of digits is plain text, as is one with a leading zero.
const MAX_DIGITS: usize = 9;

/// JSON: `[[[lines to keep, lines to drop, [lines to add]], …], [shift of each kept number, …]]`.
pub(super) fn delta(before: &str, after: &str) -> String {
    let old: Vec<&str> = before.split_terminator('\n').collect();
    let new: Vec<&str> = after.split_terminator('\n').collect();
    let mut input = InternedInput::default();
    input.update_before(old.iter().map(|line| without_numbers(line)));
    input.update_after(new.iter().map(|line| without_numbers(line)));
    let diff = Diff::compute(Algorithm::Myers, &input);

    let mut edits = Vec::new();
    let mut done = 0;
    for hunk in diff.hunks() {
        let added = &new[hunk.after.start as usize..hunk.after.end as usize];
        edits.push(json!([hunk.before.start - done, hunk.before.len(), added]));
        done = hunk.before.end;
    }
    edits.push(json!([old.len() - done as usize, 0, []]));

    let kept_old = iter::zip(0.., &old).filter(|&(index, _)| !diff.is_removed(index));
    let kept_new = iter::zip(0.., &new).filter(|&(index, _)| !diff.is_added(index));
    let mut shifts = Vec::new();
    for ((_, old), (_, new)) in kept_old.zip(kept_new) {
        shifts.extend(numbers(old).zip(numbers(new)).map(|(old, new)| new - old));
    }
    json!([edits, Value::from(shifts)]).to_string()
}

/// The line with a 0 for each number.
pub(super) fn without_numbers(line: &str) -> Vec<u8> {
    let mut masked = Vec::with_capacity(line.len());
    for run in runs(line) {
        masked.extend_from_slice(if number(run).is_some() { b"0" } else { run });
    }
    masked
}

fn numbers(line: &str) -> impl Iterator<Item = i32> {
    runs(line).filter_map(number)
}

/// The stretches of digits, and those between them.
fn runs(line: &str) -> impl Iterator<Item = &[u8]> {
    line.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
}

fn number(run: &[u8]) -> Option<i32> {
    let is_number = matches!(run, b"0" | [b'1'..=b'9', ..]) && run.len() <= MAX_DIGITS;
    is_number.then(|| run.iter().fold(0, |value, digit| value * 10 + i32::from(digit - b'0')))
}
