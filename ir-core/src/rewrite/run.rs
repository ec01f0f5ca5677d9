//! One run of the greedy driver over one isolated op.
//!
//! The first sweep looks at every op, and the worklist follows each change to the ops near it. A later
//! sweep looks again at all that the worklist cannot vouch for. So when a sweep changes nothing, there
//! is nothing left that a new run would find.

use std::ops::Range;

use super::constants::Constants;
use super::folded_data::{FoldScope, FoldedData};
use super::order::FlowOrder;
use super::pattern::{Pattern, PatternIndex};
use super::regions::Simplifier;
use super::repeated_folds::RepeatedFolds;
use super::steps::{self, Cause, Step};
use super::watch::Wishes;
use super::worklist::Worklist;
use super::{GreedyOptions, Outcome, RegionSimplify};
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, Builder, Folded, IsolatedOp, LargeFold, List, Op, Traits, Values};

/// How many changes a run may make for each op of its input, and besides, before it gives up. Sound
/// patterns stay far below; those that undo each other must not hang the compiler.
const CHANGES_PER_OP: u64 = 32;
const CHANGES_BESIDES: u64 = 10_000;

/// How many of the last changes of a run that gives up are searched for the cause.
const LAST_CHANGES: u64 = 200;

/// A sweep may cut off a loop, in which rules then go round a cycle of values. So it looks for
/// unreachable code again after as many changes as there are ops, and this many more.
const MIN_CHANGES_BETWEEN_LISTS: u64 = 64;

#[derive(Default)]
pub(super) struct Scratch {
    ops: Vec<Op>,
    order: FlowOrder,
    worklist: Worklist,
    constants: Constants,
    simplifier: Simplifier,
    /// Each pattern that fired in the last run. Folds are here only where they may be asked for.
    pub(super) steps: Vec<Step>,
}

