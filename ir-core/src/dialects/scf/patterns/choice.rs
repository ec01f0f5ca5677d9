//! Patterns for the ops that run one region once: `if`, `index_switch` and `execute_region`.

use super::{
    Doomed, drop_operands, drop_results, forward, inline, is_bare, is_outside, repeats, replace,
};
use crate::dialects::condition::{assume, negated};
use crate::dialects::scf::{ExecuteRegion, If, IndexSwitch, Yield, block, terminator};
use crate::dialects::{arith, cf};
use crate::ir::{
    Block, Builder, Callable, Effects, InsertPoint, IsolatedOp, List, Op, Region, Traits, Values,
};

/// The yields that give the op its results; `None` if an unknown terminator may do so too.
fn exits(ir: &IsolatedOp, op: Op) -> Option<List<Op>> {
    let ends = ir.regions(op).flat_map(|region| ir.blocks(region)).filter_map(|b| ir.last_op(b));
    let known = ends.clone().all(|end| ir.name(end).is_registered());
    known.then(|| ends.filter(|&end| ir.is::<Yield>(end)).collect())
}

pub(crate) fn drop_unused_results(op: Op, b: &mut Builder) -> Option<()> {
    b.results(op).find(|&result| !b.is_used(result))?;
    let doomed: Doomed = b.results(op).map(|result| !b.is_used(result)).collect();
    exits(b, op)?.into_iter().for_each(|exit| drop_operands(b, exit, 0, &doomed));
    drop_results(b, op, &doomed);
    Some(())
}

/// Replaces a result that is always the same value from outside, or always equals another result.
pub(crate) fn forward_results(op: Op, b: &mut Builder) -> Option<()> {
    b.results(op).next()?;
    let exits = exits(b, op)?;
    let mut changed = None;
    for index in 0..b.num_results(op) {
        let value = b.operand(*exits.first()?, index);
        let result = b.result(op, index);
        if exits.iter().all(|&exit| b.operand(exit, index) == value) && is_outside(b, value, op) {
            changed = changed.or(forward(b, result, value));
        }
    }
    let column = |index| exits.iter().map(|&exit| b.operand(exit, index)).collect::<Values>();
    for (index, first) in repeats((0..b.num_results(op)).map(column)) {
        let old = b.result(op, index);
        let new = b.result(op, first);
        if b.type_of(old) == b.type_of(new) {
            changed = changed.or(forward(b, old, new));
        }
    }
    changed
}

fn replace_with_region(b: &mut Builder, op: Op, region: Region) {
    let results = b.entry_block(region).map(|block| inline(b, block, &[]));
    replace(b, op, &results.unwrap_or_default());
}

pub(crate) fn inline_known_arm(op: If, b: &mut Builder) -> Option<()> {
    let truth = b.constant_of(op.condition(b))?.as_bool()?;
    let region = if truth { op.then_region(b) } else { op.else_region(b) };
    replace_with_region(b, op.op(), region);
    Some(())
}

pub(crate) fn inline_known_case(op: IndexSwitch, b: &mut Builder) -> Option<()> {
    let mut taken = 0;
    if b.num_regions(op) > 1 {
        let index = b.constant_of(op.index(b))?.as_i64()?;
        taken = op.cases(b).iter().position(|&case| case == index).map_or(0, |case| case + 1);
    }
    let region = b.region(op, taken);
    replace_with_region(b, op.op(), region);
    Some(())
}

pub(crate) fn drop_empty_else(op: If, b: &mut Builder) -> Option<()> {
    let arm = b.entry_block(op.else_region(b))?;
    (b.num_results(op) == 0 && is_bare(b, arm)).then(|| b.erase_blocks(&[arm]))
}

pub(crate) fn swap_negated_arms(op: If, b: &mut Builder) -> Option<()> {
    let condition = negated(b, op.condition(b))?;
    let first = op.then_region(b);
    let second = op.else_region(b);
    let no = block(b, first);
    let yes = b.entry_block(second)?;
    b.insert_block(yes, first, None);
    b.insert_block(no, second, None);
    op.set_condition(b, condition);
    Some(())
}

