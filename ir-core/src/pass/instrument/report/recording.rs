//! A run, told in the order of the module: which row of the pipeline ran on which unit.

use std::cmp;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::histories::{Histories, RowId, UnitId};
use super::snapshot::Snapshot;
use crate::diagnostic::{Diagnostic, Severity};
use crate::pass::Statistic;

#[derive(Default)]
pub(super) struct Recording {
    pub(super) rows: Vec<Row>,
    pub(super) histories: Histories,
    pub(super) messages: Vec<Message>,
    /// Each execution of a pass.
    pub(super) spans: Vec<(RowId, Option<UnitId>, Span)>,
    /// What the first failure is blamed on.
    pub(super) blame: Option<String>,
    by_place: FxHashMap<Place, RowId>,
    /// The executions that have started and not ended, the outermost first.
    open: Vec<Execution>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) parent: Option<RowId>,
    pub(super) position: usize,
    /// A pass's argument, or a pipeline's anchor.
    pub(super) name: String,
    /// `None` for a pipeline.
    pub(super) options: Option<String>,
}

/// A place in the pipeline, shared by all the units that come by it.
pub(super) struct Row {
    pub(super) place: Place,
    pub(super) runs: usize,
    /// By address, each as it was before it first counted here.
    pub(super) counters: FxHashMap<usize, Statistic>,
}

pub(super) struct Span {
    pub(super) worker: usize,
    pub(super) start: Duration,
    pub(super) end: Duration,
}

pub(super) struct Message {
    pub(super) severity: Severity,
    pub(super) text: String,
    pub(super) row: Option<RowId>,
    pub(super) unit: Option<UnitId>,
    /// How many versions the unit had by then.
    pub(super) versions: usize,
}

struct Execution {
    row: RowId,
    /// For a pipeline, known from its first snapshot on.
    unit: Option<UnitId>,
    /// The row and unit of the execution that last ended directly in this one.
    latest: Option<(RowId, Option<UnitId>)>,
}

impl Recording {
    pub(super) fn start_run(&mut self) {
        self.open.clear();
        self.histories.start_run();
    }

    /// `is_in_place` says that a pass runs the pipeline on its own unit.
    pub(super) fn enter_pipeline(&mut self, position: usize, anchor: String, is_in_place: bool) {
        let row = self.count_run(position, anchor, None);
        let unit = self.current_unit().filter(|_| is_in_place);
        self.open.push(Execution { row, unit, latest: None });
    }

    pub(super) fn leave_pipeline(&mut self, blame: Option<String>) {
        self.blame = self.blame.take().or(blame);
        self.leave();
    }

    pub(super) fn enter_pass(
        &mut self,
        position: usize,
        argument: String,
        options: String,
        statistics: Vec<Statistic>,
    ) {
        let row = self.count_run(position, argument, Some(options));
        for statistic in statistics {
            // Another thread may have started on a later unit before this one.
            let earliest = self.rows[row].counters.entry(statistic.counter.address());
            let earliest = earliest.or_insert_with(|| statistic.clone());
            earliest.value = cmp::min(earliest.value, statistic.value);
        }
        self.open.push(Execution { row, unit: self.current_unit(), latest: None });
    }

    pub(super) fn leave_pass(&mut self, span: Span) {
        if let Some(Execution { row, unit, .. }) = self.leave() {
            self.spans.push((row, unit, span));
        }
    }

    /// Takes in the unit of the innermost pipeline. A change is the work of the step that last
    /// ended there or, before the first, of the pass that runs the pipeline.
    pub(super) fn observe(&mut self, snapshot: Snapshot) {
        let Some((pipeline, around)) = self.open.split_last_mut() else { return };
        let outer = around.last();
        let unit = *pipeline.unit.get_or_insert_with(|| {
            let latest = outer.and_then(|outer| outer.latest);
            let previous = latest.filter(|&(row, _)| row == pipeline.row).and_then(|it| it.1);
            self.histories.identify(&snapshot, outer.and_then(|outer| outer.unit), previous)
        });
        let cause = pipeline.latest.map(|(row, _)| row).or(outer.map(|outer| outer.row));
        self.histories.update(unit, snapshot, cause);
    }

    pub(super) fn add_message(&mut self, diagnostic: &Diagnostic) {
        let unit = self.current_unit().map(|it| self.histories.unit_at(diagnostic.position(), it));
        self.messages.push(Message {
            severity: diagnostic.severity(),
            text: diagnostic.to_string(),
            row: self.open.last().map(|execution| execution.row),
            unit,
            versions: unit.map_or(0, |unit| self.histories.units[unit].versions.len()),
        });
    }

    fn current_unit(&self) -> Option<UnitId> {
        self.open.last()?.unit
    }

    fn count_run(&mut self, position: usize, name: String, options: Option<String>) -> RowId {
        let parent = self.open.last().map(|execution| execution.row);
        let place = Place { parent, position, name, options };
        let row = *self.by_place.entry(place).or_insert_with_key(|place| {
            self.rows.push(Row { place: place.clone(), runs: 0, counters: FxHashMap::default() });
            self.rows.len() - 1
        });
        self.rows[row].runs += 1;
        row
    }

    fn leave(&mut self) -> Option<Execution> {
        let ended = self.open.pop()?;
        if let Some(outer) = self.open.last_mut() {
            outer.latest = Some((ended.row, ended.unit));
        }
        Some(ended)
    }
}
