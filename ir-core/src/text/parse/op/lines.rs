//! The line and column of each op that is read.

use crate::diagnostic::lines;
use crate::ir::Location;

/// Turns rising offsets into locations, looking at each byte once.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) file: Location,
    pub(super) line: u32,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Lines {
    pub(super) fn new(text: &[u8], file: Location, line: u32) -> Self {
        Self { file, line, start: 0, end: lines::end(text, 0) }
    }

    #[inline]
    pub(super) fn locate(&mut self, text: &[u8], offset: usize) -> Location {
        while self.end < offset {
            self.line += 1;
            self.start = self.end + 1;
            self.end = lines::end(text, self.start);
        }
        self.file.moved_to(self.line, (offset.saturating_sub(self.start) + 1) as u32)
    }

    /// The same file's lines, from an offset whose line is known.
    pub(super) fn moved_to(self, text: &[u8], offset: usize, line: u32) -> Self {
        Self { line, start: lines::start(text, offset), end: lines::end(text, offset), ..self }
    }
}
