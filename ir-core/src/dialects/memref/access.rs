//! Reading and writing elements.

use super::Alignment;
use super::cast::{before_cast, skip_cast};
use super::types::{ANY_RANK, element, shape_of, shapes_agree};
use crate::ensure;
use crate::ir::{AccessSlot, Builder, IsolatedOp, Op, Type, Value, VerifyResult};

crate::op! {
    /// Reads one element.
    pub Load = "memref.load" {
        operand memref: MEMREF;
        operand indices: [INDEX];
        result result = element(memref);
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        effects: read(memref);
        implements: AccessSlot;
        syntax: "$memref[$indices] attr-dict : type($memref)";
        verify: indexes::<0>;
        patterns: skip_cast::<0>;
    }

    /// Writes one element.
    pub Store = "memref.store" {
        operand value = element(memref);
        operand memref: MEMREF;
        operand indices: [INDEX];
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        effects: write(memref);
        implements: AccessSlot;
        syntax: "$value, $memref[$indices] attr-dict : type($memref)";
        verify: indexes::<1>;
        patterns: skip_cast::<1>;
    }

    /// Copies all elements to a memref of the same shape.
    pub Copy = "memref.copy" {
        operand source: ANY_RANK;
        operand target: ANY_RANK;
        effects: read(source), write(target);
        syntax: "$source, $target attr-dict : type($source) to type($target)";
        verify: verify_copy;
        patterns: idle_copy, copy_of_cast;
    }
}

/// Checks that the operands after the one at `MEMREF` are one for each of its dimensions.
pub(super) fn indexes<const MEMREF: usize>(op: Op, ir: &IsolatedOp) -> VerifyResult {
    index_count(ir, ir.operand(op, MEMREF), ir.num_operands(op) - MEMREF - 1)
}

pub(super) fn index_count(ir: &IsolatedOp, memref: Value, given: usize) -> VerifyResult {
    let ty = ir.type_of(memref);
    let rank = shape_of(ir, memref).len();
    ensure!(given == rank, "has {given} indices, but '{ty}' needs {rank}");
    Ok(())
}

fn verify_copy(op: Copy, ir: &IsolatedOp) -> VerifyResult {
    let from = ir.type_of(op.source(ir));
    let to = ir.type_of(op.target(ir));
    ensure!(element(from) == element(to), "needs one element type, but has '{from}' and '{to}'");
    ensure!(shapes_agree(from, to), "needs one shape, but has '{from}' and '{to}'");
    Ok(())
}

/// A copy onto itself, or of no elements, does nothing.
fn idle_copy(op: Copy, b: &mut Builder) -> Option<()> {
    let is_empty = |ty: Type| ty.shape().is_some_and(|shape| shape.contains(&0));
    let idle = op.source(b) == op.target(b) || b.operand_types(op.op()).any(is_empty);
    idle.then(|| b.erase_op(op))
}

fn copy_of_cast(op: Copy, b: &mut Builder) -> Option<()> {
    (0..2).find_map(|side| {
        let new = before_cast(b, b.operand(op, side))?;
        let other = b.operand(op, 1 - side);
        shapes_agree(b.type_of(new), b.type_of(other)).then(|| b.set_operand(op, side, new))
    })
}
