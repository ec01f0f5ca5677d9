//! The parser's place in the text, and its smallest steps.
//!
//! There is no token stream: each step looks at the bytes and borrows from them, so nothing is
//! allocated per token. Between steps the cursor rests on the next byte that is neither blank nor
//! in a comment.

use std::borrow::Cow;

use super::aliases::Definitions;
use super::lists::Lists;
use super::sparse_text::SparseText;
use crate::diagnostic::{Diagnostic, Position, lines};
use crate::ir::Name;
use crate::stack::with_room;

/// What a step of parsing returns.
pub type ParseResult<T = ()> = Result<T, Diagnostic>;

/// The deepest nesting of regions, types and attributes, taken together, that is read.
pub(crate) const MAX_DEPTH: u32 = 1000;

/// Reads punctuation, keywords, numbers, types and attributes.
///
/// Methods named `eat…` take something if it is there; the others fail if it is not.
#[derive(Clone)]
pub struct Parser<'a> {
    pub(super) text: &'a [u8],
    /// What `text` is from, if it has gaps.
    pub(super) sparse_text: Option<&'a SparseText<'a>>,
    /// If `text` is an excerpt of the file: the parser of the rest, at the place where it was cut out.
    pub(super) outer: Option<&'a Parser<'a>>,
    pub(super) offset: usize,
    pub(super) file: Name,
    /// The number of the line that `text` starts on.
    pub(super) first_line: u32,
    /// Where the previous step's text ended, before the blanks that follow it.
    pub(super) previous_end: usize,
    pub(super) depth: u32,
    pub(super) definitions: Definitions,
    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub(super) allow_unregistered: bool,
    pub(super) keep_names: bool,
}

/// A class of bytes, as a table.
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    const NONE: Self = Self([false; 256]);

    const fn alphanumeric() -> Self {
        let mut set = Self::NONE;
        let mut index = 0;
        while index < 256 {
            set.0[index] = (index as u8).is_ascii_alphanumeric();
            index += 1;
        }
        set
    }

    const fn and(mut self, extra: &[u8]) -> Self {
        let mut index = 0;
        while index < extra.len() {
            self.0[extra[index] as usize] = true;
            index += 1;
        }
        self
    }

    #[inline]
    pub(crate) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// What may follow the first letter of a keyword.
