//! Reading a large file of many functions or modules, without ever holding its text.
//!
//! The file is cut as in [`pieces`](super::pieces). The parser gets what is left of it without all
//! between the first cut and the last. When it arrives at that place, each thread reads one excerpt
//! after another from the file. If anything goes wrong, the file is read whole.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memchr::memchr_iter;

use super::OpParser;
use super::lines::Lines;
use super::pieces::{PIECE_BYTES, Piece, is_lopsided, starts_item};
use crate::diagnostic::lines;
use crate::ir::Block;
use crate::pass::parallel_map;
use crate::text::parse::sparse_text::{has_weights, read_at};
use crate::text::pool::Pool;
use crate::text::{ParseResult, Parser};

/// How far past its end a part of the file is read, so that the next token is whole.
const OVERLAP_BYTES: usize = 256;
/// That of the items in one module around all.
const INDENT: &[u8] = b"  ";

pub(super) struct Excerpts<'a> {
    source: Source<'a>,
    /// At least two.
    cuts: Vec<Cut>,
    /// How much of the remainder comes from the first cut on.
    tail_bytes: usize,
    are_read: AtomicBool,
}

struct Source<'a> {
    file: &'a File,
    length: usize,
    buffers: Pool<Vec<u8>>,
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
    /// The first at the top level, and the first before that with [`INDENT`]. Their lines count
    /// from the stretch's start.
    cuts: [Option<Cut>; 2],
}

impl<'a> Excerpts<'a> {
    /// `None` if the file has weights, or no long list of items.
    pub(super) fn find(file: &'a File, length: usize) -> Option<Self> {
        let source = Source { file, length, buffers: Pool::default() };
        let is_unfit = AtomicBool::new(false);
        let scan = |start| {
            (!is_unfit.load(Relaxed)).then_some(())?;
            let stretch =
                source.with_text(start..start + PIECE_BYTES, |text| Stretch::of(text, start));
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
        is_worthwhile.then(|| Self { source, cuts, tail_bytes, are_read: false.into() })
    }

    /// The text before the first cut, and from the last on.
    pub(super) fn remainder(&self) -> io::Result<Vec<u8>> {
        let mut text = vec![0; self.cuts[0].offset + self.tail_bytes];
        let (head, tail) = text.split_at_mut(self.cuts[0].offset);
        read_at(self.source.file, 0, head)?;
        read_at(self.source.file, self.source.length - self.tail_bytes, tail)?;
        Ok(text)
    }

    pub(super) fn file_bytes(&self) -> usize {
        self.source.length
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
    fn of(text: &[u8], start: usize) -> Option<Self> {
        let end = text.len().min(PIECE_BYTES);
        if has_weights(&text[..end]) {
            return None;
        }
        let mut cuts = [None; 2];
        for at in memchr_iter(b'\n', &text[..end]).map(|at| at + 1) {
            let is_inner = text[at..].starts_with(INDENT);
            let item = if is_inner { at + INDENT.len() } else { at };
            if cuts[usize::from(is_inner)].is_none() && starts_item(&text[item..]) {
                let line = lines::count(text, 0..at);
                cuts[usize::from(is_inner)] = Some(Cut { offset: start + at, line });
                if !is_inner {
                    break;
                }
            }
        }
        Some(Self { lines: lines::count(text, 0..end), cuts })
    }
}

impl Source<'_> {
    /// Lends this part of the file, and a little more.
    fn with_text<T>(
        &self,
        range: Range<usize>,
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let length = self.length.min(range.end + OVERLAP_BYTES) - range.start;
        let mut buffer = self.buffers.take();
        buffer.resize(length.max(buffer.len()), 0);
        read_at(self.file, range.start, &mut buffer[..length]).ok()?;
        let result = read(&buffer[..length]);
        self.buffers.give_back(buffer);
        result
    }
}

impl OpParser<'_> {
    /// Appends the ops that were cut out of the text at the cursor.
    #[cold]
    pub(super) fn read_excerpts(&mut self, block: Block, excerpts: &Excerpts) -> ParseResult {
        let has_failed = AtomicBool::new(self.has_value_names());
        let read = |&[start, end]: &[Cut; 2]| {
            (!has_failed.load(Relaxed)).then_some(())?;
            let read = |text: &[u8]| self.excerpt(text, end.offset - start.offset, start.line);
            let piece = excerpts.source.with_text(start.offset..end.offset, read);
            has_failed.fetch_or(piece.is_none(), Relaxed);
            piece
        };
        let all: Option<Vec<Piece>> =
            parallel_map(excerpts.cuts.array_windows(), 1, read).into_iter().collect();
        let all = all.ok_or_else(|| self.error("the file cannot be read in excerpts"))?;
        self.ir.reserve_nested(all.iter().map(Piece::num_ops).sum());
        all.into_iter().for_each(|piece| piece.append_to(&mut self.ir, block));
        self.lines.line += excerpts.cuts[excerpts.cuts.len() - 1].line - excerpts.cuts[0].line;
        excerpts.are_read.store(true, Relaxed);
        Ok(())
    }

    /// The ops in the first `length` bytes of a text, if the last ends just there.
    fn excerpt(&self, text: &[u8], length: usize, line: u32) -> Option<Piece> {
        let parser = Parser { text, outer: Some(&self.parser), ..self.parser.clone() };
        let range = parser.token_from(0)..parser.token_from(length);
        let lines = Lines::new(text, self.lines.file, self.first_line + line);
        self.piece(parser, lines, range.clone()).filter(|piece| piece.offset == range.end)
    }
}
