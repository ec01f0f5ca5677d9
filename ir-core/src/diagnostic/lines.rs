//! Finding lines in a file. One ends with `\n`, `\r\n` or a lone `\r`.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2_iter};

use super::Position;

/// Where a byte is, in a text that starts on `first_line` of a file.
pub(crate) fn position(file: &str, first_line: u32, text: &[u8], offset: usize) -> Position {
    let column = offset - start(text, offset) + 1;
    Position::new(file, first_line + count(text, 0..offset), column as u32)
}

/// The offset of the last byte of the first line ending from `from` on, or the text's length.
#[inline]
pub fn end(text: &[u8], from: usize) -> usize {
    let Some(length) = memchr2(b'\n', b'\r', &text[from..]) else { return text.len() };
    from + length + usize::from(is_half_a_pair(text, from + length))
}

/// Where the line that holds `offset` starts.
pub fn start(text: &[u8], offset: usize) -> usize {
    let mut breaks = memrchr2_iter(b'\n', b'\r', &text[..offset]);
    breaks.find(|&at| !is_half_a_pair(text, at)).map_or(0, |at| at + 1)
}

/// How many lines end in this part of the text.
pub fn count(text: &[u8], range: Range<usize>) -> u32 {
    let part = &text[range.clone()];
    let lone = memchr_iter(b'\r', part).filter(|at| !is_half_a_pair(text, range.start + at));
    (memchr_iter(b'\n', part).count() + lone.count()) as u32
}

/// Each line without its ending. The last one has none, and so may be empty.
pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let rest = text.get(next..)?;
        let line = &rest[..end(rest, 0)];
        next += line.len() + 1;
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    })
}

#[inline]
fn is_half_a_pair(text: &[u8], at: usize) -> bool {
    text[at..].starts_with(b"\r\n")
}
