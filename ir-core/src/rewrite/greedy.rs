//! The driver that folds and rewrites until nothing changes.

use std::sync::{Arc, Mutex, PoisonError};

use super::constants::Constants;
use super::order::FlowOrder;
use super::pattern::PatternIndex;
use super::regions::Simplifier;
use super::worklist::Worklist;
use super::{Pattern, RegionSimplify};
use crate::ir::{Attribute, Builder, Folded, IsolatedOp, List, Op, Traits, Values};

/// How many changes a run may make for each op of its input, and besides, before it gives up. Sound
/// patterns stay far below; those that undo each other must not hang the compiler.
const CHANGES_PER_OP: u64 = 32;
const CHANGES_BESIDES: u64 = 10_000;

/// Erases dead ops, folds, shares constants, applies patterns and simplifies regions, until none
/// of that changes anything or a limit is reached. It always ends. It does not rewrite the ops of
/// unreachable blocks.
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

/// The limits and the order of a [`Greedy`] driver.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Whether each sweep starts with the first op, or with the last.
    pub top_down: bool,
    /// What is done to blocks after each sweep.
    pub region_simplify: RegionSimplify,
    /// The most sweeps over one isolated op.
    pub max_iterations: Option<u64>,
    /// The most patterns that are applied in one sweep.
    pub max_rewrites: Option<u64>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        let region_simplify = RegionSimplify::Normal;
        Self { top_down: true, region_simplify, max_iterations: Some(10), max_rewrites: None }
    }
}

/// What a [`Greedy`] run did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether a limit ended it before a sweep had found nothing to do.
    pub hit_limit: bool,
    /// Ops that were folded, and constants that were replaced by equal ones.
    pub folded: u64,
    /// Patterns that applied.
    pub rewritten: u64,
    /// Ops that were erased as dead.
    pub erased: u64,
}

impl Outcome {
    fn add(&mut self, other: Self) {
        self.hit_limit |= other.hit_limit;
        self.folded += other.folded;
        self.rewritten += other.rewritten;
        self.erased += other.erased;
    }
}

#[derive(Default)]
struct Scratch {
    ops: Vec<Op>,
    order: FlowOrder,
    worklist: Worklist,
    constants: Constants,
    simplifier: Simplifier,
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

    /// Rewrites the ops in `ir`, and in parallel those in the isolated ops nested in it.
    pub fn run(&mut self, ir: &mut IsolatedOp) -> Outcome {
        let total = Mutex::new(Outcome::default());
        ir.for_each_nested(|unit| {
            let outcome = self.clone().run(unit);
            total.lock().unwrap_or_else(PoisonError::into_inner).add(outcome);
        });
        let outcome = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        let budget = ir.local_size() as u64 * CHANGES_PER_OP + CHANGES_BESIDES;
        let Self { patterns, options, scratch } = self;
        Run { ir, patterns, options, scratch, outcome, budget }.finish()
    }
}

struct Run<'a> {
    ir: &'a mut IsolatedOp,
    patterns: &'a PatternIndex,
    options: &'a GreedyOptions,
    scratch: &'a mut Scratch,
    outcome: Outcome,
    budget: u64,
}

