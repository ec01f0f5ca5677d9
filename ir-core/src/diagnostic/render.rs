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
}

#[derive(Debug)]
struct Source<'a> {
    name: &'a str,
    /// `None` for a file on disk.
    text: Option<&'a [u8]>,
    /// Read and split on first use, since most runs show no diagnostic.
    lines: OnceLock<Vec<Box<[u8]>>>,
}

impl Source<'_> {
    fn line(&self, index: usize) -> Option<&[u8]> {
        let split = |text: &[u8]| {
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
            lines::split(text).map(Box::from).collect()
        };
        let read = || fs::read(self.name).map(|text| split(&text)).unwrap_or_default();
        self.lines.get_or_init(|| self.text.map_or_else(read, split)).get(index).map(|line| &**line)
    }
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

    /// The diagnostic and its notes, each line ended.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let bold = self.style(Style::new().bold());
        let accent = self.style(accent(diagnostic.severity()).on_default().bold());
        let place = diagnostic.position().map(|at| format!("{at}: ")).unwrap_or_default();
        let (severity, place) = (diagnostic.severity(), printable(place.as_bytes()));
        let lines = diagnostic.message().split('\n').map(|line| printable(line.as_bytes()));
        let message = lines.collect::<Vec<_>>().join("\n");
        let mut out =
            format!("{bold}{place}{bold:#}{accent}{severity}:{accent:#} {bold}{message}{bold:#}\n");
        if let Some(at) = diagnostic.position()
            && let Some(line) = self.line(diagnostic, at)
        {
            let (shown, indent) = excerpt(line, at.column.saturating_sub(1) as usize);
            out += &format!("{shown}\n{indent}{accent}^{accent:#}\n");
        }
        out.extend(diagnostic.notes().iter().map(|note| self.render(note)));
        out
    }

    fn style(&self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    fn line<'s>(&'s self, diagnostic: &'s Diagnostic, at: &Position) -> Option<&'s [u8]> {
        let index = at.line.checked_sub(1)? as usize;
        if let Some(text) = &diagnostic.0.source {
            return lines::split(text.as_bytes()).nth(index);
        }
        self.sources.iter().find(|source| source.name == &*at.file)?.line(index)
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
    let offset = offset.min(line.len());
    let (start, end) = (offset.saturating_sub(CONTEXT), line.len().min(offset + CONTEXT));
    let dots = |cut: bool| if cut { "..." } else { "" };
    let before = dots(start > 0).to_owned() + &printable(&line[start..offset]);
    let indent = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    (before + &printable(&line[offset..end]) + dots(end < line.len()), indent)
}

/// Control characters in the input must not drive the user's terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
