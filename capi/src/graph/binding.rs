//! What ties the storage of an isolated op to its nodes while passes run.

use std::collections::BTreeMap;

use ir_core::ir::{self, IsolatedOp};
use rustc_hash::FxHashMap;

use super::{Block, Op, Operand, Value};
use crate::cell::Locked;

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
    /// The same with the storages nested in it.
    tree_revision: u64,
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
        self.is_changed.set(false);
        self.binding.set(Some(Box::new(Binding {
            id: ir.id(),
            revision: ir.local_revision(),
            tree_revision: ir.revision(),
            inside,
            outside,
        })));
    }

    /// Whether no pass has changed the storage, or one in it, since they agreed with the nodes.
    pub(super) fn is_up_to_date_with(self, ir: &IsolatedOp) -> bool {
        let binding = self.binding.lock();
        binding.as_ref().is_some_and(|it| it.id == ir.id() && it.tree_revision == ir.revision())
    }

    pub(super) fn unbind(self) -> Option<Box<Binding>> {
        self.binding.take().inspect(|binding| _ = BOUND.lock().remove(&binding.id))
    }
}