pub(crate) static KEYWORD: ByteSet = ByteSet::alphanumeric().and(b"_$.");
/// What may follow `%`, `^`, `#` or `!`.
pub(crate) static SUFFIX: ByteSet = ByteSet::alphanumeric().and(b"_$.-");
static DIGIT: ByteSet = ByteSet::NONE.and(b"0123456789");
static BLANK: ByteSet = ByteSet::NONE.and(b" \n\t\r");

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a [u8], file: Name, first_line: u32) -> Self {
        let definitions = Definitions::new(text.len());
        let mut parser = Self {
            text,
            sparse_text: None,
            outer: None,
            offset: 0,
            file,
            first_line,
            previous_end: 0,
            depth: 0,
            definitions,
            allow_unregistered: false,
            keep_names: false,
        };
        parser.advance(0);
        parser
    }

    /// The cursor's place, to give to [`error_at`](Self::error_at) later.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The place that decides which aliases are defined at an offset.
    #[inline]
    pub(super) fn place_in_file(&self, offset: usize) -> usize {
        self.outer.map_or(offset, |outer| outer.offset)
    }

    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.offset)
    }

    #[inline]
    pub(super) fn byte_at(&self, offset: usize) -> u8 {
        self.text.get(offset).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    pub(super) fn at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// Steps over `length` bytes, and the blanks and comments after them.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.previous_end = self.offset + length;
        self.offset = self.token_from(self.previous_end);
    }

    /// Where the first byte from `start` on is that is neither blank nor in a comment.
    #[inline]
    pub(super) fn token_from(&self, start: usize) -> usize {
        let offset = self.end_of_run(start, &BLANK);
        if self.byte_at(offset) == b'/' { self.token_after_comments(offset) } else { offset }
    }

    #[cold]
    fn token_after_comments(&self, mut offset: usize) -> usize {
        while self.text[offset..].starts_with(b"//") {
            offset = self.end_of_run(lines::end(self.text, offset), &BLANK);
        }
        offset
    }

    /// Where the run of bytes in `set` that starts at `start` ends.
    #[inline]
    pub(super) fn end_of_run(&self, start: usize, set: &ByteSet) -> usize {
        let mut end = start;
        while self.text.get(end).is_some_and(|&byte| set.contains(byte)) {
            end += 1;
        }
        end
    }

    /// Whether this punctuation or keyword is next.
    #[inline(always)]
    pub fn is_at(&self, token: &str) -> bool {
        match *token.as_bytes() {
            [first, ..] if self.peek() != first => false,
            [only] if !KEYWORD.contains(only) => true,
            ref token => self.is_at_longer(token),
        }
    }

    fn is_at_longer(&self, token: &[u8]) -> bool {
        let is_word = match *token {
            [only] => only.is_ascii_alphanumeric(),
            _ => token.last().is_some_and(|&last| KEYWORD.contains(last)),
        };
        self.rest().starts_with(token)
            && !(is_word && KEYWORD.contains(self.byte_at(self.offset + token.len())))
    }

    /// Takes this punctuation or keyword if it is next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    /// Takes this punctuation or keyword.
    #[inline]
    pub fn expect(&mut self, token: &str) -> ParseResult {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    #[inline(never)]
    fn expected_token(&self, token: &str) -> Diagnostic {
        self.expected(&format!("'{token}'"))
    }

    /// The keyword that is next, or nothing, without taking it.
    #[inline]
    pub(super) fn peek_keyword(&self) -> &'a [u8] {
        self.keyword_at(self.offset)
    }

    #[inline]
    pub(super) fn keyword_at(&self, offset: usize) -> &'a [u8] {
        let starts = self.byte_at(offset).is_ascii_alphabetic() || self.byte_at(offset) == b'_';
        if starts { &self.text[offset..self.end_of_run(offset, &KEYWORD)] } else { &[] }
    }

    /// Takes a keyword if one is next.
    pub fn eat_keyword(&mut self) -> Option<&'a str> {
        let word = str::from_utf8(self.peek_keyword()).ok().filter(|word| !word.is_empty())?;
        self.advance(word.len());
        Some(word)
    }

    /// Takes one of these keywords, and gives its index.
    pub fn one_of(&mut self, keywords: &[&str]) -> ParseResult<usize> {
        let word = self.peek_keyword();
        let Some(index) = keywords.iter().position(|keyword| keyword.as_bytes() == word) else {
            return Err(self.expected(&format!("one of {}", keywords.join(", "))));
        };
        self.advance(word.len());
        Ok(index)
    }

    /// Takes `%name`, `^name`, `#name` or `!name`, and gives it with its first byte.
    #[inline(always)]
    pub(super) fn prefixed_name(&mut self) -> ParseResult<&'a [u8]> {
        let start = self.offset;
        let name = self.prefixed_name_at(start);
        if name.len() == 1 {
            return Err(self.expected_name());
        }
        self.advance(name.len());
        Ok(name)
    }

    /// The byte at `start`, and the name after it, if any.
    #[inline(always)]
    pub(super) fn prefixed_name_at(&self, start: usize) -> &'a [u8] {
        let set = if self.byte_at(start + 1).is_ascii_digit() { &DIGIT } else { &SUFFIX };
        &self.text[start..self.end_of_run(start + 1, set)]
    }

    #[cold]
    #[inline(never)]
    fn expected_name(&self) -> Diagnostic {
        self.error(format!("expected a name after '{}'", char::from(self.peek())))
    }

    /// Takes a string in quotes, and gives its content.
    pub fn string(&mut self) -> ParseResult<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let mut unescaped = Vec::new();
        let mut start = self.offset + 1;
        loop {
            let found = memchr::memchr3(b'"', b'\\', b'\n', &self.text[start..]);
            let stop = found.map_or(self.text.len(), |length| start + length);
            let plain = &self.text[start..stop];
            match self.byte_at(stop) {
                b'"' => {
                    self.advance(stop + 1 - self.offset);
                    if unescaped.is_empty() {
                        return Ok(Cow::Borrowed(plain));
                    }
                    unescaped.extend_from_slice(plain);
                    return Ok(Cow::Owned(unescaped));
                }
                b'\\' => {
                    let (byte, length) = self.escape(stop)?;
                    unescaped.extend_from_slice(plain);
                    unescaped.push(byte);
                    start = stop + length;
                }
                _ => return Err(self.error("this string has no closing quote on its line")),
            }
        }
    }

    /// The byte that the escape at `offset` stands for, and the escape's length.
    fn escape(&self, offset: usize) -> ParseResult<(u8, usize)> {
        let digit = |at: usize| char::from(self.byte_at(offset + at)).to_digit(16);
        match (self.byte_at(offset + 1), digit(1), digit(2)) {
            (byte @ (b'"' | b'\\'), ..) => Ok((byte, 2)),
            (b'n', ..) => Ok((b'\n', 2)),
            (b't', ..) => Ok((b'\t', 2)),
            (_, Some(high), Some(low)) => Ok(((high * 16 + low) as u8, 3)),
            _ => Err(self
                .error_at(offset, "unknown escape in a string")
                .note(r#"the escapes are \", \\, \n, \t and two hex digits such as \0A"#)),
        }
    }

    /// Takes `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> ParseResult<Name> {
        if self.peek() != b'@' {
            return Err(self.expected("a symbol name such as '@f'"));
        }
        self.offset += 1;
        if self.peek() == b'"' {
            return self.string().map(Name::new);
        }
        let name = self.eat_keyword().map(Name::new);
        name.ok_or_else(|| self.error("expected a letter, '_' or a string after '@'"))
    }

    /// Takes one or more items with commas between them.
    pub fn separated(&mut self, item: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
        Lists::separated(self, item)
    }

    /// Takes `open`, any number of items with commas between them, and `close`.
    pub fn delimited(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        Lists::delimited(self, open, close, item)
    }

    pub(super) fn close_list(&mut self, close: &str) -> ParseResult {
        if self.eat(close) { Ok(()) } else { Err(self.expected(&format!("',' or '{close}'"))) }
    }

    /// Runs `read` one level deeper.
    #[inline]
    pub(super) fn deeper<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        self.descend()?;
        let value = with_room(|| read(self))?;
        self.depth -= 1;
        Ok(value)
    }

    /// Goes one level deeper; the caller takes one from `depth` when it is done.
    pub(super) fn descend(&mut self) -> ParseResult {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.error(format!("nesting is deeper than the limit of {MAX_DEPTH}")));
        }
        Ok(())
    }

    /// An error at the cursor.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.offset, message)
    }

    /// An error at an earlier [`offset`](Self::offset).
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.position(offset))
    }

    /// The error for when something other than `what` is next.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let next = self.rest().utf8_chunks().next();
        let found = match (self.peek_keyword(), next.map(|chunk| chunk.valid().chars().next())) {
            (_, None) => "the end of the input".to_owned(),
            (_, Some(None)) => format!("the byte {:#04X}, which is not UTF-8", self.peek()),
            ([], Some(Some(other))) if other.is_ascii_graphic() => format!("'{other}'"),
            ([], Some(Some(other))) => format!("the character U+{:04X}", u32::from(other)),
            (word, _) => format!("'{}'", word.escape_ascii()),
        };
        // What is missing at the end of a line belongs to that line, not to the next one.
        let gap = self.previous_end..self.offset;
        let after_line = self.previous_end > 0 && lines::count(self.text, gap) > 0;
        let offset = if after_line { self.previous_end } else { self.offset };
        self.error_at(offset, format!("expected {what}, found {found}"))
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        // One from another excerpt may be out of range. Such errors are never shown.
        let offset = offset.min(self.text.len());
        lines::position(self.file.as_str(), self.first_line, self.text, offset)
    }
}