impl Run<'_> {
    fn finish(mut self) -> Outcome {
        let outer_journal = self.ir.swap_journal(None);
        let (mut sweeps, mut simplified_at) = (0, None);
        loop {
            if self.budget == 0 || self.options.max_iterations.is_some_and(|most| sweeps >= most) {
                self.outcome.hit_limit = true;
                break;
            }
            if sweeps == 0 {
                self.seed()
            } else {
                self.seed_again()
            }
            sweeps += 1;
            let before = self.ir.local_revision();
            self.sweep();
            let level = self.options.region_simplify;
            if level == RegionSimplify::Aggressive
                || simplified_at != Some(self.ir.local_revision())
            {
                self.outcome.erased += self.scratch.simplifier.run(self.ir, level);
                simplified_at = Some(self.ir.local_revision());
            }
            if self.ir.local_revision() == before {
                break;
            }
            self.budget = self.budget.saturating_sub(1);
        }
        self.ir.swap_journal(outer_journal);
        self.outcome
    }

    /// Lists all reachable ops. Dead ones go and constants are shared first, which spares looking at the ops
    /// around them twice.
    fn seed(&mut self) {
        self.scratch.worklist.clear();
        self.list_ops();
        let (Scratch { ops, worklist, constants, .. }, ir) = (&mut *self.scratch, &mut *self.ir);
        for &op in ops.iter().rev() {
            if ir.is_dead(op) {
                ir.erase_op(op);
                self.outcome.erased += 1;
            }
        }
        constants.clear();
        ops.retain(|&op| {
            if ir.is_erased(op) || !ir.has(op, Traits::CONSTANT) {
                return !ir.is_erased(op);
            }
            let is_replaced = constants.share(ir, op);
            self.outcome.folded += u64::from(is_replaced);
            !is_replaced && !self.patterns.get(ir.name(op)).is_empty()
        });
        worklist.seed(ops, self.options.top_down);
    }

    /// Lists the ops whose patterns may depend on more than the values near them, which is all that
    /// the worklist follows.
    fn seed_again(&mut self) {
        self.list_ops();
        let (Scratch { ops, worklist, .. }, ir) = (&mut *self.scratch, &*self.ir);
        let is_plain =
            |op| ir.has(op, Traits::NO_EFFECTS) && ir.num_regions(op) + ir.num_successors(op) == 0;
        ops.iter().filter(|&&op| !is_plain(op)).for_each(|&op| worklist.queue(op));
    }

    /// Unreachable code is left alone: its values may depend on themselves, which no rule expects.
    fn list_ops(&mut self) {
        let Scratch { ops, order, worklist, .. } = &mut *self.scratch;
        ops.clear();
        order.clear();
        order.ops(self.ir, self.ir.root(), ops);
        order.lost.iter().for_each(|&op| worklist.bar(op));
    }

    fn sweep(&mut self) {
        let last_rewrite =
            self.options.max_rewrites.map(|most| self.outcome.rewritten.saturating_add(most));
        self.scratch.worklist.absorb(self.ir);
        while self.budget > 0
            && Some(self.outcome.rewritten) != last_rewrite
            && let Some(op) = self.scratch.worklist.pop(self.ir)
        {
            let before = self.ir.local_revision();
            self.visit(op);
            if self.ir.local_revision() != before {
                self.budget -= 1;
                self.scratch.worklist.absorb(self.ir);
            }
        }
    }

    #[inline]
    fn visit(&mut self, op: Op) {
        if self.ir.is_dead(op) {
            self.outcome.erased += 1;
            return self.ir.erase_op(op);
        }
        let name = self.ir.name(op);
        let folded = match name.has(Traits::CONSTANT) {
            true => self.scratch.constants.share(self.ir, op),
            false if self.feeds_itself(op) => return,
            false => self.fold(op),
        };
        if folded {
            self.outcome.folded += 1;
            return;
        }
        let (patterns, before) = (self.patterns.get(name), self.ir.local_revision());
        if patterns.is_empty() {
            return;
        }
        let mut builder = Builder::before(self.ir, op);
        for pattern in patterns {
            let applied = (pattern.rewrite)(op, &mut builder).is_some();
            if applied || builder.local_revision() != before {
                self.outcome.rewritten += u64::from(applied);
                return;
            }
        }
    }

    /// Only in graphs, and in code just made unreachable. No rule expects it, and many would apply
    /// for ever.
    #[inline]
    fn feeds_itself(&self, op: Op) -> bool {
        self.ir.operands(op).any(|operand| self.ir.defining_op(operand) == Some(op))
    }

    /// Gives whether the op's results were replaced.
    #[inline]
    fn fold(&mut self, op: Op) -> bool {
        let (name, ir) = (self.ir.name(op), &mut *self.ir);
        let commutes = name.has(Traits::COMMUTATIVE);
        if name.definition().fold.is_none() && !commutes {
            return false;
        }
        let mut constants: List<Option<Attribute>> =
            ir.operands(op).map(|operand| ir.constant_of(operand)).collect();
        if commutes && let [Some(_), None] = *constants {
            ir.set_operands(op, &[ir.operand(op, 1), ir.operand(op, 0)]);
            constants.swap(0, 1);
        }
        let Some(folds) = ir.fold(op, &constants) else { return false };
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
            values.push(value);
        }
        ir.results(op).zip(values).for_each(|(result, value)| ir.replace_uses(result, value));
        if removable {
            ir.erase_op(op);
        }
        true
    }
}
