//! Reading diagnostics back from a program's standard error.

use std::sync::LazyLock;

use ir_core::diagnostic::{Diagnostic, Position, Severity};
use regex_lite::{Captures, Regex};
use rustc_hash::FxHashSet;

/// What the program calls the text that it is sent.
const STDIN: &str = "<stdin>";
/// A backtrace is long, and starts with what matters.
const MOST_LOG_LINES: usize = 20;

static HEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"(?<file>.*?):(?<line>\d+)(?::(?<column>\d+))?: ";
    let kind = r"(?<severity>error|warning|remark|note)(?:\[(?<code>[^\]]*)\])?";
    Regex::new(&format!("^(?:{place})??{kind}: ?(?<message>.*)$")).expect("it is valid")
});

/// How our driver sums up a failure. Our own manager will do so again.
static BLAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^pass '[^']*' (failed on|panicked on|left invalid IR in) '").expect("it is valid")
});

/// All that a program wrote on standard error.
#[derive(Default)]
pub(super) struct Messages {
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The lines that are part of no diagnostic.
    pub(super) log: String,
}

impl Messages {
    /// `sent` is the program's input. An error that has no place in it starts with `context`.
    pub(super) fn read(stderr: &str, sent: &str, context: &str) -> Self {
        let mut messages = Self::default();
        if stderr.is_empty() {
            return messages;
        }
        let originals = places_in_stdin(sent);
        let lines: Vec<_> = stderr.lines().collect();
        let mut rest = &lines[..];
        let mut takes_notes = false;
        while let [line, after @ ..] = rest {
            rest = after;
            let Some(headline) = headline(line) else {
                messages.log.extend([line, "\n"]);
                continue;
            };
            let mut message = headline["message"].to_owned();
            take_excerpt(&mut rest, &mut message);
            let position = position(&headline, &originals);
            let severity = match &headline["severity"] {
                "error" => Severity::Error,
                "warning" => Severity::Warning,
                "remark" => Severity::Remark,
                _ if message.starts_with("see current operation") => {
                    skip_op(&mut rest, &message);
                    continue;
                }
                _ => {
                    if let Some(last) = messages.diagnostics.pop_if(|_| takes_notes) {
                        messages.diagnostics.push(last.note_at(position, message));
                    }
                    continue;
                }
            };
            takes_notes = !(message.is_empty() || BLAME.is_match(&message));
            if !takes_notes {
                continue;
            }
            if severity == Severity::Error && position.is_none() {
                message = format!("{context}: {message}");
            }
            let mut diagnostic = Diagnostic::new(severity, message).at(position);
            if let Some(code) = headline.name("code") {
                diagnostic = diagnostic.with_code(code.as_str());
            }
            messages.diagnostics.push(diagnostic);
        }
        messages
    }

    pub(super) fn first_error(&self) -> Option<usize> {
        self.diagnostics.iter().position(|it| it.severity() == Severity::Error)
    }
}

/// The error, with the start of what the program wrote as a note.
pub(super) fn with_log(error: Diagnostic, log: &str) -> Diagnostic {
    let mut lines = log.lines().filter(|line| !line.trim().is_empty());
    let mut shown: Vec<_> = lines.by_ref().take(MOST_LOG_LINES).collect();
    shown.extend(lines.next().map(|_| "..."));
    if shown.is_empty() { error } else { error.note(format!("it wrote: {}", shown.join("\n"))) }
}

fn headline(line: &str) -> Option<Captures<'_>> {
    // A pass may print a whole module, which the expression is too slow for.
    let is_likely = ["error", "warning", "remark", "note"].iter().any(|word| line.contains(word));
    is_likely.then(|| HEADLINE.captures(line)).flatten()
}

/// Drops the quoted source and its caret. What comes before them is more of the message.
fn take_excerpt(rest: &mut &[&str], message: &mut String) {
    let is_caret = |line: &&str| line.trim().trim_matches('~') == "^";
    let mut own = rest.iter().take_while(|line| headline(line).is_none());
    let caret = match rest {
        // The source may itself look like a diagnostic, as `// expected-error: ...` does.
        [_, second, ..] if is_caret(second) => Some(1),
        _ => own.position(is_caret),
    };
    if let Some(caret) = caret {
        message.extend(rest[..caret.saturating_sub(1)].iter().flat_map(|&line| ["\n", line]));
        *rest = &rest[caret + 1..];
    }
}

/// Drops an op with regions, which `mlir-opt` prints on the lines after its note.
fn skip_op(rest: &mut &[&str], note: &str) {
    if note.trim_end().ends_with(':') {
        let is_last = |line: &&str| line.starts_with("})");
        *rest = &rest[rest.iter().position(is_last).map_or(0, |last| last + 1)..];
    }
}

/// The place, unless it is in text that the user has never seen.
fn position(headline: &Captures, originals: &FxHashSet<&str>) -> Option<Position> {
    let file = headline.name("file")?.as_str();
    let line = headline.name("line")?.as_str();
    let column = headline.name("column")?.as_str();
    let is_original = match file {
        STDIN => originals.contains(&*format!("{line}:{column}")),
        _ => file != "<pipeline>",
    };
    is_original.then_some(Position::new(file, line.parse().ok()?, column.parse().ok()?))
}

/// The `line:column` of each location that is in our own standard input.
fn places_in_stdin(sent: &str) -> FxHashSet<&str> {
    let is_past = |c: char| !c.is_ascii_digit() && c != ':';
    sent.split(&format!("\"{STDIN}\":")).skip(1).filter_map(|it| it.split(is_past).next()).collect()
}
