//! Showing a diagnostic as `file:line:column: error: message`, the source line and a caret.

use std::fs;
use std::sync::OnceLock;

use clap::builder::styling::{AnsiColor, Style};

use super::{Diagnostic, Position, Severity, lines};

/// Bytes of a long line that are shown on each side of the caret.
const CONTEXT: usize = 120;

/// Turns diagnostics into text, quoting the sources that it was given.
///
/// ```
/// use ir_core::diagnostic::{Diagnostic, Position, Renderer};
///
/// let error = Diagnostic::error("no such name").at(Position::new("a.toy", 1, 5));
/// let text = Renderer::new().source("a.toy", b"x = y").render(&error);
/// assert_eq!(text, "a.toy:1:5: error: no such name\nx = y\n    ^\n");
/// ```
#[derive(Debug, Default)]
pub struct Renderer<'a> {
    sources: Vec<Source<'a>>,
    color: bool,
    hides_notes: bool,
}

#[derive(Debug)]
struct Source<'a> {
    name: &'a str,
    /// `None` for a file on disk.
    text: Option<&'a [u8]>,
    /// Read and split on first use, since most runs show no diagnostic.
    lines: OnceLock<Vec<Line>>,
}

#[derive(Debug)]
struct Line {
    /// The offset of its first byte in the source.
    start: usize,
    text: Box<[u8]>,
}

impl Source<'_> {
    fn lines(&self) -> &[Line] {
        self.lines.get_or_init(|| match self.text {
            Some(text) => split(text),
            None => fs::read(self.name).map(|text| split(&text)).unwrap_or_default(),
        })
    }

    fn position_of(&self, offset: usize) -> Option<Position> {
        let lines = self.lines();
        let number = lines.partition_point(|line| line.start <= offset).max(1);
        let column = offset.saturating_sub(lines.get(number - 1)?.start) + 1;
        Some(Position::new(self.name, number.try_into().ok()?, column.try_into().ok()?))
    }
}

fn split(text: &[u8]) -> Vec<Line> {
    let body = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let line = |line: &[u8]| Line {
        start: line.as_ptr().addr() - text.as_ptr().addr(),
        text: line.into(),
    };
    lines::split(body).map(line).collect()
}

impl<'a> Renderer<'a> {
    /// A renderer with no sources and no colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file to quote from.
    #[must_use]
    pub fn source(mut self, name: &'a str, text: &'a [u8]) -> Self {
        self.sources.push(Source { name, text: Some(text), lines: OnceLock::new() });
        self
    }

    /// Adds a file on disk, which is read only if a diagnostic points into it.
    #[must_use]
    pub fn file(mut self, path: &'a str) -> Self {
        self.sources.push(Source { name: path, text: None, lines: OnceLock::new() });
        self
    }

    /// Turns terminal colours on or off.
    #[must_use]
    pub fn color(mut self, color: bool) -> Self {
        self.color = color;
        self
    }

    /// Shows a diagnostic's notes, which is the default, or leaves them out. Callers always show.
    #[must_use]
    pub fn notes(mut self, notes: bool) -> Self {
        self.hides_notes = !notes;
        self
    }

    /// The diagnostic, its notes and the diagnostics that it carries, each line ended.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let bold = self.style(Style::new().bold());
        let accent = self.style(accent(diagnostic.severity()).on_default().bold());
        let position = self.position(diagnostic);
        let place = position.as_ref().map(|at| format!("{at}: ")).unwrap_or_default();
        let place = printable(place.as_bytes());
        let code = diagnostic.code().map(|code| format!("[{code}]")).unwrap_or_default();
        let kind = format!("{}{}", diagnostic.severity(), printable(code.as_bytes()));
        let lines = diagnostic.message().split('\n').map(|line| printable(line.as_bytes()));
        let message = lines.collect::<Vec<_>>().join("\n");
        let mut out =
            format!("{bold}{place}{bold:#}{accent}{kind}:{accent:#} {bold}{message}{bold:#}\n");
        if let Some(at) = &position
            && let Some(line) = self.line(diagnostic, at)
        {
            let offset = line.len().min(at.column.saturating_sub(1) as usize);
            let (shown, indent) = excerpt(line, offset);
            let tail = underline(&line[offset..], diagnostic.span().map_or(0, |span| span.len()));
            out += &format!("{shown}\n{indent}{accent}^{tail}{accent:#}\n");
        }
        for caller in position.into_iter().flat_map(|at| at.callers) {
            out += &self.render(&Diagnostic::new(Severity::Note, "called from here").at(caller));
        }
        let notes = diagnostic.notes().iter().filter(|_| !self.hides_notes);
        let further = notes.chain(&diagnostic.0.others);
        out.extend(further.map(|further| self.render(further)));
        out
    }

    /// Where the span starts if its source is at hand, and else the diagnostic's own position.
    fn position(&self, diagnostic: &Diagnostic) -> Option<Position> {
        let start_of_span = || {
            let span = diagnostic.span()?;
            let source = match diagnostic.position() {
                Some(at) => self.source_of(at)?,
                None => self.sources.first()?,
            };
            source.position_of(span.start)
        };
        start_of_span().or_else(|| diagnostic.position().cloned())
    }

    fn source_of(&self, at: &Position) -> Option<&Source<'a>> {
        self.sources.iter().find(|source| source.name == &*at.file)
    }

    fn style(&self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    fn line<'s>(&'s self, diagnostic: &'s Diagnostic, at: &Position) -> Option<&'s [u8]> {
        let index = at.line.checked_sub(1)? as usize;
        if let Some(text) = &diagnostic.0.source {
            return lines::split(text.as_bytes()).nth(index);
        }
        Some(&self.source_of(at)?.lines().get(index)?.text)
    }
}

fn accent(severity: Severity) -> AnsiColor {
    match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Magenta,
        Severity::Note => AnsiColor::Cyan,
        Severity::Remark => AnsiColor::Blue,
    }
}

/// The part of `line` around `offset`, and the blanks that put a caret under that offset.
fn excerpt(line: &[u8], offset: usize) -> (String, String) {
    let start = offset.saturating_sub(CONTEXT);
    let end = line.len().min(offset + CONTEXT);
    let dots = |cut: bool| if cut { "..." } else { "" };
    let before = dots(start > 0).to_owned() + &printable(&line[start..offset]);
    let indent = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    (before + &printable(&line[offset..end]) + dots(end < line.len()), indent)
}

/// What follows the caret under a span of `length` bytes, as far as its line is shown.
fn underline(rest_of_line: &[u8], length: usize) -> String {
    let shown = &rest_of_line[..length.min(rest_of_line.len()).min(CONTEXT)];
    "~".repeat(printable(shown).chars().count().saturating_sub(1))
}

/// Control characters in the input must not drive the user's terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
