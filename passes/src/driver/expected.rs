//! `--verify-diagnostics`: comparing diagnostics with the input's `expected-error {{...}}` comments.

use std::collections::BTreeMap;
use std::sync::Arc;

use clap::ValueEnum;
use ir_core::diagnostic::{Diagnostic, Position, Severity, lines};
use regex_lite::Regex;

use super::split::Chunk;

const PREFIX: &str = "expected-";
const SEVERITIES: [Severity; 4] =
    [Severity::Error, Severity::Warning, Severity::Note, Severity::Remark];

/// What counts as a mismatch.
#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    /// A diagnostic that is not expected, and an expected one that does not come.
    All,
    /// Only an expected diagnostic that does not come.
    OnlyExpected,
}

/// The expectations of one chunk, and how the diagnostics so far compare with them.
pub(super) struct Expectations {
    file: Arc<str>,
    strictness: Strictness,
    /// By the line that they are about; `None` for `@unknown`.
    by_line: BTreeMap<Option<u32>, Vec<Expectation>>,
    faults: Vec<Diagnostic>,
}

struct Expectation {
    severity: Severity,
    text: String,
    /// For the `-re` forms.
    pattern: Option<Regex>,
    written_at: Position,
    is_met: bool,
}

enum Target {
    Offset(i32),
    Above,
    Below,
    Unknown,
}

impl Expectations {
    pub(super) fn new(file: &str, chunk: &Chunk, strictness: Strictness) -> Self {
        let mut this =
            Self { file: file.into(), strictness, by_line: BTreeMap::new(), faults: Vec::new() };
        // `@above` and `@below` skip the lines that hold expectations.
        let mut above = chunk.first_line.saturating_sub(1);
        let mut for_below = Vec::new();
        for (line, text) in (chunk.first_line..).zip(lines::split(chunk.text())) {
            let text = String::from_utf8_lossy(text);
            let Some((target, expectation)) = this.find_in(&text, line) else {
                if !for_below.is_empty() {
                    this.by_line.entry(Some(line)).or_default().append(&mut for_below);
                }
                above = line;
                continue;
            };
            let about = match target {
                Target::Offset(offset) => Some(line.saturating_add_signed(offset)),
                Target::Above => Some(above),
                Target::Unknown => None,
                Target::Below => {
                    for_below.push(expectation);
                    continue;
                }
            };
            this.by_line.entry(about).or_default().push(expectation);
        }
        this.by_line.entry(Some(u32::MAX)).or_default().append(&mut for_below);
        this
    }

    /// Reads `expected-error-re @+1 {{text}}`, or a shorter form, from a line.
    fn find_in(&mut self, text: &str, line: u32) -> Option<(Target, Expectation)> {
        let (column, severity, rest) = text.match_indices(PREFIX).find_map(|(column, _)| {
            let word = &text[column + PREFIX.len()..];
            SEVERITIES
                .iter()
                .find_map(|it| Some((column, *it, word.strip_prefix(&it.to_string())?)))
        })?;
        let (head, body) = rest.split_once("{{")?;
        let (body, _) = body.rsplit_once("}}")?;
        let (is_pattern, head) = head.strip_prefix("-re").map_or((false, head), |it| (true, it));
        let written_at = Position::new(self.file.clone(), line, column as u32 + 1);
        let mut fault = |message: String| {
            self.faults.push(Diagnostic::error(message).at(written_at.clone()));
        };
        let target = match head.trim() {
            "" => Target::Offset(0),
            "@above" => Target::Above,
            "@below" => Target::Below,
            "@unknown" => Target::Unknown,
            place => match place.strip_prefix('@')?.parse() {
                Ok(offset) if place[1..].starts_with(['+', '-']) => Target::Offset(offset),
                _ => {
                    fault(format!("'{place}' is none of @+N, @-N, @above, @below and @unknown"));
                    return None;
                }
            },
        };
        let pattern = is_pattern.then(|| compile(body)).transpose().map_err(fault).ok()?;
        let text = body.to_owned();
        Some((target, Expectation { severity, text, pattern, written_at, is_met: false }))
    }

    /// Compares a diagnostic and its notes with what is expected.
    ///
    /// Returns false for advice that is about no line of the input, which is best just shown.
    pub(super) fn check(&mut self, diagnostic: &Diagnostic) -> bool {
        let severity = diagnostic.severity();
        let message = diagnostic.message();
        let position = diagnostic.position();
        let is_elsewhere = position.is_some_and(|at| at.file != self.file);
        let here = self.by_line.get_mut(&position.map(|at| at.line)).filter(|_| !is_elsewhere);
        let fitting = here.into_iter().flatten().filter(|it| it.fits(message));
        let (alike, others): (Vec<_>, Vec<_>) = fitting.partition(|it| it.severity == severity);
        let other_severity = others.last().map(|it| it.severity);
        let is_expected = !alike.is_empty();
        // One diagnostic meets one expectation, though that may be met many times.
        if let Some(expectation) = alike.into_iter().find(|it| !it.is_met) {
            expectation.is_met = true;
        }
        if !is_expected && position.is_none() && severity != Severity::Error {
            return false;
        }
        if !is_expected && self.strictness == Strictness::All {
            let fault = Diagnostic::error(format!("unexpected {severity}: {message}"));
            let fault = fault.at(position.cloned());
            self.faults.push(match other_severity {
                Some(other) => fault.note(format!("the comment says expected-{other}")),
                None => fault,
            });
        }
        for note in diagnostic.notes() {
            self.check(note);
        }
        true
    }

    /// An error for each mismatch.
    pub(super) fn into_faults(mut self) -> Vec<Diagnostic> {
        let unmet = self.by_line.into_values().flatten().filter(|it| !it.is_met);
        self.faults.extend(unmet.map(|Expectation { severity, text, written_at, .. }| {
            Diagnostic::error(format!("expected {severity} \"{text}\" was not produced"))
                .at(written_at)
        }));
        self.faults
    }
}

impl Expectation {
    fn fits(&self, message: &str) -> bool {
        self.pattern
            .as_ref()
            .map_or_else(|| message.contains(&self.text), |it| it.is_match(message))
    }
}

/// Text in which only the parts between `{{` and `}}` are regular expressions.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (regex, rest) = rest.split_once("}}").ok_or("this '{{' has no '}}'")?;
        pattern += &format!("{}({regex})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|error| format!("invalid regular expression: {error}"))
}
