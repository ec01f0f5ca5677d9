//! Ops that give the same elements in the same order, in another shape.

use std::iter::zip;

use ir_core::dialects::memref::Reassociation;
use ir_core::dialects::{Extent, Extents};
use ir_core::ensure;
use ir_core::ir::{
    Builder, DYNAMIC, DenseElements, Folded, IsolatedOp, Op, Shape, Speculate, Type,
    TypeConstraint, VerifyResult, may_equal,
};

use crate::compose::regroup_once;
use crate::create::asserted_sizes;
use crate::query::is_size;
use crate::types::{
    RANKED_TENSOR, TENSOR, encoding, ends, holds_integers, is_all_static, resized_splat,
    same_element, shape_of, sizes_follow_from_count, with_shape,
};
use crate::{
    Constants, Empty, FromElements, Splat, before_forgetful_cast, refine_result, result_name,
};

const SIZES: TypeConstraint =
    TypeConstraint::new("a tensor of rank 1 of signless integers or indices", |ty| {
        holds_integers(ty) && matches!(ty.shape(), Some([_]))
    });

ir_core::op! {
    /// Gives a tensor the sizes that are in another, which must make as many elements.
    pub Reshape = "tensor.reshape" {
        operand source: TENSOR;
        operand shape: SIZES;
        result result: TENSOR;
        traits: NO_EFFECTS;
        syntax: "$source($shape) attr-dict : signature(operands, results)";
        result_name: result_name;
        verify: verify_reshape;
        fold: fold_reshape;
        patterns: reshape_once, make_in_shape;
    }

    /// Splits each dimension into a group of them.
    pub ExpandShape = "tensor.expand_shape" {
        operand source: RANKED_TENSOR;
        attribute reassociation: Reassociation;
        operand output_shape: [INDEX];
        attribute static_output_shape: Shape;
        result result: RANKED_TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$source $reassociation output_shape [mixed($output_shape, $static_output_shape)] \
            attr-dict : type($source) into type($result)";
        result_name: result_name;
        verify: verify_expand;
        fold: fold_regroup;
        patterns: regroup_once, make_in_shape, static_expand;
    }

    /// Joins each group of dimensions into one.
    pub CollapseShape = "tensor.collapse_shape" {
        operand source: RANKED_TENSOR;
        attribute reassociation: Reassociation;
        result result: RANKED_TENSOR;
        traits: PURE;
        syntax: "$source $reassociation attr-dict : type($source) into type($result)";
        result_name: result_name;
        verify: verify_collapse;
        fold: fold_regroup;
        patterns: regroup_once, make_in_shape, collapse_of_cast;
    }
}

impl ExpandShape {
    /// The sizes of the result.
    pub fn sizes(self, ir: &IsolatedOp) -> Extents {
        Extents::new(&self.static_output_shape(ir), self.output_shape(ir))
    }
}

impl Speculate for ExpandShape {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_all_static(ir, self.op()) && self.sizes(ir).numbers[..] == *shape_of(ir, self.result(ir))
    }
}

fn verify_reshape(op: Reshape, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    same_element(from, to)?;
    let Some(shape) = to.shape() else { return Ok(()) };
    let keeps_count = from.element_count().zip(to.element_count()).is_none_or(|(a, b)| a == b);
    ensure!(keeps_count, "needs equally many elements, but has '{from}' and '{to}'");
    let rank = shape.len();
    let fits = shape_of(ir, op.shape(ir)) == [rank as i64];
    ensure!(fits, "needs a shape operand with exactly {rank} sizes to give '{to}'");
    Ok(())
}

fn verify_expand(op: ExpandShape, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let shape = shape_of(ir, op.result(ir));
    let sizes = op.sizes(ir);
    sizes.verify("output size", shape.len())?;
    op.reassociation(ir).verify(shape, shape_of(ir, op.source(ir)))?;
    same_element(from, to)
}

fn verify_collapse(op: CollapseShape, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    op.reassociation(ir).verify(shape_of(ir, op.source(ir)), shape_of(ir, op.result(ir)))?;
    same_element(from, to)
}

