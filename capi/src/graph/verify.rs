//! Verifying nodes.

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{self, IsolatedOp, Traits};
use ir_core::stack::with_room;
use ir_core::text::Subject;

use super::Op;
use super::pack::{Packed, Purpose, pack};

impl Op {
    /// Whether the op and those in it are valid. If not, emits what is wrong.
    pub(crate) fn verify(self) -> bool {
        let errors = self.context().threads().install(|| self.errors());
        errors.iter().for_each(|error| self.context().report(error));
        errors.is_empty()
    }

    fn errors(self) -> Vec<Diagnostic> {
        // Some ops have rules about those around them, but none looks beyond an isolated one.
        let mut chain = vec![self];
        for op in self.and_ancestors().skip(1) {
            chain.push(op);
            if op.is_isolated() {
                break;
            }
        }
        let packed = pack(chain[chain.len() - 1], Purpose::Verify(&chain));
        let Some((_, Subject::Op(op))) = packed.focus else { unreachable!("the op was packed") };
        match packed.refusal_of(self, op) {
            Some(refusal) => vec![refusal],
            None => errors(&packed.ir, op),
        }
    }
}

/// As in MLIR, each faulty isolated op has its say, and the op around them only if there is none.
fn errors(ir: &IsolatedOp, op: ir::Op) -> Vec<Diagnostic> {
    let Err(first) = ir.verify_op(op) else { return Vec::new() };
    let (ir, op) = ir.enter(op);
    let units = ir.descendants(op).filter_map(|op| ir.isolated(op));
    let nested: Vec<_> = units.flat_map(|unit| with_room(|| errors(unit, unit.root()))).collect();
    if nested.is_empty() { vec![first] } else { nested }
}

impl Packed {
    /// Also checks the op's place, which its packed copy does not show.
    pub(super) fn refusal_of(&self, op: Op, packed: ir::Op) -> Option<Diagnostic> {
        let is_last = op.block.get().is_some() && op.next().is_none();
        let is_misplaced = op.has(Traits::TERMINATOR) && !is_last;
        let misplaced =
            is_misplaced.then(|| self.ir.error(packed, "must be the last op in a block"));
        misplaced.or_else(|| self.refusal.clone())
    }
}
