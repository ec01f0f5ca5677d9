//! Loads and stores, of all lanes or of those that a mask leaves on.

use ir_core::diagnostic::Diagnostic;
use ir_core::dialects::memref::Alignment;
use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Op, Type, TypeConstraint, Value, VerifyResult};

use crate::simplify;
use crate::types::{
    MASK, MEMREF_OR_TENSOR, NOT_0D, RANKED_TENSOR, VECTOR, count, element, index_count, is_integer,
    is_scalable, is_vector, rank, same_element, same_shape, shape,
};

const INTEGERS: TypeConstraint =
    TypeConstraint::new("a vector of integers or indices of rank 1 or more", |ty| {
        rank(ty) > 0 && is_integer(ty.scalar())
    });

ir_core::op! {
    /// Reads a vector that starts at these indices and spans the last dimensions of a memref, or
    /// one element of a memref of vectors.
    pub Load = "vector.load" {
        operand base: MEMREF;
        operand indices: [INDEX];
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        result result: VECTOR;
        effects: read(base);
        syntax: "$base[$indices] attr-dict : type($base), type($result)";
        verify: |op: Load, ir| verify_plain(ir, op.base(ir), &op.indices(ir), op.result(ir));
        patterns: simplify::skip_cast::<0>;
    }

    /// Writes a vector where [`Load`] would read it.
    pub Store = "vector.store" {
        operand value: VECTOR;
        operand base: MEMREF;
        operand indices: [INDEX];
        attribute nontemporal: Option<bool> = false;
        attribute alignment: Option<Alignment>;
        effects: write(base);
        syntax: "$value, $base[$indices] attr-dict : type($base), type($value)";
        verify: |op: Store, ir| verify_plain(ir, op.base(ir), &op.indices(ir), op.value(ir));
        patterns: simplify::skip_cast::<1>;
    }

    template ReadsLanes {
        operand base: MEMREF;
        operand indices: [INDEX];
        operand mask: MASK;
        operand pass_thru: NOT_0D;
        attribute alignment: Option<Alignment>;
        result result = pass_thru;
        effects: read(base);
        syntax: "$base[$indices], $mask, $pass_thru attr-dict : \
            type($base), type($mask), type($pass_thru) into type($result)";
        patterns: simplify::no_lane_on, simplify::all_lanes_on, simplify::skip_cast::<0>;
    }

    template WritesLanes {
        operand base: MEMREF;
        operand indices: [INDEX];
        operand mask: MASK;
        operand value: NOT_0D;
        attribute alignment: Option<Alignment>;
        effects: write(base);
        syntax: "$base[$indices], $mask, $value attr-dict : \
            type($base), type($mask), type($value)";
        patterns: simplify::no_lane_on, simplify::all_lanes_on, simplify::skip_cast::<0>;
    }

    /// Reads the lanes that are on, and takes the others from `pass_thru`.
    pub MaskedLoad = "vector.maskedload": ReadsLanes {
        verify: verify_masked;
    }

    /// Writes the lanes that are on.
    pub MaskedStore = "vector.maskedstore": WritesLanes {
        verify: verify_masked;
    }

    /// Reads consecutive elements into the lanes that are on, and takes the others from
    /// `pass_thru`.
    pub ExpandLoad = "vector.expandload": ReadsLanes {
        verify: verify_packed;
    }

    /// Writes the lanes that are on to consecutive elements.
    pub CompressStore = "vector.compressstore": WritesLanes {
        verify: verify_packed;
    }

    /// Reads each lane that is on from its own index, which is added to the last offset, and takes
    /// the others from `pass_thru`.
    pub Gather = "vector.gather" {
        operand base: MEMREF_OR_TENSOR;
        operand offsets: [INDEX];
        operand indices: INTEGERS;
        operand mask: MASK;
        operand pass_thru: NOT_0D;
        attribute alignment: Option<Alignment>;
        result result = pass_thru;
        traits: BUFFER_EFFECTS;
        effects: read(base);
        syntax: "$base[$offsets] [$indices], $mask, $pass_thru attr-dict : \
            type($base), type($indices), type($mask), type($pass_thru) into type($result)";
        verify: verify_indexed;
        patterns: simplify::no_lane_on, simplify::consecutive_indices;
    }

    /// Writes each lane that is on where [`Gather`] would read it. For a tensor it gives a new one.
    pub Scatter = "vector.scatter" {
        operand base: MEMREF_OR_TENSOR;
        operand offsets: [INDEX];
        operand indices: INTEGERS;
        operand mask: MASK;
        operand value: NOT_0D;
        attribute alignment: Option<Alignment>;
        result result: Option<RANKED_TENSOR>;
        traits: BUFFER_EFFECTS;
        effects: write(base);
        syntax: "$base[$offsets] [$indices], $mask, $value attr-dict : \
            type($base), type($indices), type($mask), type($value) (-> type($result))?";
        verify: verify_indexed;
        patterns: simplify::no_lane_on, simplify::consecutive_indices;
    }
}

/// Whether neighbours in the last dimension of a memref are neighbours in memory.
pub(crate) fn has_unit_stride(ty: Type) -> bool {
    let layout = ty.as_memref().and_then(|memref| memref.strides_and_offset());
    layout.is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}

fn verify_plain(ir: &IsolatedOp, base: Value, indices: &[Value], vector: Value) -> VerifyResult {
    let base = ir.type_of(base);
    let vector = ir.type_of(vector);
    let is_single = count(vector) == 1 && !is_scalable(vector);
    ensure!(is_single || has_unit_stride(base), "needs a last stride of 1, but has '{base}'");
    ensure!(rank(vector) <= shape(base).len(), "needs more dimensions in '{base}' for '{vector}'");
    if is_vector(element(base)) {
        ensure!(element(base) == vector, "needs the elements of '{base}', but has '{vector}'");
    } else {
        same_element(base, vector)?;
    }
    index_count(base, indices.len())
}

/// Checks an op whose operands are a base, its indices and `N` vectors, the last of them the data.
fn verify_base<const N: usize>(op: Op, ir: &IsolatedOp) -> Result<[Type; N], Diagnostic> {
    let base = ir.type_of(ir.operand(op, 0));
    let first = ir.num_operands(op) - N;
    let vectors: [Type; N] = std::array::from_fn(|at| ir.type_of(ir.operand(op, first + at)));
    same_element(base, vectors[N - 1])?;
    index_count(base, first - 1)?;
    Ok(vectors)
}

fn verify_masked(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let [mask, data] = verify_base(op, ir)?;
    same_shape(mask, data)
}

fn verify_packed(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let [mask, data] = verify_base(op, ir)?;
    ensure!(!is_scalable(mask), "needs a mask of fixed size, but has '{mask}'");
    ensure!(shape(mask)[0] == shape(data)[0], "needs one length in '{mask}' and '{data}'");
    Ok(())
}

fn verify_indexed(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let [indices, mask, data] = verify_base(op, ir)?;
    same_shape(indices, data)?;
    same_shape(mask, data)
}
