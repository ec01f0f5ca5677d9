//! Reading a long list of functions, modules or globals in parallel.
//!
//! The text is cut where a line, by its indentation and its first word, seems to start one. Each
//! piece is read into a storage of its own. A cut is only a guess: a piece counts if the parser
//! arrives at its very start, and no value has a name there. So this path gives no errors of its
//! own, and a wrong guess costs only time.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use super::OpParser;
use super::lines::Lines;
use super::parser::MODULE;
use crate::diagnostic::lines;
use crate::ir::{Block, Gathered, IsolatedOp, Location, OpName, Traits};
use crate::pass::parallel_map;
use crate::text::parse::KEYWORD;
use crate::text::{ParseResult, Parser};

/// About how far apart cuts are.
pub(super) const PIECE_BYTES: usize = 1 << 16;
/// A piece of a piece is not cut again, since each level may read its text in vain.
pub(super) const CUT_LEVELS: u8 = 2;

/// What has been read ahead of one region, or of the top level.
pub(super) struct Pieces {
    /// Where the region's brace is.
    opening: Option<usize>,
    /// Set once the region is cut, to where it seemed to end.
    guessed_end: Option<usize>,
    /// Last first.
    ahead: Vec<Piece>,
}

impl Pieces {
    #[inline]
    pub(super) fn of(opening: Option<usize>) -> Self {
        Self { opening, guessed_end: None, ahead: Vec::new() }
    }
}

/// The ops from one cut on, and where the parser stood after them.
pub(super) struct Piece {
    start: usize,
    source: IsolatedOp,
    ops: Vec<Gathered>,
    pub(super) offset: usize,
    previous_end: usize,
    lines: Lines,
}

impl Piece {
    pub(super) fn num_ops(&self) -> usize {
        self.ops.len()
    }

    pub(super) fn append_to(self, ir: &mut IsolatedOp, block: Block) {
        ir.append_gathered(block, &self.source, self.ops);
    }
}

