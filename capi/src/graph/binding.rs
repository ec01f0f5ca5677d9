//! What ties the storage of an isolated op to its nodes while passes run.

use std::collections::BTreeMap;

use ir_core::ir::{self, IsolatedOp};
use rustc_hash::FxHashMap;

use super::{Block, Op, Operand, Value};
use crate::pool::Locked;

/// The node of each bound storage, by its id. Passes are given the storage alone.
static BOUND: Locked<BTreeMap<u64, Op>> = Locked::new(BTreeMap::new());

/// The node that a storage was packed from or unpacked to, if it is bound.
pub(crate) fn bound_to(ir: &IsolatedOp) -> Option<Op> {
    BOUND.lock().get(&ir.id()).copied()
}

pub(crate) struct Binding {
    pub(super) id: u64,
    /// The storage's local revision when it last agreed with the nodes.
    pub(super) revision: u64,
    pub(super) inside: Inside,
    pub(super) outside: Outside,
}

/// The nodes in the op, down to nested isolated ops. Results and regions go with their op.
#[derive(Default)]
pub(super) struct Inside {
    pub(super) ops: FxHashMap<ir::Op, Op>,
    pub(super) blocks: FxHashMap<ir::Block, Block>,
    pub(super) arguments: FxHashMap<ir::Value, Value>,
}

/// The nodes elsewhere that detached things in the storage stand in for.
#[derive(Default)]
pub(super) struct Outside {
    /// Ops of one operand, which keep a value alive and follow it when it is replaced.
    pub(super) users: FxHashMap<ir::Op, Operand>,
    pub(super) values: Vec<(ir::Value, Value)>,
    pub(super) successors: FxHashMap<ir::Block, Block>,
}

impl Op {
    pub(super) fn bind(self, ir: &IsolatedOp, inside: Inside, outside: Outside) {
        self.unbind();
        BOUND.lock().insert(ir.id(), self);
        let binding = Binding { id: ir.id(), revision: ir.local_revision(), inside, outside };
        self.binding.set(Some(Box::new(binding)));
    }

    pub(super) fn unbind(self) -> Option<Box<Binding>> {
        self.binding.take().inspect(|binding| _ = BOUND.lock().remove(&binding.id))
    }
}
