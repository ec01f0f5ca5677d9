//! A memory of the ops that have kept their declaration, since most ops repeat an earlier one.

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::ir::{Dictionary, IsolatedOp, Op, OpName, Traits, Type};

const MAX_TYPES: usize = 5;
const SLOTS: usize = 256;

thread_local! {
    static VALID: [Cell<Option<Signature>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
}

/// All that the [declared](super::declared) rules look at in a small op without regions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    name: OpName,
    /// Only where the declaration says which it must be.
    parent: Option<OpName>,
    attributes: Dictionary,
    operands: u8,
    results: u8,
    successors: u32,
    /// Those of the operands, and then those of the results.
    types: [Type; MAX_TYPES],
}

impl Signature {
    /// `None` if the op is large, or if its rules also look at its regions or its symbol table.
    #[inline(always)]
    pub(super) fn of(ir: &IsolatedOp, op: Op) -> Option<Self> {
        let name = ir.name(op);
        let operands = ir.num_operands(op);
        let results = ir.num_results(op);
        if operands + results > MAX_TYPES
            || ir.num_regions(op) > 0
            || name.has(Traits::SYMBOL)
            || name.has(Traits::ISOLATED)
            || op == ir.root()
        {
            return None;
        }
        let mut types = [Type::NONE; MAX_TYPES];
        for (index, ty) in ir.operand_types(op).enumerate() {
            types[index] = ty;
        }
        for (index, ty) in ir.result_types(op).enumerate() {
            types[operands + index] = ty;
        }
        let attributes = ir.attributes(op);
        let parent = match name.definition().parents {
            [] => None,
            _ => Some(ir.name(ir.parent(op)?)),
        };
        let operands = operands as u8;
        let results = results as u8;
        let successors = ir.num_successors(op) as u32;
        Some(Self { name, parent, attributes, operands, results, successors, types })
    }

    #[inline]
    fn slot(&self) -> usize {
        FxBuildHasher.hash_one(self) as usize % SLOTS
    }

    #[inline(always)]
    pub(super) fn is_known_valid(&self) -> bool {
        VALID.with(|valid| valid[self.slot()].get().as_ref() == Some(self))
    }

    pub(super) fn mark_valid(&self) {
        VALID.with(|valid| valid[self.slot()].set(Some(*self)));
    }
}
