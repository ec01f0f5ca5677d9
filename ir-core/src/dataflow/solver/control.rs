//! Where control goes from an op, in one form for branches, regions and returns.

use std::ops::Range;

use crate::ir::{
    Attribute, Block, Branch, Flow, IsolatedOp, Op, RegionFlow, Target, Traits, Value,
};

/// Where control arrives.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// The start of a block, whose inputs are its arguments.
    Block(Block),
    /// The end of an op with regions, whose inputs are its results.
    Results(Op),
    /// Whatever called the root.
    Caller,
}

/// One way on from an op.
#[derive(Clone)]
pub(crate) struct Edge {
    pub(crate) to: Place,
    /// The operands that become the last inputs there.
    pub(crate) operands: Range<usize>,
    /// Whether the op is starting, as opposed to ending a block.
    pub(crate) is_entry: bool,
}

impl Edge {
    /// Calls `visit` on each input, with the operand of `from` that it gets, if any.
    #[inline]
    pub(crate) fn for_each_input(
        &self,
        ir: &IsolatedOp,
        from: Op,
        mut visit: impl FnMut(Value, Option<Value>),
    ) {
        let mut operands = self.operands.clone();
        let pair = |input| visit(input, operands.next_back().map(|index| ir.operand(from, index)));
        match self.to {
            Place::Block(block) => ir.arguments(block).rev().for_each(pair),
            Place::Results(op) => ir.results(op).rev().for_each(pair),
            Place::Caller => {}
        }
    }
}

/// Whether the op is a terminator, or may be one.
#[inline]
pub(crate) fn ends_block(ir: &IsolatedOp, op: Op) -> bool {
    ir.name(op).may_have(Traits::TERMINATOR) && ir.next_op(op).is_none()
}

/// An isolated op's regions are in another storage, and so are another member's.
#[inline]
pub(crate) fn has_region_flow(ir: &IsolatedOp, op: Op) -> bool {
    ir.num_regions(op) > 0 && ir.name(op).implements::<dyn RegionFlow>()
}

/// Sets `edges` to those that can be taken if the operands are these constants.
///
/// The regions of an op without [`RegionFlow`] are entered with unknown arguments, and no edge
/// leaves them.
pub(crate) fn edges_from(
    ir: &IsolatedOp,
    op: Op,
    constants: &[Option<Attribute>],
    edges: &mut Vec<Edge>,
) {
    edges.clear();
    if ir.num_regions(op) > 0 {
        let flow = match ir.interface::<dyn RegionFlow>(op) {
            Some(regions) => regions.enter(ir, constants),
            None => Flow::to(ir.regions(op).map(Target::Region)),
        };
        add_flow(ir, op, flow, true, edges);
    }
    if !ends_block(ir, op) {
        return;
    }
    let has_successors = ir.num_successors(op) > 0;
    if has_successors {
        add_successors(ir, op, constants, edges);
    }
    if !has_successors || !ir.name(op).is_registered() {
        add_exit(ir, op, constants, edges);
    }
}

fn add_successors(ir: &IsolatedOp, op: Op, constants: &[Option<Attribute>], edges: &mut Vec<Edge>) {
    let branch = ir.interface::<dyn Branch>(op);
    let taken = branch.as_ref().and_then(|branch| branch.taken_successor(ir, constants));
    for index in taken.map_or(0..ir.num_successors(op), |index| index..index + 1) {
        let block = ir.successor(op, index);
        let operands = match &branch {
            Some(branch) if ir.num_arguments(block) > 0 => branch.successor_operands(ir, index),
            _ => 0..0,
        };
        edges.push(Edge { to: Place::Block(block), operands, is_entry: false });
    }
}

fn add_exit(ir: &IsolatedOp, op: Op, constants: &[Option<Attribute>], edges: &mut Vec<Edge>) {
    let Some(parent) = ir.parent(op) else { return };
    if parent == ir.root() {
        if ir.region_of(op) == Some(ir.region(parent, 0)) {
            let count = if ir.has(op, Traits::RETURN_LIKE) { ir.num_operands(op) } else { 0 };
            edges.push(Edge { to: Place::Caller, operands: 0..count, is_entry: false });
        }
    } else if let Some(regions) = ir.interface::<dyn RegionFlow>(parent) {
        let flow = if ir.name(op).is_registered() {
            regions.leave(ir, op, constants)
        } else {
            Flow::to(ir.regions(parent).map(Target::Region).chain([Target::Results]))
        };
        add_flow(ir, parent, flow, false, edges);
    }
}

fn add_flow(ir: &IsolatedOp, owner: Op, flow: Flow, is_entry: bool, edges: &mut Vec<Edge>) {
    for &target in &flow.targets {
        let to = match target {
            Target::Region(region) => ir.entry_block(region).map(Place::Block),
            Target::Results => Some(Place::Results(owner)),
        };
        edges.extend(to.map(|to| Edge { to, operands: flow.operands.clone(), is_entry }));
    }
}
