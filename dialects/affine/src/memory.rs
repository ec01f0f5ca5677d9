//! Reading and writing memory at the results of a map.

use ir_core::dialects::memref::{Access as Intent, Cache};
use ir_core::ensure;
use ir_core::ir::{
    Access, AccessElement, AccessSlot, AffineMap, TypeConstraint, TypeKind, VerifyResult,
};
use ir_core::prelude::*;
use ir_core::text::directives::AffineIndices;

use crate::ValueMap;
use crate::maps::{slots, value_map, verify_inputs};
use crate::simplify::{simplify_maps, skip_memref_casts};

const VECTOR: TypeConstraint = TypeConstraint::new(
    "a vector of at least one dimension",
    |ty| matches!(ty.kind(), TypeKind::Vector { shape, .. } if !shape.is_empty()),
);

fn element(ty: Type) -> Option<Type> {
    ty.element()
}

ir_core::op! {
    template Mapped {
        traits: PLACED_OPERANDS;
        verify: verify_access;
        patterns: simplify_maps, skip_memref_casts;
    }

    /// Reads one element.
    pub Load = "affine.load": Mapped {
        operand memref: MEMREF;
        /// The dimensions and symbols of the map.
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        result result = element(memref);
        effects: read(memref);
        syntax: "$memref``custom<AffineIndices>($indices, $map) attr-dict : type($memref)";
    }

    /// Writes one element.
    pub Store = "affine.store": Mapped {
        operand value = element(memref);
        operand memref: MEMREF;
        /// The dimensions and symbols of the map.
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        effects: write(memref);
        syntax: "$value, $memref``custom<AffineIndices>($indices, $map) attr-dict : type($memref)";
    }

    /// Reads a vector that starts at an element.
    pub VectorLoad = "affine.vector_load": Mapped {
        operand memref: MEMREF;
        /// The dimensions and symbols of the map.
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        result result: VECTOR;
        effects: read(memref);
        syntax: "$memref``custom<AffineIndices>($indices, $map) attr-dict : \
            type($memref), type($result)";
        verify: |op: VectorLoad, ir| verify_vector(ir, op.op(), op.memref(ir), op.result(ir));
    }

    /// Writes a vector that starts at an element.
    pub VectorStore = "affine.vector_store": Mapped {
        operand value: VECTOR;
        operand memref: MEMREF;
        /// The dimensions and symbols of the map.
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        effects: write(memref);
        syntax: "$value, $memref``custom<AffineIndices>($indices, $map) attr-dict : \
            type($memref), type($value)";
        verify: |op: VectorStore, ir| verify_vector(ir, op.op(), op.memref(ir), op.value(ir));
    }

    /// Asks for an element to be brought into a cache.
    pub Prefetch = "affine.prefetch": Mapped {
        operand memref: MEMREF;
        /// The dimensions and symbols of the map.
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        attribute access as "isWrite": Intent;
        /// From 0, for memory that is used once, to 3, for memory that should stay in the cache.
        attribute locality as "localityHint": i32;
        attribute cache as "isDataCache": Cache;
        effects: write(memref);
        syntax: "$memref``custom<AffineIndices>($indices, $map), $access, locality<$locality>, \
            $cache attr-dict : type($memref)";
        verify: verify_prefetch;
    }
}

fn verify_access(op: Op, ir: &IsolatedOp) -> VerifyResult {
    verify_inputs(ir, op, 0)?;
    verify_ranks(ir, op)
}

/// Checks that each map has a result for each dimension of the memref before its operands.
pub(crate) fn verify_ranks(ir: &IsolatedOp, op: Op) -> VerifyResult {
    for slot in slots(ir, op) {
        let ty = ir.type_of(ir.operand(op, slot.operands.start - 1));
        let rank = ty.shape().map_or(0, <[i64]>::len);
        let given = slot.get(ir, op).map.results.len();
        ensure!(given == rank, "has {given} indices, but '{ty}' needs {rank}");
    }
    Ok(())
}

fn verify_vector(ir: &IsolatedOp, op: Op, memref: Value, vector: Value) -> VerifyResult {
    let memref = ir.type_of(memref);
    let vector = ir.type_of(vector);
    ensure!(
        memref.element() == vector.element(),
        "needs one element type, but has '{memref}' and '{vector}'"
    );
    verify_access(op, ir)
}

fn verify_prefetch(op: Prefetch, ir: &IsolatedOp) -> VerifyResult {
    let locality = op.locality(ir);
    ensure!((0..=3).contains(&locality), "needs a locality from 0 to 3, but has {locality}");
    verify_access(op.op(), ir)
}

/// A load or a store of one element.
struct Scalar(Op);

#[ir_core::attach(ops(Load, Store))]
impl AccessSlot for Scalar {
    /// The indices need no look: with one element, any but zeros are out of bounds.
    fn access(&self, ir: &IsolatedOp, operand: usize) -> Option<Access> {
        match ir.is::<Store>(self.0) {
            true => (operand == 1).then_some(Access::Store(0)),
            false => (operand == 0).then_some(Access::Load),
        }
    }
}

#[ir_core::attach(ops(Load, Store))]
impl AccessElement for Scalar {
    fn element(&self, ir: &IsolatedOp, operand: usize) -> Option<u64> {
        self.access(ir, operand)?;
        let ValueMap { map, operands } = value_map(ir, self.0, 0);
        let inputs = operands.iter().map(|&value| ir.constant_of(value)?.as_i64());
        let indices = map.evaluate(&inputs.collect::<Option<Vec<_>>>()?)?;
        let shape = ir.type_of(ir.operand(self.0, operand)).shape()?;
        let element = indices.iter().zip(shape).try_fold(0_i64, |element, (index, &size)| {
            (0..size).contains(index).then_some(())?;
            element.checked_mul(size)?.checked_add(*index)
        });
        element?.try_into().ok()
    }

    fn redirect(&self, b: &mut Builder, operand: usize, address: Value) {
        b.set_operand(self.0, operand, address);
        slots(b, self.0)[0].set(b, self.0, ValueMap::identity(&[]));
    }
}
