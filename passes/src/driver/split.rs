//! Cutting one file into several inputs.

use memchr::{memchr, memchr_iter, memmem};

/// A part of the file that is processed by itself.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) text: &'a [u8],
    /// The line of the file that it starts on, counted from 1.
    pub(super) first_line: u32,
}

/// The parts between the markers. The rest of a marker's line belongs to no part.
pub(super) fn split<'a>(mut text: &'a [u8], marker: Option<&str>) -> Vec<Chunk<'a>> {
    let (mut chunks, mut first_line) = (Vec::new(), 1);
    let finder = marker.filter(|marker| !marker.is_empty()).map(memmem::Finder::new);
    while let Some(start) = finder.as_ref().and_then(|finder| finder.find(text)) {
        chunks.push(Chunk { text: &text[..start], first_line });
        let end = memchr(b'\n', &text[start..]).map_or(text.len(), |newline| start + newline + 1);
        first_line += memchr_iter(b'\n', &text[..end]).count() as u32;
        text = &text[end..];
    }
    chunks.push(Chunk { text, first_line });
    chunks
}
