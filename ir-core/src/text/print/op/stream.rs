//! Writing sibling isolated ops in parallel, and passing text on in order as it is finished, so
//! that a large file is never held whole.

use std::io;
use std::ops::Range;

use super::OpPrinter;
use super::printer::{SpareNames, Style, View};
use crate::ir::{IsolatedOp, Op};
use crate::pass::parallel::alongside;
use crate::pass::{parallel_map, thread_count};
use crate::text::Printer;

/// Text is passed on once there is this much.
const FLUSH_BYTES: usize = 1 << 18;
/// About how many ops one job writes.
const JOB_OPS: usize = 2000;
/// Jobs per thread in a batch: enough to even out their sizes, and few enough to stay in cache.
const JOBS_PER_THREAD: usize = 8;

/// Where finished text goes.
pub(super) trait Sink {
    fn take(&mut self, printer: &mut Printer);
}

/// A writer, and its first error, after which text is dropped.
pub(super) struct Output<'a>(pub(super) &'a mut dyn io::Write, pub(super) io::Result<()>);

impl Sink for Output<'_> {
    fn take(&mut self, printer: &mut Printer) {
        if self.1.is_ok() {
            self.1 = printer.write_to(self.0);
        }
        printer.clear();
    }
}

/// The next isolated ops in a block, written ahead and last first.
#[derive(Default)]
pub(super) struct Batch<'p> {
    jobs: Vec<Job<'p>>,
    /// Set once threads are found not to help.
    is_in_turn: bool,
    /// Set if the last op came from a job. Its text may then wait for the next batch to start.
    was_ahead: bool,
}

impl Batch<'_> {
    /// For one op, whose siblings are not to be written.
    pub(super) fn alone() -> Self {
        Self { is_in_turn: true, ..Self::default() }
    }
}

struct Job<'p> {
    printer: Printer<'p>,
    /// Each op's part of the printer's progress, last first.
    ops: Vec<Range<usize>>,
}

impl<'p> OpPrinter<'_, 'p> {
    #[inline]
    pub(super) fn flush_if_full(&mut self, batch: &mut Batch) {
        if !std::mem::take(&mut batch.was_ahead) && self.printer.out.len() >= FLUSH_BYTES {
            match &mut self.sink {
                Some(sink) => sink.take(self.printer),
                None if self.printer.is_collecting() => self.printer.out.clear(),
                None => {}
            }
        }
    }

    pub(super) fn isolated_op(&mut self, op: Op, batch: &mut Batch<'p>) {
        if batch.jobs.is_empty() && !batch.is_in_turn {
            batch.jobs = self.write_ahead(op);
            batch.is_in_turn = batch.jobs.is_empty();
        }
        let Some(job) = batch.jobs.last_mut() else {
            let sink = self.sink.as_deref_mut().map(|sink| sink as &mut dyn Sink);
            return write_unit(self.printer, self.own, op, self.style, self.spare_names, sink);
        };
        if let Some(part) = job.ops.pop() {
            self.printer.join(&mut job.printer, part);
        }
        batch.was_ahead = true;
        if job.ops.is_empty() {
            batch.jobs.pop();
        }
    }

    /// Writes the isolated ops from `first` on, up to a batch's worth, if threads would help.
    /// Meanwhile the text so far is passed on.
    fn write_ahead(&mut self, first: Op) -> Vec<Job<'p>> {
        let view = self.own;
        let style = self.style;
        if view.ir.size() <= JOB_OPS || !self.can_fork() || thread_count() == 1 {
            return Vec::new();
        }
        let groups = next_groups(view.ir, first);
        if groups.len() < 2 {
            return Vec::new();
        }
        let mut finished = self.sink.as_deref_mut().map(|sink| (sink, self.printer.take_text()));
        let model: &Printer<'p> = self.printer;
        let write = |group: &Vec<Op>| {
            let mut printer = model.fork();
            printer.memo = model.spare_memos.take();
            let mut ops = Vec::with_capacity(group.len());
            let spare_names = &mut Vec::new();
            for &op in group {
                let start = printer.progress();
                write_unit(&mut printer, view, op, style, spare_names, None);
                ops.push(start..printer.progress());
            }
            model.spare_memos.give_back(std::mem::take(&mut printer.memo));
            ops.reverse();
            Job { printer, ops }
        };
        let pass_on = || finished.iter_mut().for_each(|(sink, text)| sink.take(text));
        let mut jobs = alongside(pass_on, || parallel_map(&groups, 1, write));
        if let Some((_, emptied)) = finished {
            self.printer.out = emptied.out;
        }
        jobs.reverse();
        jobs
    }
}

/// The isolated ops from `first` on, in groups of a job's size, up to a batch's worth.
fn next_groups(ir: &IsolatedOp, first: Op) -> Vec<Vec<Op>> {
    let siblings = std::iter::successors(Some(first), |&op| ir.next_op(op));
    let mut units = siblings.filter_map(|op| Some((op, ir.isolated(op)?)));
    let next_group = || {
        let mut group = Vec::new();
        let mut size = 0;
        while size < JOB_OPS
            && let Some((op, unit)) = units.next()
        {
            group.push(op);
            size += unit.size();
        }
        (size > 0).then_some(group)
    };
    std::iter::from_fn(next_group).take(JOBS_PER_THREAD * thread_count()).collect()
}

fn write_unit(
    printer: &mut Printer,
    outer: View,
    op: Op,
    style: Style,
    spare_names: &mut SpareNames,
    sink: Option<&mut dyn Sink>,
) {
    let (ir, root) = outer.ir.enter(op);
    let mut names = spare_names.pop().unwrap_or_default();
    // The text of a dry run means nothing, so it needs no names.
    if !printer.is_collecting() {
        names.assign(ir, root, outer.names.start_of(op), printer.options);
    } else if !printer.options.may_need_definitions(ir)
        && !printer.options.op_needs_definitions(outer.ir, op)
    {
        return spare_names.push(names);
    }
    let own = View { ir, names: &names };
    let sink = sink.map(|sink| sink as &mut dyn Sink);
    OpPrinter { printer, own, outside: Some((outer, op)), style, spare_names, sink }.op_body(root);
    spare_names.push(names);
}
