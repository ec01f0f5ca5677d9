//! Reading a large file of many functions or modules, without ever holding its text.
//!
//! The file is cut as in [`pieces`](super::pieces). The parser gets what is left of it without all
//! between the first cut and the last. When it arrives at that place, each thread reads one excerpt
//! after another from the file. If anything goes wrong, the file is read whole.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memchr::memchr_iter;

use super::OpParser;
use super::lines::Lines;
use super::pieces::{PIECE_BYTES, is_lopsided, starts_item};
use crate::diagnostic::lines;
use crate::ir::{Block, IsolatedOp};
use crate::pass::parallel_map;
use crate::text::parse::sparse_text::{has_weights, read_at};
use crate::text::{ParseResult, Parser};

/// How far past its end a part of the file is read, so that the next token is whole.
const OVERLAP_BYTES: usize = 256;
/// That of the items at the top level, and of those in one module around all.
const INDENTS: [&[u8]; 2] = [b"", b"  "];

pub(super) struct Excerpts<'a> {
    file: &'a File,
    length: usize,
    /// At least two.
    cuts: Vec<Cut>,
    /// How much of the remainder comes from the first cut on.
    tail_bytes: usize,
    are_read: AtomicBool,
}

/// The start of a line that seems to start an item.
#[derive(Clone, Copy)]
struct Cut {
    offset: usize,
    /// How many lines come before it.
    line: u32,
}

/// What is in one stretch of the file.
struct Stretch {
    lines: u32,
    /// The first with each of the [`INDENTS`]. Its line counts from the stretch's start.
    cuts: [Option<Cut>; 2],
}

impl<'a> Excerpts<'a> {
    /// `None` if the file has weights, or no long list of items.
    pub(super) fn find(file: &'a File, length: usize) -> Option<Self> {
        let is_unfit = AtomicBool::new(false);
        let scan = |start| {
            let stretch = (!is_unfit.load(Relaxed)).then(|| Stretch::scan(file, start, length))?;
            is_unfit.fetch_or(stretch.is_none(), Relaxed);
            stretch
        };
        let mut line = 0;
        let mut cuts = [Vec::new(), Vec::new()];
        for stretch in parallel_map((0..length).step_by(PIECE_BYTES), 8, scan) {
            let stretch = stretch?;
            for (all, first) in cuts.iter_mut().zip(stretch.cuts) {
                all.extend(first.map(|cut| Cut { line: line + cut.line, ..cut }));
            }
            line += stretch.lines;
        }
        let [outer, inner] = cuts;
        let cuts = if outer.len() > 1 { outer } else { inner };
        let sizes = cuts.array_windows().map(|[one, next]| next.offset - one.offset);
        let tail_bytes = length - cuts.last()?.offset;
        let is_worthwhile = !is_lopsided(sizes.chain([tail_bytes]));
        is_worthwhile.then(|| Self { file, length, cuts, tail_bytes, are_read: false.into() })
    }

    /// The text before the first cut, and from the last on.
    pub(super) fn remainder(&self) -> io::Result<Vec<u8>> {
        let mut text = vec![0; self.cuts[0].offset + self.tail_bytes];
        let (head, tail) = text.split_at_mut(self.cuts[0].offset);
        read_at(self.file, 0, head)?;
        read_at(self.file, self.length - self.tail_bytes, tail)?;
        Ok(text)
    }

    pub(super) fn file_bytes(&self) -> usize {
        self.length
    }

    /// Where the parser of the remainder stands when the excerpts are next.
    pub(super) fn place_in(&self, parser: &Parser) -> usize {
        parser.token_from(parser.text.len() - self.tail_bytes)
    }

    /// Whether the parser has arrived there.
    pub(super) fn are_read(&self) -> bool {
        self.are_read.load(Relaxed)
    }
}

impl Stretch {
    fn scan(file: &File, start: usize, file_length: usize) -> Option<Self> {
        let text = read_with_overlap(file, start, start + PIECE_BYTES, file_length)?;
        let end = text.len().min(PIECE_BYTES);
        if has_weights(&text[..end]) {
            return None;
        }
        let starts = memchr_iter(b'\n', &text[..end]).map(|at| at + 1);
        let first_item = |indent: &[u8]| {
            let at = starts
                .clone()
                .find(|&at| text[at..].strip_prefix(indent).is_some_and(starts_item))?;
            Some(Cut { offset: start + at, line: lines::count(&text, 0..at) })
        };
        Some(Self { lines: lines::count(&text, 0..end), cuts: INDENTS.map(first_item) })
    }
}

fn read_with_overlap(file: &File, start: usize, end: usize, file_length: usize) -> Option<Vec<u8>> {
    let mut text = vec![0; file_length.min(end + OVERLAP_BYTES) - start];
    read_at(file, start, &mut text).ok().map(|()| text)
}

impl OpParser<'_> {
    /// Appends the ops that were cut out of the text at the cursor.
    #[cold]
    pub(super) fn read_excerpts(&mut self, block: Block, excerpts: &Excerpts) -> ParseResult {
        let has_failed = AtomicBool::new(self.has_value_names());
        let read = |&[start, end]: &[Cut; 2]| {
            let ops = (!has_failed.load(Relaxed)).then(|| self.excerpt(excerpts, start, end))?;
            has_failed.fetch_or(ops.is_none(), Relaxed);
            ops
        };
        let all: Option<Vec<IsolatedOp>> =
            parallel_map(excerpts.cuts.array_windows(), 1, read).into_iter().collect();
        let all = all.ok_or_else(|| self.error("the file cannot be read in excerpts"))?;
        self.ir.reserve_nested(all.iter().map(IsolatedOp::local_size).sum());
        all.into_iter().for_each(|ops| self.ir.append_all(block, ops));
        self.lines.line += excerpts.cuts[excerpts.cuts.len() - 1].line - excerpts.cuts[0].line;
        excerpts.are_read.store(true, Relaxed);
        Ok(())
    }

    /// The ops between two cuts, if the last ends just there.
    fn excerpt(&self, excerpts: &Excerpts, start: Cut, end: Cut) -> Option<IsolatedOp> {
        let text = read_with_overlap(excerpts.file, start.offset, end.offset, excerpts.length)?;
        let parser = Parser { text: &text, outer: Some(&self.parser), ..self.parser.clone() };
        let range = parser.token_from(0)..parser.token_from(end.offset - start.offset);
        let lines = Lines::new(&text, self.lines.file, self.first_line + start.line);
        let piece = self.piece(parser, lines, range.clone())?;
        (piece.offset == range.end).then_some(piece.ops)
    }
}
