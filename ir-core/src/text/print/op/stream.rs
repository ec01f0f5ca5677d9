//! Writing sibling isolated ops in parallel, and passing text on in order as it is finished, so
//! that a large file is never held whole.

use std::io;

use super::OpPrinter;
use super::names::Names;
use super::printer::{Style, View};
use crate::ir::{Op, parallel};
use crate::pass::parallel_map;
use crate::text::Printer;
use crate::text::print::hex::PendingList;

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

/// The text of the next isolated ops in a block, last first.
#[derive(Default)]
pub(super) struct Batch {
    jobs: Vec<Job>,
    /// Set once threads are found not to help, to name each op in turn.
    names: Option<Box<Names>>,
}

impl Batch {
    /// For one op, whose siblings are not to be written.
    pub(super) fn alone() -> Self {
        Self { jobs: Vec::new(), names: Some(Box::default()) }
    }
}

struct Job {
    text: String,
    pending_hex: PendingList,
    /// Where each op's text starts and ends, last first.
    ops: Vec<(usize, usize)>,
}

impl OpPrinter<'_, '_> {
    #[inline]
    pub(super) fn flush_if_full(&mut self) {
        if self.printer.out.len() >= FLUSH_BYTES {
            match &mut self.sink {
                Some(sink) => sink.take(self.printer),
                None if self.printer.is_collecting() => self.printer.out.clear(),
                None => {}
            }
        }
    }

    pub(super) fn isolated_op(&mut self, op: Op, batch: &mut Batch) {
        if batch.jobs.is_empty() && batch.names.is_none() && self.can_fork() {
            batch.jobs = self.write_ahead(op);
        }
        let Some(job) = batch.jobs.last_mut() else {
            let sink = self.sink.as_deref_mut().map(|sink| sink as &mut dyn Sink);
            let names = batch.names.get_or_insert_default();
            return write_unit(self.printer, self.own, op, self.style, names, sink);
        };
        if let Some((start, end)) = job.ops.pop() {
            self.printer.text_of_fork(&job.text, start..end, &mut job.pending_hex);
        }
        if job.ops.is_empty() {
            batch.jobs.pop();
        }
    }

    /// Writes the isolated ops from `first` on, up to a batch's worth, if threads would help.
    fn write_ahead(&self, first: Op) -> Vec<Job> {
        let (view, style) = (self.own, self.style);
        let siblings = std::iter::successors(Some(first), |&op| view.ir.next_op(op));
        let mut groups: Vec<Vec<Op>> = Vec::new();
        let (mut in_group, mut total) = (JOB_OPS, 0);
        for (op, unit) in siblings.filter_map(|op| Some((op, view.ir.isolated(op)?))) {
            if in_group >= JOB_OPS {
                if !groups.is_empty()
                    && groups.len() >= JOBS_PER_THREAD * crate::pass::thread_count()
                {
                    break;
                }
                groups.push(Vec::new());
                in_group = 0;
            }
            groups.last_mut().into_iter().for_each(|group| group.push(op));
            (in_group, total) = (in_group + unit.size(), total + unit.size());
        }
        if groups.len() <= parallel::min_per_task(total) || crate::pass::thread_count() == 1 {
            return Vec::new();
        }
        let model: &Printer = self.printer;
        let write = |group: &Vec<Op>| {
            let mut printer = model.fork();
            printer.pending_hex = model.pending_hex.as_ref().map(|_| PendingList::new());
            let mut ops = Vec::new();
            let names = &mut Names::default();
            for &op in group {
                let start = printer.out.len();
                write_unit(&mut printer, view, op, style, names, None);
                ops.push((start, printer.out.len()));
            }
            ops.reverse();
            Job { text: printer.out, pending_hex: printer.pending_hex.unwrap_or_default(), ops }
        };
        let mut jobs = parallel_map(&groups, 1, write);
        jobs.reverse();
        jobs
    }
}

fn write_unit(
    printer: &mut Printer,
    outer: View,
    op: Op,
    style: Style,
    names: &mut Names,
    sink: Option<&mut dyn Sink>,
) {
    let (ir, root) = outer.ir.enter(op);
    names.assign(ir, root, outer.names.start_of(op), printer.options);
    let sink = sink.map(|sink| sink as &mut dyn Sink);
    OpPrinter { printer, own: View { ir, names }, outside: Some((outer, op)), style, sink }
        .op_body(root);
}