pub(super) struct Run<'a> {
    ir: &'a mut IsolatedOp,
    patterns: &'a PatternIndex,
    options: &'a GreedyOptions,
    scratch: &'a mut Scratch,
    /// Whether the IR is verified after each step.
    verifies: bool,
    records_folds: bool,
    /// How many more changes it may make.
    budget: u64,
    /// Where the [`LAST_CHANGES`] start among the steps.
    last_steps: usize,
    /// The patterns that have changed the IR and reported no match.
    caught: Vec<&'static str>,
    folded_data: FoldedData,
    repeated_folds: RepeatedFolds,
    outcome: Outcome,
    problems: Vec<Diagnostic>,
    /// Set when a step is found to have left invalid IR, on which no pattern can go on.
    is_broken: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        ir: &'a mut IsolatedOp,
        patterns: &'a PatternIndex,
        options: &'a GreedyOptions,
        scratch: &'a mut Scratch,
        wishes: Wishes,
    ) -> Self {
        scratch.steps.clear();
        // An analysis may know this data. Only what the folds here make and replace goes early.
        ir.keep_data_in_scope();
        Self {
            // No step is to blame for IR that was invalid before.
            verifies: wishes.verify && ir.verify().is_ok(),
            records_folds: wishes.trace || wishes.verify,
            budget: ir.local_size() as u64 * CHANGES_PER_OP + CHANGES_BESIDES,
            ir,
            patterns,
            options,
            scratch,
            last_steps: 0,
            caught: Vec::new(),
            folded_data: FoldedData::default(),
            repeated_folds: RepeatedFolds::default(),
            outcome: Outcome::default(),
            problems: Vec::new(),
            is_broken: false,
        }
    }

    pub(super) fn finish(mut self) -> (Outcome, Vec<Diagnostic>) {
        let outer_journal = self.ir.swap_journal(None);
        let at_start = self.ir.local_revision();
        let mut sweeps = 0;
        let mut simplified_at = None;
        let mut last_sweeps = [0..0, 0..0];
        loop {
            if self.budget == 0 || self.options.max_iterations.is_some_and(|most| sweeps >= most) {
                self.give_up(last_sweeps);
                break;
            }
            if sweeps == 0 {
                self.seed()
            } else {
                self.seed_again()
            }
            sweeps += 1;
            let before = self.ir.local_revision();
            let first_step = self.scratch.steps.len();
            self.sweep();
            if self.is_broken {
                break;
            }
            last_sweeps = [last_sweeps[1].clone(), first_step..self.scratch.steps.len()];
            let level = self.options.region_simplify;
            let revision = Some(self.ir.local_revision());
            if level == RegionSimplify::Aggressive || simplified_at != revision {
                self.outcome.erased += self.scratch.simplifier.run(self.ir, level);
                simplified_at = revision;
            }
            // What mending makes may fold further.
            if self.ir.local_revision() == before && before != at_start {
                self.ir.mend_placement();
            }
            if self.ir.local_revision() == before {
                break;
            }
            self.spend();
        }
        self.ir.swap_journal(outer_journal);
        (self.outcome, self.problems)
    }

    /// Names the cause if the run would never have ended: it used up its budget, or its last two
    /// sweeps took the same steps.
    #[cold]
    fn give_up(&mut self, last_sweeps: [Range<usize>; 2]) {
        self.outcome.hit_limit = true;
        let steps = &self.scratch.steps;
        let [earlier, last] = last_sweeps.map(|range| &steps[range]);
        let is_cut_short =
            self.options.max_rewrites.is_some() || self.scratch.worklist.has_postponed();
        if self.budget == 0 {
            self.problems.push(steps::endless(self.ir, &steps[self.last_steps..]));
        } else if !last.is_empty() && earlier == last && !is_cut_short {
            self.problems.push(steps::endless(self.ir, last));
        }
    }

    #[inline]
    fn spend(&mut self) {
        self.budget = self.budget.saturating_sub(1);
        if self.budget == LAST_CHANGES {
            self.last_steps = self.scratch.steps.len();
            self.records_folds = true;
        }
    }

    /// Lists all reachable ops. Dead ones go and constants are shared first, which spares looking at
    /// the ops around them twice.
    fn seed(&mut self) {
        self.scratch.worklist.clear();
        self.list_ops();
        let Scratch { ops, worklist, constants, .. } = &mut *self.scratch;
        let ir = &mut *self.ir;
        for &op in ops.iter().rev() {
            if ir.is_dead(op) {
                ir.erase_op(op);
                self.outcome.erased += 1;
            }
        }
        constants.clear(ir);
        ops.retain(|&op| {
            if ir.is_erased(op) || !ir.has(op, Traits::CONSTANT) {
                return !ir.is_erased(op);
            }
            let is_replaced = constants.share(ir, op);
            self.outcome.folded += u64::from(is_replaced);
            !is_replaced && !self.patterns.get(ir.name(op)).is_empty()
        });
        worklist.seed(ir, ops, self.options.top_down);
    }

    fn seed_again(&mut self) {
        self.scratch.worklist.absorb(self.ir);
        self.list_ops();
        let ir = &*self.ir;
        let is_local = |op| {
            ir.has(op, Traits::NO_EFFECTS)
                && ir.num_regions(op) + ir.num_successors(op) == 0
                && self.patterns.are_local(ir.name(op))
        };
        self.scratch.worklist.seed_again(ir, &self.scratch.ops, is_local);
    }

    /// Unreachable code is left alone: its values may depend on themselves, which no rule expects.
    fn list_ops(&mut self) {
        let Scratch { ops, order, worklist, .. } = &mut *self.scratch;
        ops.clear();
        ops.reserve(self.ir.local_size());
        order.clear();
        order.ops(self.ir, self.ir.root(), ops);
        order.lost.iter().for_each(|&op| worklist.bar(op));
    }

    fn sweep(&mut self) {
        let last_rewrite =
            self.options.max_rewrites.map(|most| self.outcome.rewritten.saturating_add(most));
        self.scratch.worklist.absorb(self.ir);
        let period = self.ir.local_size() as u64 + MIN_CHANGES_BETWEEN_LISTS;
        let mut changes = 0;
        while self.budget > 0
            && Some(self.outcome.rewritten) != last_rewrite
            && let Some(op) = self.scratch.worklist.pop(self.ir)
        {
            let before = self.ir.local_revision();
            self.visit(op);
            if self.ir.local_revision() != before {
                if self.is_broken {
                    return;
                }
                self.spend();
                self.scratch.worklist.absorb(self.ir);
                changes += 1;
                if changes == period {
                    changes = 0;
                    self.list_ops();
                }
            }
        }
    }

    #[inline]
    fn visit(&mut self, op: Op) {
        if self.ir.is_dead(op) {
            self.outcome.erased += 1;
            self.folded_data.refund(op);
            return self.ir.erase_op(op);
        }
        let name = self.ir.name(op);
        let folded = match name.has(Traits::CONSTANT) {
            true => self.scratch.constants.share(self.ir, op),
            // Only in graphs, and in code just made unreachable. No rule expects it, and many would
            // apply for ever.
            false if self.ir.feeds_itself(op) => return,
            false => self.fold(op),
        };
        if folded {
            self.outcome.folded += 1;
        } else {
            self.apply_first(op, self.patterns.get(name));
        }
    }

    #[inline]
    fn apply_first(&mut self, op: Op, patterns: &[Pattern]) {
        if patterns.is_empty() {
            return;
        }
        let site = self.step(Cause::Fold, op);
        let before = self.ir.local_revision();
        let mut builder = Builder::before(self.ir, op);
        for pattern in patterns {
            let fired = pattern.apply(op, &mut builder);
            let applied = fired.is_some();
            if applied || builder.local_revision() != before {
                let name = fired.unwrap_or(pattern.qualified_name);
                let step = Step { cause: Cause::Pattern(name), ..site };
                if !applied && !self.caught.contains(&name) {
                    self.caught.push(name);
                    self.problems.push(steps::changed_without_match(self.ir, step));
                }
                self.outcome.rewritten += u64::from(applied);
                return self.record(step);
            }
        }
    }

    #[inline]
    fn step(&self, cause: Cause, op: Op) -> Step {
        Step { cause, op: self.ir.name(op), location: self.ir.location(op) }
    }

    fn record(&mut self, step: Step) {
        self.scratch.steps.push(step);
        if self.verifies
            && let Err(error) = self.ir.verify_mendable()
        {
            self.problems.push(steps::left_invalid(self.ir, step, &error));
            self.verifies = false;
            self.is_broken = true;
        }
    }

    /// Gives whether the op's results were replaced.
    #[inline]
    fn fold(&mut self, op: Op) -> bool {
        let name = self.ir.name(op);
        let commutes = name.has(Traits::COMMUTATIVE);
        if name.definition().fold.is_none() && !commutes {
            return false;
        }
        let view = self.ir.view_op(op);
        let mut constants: List<Option<Attribute>> = List::new();
        for index in 0..view.num_operands() {
            constants.push(view.operand(self.ir, index).constant);
        }
        if commutes && let [Some(_), None] = *constants {
            self.ir.set_operands(op, &[self.ir.operand(op, 1), self.ir.operand(op, 0)]);
            constants.swap(0, 1);
            if self.records_folds {
                self.record(self.step(Cause::Commute, op));
            }
        }
        let scope = FoldScope::for_operands(&constants);
        let key = scope.as_ref().and_then(|_| LargeFold::of(self.ir, op, &constants));
        let folds = match (&scope, &key) {
            (Some(scope), Some(key)) => {
                let fold = || scope.fold(self.ir, op, &constants);
                self.repeated_folds.get_or_fold(self.ir, key, fold)
            }
            (Some(scope), None) => scope.fold(self.ir, op, &constants),
            (None, _) => self.ir.fold(op, &constants),
        };
        let Some(folds) = folds else { return false };
        let step = self.records_folds.then(|| self.step(Cause::Fold, op));
        let ir = &mut *self.ir;
        assert_eq!(
            folds.len(),
            ir.num_results(op),
            "'{name}' must fold to one item for each result"
        );
        let removable = ir.is_removable(op);
        if !removable && !ir.results(op).any(|result| ir.is_used(result)) {
            return false;
        }
        let mut values = Values::new();
        for (result, &folded) in ir.results(op).zip(folds.iter()) {
            let ty = ir.type_of(result);
            let value = match folded {
                Folded::Value(value) => Some(value).filter(|&v| v != result && ir.type_of(v) == ty),
                Folded::Constant(value) => self.scratch.constants.get(ir, op, value, ty),
            };
            let Some(value) = value else { return false };
            if scope.is_some()
                && let (Folded::Constant(data), Some(constant)) = (folded, ir.defining_op(value))
            {
                self.folded_data.charge(constant, data);
            }
            values.push(value);
        }
        if let Some(key) = key {
            self.repeated_folds.note(key, folds[0], values[0]);
        }
        ir.results(op).zip(values).for_each(|(result, value)| ir.replace_uses(result, value));
        if removable {
            ir.erase_op(op);
        }
        step.into_iter().for_each(|step| self.record(step));
        true
    }
}
