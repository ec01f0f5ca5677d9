//! The driver that folds and rewrites until nothing changes.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::canonical::patterns_of;
use super::pattern::PatternIndex;
use super::run::{Run, Scratch};
use super::steps::{self, Report};
use super::watch::{Watcher, Wishes, lock};
use super::{GreedyOptions, Outcome, Pattern};
use crate::ir::IsolatedOp;
use crate::pass::PassContext;

/// After a larger unit, later passes have better use for the memory.
const MAX_OPS_OF_KEPT_SCRATCH: usize = 1 << 14;

/// Erases dead ops, folds, shares constants, applies patterns and simplifies regions, until none
/// of that changes anything or a limit is reached. Short of a limit, a second run finds nothing. It
/// always ends, and does not rewrite the ops of unreachable blocks.
///
/// Keep one in a field of a pass: clones share the patterns, and each keeps its scratch space.
///
/// ```
/// use ir_core::prelude::*;
/// use ir_core::rewrite::{Greedy, Pattern};
///
/// let mut greedy = Greedy::new([Pattern::new("double", |add: arith::AddI, b| {
///     let x = Some(add.lhs(b)).filter(|&x| x == add.rhs(b))?;
///     let ty = b.type_of(x);
///     let two = b.constant(Attribute::integer(ty, 2), ty)?;
///     let product = arith::MulI::build(b, x, two);
///     b.replace_with(add, product);
///     Some(())
/// })]);
/// let mut module = ir_core::text::parse(
///     "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }",
/// )?;
/// assert_eq!(greedy.run(&mut module).rewritten, 1);
/// assert!(module.to_string().contains("arith.muli %arg0, %c2_i32"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Greedy {
    patterns: Arc<PatternIndex>,
    /// The limits and the order, which may be changed between runs.
    pub options: GreedyOptions,
    scratch: Scratch,
}

impl Clone for Greedy {
    fn clone(&self) -> Self {
        Self { patterns: self.patterns.clone(), options: self.options, scratch: Scratch::default() }
    }
}

impl Greedy {
    /// A driver with these patterns, and default options.
    pub fn new(patterns: impl IntoIterator<Item = Pattern>) -> Self {
        let patterns = Arc::new(PatternIndex::new(patterns.into_iter().collect()));
        Self { patterns, ..Self::default() }
    }

    /// The same as `new(Pattern::canonical())`, but it gathers only the patterns of the ops that it meets.
    pub fn canonical() -> Self {
        Self { patterns: Arc::new(PatternIndex::on_demand(patterns_of)), ..Self::default() }
    }

    /// Rewrites the ops in `ir`, and in parallel those in the isolated ops nested in it.
    ///
    /// In a pass, prefer [`run_in`](Self::run_in). This names a faulty pattern only while a
    /// [`PatternWatch`](super::PatternWatch) is on.
    pub fn run(&mut self, ir: &mut IsolatedOp) -> Outcome {
        self.run_watched(ir, None)
    }

    /// The same, and warns of a pattern that changes the IR and reports no match, of patterns that
    /// undo each other, and of those that may have left the IR invalid.
    pub fn run_in(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> Outcome {
        self.run_watched(ir, Some(cx))
    }

    fn run_watched(&mut self, ir: &mut IsolatedOp, cx: Option<&mut PassContext>) -> Outcome {
        let watcher = Watcher::of(ir);
        let wishes = watcher.as_ref().map(|watcher| watcher.wishes).unwrap_or_default();
        // This costs nothing, since the manager does not verify again what has not changed.
        let verifies_result = !wishes.verify && cx.as_ref().is_some_and(|cx| cx.verifies_each());
        let (outcome, mut reports) = self.run_on_tree(ir, wishes, verifies_result);
        if let Some(cx) = cx {
            let problems = reports.iter_mut().flat_map(|report| report.problems.drain(..));
            problems.for_each(|problem| cx.emit(problem));
        }
        if let Some(watcher) = watcher {
            watcher.add(reports);
        }
        outcome
    }

    /// Gives the reports of the nested isolated ops in the order of the text, and then that of `ir`.
    fn run_on_tree(
        &mut self,
        ir: &mut IsolatedOp,
        wishes: Wishes,
        verifies_result: bool,
    ) -> (Outcome, Vec<Report>) {
        let nested = Mutex::new((Outcome::default(), FxHashMap::default()));
        ir.for_each_nested(|unit| {
            let (outcome, reports) = self.clone().run_on_tree(unit, wishes, verifies_result);
            let (total, by_unit) = &mut *lock(&nested);
            total.add(outcome);
            if !reports.is_empty() {
                by_unit.insert(unit.id(), reports);
            }
        });
        let (mut outcome, mut by_unit) = std::mem::take(&mut *lock(&nested));
        let mut reports = Vec::new();
        if !by_unit.is_empty() {
            reports
                .extend(ir.isolated_ops().filter_map(|(_, it)| by_unit.remove(&it.id())).flatten());
        }

        // The worklist takes users in the order of their uses.
        ir.sort_uses();
        let Self { patterns, options, scratch } = self;
        let (own, mut problems) = Run::new(ir, patterns, options, scratch, wishes).finish();
        outcome.add(own);
        if !scratch.steps.is_empty() {
            ir.mend_placement();
        }
        if verifies_result
            && !scratch.steps.is_empty()
            && let Err(error) = ir.verify()
        {
            problems.push(steps::suspects(ir, &scratch.steps, &error));
        }
        let steps = if wishes.trace { std::mem::take(&mut scratch.steps) } else { Vec::new() };
        if ir.op_slots() > MAX_OPS_OF_KEPT_SCRATCH {
            *scratch = Scratch::default();
        }
        if !steps.is_empty() || !problems.is_empty() {
            reports.push(Report { unit: steps::unit_name(ir), steps, problems });
        }
        (outcome, reports)
    }
}