fn fold_reshape(op: Reshape, ir: &IsolatedOp, constants: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    let source = op.source(ir);
    let has_own_sizes = |list: FromElements| {
        let mut sizes = list.elements(ir).into_iter().map(Extent::Dynamic).enumerate();
        sizes.all(|(at, size)| is_size(ir, size.resolved(ir, 0), source, at))
    };
    let is_idle = from == to
        && to.shape().is_some_and(|shape| {
            sizes_follow_from_count(shape) || ir.defined_by(op.shape(ir)).is_some_and(has_own_sizes)
        });
    if is_idle { Some(source.into()) } else { reshaped(constants, to) }
}

fn fold_regroup(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    if from == to { Some(ir.operand(op, 0).into()) } else { reshaped(constants, to) }
}

fn reshaped(constants: Constants, ty: Type) -> Option<Folded> {
    let elements = constants[0]?.as_dense_elements()?;
    (ty.element_count()? == elements.len() && encoding(ty).is_none()).then_some(())?;
    if elements.is_splat() {
        return resized_splat(constants[0], ty).map(Folded::from);
    }
    let bytes = elements.bytes().filter(|_| DenseElements::fits_budget(ty))?;
    Some(Folded::Constant(DenseElements::from_bytes(ty, bytes.to_vec())?.into()))
}

/// Only the number and the order of the source's elements matter.
fn reshape_once(op: Reshape, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Reshape>(op.source(b))?.source(b);
    let counts = b.type_of(source).element_count().zip(ends(b, op).1.element_count());
    let fits = source != op.source(b) && counts.is_none_or(|(from, to)| from == to);
    fits.then(|| op.set_source(b, source))
}

/// Makes a tensor in its final shape, if that is static and the elements are given as scalars.
fn make_in_shape(op: Op, b: &mut Builder) -> Option<()> {
    let (from, to) = ends(b, op);
    let source = b.operand(op, 0);
    let maker = b.defining_op(source)?;
    (from.element_count()? == to.element_count()?).then_some(())?;
    let new = if let Some(splat) = b.cast::<Splat>(maker) {
        let input = splat.input(b);
        Splat::build(b, input, &[], to).op()
    } else if b.is::<Empty>(maker) {
        Empty::build(b, &[], to).op()
    } else {
        let elements = b.cast::<FromElements>(maker).filter(|_| b.has_one_use(source))?.elements(b);
        FromElements::build(b, &elements, to).op()
    };
    b.replace_with(op, new);
    Some(())
}

fn collapse_of_cast(op: CollapseShape, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b))?;
    let result = op.result(b);
    let ty = with_shape(b.type_of(result), &op.reassociation(b).join(shape_of(b, source)))?;
    op.set_source(b, source);
    refine_result(b, result, ty);
    Some(())
}

/// Makes static what constant sizes, or the source of a cast, tell.
fn static_expand(op: ExpandShape, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b))?;
    let result = op.result(b);
    let groups = op.reassociation(b);
    let given = asserted_sizes(op.sizes(b).resolved(b, 0).iter(), shape_of(b, result));
    let mut shape = given.numbers.clone();
    for (group, &total) in zip(&groups.0, shape_of(b, source)) {
        complete(&mut shape[group.clone()], total);
    }
    let is_valid = shape.iter().all(|&size| size >= 0 || size == DYNAMIC);
    (is_valid && may_equal(&shape, shape_of(b, result))).then_some(())?;
    groups.verify(&shape, shape_of(b, source)).ok()?;
    let ty = with_shape(b.type_of(result), &shape)?;
    let sizes = asserted_sizes(given.iter(), &shape);
    op.set_source(b, source);
    op.set_output_shape(b, &sizes.values);
    op.set_static_output_shape(b, sizes.numbers);
    refine_result(b, result, ty);
    Some(())
}

/// Fills in the only unknown size of a group from the product of all.
fn complete(group: &mut [i64], total: i64) -> Option<()> {
    let mut known = group.iter().filter(|&&size| size != DYNAMIC);
    let rest = known.try_fold(1i64, |product, &size| product.checked_mul(size))?;
    (total != DYNAMIC && rest > 0 && sizes_follow_from_count(group)).then_some(())?;
    *group.iter_mut().find(|size| **size == DYNAMIC)? = total / rest;
    Some(())
}
