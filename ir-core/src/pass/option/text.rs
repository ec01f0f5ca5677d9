//! Pieces of a pipeline string, and the rules of quoting.
//!
//! A piece always remembers the whole string, so an error at any depth has its caret.

use std::any::Any;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Severity, lines};

/// Each warning costs a scan for its line, so their number is bounded.
const MAX_WARNINGS: usize = 32;

const ROOM_FOR_DEFAULTS: usize = 8;

/// Whether a character ends a name, and forces quotes on a value.
pub(crate) fn is_special(c: char) -> bool {
    c.is_whitespace() || "{}()[],\"'".contains(c)
}

/// A pipeline string that is being read.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) text: Arc<str>,
    /// The file that it came from.
    pub(crate) file: Option<Arc<str>>,
    /// A `Registry`.
    pub(crate) registry: Box<dyn Any>,
    pub(crate) warnings: RefCell<Vec<Diagnostic>>,
    /// How many aliases were read so far.
    pub(crate) outdated_names: Cell<usize>,
}

impl Source {
    pub(crate) const MAX_DEPTH: usize = 64;

    pub(crate) fn new(text: &str, registry: impl Any) -> Self {
        Self {
            text: text.strip_prefix('\u{feff}').unwrap_or(text).into(),
            file: None,
            registry: Box::new(registry),
            warnings: RefCell::default(),
            outdated_names: Cell::new(0),
        }
    }

    pub(crate) fn too_deep() -> Diagnostic {
        let limit = Self::MAX_DEPTH;
        Diagnostic::error(format!("the pipeline nests deeper than the limit of {limit} levels"))
    }

    pub(crate) fn whole(&self) -> OptionText<'_> {
        OptionText { source: self, start: 0, end: self.text.len(), depth: 0, option: "" }
    }
}

/// A byte of a pipeline string, which can be pointed at after the string has been read.
#[derive(Clone)]
pub(super) struct Caret {
    text: Arc<str>,
    file: Option<Arc<str>>,
    offset: usize,
}

impl Caret {
    pub(super) fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let file = self.file.as_deref().unwrap_or("<pipeline>");
        let at = lines::position(file, 1, self.text.as_bytes(), self.offset);
        diagnostic.at(at).with_source(self.text.clone())
    }
}

/// The text of an option's value, at its place in a pipeline string.
#[derive(Clone, Copy, Debug)]
pub struct OptionText<'a> {
    pub(crate) source: &'a Source,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// How many pipelines and lists enclose it.
    depth: usize,
    pub(super) option: &'a str,
}

