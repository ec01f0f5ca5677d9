//! Asking a memref for its rank, sizes, strides and address.

use super::cast::{before_cast, skip_cast};
use super::types::{ANY_RANK, Layout, STRIDED, has_rank, shape_of};
use super::{Alloc, Alloca, ExpandShape, Load, ReinterpretCast, Reshape, SubView, View, mnemonic};
use crate::dialects::arith::IndexCast;
use crate::dialects::extent::{Extent, Extents, index_constant};
use crate::ensure;
use crate::ir::{
    Attribute, Builder, DYNAMIC, InsertPoint, IsolatedOp, MemRefType, Op, Shape, Speculate, Type,
    TypeConstraint, TypeKind, Value, VerifyResult,
};

const HAS_DIMENSIONS: TypeConstraint = TypeConstraint::new("a memref whose rank is not 0", |ty| {
    ANY_RANK.accepts(ty) && !has_rank(ty, 0)
});

crate::op! {
    /// The number of dimensions.
    pub Rank = "memref.rank" {
        operand memref: ANY_RANK;
        result result: INDEX;
        traits: PURE;
        syntax: "$memref attr-dict : type($memref)";
        fold: fold_rank;
        patterns: skip_cast::<0>;
    }

    /// The size of one dimension, which must exist.
    pub Dim = "memref.dim" {
        operand source: HAS_DIMENSIONS;
        operand index: INDEX;
        result result: INDEX;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "attr-dict $source, $index : type($source)";
        result_name: mnemonic;
        fold: fold_dim;
        patterns: dim_of_cast, dim_of_reshape;
    }

    /// The address at which the buffer starts, before any offset.
    pub ExtractAlignedPointerAsIndex = "memref.extract_aligned_pointer_as_index" {
        operand source: ANY_RANK;
        result pointer: INDEX;
        traits: PURE;
        syntax: "$source : type($source) -> type($pointer) attr-dict";
        result_name: |_: Op, _, _, name: &mut String| name.push_str("intptr");
    }

    /// Takes a memref apart, into what [`ReinterpretCast`] needs to make it again.
    pub ExtractStridedMetadata = "memref.extract_strided_metadata" {
        operand source: STRIDED;
        result base_buffer = base_type(source);
        result offset: INDEX;
        result sizes: [INDEX];
        result strides: [INDEX];
        traits: PURE;
        syntax: "$source : type($source) -> type(results) attr-dict";
        result_name: name_metadata;
        verify: verify_metadata;
        patterns: static_metadata, skip_cast::<0>;
    }
}

fn fold_rank(op: Rank, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Option<Attribute> {
    Some(Attribute::integer(Type::INDEX, ir.type_of(op.memref(ir)).shape()?.len() as i64))
}

impl Speculate for Dim {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let rank = ir.type_of(self.source(ir)).shape().map_or(0, <[i64]>::len);
        index_constant(ir, self.index(ir)).is_some_and(|index| (0..rank as i64).contains(&index))
    }
}

fn fold_dim(op: Dim, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Extent> {
    size(ir, op.source(ir), usize::try_from(constants[1]?.as_i64()?).ok()?)
}

/// The size of a dimension, if the memref's type or the op that made it says.
pub(super) fn size(ir: &IsolatedOp, memref: Value, dimension: usize) -> Option<Extent> {
    let shape = ir.type_of(memref).shape()?;
    if *shape.get(dimension)? != DYNAMIC {
        return Some(Extent::Static(shape[dimension]));
    }
    let op = ir.defining_op(memref)?;
    let sizes = if ir.is::<Alloc>(op) || ir.is::<Alloca>(op) {
        Extents::new(shape, ir.operands(op).collect())
    } else if let Some(view) = ir.cast::<View>(op) {
        Extents::new(shape, view.sizes(ir))
    } else if let Some(subview) = ir.cast::<SubView>(op) {
        subview.kept_sizes(ir)?
    } else if let Some(cast) = ir.cast::<ReinterpretCast>(op) {
        cast.slice(ir).sizes
    } else {
        ir.cast::<ExpandShape>(op)?.sizes(ir)
    };
    sizes.iter().nth(dimension)
}

fn dim_of_cast(op: Dim, b: &mut Builder) -> Option<()> {
    let source = before_cast(b, op.source(b))?;
    HAS_DIMENSIONS.accepts(b.type_of(source)).then(|| op.set_source(b, source))
}

/// Reads the size from the reshape's list, right after it, since the list may change later.
fn dim_of_reshape(op: Dim, b: &mut Builder) -> Option<()> {
    let reshape = b.defined_by::<Reshape>(op.source(b))?;
    let sizes = reshape.shape(b);
    let index = index_constant(b, op.index(b))?;
    // The load runs even where the `dim` would not have, so it must be in bounds.
    (0..shape_of(b, sizes)[0]).contains(&index).then_some(())?;
    b.move_to(InsertPoint::After(reshape.op()));
    let index = b.constant(Attribute::integer(Type::INDEX, index), Type::INDEX)?;
    let mut size = Load::build(b, sizes, &[index]).result(b);
    if b.type_of(size) != Type::INDEX {
        size = IndexCast::build(b, size, Type::INDEX).output(b);
    }
    b.replace_op(op, &[size]);
    Some(())
}

fn base_type(source: Type) -> Option<Type> {
    let base = MemRefType { shape: Some(Shape::new()), layout: None, ..*source.as_memref()? };
    Some(Type::new(TypeKind::MemRef(base)))
}

fn name_metadata(op: Op, ir: &IsolatedOp, index: usize, name: &mut String) {
    name.push_str(match index {
        0 => "base_buffer",
        1 => "offset",
        2 => "sizes",
        _ if index == ir.num_results(op) / 2 + 1 => "strides",
        _ => "",
    });
}

fn verify_metadata(op: ExtractStridedMetadata, ir: &IsolatedOp) -> VerifyResult {
    let given = op.sizes(ir).len();
    let rank = shape_of(ir, op.source(ir)).len();
    ensure!(given == rank, "gives {given} sizes and strides, but its source has rank {rank}");
    Ok(())
}

/// Puts constants in place of the results that the source's type gives.
fn static_metadata(op: ExtractStridedMetadata, b: &mut Builder) -> Option<()> {
    let layout = Layout::of(b.type_of(op.source(b)))?;
    let mut changed = None;
    for (result, number) in b.results(op.op()).skip(1).zip(layout.numbers()) {
        if number != DYNAMIC
            && b.is_used(result)
            && let Some(constant) = b.constant(Attribute::integer(Type::INDEX, number), Type::INDEX)
        {
            b.replace_uses(result, constant);
            changed = Some(());
        }
    }
    changed
}
