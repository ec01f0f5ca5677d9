//! What stays the same about an error while its input shrinks.

use crate::diagnostic::Diagnostic;

const PANIC: &str = "panicked at ";

/// The message of a run's error, which starts with the blame, without counts, indices and the
/// names of symbols, values and blocks. The line of a panic stays, since it tells two apart.
pub(super) fn symptom(error: &Diagnostic) -> String {
    let message = error.message();
    let panic = message.split_once(PANIC).and_then(|(_, rest)| rest.split_once(": "));
    let line = panic.map_or("", |(line, _)| line);
    let is_in_word = |c: char| c.is_alphanumeric() || "@%^_.$-".contains(c);
    let varies = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || "@%^-".contains(c));
    let words = message.split(|c| !is_in_word(c)).filter(|word| !word.is_empty() && !varies(word));
    words.chain(error.code()).chain([line]).collect::<Vec<_>>().join(" ")
}