impl<'a> OptionText<'a> {
    /// The text as it was written.
    pub fn as_str(self) -> &'a str {
        &self.source.text[self.start..self.end]
    }

    /// The text without the quotes or braces around it.
    pub fn unquoted(self) -> Cow<'a, str> {
        let raw = self.as_str();
        let content = self.content().as_str();
        if content.len() == raw.len() || raw.starts_with('{') {
            return content.into();
        }
        content.replace(&raw[..1].repeat(2), &raw[..1]).into()
    }

    /// The items of a list: `a,b`, with or without braces or quotes around it.
    pub fn items(self) -> Result<Vec<Self>, Diagnostic> {
        let parts = match self.parts() {
            Err(_) if !self.as_str().contains(',') => return Ok(vec![self.deeper()?]),
            parts => parts?.deeper()?.trim(),
        };
        let is_quoted = !self.as_str().starts_with('{') && self.content().start != self.start;
        match parts.split(|rest| rest.take_value(true, |c| c == ',')) {
            // Quotes may hold a lone brace or quote, which is then an ordinary character.
            Err(_) if is_quoted => parts.split(|rest| Ok(rest.take_until(|c| c == ','))),
            items => items,
        }
    }

    fn split(
        mut self,
        take_item: impl Fn(&mut Self) -> Result<Self, Diagnostic>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let mut items = Vec::new();
        let mut has_more = !self.is_empty();
        while has_more {
            items.push(take_item(&mut self)?.trim());
            has_more = self.eat(',');
        }
        Ok(items)
    }

    /// The keys and values of a map: `{a=1 b=2}`.
    pub fn entries(self) -> Result<Vec<(Self, Self)>, Diagnostic> {
        self.entries_of(false)
    }

    /// As [`entries`](Self::entries); parentheses in the values count if they hold passes.
    pub(super) fn entries_of(self, holds_passes: bool) -> Result<Vec<(Self, Self)>, Diagnostic> {
        let mut rest = self.parts()?.deeper()?.trim();
        let mut entries = Vec::new();
        while !rest.is_empty() {
            let key = rest.take_value(false, |c| c == '=' || c.is_whitespace())?;
            if key.is_empty() || !rest.eat('=') {
                return Err(key.expected("key=value"));
            }
            entries.push((key, rest.take_value(holds_passes, char::is_whitespace)?));
            rest.skip_space();
        }
        Ok(entries)
    }

    /// An error that names the option and points at this text.
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.fault(format!("invalid value for option '{}': {message}", self.option))
    }

    /// An error that says what should have been here.
    pub fn expected(self, what: impl Display) -> Diagnostic {
        self.error(format_args!("expected {what}, found '{}'", self.unquoted()))
    }

    /// The same text as the value of this option.
    pub(crate) fn of_option(self, option: &'a str) -> Self {
        Self { option, ..self }
    }

    pub(crate) fn is_in_option(self) -> bool {
        !self.option.is_empty()
    }

    pub(super) fn caret(self) -> Caret {
        Caret { text: self.source.text.clone(), file: self.source.file.clone(), offset: self.start }
    }

    pub(crate) fn fault(self, message: impl Into<String>) -> Diagnostic {
        self.locate(Diagnostic::error(message))
    }

    /// Points a diagnostic here, unless it has a place.
    pub(crate) fn locate(self, diagnostic: Diagnostic) -> Diagnostic {
        match diagnostic.position() {
            Some(_) => diagnostic,
            None => self.caret().place(diagnostic),
        }
    }

    pub(super) fn warn(self, message: String) {
        let mut warnings = self.source.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS {
            warnings.push(self.locate(Diagnostic::new(Severity::Warning, message)));
        }
    }

    /// The same text one level further into options. These may go a little past the limit, since
    /// the deepest pass prints the defaults that were left out, and that must read back.
    pub(crate) fn deeper(self) -> Result<Self, Diagnostic> {
        self.deeper_within(Source::MAX_DEPTH + ROOM_FOR_DEFAULTS)
    }

    /// The same text one level further in. All recursion on the input passes through here.
    pub(crate) fn deeper_within(self, limit: usize) -> Result<Self, Diagnostic> {
        if self.depth >= limit {
            return Err(self.locate(Source::too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) fn peek(self) -> Option<char> {
        self.as_str().chars().next()
    }

    pub(crate) fn eat(&mut self, c: char) -> bool {
        let found = self.peek() == Some(c);
        self.start += if found { c.len_utf8() } else { 0 };
        found
    }

    pub(crate) fn skip_space(&mut self) {
        self.start = self.end - self.as_str().trim_start().len();
    }

    pub(crate) fn trim(mut self) -> Self {
        self.skip_space();
        Self { end: self.start + self.as_str().trim_end().len(), ..self }
    }

    fn take(&mut self, length: usize) -> Self {
        let taken = Self { end: self.start + length, ..*self };
        self.start = taken.end;
        taken
    }

    /// Takes the name of a pass, an anchor or an option, which may be empty.
    pub(crate) fn take_name(&mut self) -> Self {
        self.take_until(|c| is_special(c) || c == '=')
    }

    pub(crate) fn take_until(&mut self, stop: impl Fn(char) -> bool) -> Self {
        let text = self.as_str();
        self.take(text.find(stop).unwrap_or(text.len()))
    }

    /// Takes all up to the first `stop` that is outside quotes and braces and, if `brackets`
    /// count, outside `()` and `[]`.
    pub(crate) fn take_value(
        &mut self,
        brackets: bool,
        stop: impl Fn(char) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut rest = *self;
        let mut open_braces = Vec::new();
        let mut open_brackets = 0_usize;
        let mut starts_value = true;
        while let Some(c) = rest.peek() {
            let outside = open_braces.is_empty();
            if outside && open_brackets == 0 && stop(c) {
                break;
            }
            let mut length = c.len_utf8();
            match c {
                '"' | '\'' if starts_value => length = rest.quoted_length(c)?,
                '"' | '\'' => length = inner_quote_length(rest.as_str(), c),
                '{' if open_braces.len() == Source::MAX_DEPTH => {
                    return Err(rest.locate(Source::too_deep()));
                }
                '{' => open_braces.push(rest),
                '}' if outside => return Err(rest.fault("this '}' closes nothing")),
                '}' => _ = open_braces.pop(),
                '(' | '[' if brackets && outside => open_brackets += 1,
                ')' | ']' if outside => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            starts_value = matches!(c, '=' | ',' | '{') || (starts_value && c.is_whitespace());
            rest.start += length;
        }
        match open_braces.last() {
            Some(brace) => Err(brace.fault("this '{' is never closed")),
            None => Ok(self.take(rest.start - self.start)),
        }
    }

    /// Takes `{…}`, which must come next, and gives what is inside.
    pub(crate) fn take_braces(&mut self) -> Result<Self, Diagnostic> {
        let open = self.take(1);
        let inside = self.take_value(false, |c| c == '}')?;
        if self.eat('}') { Ok(inside) } else { Err(open.fault("this '{' is never closed")) }
    }

    /// The length of the string that starts here, in which a doubled quote stands for itself.
    fn quoted_length(self, quote: char) -> Result<usize, Diagnostic> {
        let text = self.as_str();
        let mut length = 0;
        while text[length..].starts_with(quote) {
            let inside = text[length + 1..].find(quote);
            length += inside.ok_or_else(|| self.fault("this quote is never closed"))? + 2;
        }
        Ok(length)
    }

    /// The [`content`](Self::content) of a value that has parts. Those keep their places in the
    /// string, so an escape in them could not be undone.
    pub(crate) fn parts(self) -> Result<Self, Diagnostic> {
        let content = self.content();
        if self.unquoted() != content.as_str() {
            let error = self.error("a doubled quote works only in a single value");
            return Err(error.note("put the whole in braces, and quotes around its parts"));
        }
        Ok(content)
    }

    /// What is inside the one pair of quotes or braces that encloses all of the text, or else all.
    fn content(self) -> Self {
        let mut rest = self;
        let inside = match self.peek() {
            Some('{') => rest.take_braces().ok().map(Self::trim),
            Some(quote @ ('"' | '\'')) => self.quoted_length(quote).ok().map(|length| {
                let quoted = rest.take(length);
                Self { start: quoted.start + 1, end: quoted.end - 1, ..self }
            }),
            _ => None,
        };
        inside.filter(|_| rest.is_empty()).unwrap_or(self)
    }
}

/// In the middle of a word, a quote pairs only with one before the next brace: `{it's}` is a value.
fn inner_quote_length(text: &str, quote: char) -> usize {
    let end = text[1..].find([quote, '{', '}']).filter(|&at| text[1 + at..].starts_with(quote));
    end.map_or(1, |at| at + 2)
}
