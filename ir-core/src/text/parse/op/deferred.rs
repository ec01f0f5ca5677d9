//! Reading the bodies of sibling isolated ops in parallel.
//!
//! The first pass skips each body by matching braces. Since a body has its own storage and sees no
//! name from outside, any thread can then read it. This path gives no errors of its own: if
//! anything goes wrong the whole text is read again in order, so the first error is always the same.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::parser::Lines;
use super::scope::Scope;
use super::{Argument, OpParser};
use crate::diagnostic::{Diagnostic, lines};
use crate::ir::{IsolatedOp, Region, Traits, parallel};
use crate::pass::parallel::for_each_run;
use crate::text::ParseResult;

/// No op's text is much shorter, so blank lines cannot make us reserve far too much.
const MIN_BYTES_PER_OP: usize = 16;

/// A symbol table up to this length is one job. In a longer one, each op is.
const MAX_TABLE_BYTES: usize = 1 << 16;

/// A region that was skipped, and where the parser stood before it.
pub(super) struct Deferred<'a> {
    unit: u64,
    region: Region,
    arguments: Box<[Argument<'a>]>,
    start: usize,
    depth: u32,
    lines: Lines,
    default_dialect: &'static str,
    end: usize,
    ops: usize,
}

impl<'a> OpParser<'a> {
    /// Skips the region at the cursor, to be read later, unless it is better read now.
    pub(super) fn defer(
        &mut self,
        unit: &IsolatedOp,
        region: Region,
        arguments: &[Argument<'a>],
    ) -> bool {
        // One job fills one unit. A job could not tell that it gives a name again that is defined
        // around it.
        let root = unit.root();
        if self.deferred.is_none() || unit.num_regions(root) > 1 || self.has_value_names() {
            return false;
        }
        let start = self.offset();
        let is_table = unit.has(root, Traits::SYMBOL_TABLE);
        let found =
            if is_table { self.end_of_table() } else { self.end_of_braces(self.text.len()) };
        let Some((end, pairs)) = found else { return false };
        self.location();
        let lines = self.lines;
        self.lines.skip_to(self.parser.text, end);
        self.advance(end - start);
        // Most lines are ops, but for those that end a region.
        let ops = ((self.lines.line - lines.line) as usize).saturating_sub(pairs).max(1);
        let job = Deferred {
            unit: unit.id(),
            region,
            arguments: arguments.into(),
            start,
            depth: self.depth,
            lines,
            default_dialect: self.default_dialect,
            end,
            ops: ops.min((end - start) / MIN_BYTES_PER_OP),
        };
        self.deferred.get_or_insert_default().push(job);
        true
    }

    /// As [`end_of_braces`](Self::end_of_braces), for a table that is short enough. No text is
    /// searched in vain twice, however deeply long tables nest.
    fn end_of_table(&mut self) -> Option<(usize, usize)> {
        if self.offset < self.searched || self.is_at_empty_region() {
            return None;
        }
        let limit = self.text.len().min(self.offset + MAX_TABLE_BYTES);
        let found = self.end_of_braces(limit);
        if found.is_none() {
            self.searched = limit;
        }
        found
    }

    /// Just past the brace that closes the one at the cursor, and how many pairs of braces open at
    /// the end of a line. `None` if nothing is between the two, or if it is past `limit`.
    fn end_of_braces(&self, limit: usize) -> Option<(usize, usize)> {
        if self.peek() != b'{' || self.is_at_empty_region() {
            return None;
        }
        let text = &self.text[..limit];
        let mut offset = self.offset + 1;
        let mut depth = 1_usize;
        let mut pairs = 1;
        while depth > 0 {
            let next = offset + memchr::memchr3(b'{', b'}', b'"', text.get(offset..)?)?;
            while offset < next
                && let Some(slash) = memchr::memchr(b'/', &text[offset..next]).map(|at| offset + at)
            {
                let is_comment = self.byte_at(slash + 1) == b'/';
                offset = if is_comment { lines::end(self.text, slash) } else { slash + 1 };
            }
            if offset > next {
                continue;
            }
            offset = next + 1;
            match text[next] {
                b'{' => {
                    depth += 1;
                    pairs += usize::from(matches!(self.byte_at(offset), b'\n' | b'\r'));
                }
                b'}' => depth -= 1,
                _ => offset = end_of_string(text, offset)?,
            }
        }
        Some((offset, pairs))
    }

    pub(super) fn read_deferred(&mut self, deferred: Vec<Deferred<'a>>) -> ParseResult {
        if deferred.is_empty() {
            return Ok(());
        }
        let ops = deferred.iter().map(|job| job.ops).sum();
        let mut units: FxHashMap<u64, &mut IsolatedOp> =
            self.ir.isolated_ops_mut().into_iter().map(|(_, unit)| (unit.id(), unit)).collect();
        let mut jobs = Vec::with_capacity(deferred.len());
        for job in &deferred {
            jobs.push((units.remove(&job.unit).ok_or_else(start_over)?, job));
        }
        let parser = &self.parser;
        let lines = self.lines;
        let verifies = self.verifies;
        let has_failed = AtomicBool::new(false);
        for_each_run(&mut jobs, parallel::min_per_task(ops), &|run| {
            let mut p = OpParser {
                parser: parser.clone(),
                ir: IsolatedOp::vacant(),
                scope: Scope::default(),
                outer_scopes: Vec::new(),
                spare_scopes: Vec::new(),
                default_dialect: "",
                lines,
                deferred: None,
                searched: 0,
                verifies,
            };
            for (unit, job) in run {
                if has_failed.load(Relaxed) || job.read(&mut p, unit).is_err() {
                    return has_failed.store(true, Relaxed);
                }
            }
        });
        if has_failed.into_inner() { Err(start_over()) } else { Ok(()) }
    }
}

impl<'a> Deferred<'a> {
    fn read(&self, p: &mut OpParser<'a>, unit: &mut IsolatedOp) -> ParseResult {
        unit.move_into(&mut p.scope.room);
        // The ops of a table are mostly in storages of their own.
        if !unit.has(unit.root(), Traits::SYMBOL_TABLE) {
            unit.reserve(self.ops);
            p.scope.reserve(self.ops);
        }
        p.offset = self.start;
        p.previous_end = self.start;
        p.depth = self.depth;
        p.lines = self.lines;
        p.default_dialect = self.default_dialect;
        std::mem::swap(&mut p.ir, unit);
        p.region_body(self.region, &self.arguments)?;
        std::mem::swap(&mut p.ir, unit);
        unit.move_out_of(&mut p.scope.room);
        if p.verifies {
            // Now the unit is in the cache. The check of the whole file skips it, or gives its error.
            _ = unit.verify();
        }
        if p.previous_end == self.end { Ok(()) } else { Err(start_over()) }
    }
}

fn start_over() -> Diagnostic {
    Diagnostic::error("the text must be read in order")
}

fn end_of_string(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        offset += memchr::memchr2(b'"', b'\\', text.get(offset..)?)?;
        if text[offset] == b'"' {
            return Some(offset + 1);
        }
        offset += 2;
    }
}
