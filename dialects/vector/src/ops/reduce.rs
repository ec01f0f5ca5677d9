//! Arithmetic within and across the lanes of a vector.

use ir_core::dialects::arith::FastMath;
use ir_core::ensure;
use ir_core::ir::{IsolatedOp, List, Op, Shape, TypeConstraint, VerifyResult};

use super::CombiningKind;
use crate::simplify;
use crate::types::{
    Dim, NOT_0D, VECTOR, dims, ends, gives, is_vector, rank, same_element, shape, vector_or_scalar,
};

const FLOATS: TypeConstraint =
    TypeConstraint::new("a vector of floats", |ty| is_vector(ty) && ty.scalar().is_float());

ir_core::op! {
    /// `lhs * rhs + acc` in each lane, rounded once.
    pub Fma = "vector.fma" {
        operand lhs: FLOATS;
        operand rhs = lhs;
        operand acc = lhs;
        result result = lhs;
        traits: PURE, ELEMENTWISE;
        syntax: "$lhs, $rhs, $acc attr-dict : type($lhs)";
    }

    /// Combines `acc`, if it is given, and all elements of a vector of rank 0 or 1.
    pub Reduction = "vector.reduction" {
        attribute kind: CombiningKind;
        operand vector: VECTOR;
        operand acc: Option<ANY> = dest;
        attribute fastmath: FastMath = FastMath::NONE;
        result dest: ANY;
        traits: PURE;
        syntax: "$kind, $vector(, $acc)? (fastmath$fastmath)? attr-dict : \
            type($vector) into type($dest)";
        verify: verify_reduction;
        patterns: simplify::reduce_one_element;
    }

    /// Combines `acc` and the elements along some dimensions, which the result lacks.
    pub MultiReduction = "vector.multi_reduction" {
        attribute kind: CombiningKind;
        operand source: NOT_0D;
        operand acc: ANY;
        attribute reduction_dims: Shape;
        result dest = acc;
        traits: PURE;
        syntax: "$kind, $source, $acc attr-dict $reduction_dims : type($source) to type($acc)";
        verify: verify_multi_reduction;
    }

    /// The running results of a reduction along one dimension, and the last of them.
    ///
    /// An inclusive scan starts with the first element. An exclusive one starts with
    /// `initial_value`, and leaves out the last element.
    pub Scan = "vector.scan" {
        attribute kind: CombiningKind;
        operand source: NOT_0D;
        operand initial_value: VECTOR;
        attribute reduction_dim: i64;
        attribute inclusive: bool;
        result dest = source;
        result accumulated_value = initial_value;
        traits: PURE;
        syntax: "$kind, $source, $initial_value attr-dict : type($source), type($initial_value)";
        result_name: |_: Op, _, index: usize, name: &mut String| {
            name.push_str(["dest", "accumulated_value"][index % 2])
        };
        verify: verify_scan;
    }
}

impl MultiReduction {
    /// For each dimension of the source, whether it is reduced.
    pub fn reduced(self, ir: &IsolatedOp) -> Vec<bool> {
        let mut reduced = vec![false; rank(ir.type_of(self.source(ir)))];
        for dim in self.reduction_dims(ir) {
            if let Some(flag) = reduced.get_mut(dim as usize) {
                *flag = true;
            }
        }
        reduced
    }
}

fn verify_reduction(op: Reduction, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    same_element(from, to)?;
    ensure!(rank(from) <= 1, "needs a vector of rank 0 or 1, but has '{from}'");
    op.kind(ir).verify(to)
}

fn verify_multi_reduction(op: MultiReduction, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let all = dims(from).into_iter().zip(op.reduced(ir));
    let kept: List<Dim> =
        all.filter_map(|(dim, is_reduced)| (!is_reduced).then_some(dim)).collect();
    gives(to, vector_or_scalar(&kept, from.scalar()))
}

fn verify_scan(op: Scan, ir: &IsolatedOp) -> VerifyResult {
    let source = ir.type_of(op.source(ir));
    let initial = ir.type_of(op.initial_value(ir));
    let dim = op.reduction_dim(ir);
    ensure!((0..rank(source) as i64).contains(&dim), "cannot scan dimension {dim} of '{source}'");
    let mut others = shape(source).to_vec();
    others.remove(dim as usize);
    let fits = others == shape(initial);
    ensure!(fits, "needs an initial value of the shape {others:?}, but has '{initial}'");
    op.kind(ir).verify(source.scalar())
}