impl OpParser<'_> {
    /// Appends the next op to `block`, or all those of a piece that starts here.
    #[inline]
    pub(super) fn next_ops(&mut self, block: Block, pieces: &mut Pieces) -> ParseResult {
        let offset = self.offset;
        if let Some((_, excerpts)) = self.excerpts.take_if(|&mut (place, _)| place == offset) {
            return self.read_excerpts(block, excerpts);
        }
        if !self.has_value_names()
            && let Some(piece) = self.piece_here(pieces)
        {
            self.offset = piece.offset;
            self.previous_end = piece.previous_end;
            self.lines = piece.lines;
            piece.append_to(&mut self.ir, block);
            return Ok(());
        }
        // Each piece of a deep nest that is not indented would else read all the rest of it.
        if self.offset > self.limit + PIECE_BYTES {
            return Err(self.error_at(self.offset, "the piece goes on far past its end"));
        }
        self.op(block)
    }

    /// Ends a region. Searching past its end again and again would take quadratic time.
    #[inline]
    pub(super) fn finish_pieces(&mut self, pieces: Pieces) {
        if pieces.guessed_end.is_some_and(|end| end >= self.offset + PIECE_BYTES) {
            self.cut_levels = 0;
        }
    }

    fn piece_here(&mut self, pieces: &mut Pieces) -> Option<Piece> {
        let start = self.offset;
        let is_long = self.limit.saturating_sub(start) >= 2 * PIECE_BYTES;
        // A piece would pass over the place of the excerpts.
        let may_cut = is_long
            && self.cut_levels > 0
            && pieces.guessed_end.is_none()
            && self.excerpts.is_none();
        if may_cut && starts_item(self.rest()) {
            self.read_ahead_in(pieces);
        }
        while pieces.ahead.pop_if(|piece| piece.start < start).is_some() {}
        pieces.ahead.pop_if(|piece| piece.start == start)
    }

    fn read_ahead_in(&mut self, pieces: &mut Pieces) {
        self.location();
        let text = self.text;
        let indent = &text[self.lines.start..self.offset];
        if indent != indentation(&text[self.lines.start..]) {
            return;
        }
        let end = pieces.opening.and_then(|it| self.guess_end(it, indent)).unwrap_or(self.limit);
        pieces.guessed_end = Some(end);
        let cuts = self.cuts(indent, end);
        let ends = cuts.iter().skip(1).map(|&(start, _)| start).chain([end]);
        if is_lopsided(cuts.iter().zip(ends.clone()).map(|(&(start, _), end)| end - start)) {
            return;
        }
        let read = |(&(start, line), end): (&(usize, u32), usize)| {
            self.piece(self.parser.clone(), self.lines.moved_to(text, start, line), start..end)
        };
        let ahead = parallel_map(cuts.iter().zip(ends), 1, read);
        if ahead.iter().any(Option::is_none) {
            self.cut_levels = 0;
        }
        pieces.ahead = ahead.into_iter().rev().flatten().collect();
        self.ir.reserve_nested(pieces.ahead.iter().map(Piece::num_ops).sum());
    }

    /// The next line that starts with a brace, and is indented as the one that opens the region.
    fn guess_end(&self, opening: usize, inner: &[u8]) -> Option<usize> {
        let outer = indentation(&self.text[lines::start(self.text, opening)..]);
        let closing = (outer != inner).then(|| [b"\n", outer, b"}"].concat())?;
        Some(self.offset + memmem::find(&self.text[self.offset..self.limit], &closing)?)
    }

    /// The offset and line of the cursor, and of the first item in each further stretch of text.
    fn cuts(&self, indent: &[u8], end: usize) -> Vec<(usize, u32)> {
        let mut cuts = vec![(self.offset, self.lines.line)];
        if end - self.offset < 2 * PIECE_BYTES {
            return cuts;
        }
        let text = self.text;
        let search = |from: usize| {
            let to = end.min(from + PIECE_BYTES);
            let mut starts = memchr_iter(b'\n', &text[from..to]).map(|at| from + at + 1);
            let item =
                starts.find(|&at| text[at..end].strip_prefix(indent).is_some_and(starts_item));
            let cut = item.map(|at| (at + indent.len(), lines::count(text, from..at)));
            (cut.filter(|_| from > self.offset), lines::count(text, from..to))
        };
        let mut line = self.lines.line;
        for (cut, count) in parallel_map((self.offset..end).step_by(PIECE_BYTES), 8, search) {
            cuts.extend(cut.map(|(start, further)| (start, line + further)));
            line += count;
        }
        cuts
    }

    /// Reads the ops that start in this range, unless they define values or are faulty.
    pub(super) fn piece(&self, parser: Parser, lines: Lines, range: Range<usize>) -> Option<Piece> {
        let mut p = OpParser::new(parser, lines);
        p.offset = range.start;
        p.limit = range.end;
        p.default_dialect = self.default_dialect;
        p.cut_levels = self.cut_levels.saturating_sub(1);
        p.verifies = self.verifies;
        p.ir = IsolatedOp::new(OpName::new(MODULE), Location::UNKNOWN, 1);
        self.ir.settings().into_iter().for_each(|settings| p.ir.inherit(settings));
        let block = p.ir.append_block(p.ir.region(p.ir.root(), 0), &[]);

        let mut ops = Vec::new();
        p.open_scope();
        while p.offset < range.end && !matches!(p.peek(), b'#' | b'!' | b'{' | b'}' | b'^') {
            p.op(block).ok().filter(|()| !p.has_value_names())?;
            let op = p.ir.last_op(block)?;
            if let Some(unit) = p.ir.isolated(op).filter(|_| p.verifies) {
                // Now it is in the cache. The check of the whole file skips it, or gives its error.
                _ = unit.verify();
            }
            ops.push(p.ir.gather(op));
        }
        p.close_scope().ok()?;
        let OpParser { parser, ir, lines, scratch, .. } = p;
        parser.definitions.scratch().give_back(scratch);
        let offset = parser.offset;
        Some(Piece {
            start: range.start,
            source: ir,
            ops,
            offset,
            previous_end: parser.previous_end,
            lines,
        })
    }
}

/// Whether one piece is so nearly all of the text that threads would save nothing.
pub(super) fn is_lopsided(sizes: impl IntoIterator<Item = usize>) -> bool {
    let mut largest = 0;
    let mut total = 0_usize;
    for size in sizes {
        largest = largest.max(size);
        total = total.saturating_add(size);
    }
    total - largest <= total / 50
}

fn indentation(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

/// Whether the text starts with the name of a symbol's op or an isolated one, in either form.
pub(super) fn starts_item(text: &[u8]) -> bool {
    let text = text.strip_prefix(b"\"").unwrap_or(text);
    let word = &text[..text.iter().take_while(|&&byte| KEYWORD.contains(byte)).count()];
    let is_item = |name: OpName| name.has(Traits::SYMBOL) || name.has(Traits::ISOLATED);
    !word.is_empty() && (word == b"module" || OpName::registered(word).is_some_and(is_item))
}
