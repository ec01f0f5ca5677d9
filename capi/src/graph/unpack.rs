//! Bringing nodes up to date with an [`IsolatedOp`], so that all that survived keeps its handle.

use ir_core::ir::{self, IsolatedOp};
use ir_core::stack::with_room;
use rustc_hash::FxHashSet;

use super::binding::{Binding, Inside, Outside, bound_to};
use super::{Block, Op, Origin, Value};
use crate::context::Context;
use crate::pool::Id;

/// Which of the two is the IR once they agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Afterwards {
    /// The storage, which stays bound: more passes will change it.
    Storage,
    /// The nodes.
    Nodes,
}

/// Makes `op` and all in it what `ir` is. Storages that have not changed are passed over.
pub(crate) fn unpack(ir: &IsolatedOp, op: Op, afterwards: Afterwards) {
    if afterwards == Afterwards::Storage && op.is_up_to_date_with(ir) {
        return;
    }
    let mut tree = Tree { afterwards, reached: FxHashSet::default(), left_over: Vec::new() };
    tree.unit(ir, op);
    // Only now is it known which isolated ops were moved, and which were erased.
    while let Some(Inside { ops, blocks, arguments }) = tree.left_over.pop() {
        for op in ops.into_values().filter(|op| !tree.reached.contains(op)) {
            tree.left_over.extend(op.unbind().map(|binding| binding.inside));
            op.free_shell();
        }
        blocks.into_values().for_each(Id::free);
        arguments.into_values().for_each(Id::free);
    }
}

/// The work on an isolated op and those nested in it.
struct Tree {
    afterwards: Afterwards,
    /// The isolated ops that still exist.
    reached: FxHashSet<Op>,
    /// The nodes that a storage no longer has.
    left_over: Vec<Inside>,
}

impl Tree {
    fn unit(&mut self, ir: &IsolatedOp, op: Op) {
        self.reached.insert(op);
        let (old, outside) = match op.unbind().map(|binding| *binding) {
            Some(Binding { id, revision, inside, outside, .. }) if id == ir.id() => {
                if revision == ir.local_revision() && self.nested_only(ir, &inside) {
                    return self.finish(ir, op, inside, outside);
                }
                (inside, outside)
            }
            replaced => {
                self.left_over.extend(replaced.map(|binding| binding.inside));
                Default::default()
            }
        };
        op.take_metadata(ir);
        let mut unpacker = Unpacker {
            tree: self,
            ir,
            context: op.context(),
            old,
            new: Inside::default(),
            outside,
            values: Vec::new(),
        };
        unpacker.content(ir.root(), op);
        unpacker.link_uses();
        let Unpacker { old, new, outside, .. } = unpacker;
        self.left_over.push(old);
        self.finish(ir, op, new, outside);
    }

    /// Unpacks the nested isolated ops of an unchanged storage, unless two have been swapped.
    fn nested_only(&mut self, ir: &IsolatedOp, inside: &Inside) -> bool {
        let nested: Vec<_> = ir.isolated_ops().map(|(op, unit)| (unit, inside.ops[&op])).collect();
        let are_in_place = nested.iter().all(|&(unit, op)| bound_to(unit) == Some(op));
        if are_in_place {
            nested.into_iter().for_each(|(unit, op)| with_room(|| self.unit(unit, op)));
        }
        are_in_place
    }

    fn finish(&self, ir: &IsolatedOp, op: Op, inside: Inside, outside: Outside) {
        if self.afterwards == Afterwards::Storage {
            op.bind(ir, inside, outside);
        }
    }
}

/// The work on one storage. Each node that is met moves from `old` to `new`.
struct Unpacker<'a> {
    tree: &'a mut Tree,
    ir: &'a IsolatedOp,
    context: Context,
    old: Inside,
    new: Inside,
    outside: Outside,
    values: Vec<(ir::Value, Value)>,
}

impl Unpacker<'_> {
    fn op(&mut self, packed: ir::Op) -> Op {
        let ir = self.ir;
        let unit = ir.isolated(packed);
        let known = match unit {
            Some(unit) => bound_to(unit),
            None => self.old.ops.remove(&packed),
        };
        let op = known
            .unwrap_or_else(|| Op::new(self.context, ir.name(packed), ir.location(packed), []));
        self.new.ops.insert(packed, op);
        op.set_result_types(ir.result_types(packed));
        self.values.extend(ir.results(packed).zip(op.results.iter()));
        op.resize_operands(ir.num_operands(packed));
        match unit {
            Some(unit) => self.tree.unit(unit, op),
            None => {
                op.set_successors(ir.successors(packed).map(|block| self.block(block)));
                self.content(packed, op);
            }
        }
        op
    }

    /// What an isolated op has in its own storage.
    fn content(&mut self, packed: ir::Op, op: Op) {
        let ir = self.ir;
        op.store_location(ir.location(packed));
        op.store_attributes(ir.attributes(packed), ir.properties(packed));
        for (index, from) in ir.regions(packed).enumerate() {
            let region = op.region_or_new(index);
            region.blocks.set(None);
            ir.blocks(from).for_each(|block| self.filled_block(block).link(region, None));
        }
    }

    fn block(&mut self, packed: ir::Block) -> Block {
        self.outside.successors.get(&packed).copied().unwrap_or_else(|| {
            let known = || self.old.blocks.remove(&packed).unwrap_or_else(Block::allocate);
            *self.new.blocks.entry(packed).or_insert_with(known)
        })
    }

    fn filled_block(&mut self, packed: ir::Block) -> Block {
        let ir = self.ir;
        let block = self.block(packed);
        let argument = |(index, packed)| {
            let value = self.old.arguments.remove(&packed).unwrap_or_else(Value::allocate);
            let origin = Origin::Argument(block, self.context, ir.value_location(packed));
            value.describe(origin, index, ir.type_of(packed));
            self.new.arguments.insert(packed, value);
            self.values.push((packed, value));
            value
        };
        block.arguments.set(ir.arguments(packed).enumerate().map(argument).collect());
        block.ops.set(None);
        ir.ops(packed).for_each(|op| with_room(|| self.op(op)).link(block, None));
        block
    }

    /// Fills each operand, in the order that gives use lists the storage's.
    fn link_uses(&self) {
        let from_elsewhere = self.outside.values.iter().filter(|(_, value)| value.is_live());
        let mut operands = Vec::new();
        for &(packed, value) in self.values.iter().chain(from_elsewhere) {
            operands.extend(self.ir.uses(packed).filter_map(|usage| {
                match self.new.ops.get(&usage.op) {
                    Some(user) => user.operands.nth(usage.index),
                    None => self.outside.users.get(&usage.op).copied().filter(|it| it.is_live()),
                }
            }));
            operands.drain(..).rev().for_each(|operand| operand.set(value));
        }
    }
}
