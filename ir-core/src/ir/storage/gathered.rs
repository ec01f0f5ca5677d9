//! Ops that were made apart, such as on another thread, on their way into a block.

use super::{IsolatedOp, Mapping};
use crate::ir::{Block, Dictionary, Location, Op};

/// An op that has been set aside in the storage that it was made in.
pub(crate) enum Gathered {
    /// An isolated op with no results or successors, which no longer takes a slot there.
    Unit(Box<IsolatedOp>),
    Op(Op),
}

impl IsolatedOp {
    pub(crate) fn gather(&mut self, op: Op) -> Gathered {
        let has_edges = self.num_operands(op) + self.num_results(op) + self.num_successors(op) > 0;
        let Some(unit) = (!has_edges).then(|| self.unnest(self.slot(op))).flatten() else {
            return Gathered::Op(op);
        };
        self.erase_op(op);
        Gathered::Unit(unit)
    }

    /// Appends ops from a storage with the same settings. They must not use each other.
    pub(crate) fn append_gathered(&mut self, block: Block, source: &Self, ops: Vec<Gathered>) {
        for op in ops {
            let new = match op {
                Gathered::Unit(unit) => {
                    let name = unit.name(unit.root());
                    let slot = self.allocate_op(name, Dictionary::EMPTY, Location::UNKNOWN, 0, &[]);
                    self.place_unit(slot, unit);
                    self.handle(slot)
                }
                Gathered::Op(op) => self.clone_op_from(source, op, &mut Mapping::new()),
            };
            self.append_new(new, block);
        }
    }
}