pub(crate) fn propagate_condition(op: If, b: &mut Builder) -> Option<()> {
    let condition = op.condition(b);
    let mut changed = None;
    for (region, truth) in [(op.then_region(b), true), (op.else_region(b), false)] {
        let assumed = b.entry_block(region).and_then(|arm| assume(b, condition, truth, arm));
        changed = changed.or(assumed);
    }
    changed
}

/// Makes a select of each result for which both arms yield a value from outside.
pub(crate) fn select_results(op: If, b: &mut Builder) -> Option<()> {
    b.results(op.op()).next()?;
    let condition = op.condition(b);
    let mut changed = None;
    let ends = [op.then_region(b), op.else_region(b)].map(|region| terminator(b, region));
    for (index, result) in b.results(op.op()).enumerate() {
        let [yes, no] = ends.map(|end| b.operand(end, index));
        if b.is_used(result) && is_outside(b, yes, op) && is_outside(b, no, op) {
            let select = arith::Select::build(b, condition, yes, no).result(b);
            changed = forward(b, result, select);
        }
    }
    changed
}

/// Moves the one scalar op that each arm may have out of an `if` with one result, which a select
/// then replaces. One more op runs, at most, and no branch.
pub(crate) fn speculate_tiny_arms(op: If, b: &mut Builder) -> Option<()> {
    let is_cheap = |op| {
        let mut types = b.operand_types(op).chain(b.result_types(op));
        b.num_regions(op) == 0
            && types.all(|ty| ty.width().is_some_and(|width| width <= 64))
            && b.own_effects(op) == Effects::NONE
            && b.is_speculatable(op)
    };
    let is_tiny = |arm: Block| b.ops(arm).nth(2).is_none() && b.ops(arm).all(is_cheap);
    let arms = [block(b, op.then_region(b)), b.entry_block(op.else_region(b))?];
    if b.num_results(op) != 1 || !arms.into_iter().all(is_tiny) {
        return None;
    }
    let (condition, [yes, no]) = (op.condition(b), arms.map(|arm| inline(b, arm, &[])[0]));
    let select = arith::Select::build(b, condition, yes, no);
    b.replace_with(op, select);
    Some(())
}

pub(crate) fn inline_single_block(op: ExecuteRegion, b: &mut Builder) -> Option<()> {
    let region = op.region(b);
    let end = b.last_op(b.single_block(region)?)?;
    (b.is::<Yield>(end) && !op.no_inline(b)).then(|| replace_with_region(b, op.op(), region))
}

/// Joins the blocks of the region to those around it. It does so for all such ops in the block,
/// last first, so that splitting the block moves each op once.
pub(crate) fn inline_blocks(op: ExecuteRegion, b: &mut Builder) -> Option<()> {
    let home = b.block_of(op)?;
    let parent = b.parent(op)?;
    let can_inline = |op: &ExecuteRegion| {
        !op.no_inline(b) && b.single_block(op.region(b)).is_none() && exits(b, op.op()).is_some()
    };
    let allows_blocks = b.is::<ExecuteRegion>(parent)
        || b.name(parent).implements::<dyn Callable>() && !b.has(parent, Traits::SINGLE_BLOCK);
    if !allows_blocks || !can_inline(&op) {
        return None;
    }
    let all: Vec<ExecuteRegion> =
        b.ops(home).filter_map(|op| b.cast(op)).filter(can_inline).collect();
    all.into_iter().rev().for_each(|op| op.inline(b));
    Some(())
}

impl ExecuteRegion {
    /// Replaces the op with its blocks, in a region that may have several.
    pub fn inline(self, ir: &mut IsolatedOp) {
        let (region, outer) = (self.region(ir), ir.region_of(self).expect("the op is in a region"));
        let entry = block(ir, region);
        let rest = ir.split_block(InsertPoint::After(self.op()));
        for result in ir.results(self.op()) {
            let argument = ir.add_argument(rest, ir.type_of(result), ir.location(self));
            ir.replace_uses(result, argument);
        }
        while let Some(block) = ir.entry_block(region) {
            ir.insert_block(block, outer, Some(rest));
            if let Some(end) = ir.last_op(block).and_then(|end| ir.cast::<Yield>(end)) {
                let values = end.operands(ir);
                cf::Br::build(&mut Builder::before(ir, end), rest, &values);
                ir.erase_op(end);
            }
        }
        cf::Br::build(&mut Builder::before(ir, self), entry, &[]);
        ir.erase_op(self);
    }
}
