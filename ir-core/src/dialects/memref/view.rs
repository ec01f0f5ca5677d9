//! Views that reorder the dimensions of a memref, or give its memory a new shape.

use super::allocate::static_sizes;
use super::cast::{before_cast, refine_result};
use super::mnemonic;
use super::types::{
    ANY_RANK, Layout, STRIDED, element, ends, has_identity_layouts, has_rank, is_identity,
    is_static, keeps_element, keeps_space, memref_of, shape_of,
};
use crate::dialects::extent::count_dynamic;
use crate::ensure;
use crate::ir::{
    AffineMap, Attribute, AttributeKind, Builder, DYNAMIC, IsolatedOp, Shape, Type, TypeConstraint,
    Value, VerifyResult,
};
use crate::text::directives::BareMap;

const BYTES: TypeConstraint = TypeConstraint::new("a memref of rank 1 of i8", |ty| {
    has_rank(ty, 1) && element(ty) == Some(Type::I8)
});

const SIZES: TypeConstraint = TypeConstraint::new("a memref of rank 1 of integers", |ty| {
    has_rank(ty, 1) && element(ty).is_some_and(|size| TypeConstraint::INTEGER.accepts(size))
});

crate::op! {
    /// Sees bytes, from some point on, as a memref of any type.
    pub View = "memref.view" {
        operand source: BYTES;
        operand byte_shift: INDEX;
        /// One for each `?` in the result's shape.
        operand sizes: [INDEX];
        result result: MEMREF;
        traits: PURE;
        syntax: "$source[$byte_shift][$sizes] attr-dict : type($source) to type($result)";
        result_name: mnemonic;
        verify: verify_view;
        fold: fold_view;
        patterns: view_of_constants, view_of_cast;
    }

    /// The same elements in a shape that is read from memory.
    pub Reshape = "memref.reshape" {
        operand source: ANY_RANK;
        operand shape: SIZES;
        result result: ANY_RANK;
        effects: read(shape);
        syntax: "$source($shape) attr-dict : (type($source), type($shape)) -> type($result)";
        result_name: mnemonic;
        verify: verify_reshape;
    }

    /// The same elements with the dimensions in another order.
    pub Transpose = "memref.transpose" {
        operand source: STRIDED;
        attribute permutation: &'static AffineMap;
        result result: STRIDED;
        traits: PURE;
        syntax: "$source custom<BareMap>($permutation) attr-dict : type($source) to type($result)";
        result_name: mnemonic;
        verify: verify_transpose;
        fold: fold_transpose;
        patterns: transpose_of_transpose;
    }
}

fn verify_view(op: View, ir: &IsolatedOp) -> VerifyResult {
    has_identity_layouts(op.op(), ir)?;
    keeps_space(op.op(), ir)?;
    let given = op.sizes(ir).len();
    let needed = count_dynamic(shape_of(ir, op.result(ir)));
    ensure!(given == needed, "has {given} size operands, but its result needs {needed}");
    Ok(())
}

fn fold_view(op: View, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Value> {
    let (from, to) = ends(ir, op);
    (from == to && is_static(to) && constants[1]?.as_i64()? == 0).then(|| op.source(ir))
}

fn view_of_constants(op: View, b: &mut Builder) -> Option<()> {
    let (ty, sizes) = static_sizes(b, op.result(b), op.sizes(b))?;
    op.set_sizes(b, &sizes);
    refine_result(b, op.op(), ty);
    Some(())
}

fn view_of_cast(op: View, b: &mut Builder) -> Option<()> {
    let source = before_cast(b, op.source(b))?;
    is_identity(b.type_of(source)).then(|| op.set_source(b, source))
}

fn verify_reshape(op: Reshape, ir: &IsolatedOp) -> VerifyResult {
    keeps_element(op.op(), ir)?;
    has_identity_layouts(op.op(), ir)?;
    let Some(shape) = ir.type_of(op.result(ir)).shape() else { return Ok(()) };
    let given = shape_of(ir, op.shape(ir))[0];
    let rank = shape.len();
    ensure!(given != DYNAMIC, "needs a static number of sizes for a ranked result");
    ensure!(given == rank as i64, "has {given} sizes, but its result has rank {rank}");
    Ok(())
}

fn verify_transpose(op: Transpose, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let order = op.permutation(ir).as_permutation();
    let Some((order, source)) =
        order.zip(Layout::of(from)).filter(|(a, b)| a.len() == b.sizes.len())
    else {
        return Err(format!("needs a permutation of the dimensions of '{from}'").into());
    };
    keeps_element(op.op(), ir)?;
    keeps_space(op.op(), ir)?;
    let permute = |all: &Shape| order.iter().map(|&index| all[index]).collect();
    let layout =
        Layout { sizes: permute(&source.sizes), strides: permute(&source.strides), ..source };
    ensure!(
        Layout::of(to).as_ref() == Some(&layout),
        "must give '{}', but gives '{to}'",
        layout.into_type(memref_of(ir, op.source(ir)))
    );
    Ok(())
}

fn fold_transpose(op: Transpose, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Option<Value> {
    let (from, to) = ends(ir, op);
    (from == to && op.permutation(ir).is_identity()).then(|| op.source(ir))
}

fn transpose_of_transpose(op: Transpose, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Transpose>(op.source(b))?;
    let source = inner.source(b);
    let first = inner.permutation(b).as_permutation()?;
    let order = op.permutation(b).as_permutation()?.into_iter().map(|index| first[index]);
    let map = Attribute::new(AttributeKind::AffineMap(AffineMap::permutation(order)));
    b.set_attribute(op, "permutation", map);
    op.set_source(b, source);
    Some(())
}
