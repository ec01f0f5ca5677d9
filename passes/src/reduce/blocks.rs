//! Fewer edges, blocks and block arguments.

use ir_core::ir::{Branch, Use, Values};
use ir_core::pass::Selection;
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use super::functions::returns;
use super::stand_in::{Source, erase_op, replace_uses, stand_in};
use super::{edit_places, inner_ops};

/// Puts a return in the place of a branch.
pub(super) fn return_early(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let Some(&model) = returns(ir).first() else { return Vec::new() };
        let branches = ir.children(ir.root()).filter(|&op| is_branch(ir, op));
        branches.map(|branch| (branch, model)).collect()
    };
    edit_places(ir, selection, places, |ir, (branch, model)| {
        let types: Vec<Type> = ir.operand_types(model).collect();
        let results = types.iter().map(|&ty| stand_in(ir, branch, ty, Source::LastOperand));
        let results: Values = results.collect();
        let mut b = Builder::before(ir, branch);
        let mut state = b.state(b.name(model));
        state.operands = results;
        b.create(state);
        b.erase_op(branch);
    });
}

/// Makes a branch always go one of its ways.
pub(super) fn choose_successors(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let forks = inner_ops(ir).filter(|&op| is_branch(ir, op) && ir.num_successors(op) > 1);
        forks.flat_map(|op| (0..ir.num_successors(op)).map(move |index| (op, index))).collect()
    };
    edit_places(ir, selection, places, |ir, (branch, index)| {
        if !ir.is_erased(branch) {
            let successor = ir.successor(branch, index);
            let passed = passed(ir, branch, index);
            cf::Br::build(&mut Builder::before(ir, branch), successor, &passed);
            ir.erase_op(branch);
        }
    });
}

/// Joins a block to the only one that leads to it.
pub(super) fn merge(ir: &mut IsolatedOp, selection: &mut Selection) {
    edit_places(ir, selection, later_blocks, |ir, block| {
        let [Use { op: branch, .. }] = ir.incoming_edges(block).collect::<Vec<_>>()[..] else {
            return;
        };
        let is_jump = is_branch(ir, branch) && ir.num_successors(branch) == 1;
        if let Some(earlier) = ir.block_of(branch).filter(|&it| is_jump && it != block) {
            let passed = passed(ir, branch, 0);
            // Only in a cycle that nothing reaches can a block get its own arguments.
            if passed.iter().all(|&value| ir.defining_block(value) != Some(block)) {
                ir.erase_op(branch);
                ir.inline_block(block, InsertPoint::End(earlier), &passed);
            }
        }
    });
}

pub(super) fn erase_arguments(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let is_plain = |&block: &Block| ir.incoming_edges(block).all(|it| is_branch(ir, it.op));
        let arguments = |block| (0..ir.num_arguments(block)).map(move |index| (block, index));
        later_blocks(ir).into_iter().filter(is_plain).flat_map(arguments).collect()
    };
    edit_places(ir, selection, places, |ir, (block, index)| {
        let Some(first) = ir.first_op(block) else { return };
        replace_uses(ir, ir.argument(block, index), first, Source::Parameter);
        let branches: FxHashSet<Op> = ir.incoming_edges(block).map(|edge| edge.op).collect();
        for branch in branches {
            ir.edit_edges(branch, |_, successor, values| {
                if successor == block {
                    values.remove(index);
                }
            });
        }
        ir.erase_arguments(block, |other| other == index);
    });
}

/// Erases the blocks of a region that nothing reaches.
pub(super) fn erase_unreachable(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        regions(ir).map(|it| unreachable_blocks(ir, it)).filter(|it| !it.is_empty()).collect()
    };
    edit_places(ir, selection, places, |ir, blocks: Vec<Block>| ir.erase_blocks(&blocks));
}

/// Erases single blocks that have no predecessor.
pub(super) fn erase_orphans(ir: &mut IsolatedOp, selection: &mut Selection) {
    edit_places(ir, selection, orphans, |ir, block| {
        let entry = entry_of(ir, block);
        let Some(first) = ir.first_op(entry) else { return };
        let results = ir.ops(block).flat_map(|op| ir.results(op));
        let is_used_elsewhere = |&value: &Value| {
            let around = |user| [user].into_iter().chain(ir.ancestors(user));
            ir.users(value).any(|user| around(user).all(|op| ir.block_of(op) != Some(block)))
        };
        let shared: Values = ir.arguments(block).chain(results).filter(is_used_elsewhere).collect();
        for value in shared {
            replace_uses(ir, value, first, Source::Parameter);
        }
        ir.erase_blocks(&[block]);
    });
}

/// Has the first block of a region go on with one that has no predecessor.
pub(super) fn adopt_orphans(ir: &mut IsolatedOp, selection: &mut Selection) {
    edit_places(ir, selection, orphans, |ir, block| {
        let entry = entry_of(ir, block);
        let Some(end) = ir.last_op(entry) else { return };
        let types: Vec<Type> = ir.argument_types(block).collect();
        let arguments = types.iter().map(|&ty| stand_in(ir, end, ty, Source::Parameter));
        let arguments: Values = arguments.collect();
        erase_op(ir, end, Source::Constant);
        ir.inline_block(block, InsertPoint::End(entry), &arguments);
    });
}

fn orphans(ir: &IsolatedOp) -> Vec<Block> {
    later_blocks(ir).into_iter().filter(|&it| ir.predecessors(it).next().is_none()).collect()
}

fn entry_of(ir: &IsolatedOp, block: Block) -> Block {
    ir.parent_region(block).and_then(|region| ir.entry_block(region)).expect("it is in a region")
}

fn unreachable_blocks(ir: &IsolatedOp, region: Region) -> Vec<Block> {
    let mut reached = FxHashSet::default();
    let mut pending = Vec::from_iter(ir.entry_block(region));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(ir.last_op(block).into_iter().flat_map(|end| ir.successors(end)));
        }
    }
    ir.blocks(region).filter(|block| !reached.contains(block)).collect()
}

/// All blocks but the first of each region.
fn later_blocks(ir: &IsolatedOp) -> Vec<Block> {
    regions(ir).flat_map(|region| ir.blocks(region).skip(1)).collect()
}

fn regions(ir: &IsolatedOp) -> impl Iterator<Item = Region> {
    [ir.root()].into_iter().chain(inner_ops(ir)).flat_map(|op| ir.regions(op))
}

fn is_branch(ir: &IsolatedOp, op: Op) -> bool {
    ir.name(op).implements::<dyn Branch>() && ir.num_successors(op) > 0 && ir.num_results(op) == 0
}

fn passed(ir: &IsolatedOp, branch: Op, successor: usize) -> Values {
    let interface = ir.interface::<dyn Branch>(branch).expect("it is a branch");
    interface.successor_operands(ir, successor).map(|index| ir.operand(branch, index)).collect()
}
