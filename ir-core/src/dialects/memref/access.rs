//! Reading and writing elements.

use super::Alignment;
use super::types::{ANY_RANK, element, memref_of, shape_of};
use crate::ensure;
use crate::ir::{DYNAMIC, IsolatedOp, Op, Type, Value, VerifyResult};

crate::op! {
    /// Reads one element.
    pub Load = "memref.load" {
        operand memref: MEMREF;
        operand indices: [INDEX];
        result result = element(memref);
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        effects: read(memref);
        syntax: "$memref[$indices] attr-dict : type($memref)";
        verify: indexes::<0>;
    }

    /// Writes one element.
    pub Store = "memref.store" {
        operand value = element(memref);
        operand memref: MEMREF;
        operand indices: [INDEX];
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        effects: write(memref);
        syntax: "$value, $memref[$indices] attr-dict : type($memref)";
        verify: indexes::<1>;
    }

    /// Copies all elements to a memref of the same shape.
    pub Copy = "memref.copy" {
        operand source: ANY_RANK;
        operand target: ANY_RANK;
        effects: read(source), write(target);
        syntax: "$source, $target attr-dict : type($source) to type($target)";
        verify: |op: Copy, ir| same_elements(ir, op.source(ir), op.target(ir));
    }
}

/// Checks that the operands after the one at `MEMREF` are one for each of its dimensions.
pub(super) fn indexes<const MEMREF: usize>(op: Op, ir: &IsolatedOp) -> VerifyResult {
    index_count(ir, ir.operand(op, MEMREF), ir.num_operands(op) - MEMREF - 1)
}

pub(super) fn index_count(ir: &IsolatedOp, memref: Value, given: usize) -> VerifyResult {
    let (ty, rank) = (ir.type_of(memref), shape_of(ir, memref).len());
    ensure!(given == rank, "has {given} indices, but '{ty}' needs {rank}");
    Ok(())
}

/// Checks that two memrefs have one element type, and shapes that may be equal at run time.
pub(super) fn same_elements(ir: &IsolatedOp, one: Value, other: Value) -> VerifyResult {
    let same_element = memref_of(ir, one).element == memref_of(ir, other).element;
    let (one, other): (Type, Type) = (ir.type_of(one), ir.type_of(other));
    ensure!(same_element, "needs one element type, but has '{one}' and '{other}'");
    let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
    let shapes = one.shape().zip(other.shape());
    ensure!(
        shapes.is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(agree)),
        "needs one shape, but has '{one}' and '{other}'"
    );
    Ok(())
}
