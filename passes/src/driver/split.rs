//! Cutting one file into several inputs.

use std::ops::Range;

use ir_core::diagnostic::{Diagnostic, lines};
use ir_core::ir::IsolatedOp;
use ir_core::text::ParseOptions;
use memchr::memmem;

use super::input::{Input, Text};

/// A part of the file that is processed by itself. The file's text goes with its last part.
pub(super) struct Chunk {
    file: Text,
    range: Range<usize>,
    /// The line of the file that it starts on, counted from 1.
    pub(super) first_line: u32,
}

impl Chunk {
    pub(super) fn text(&self) -> &[u8] {
        &self.file.bytes()[self.range.clone()]
    }

    pub(super) fn parse(&self, options: &ParseOptions) -> Result<IsolatedOp, Diagnostic> {
        match &*self.file {
            Input::Bytes(_) => options.parse(self.text()),
            Input::Unread(file) => options.parse_file(file),
        }
    }
}

/// The parts between the markers. The rest of a marker's line belongs to no part.
pub(super) fn split(file: Text, marker: Option<&str>) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let mut start = 0;
    let mut first_line = 1;
    let text = file.bytes();
    while let Some(length) = marker.and_then(|marker| find(&text[start..], marker)) {
        let end = start + length;
        chunks.push(Chunk { file: file.clone(), range: start..end, first_line });
        let next = text.len().min(lines::end(text, end) + 1);
        first_line += lines::count(text, start..next);
        start = next;
    }
    chunks.push(Chunk { range: start..text.len(), file: file.clone(), first_line });
    chunks
}

/// As in `mlir-opt`, a `0` after a marker turns it off.
fn find(text: &[u8], marker: &str) -> Option<usize> {
    if marker.is_empty() {
        return None;
    }
    memmem::find_iter(text, marker).find(|at| text.get(at + marker.len()) != Some(&b'0'))
}
