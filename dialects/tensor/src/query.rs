//! Asking a tensor for its rank and sizes.

use std::iter::successors;

use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
use ir_core::dialects::arith::IndexCast;
use ir_core::dialects::{Extent, memref};
use ir_core::ir::{
    Attribute, Builder, DYNAMIC, Definition, IsolatedOp, Speculate, Type, TypeConstraint, Value,
};

use crate::create::given_sizes;
use crate::types::TENSOR;
use crate::{
    Constants, Empty, ExpandShape, Extract, ExtractSlice, Generate, LOOK_BACK, Reshape, Splat,
    before_cast, replace, result_name,
};

const HAS_DIMENSIONS: TypeConstraint = TypeConstraint::new("a tensor whose rank is not 0", |ty| {
    ty.is_tensor() && ty.shape().is_none_or(|shape| !shape.is_empty())
});

ir_core::op! {
    /// The number of dimensions.
    pub Rank = "tensor.rank" {
        operand tensor: TENSOR;
        result result: INDEX;
        traits: PURE;
        syntax: "$tensor attr-dict : type($tensor)";
        result_name: result_name;
        fold: fold_rank;
    }

    /// The size of one dimension, which must exist.
    pub Dim = "tensor.dim" {
        operand source: HAS_DIMENSIONS;
        operand index: INDEX;
        result result: INDEX;
        traits: NO_EFFECTS;
        implements: Speculate, InferIntRange;
        syntax: "attr-dict $source, $index : type($source)";
        result_name: result_name;
        fold: fold_dim;
        patterns: dim_of_origin, dim_of_reshape;
    }
}

/// An op whose results are operands of it with some elements replaced, as that of [`Insert`] is.
///
/// [`Insert`]: crate::Insert
#[ir_core::interface]
pub trait DestinationStyle {
    /// The operand that the result with this index starts from, and whose shape it has.
    fn destination(&self, ir: &IsolatedOp, result: usize) -> Option<Value>;
}

/// The size of a dimension, if the tensor's type or the op that made it says.
pub fn size(ir: &IsolatedOp, tensor: Value, dimension: usize) -> Option<Extent> {
    let known = *ir.type_of(tensor).shape()?.get(dimension)?;
    if known != DYNAMIC {
        return Some(Extent::Static(known));
    }
    let op = ir.defining_op(tensor)?;
    let sizes = if ir.is::<Empty>(op) || ir.is::<Splat>(op) || ir.is::<Generate>(op) {
        given_sizes(ir, op)
    } else if let Some(slice) = ir.cast::<ExtractSlice>(op) {
        slice.kept_sizes(ir)
    } else {
        ir.cast::<ExpandShape>(op)?.sizes(ir)
    };
    sizes.iter().nth(dimension)
}

/// Whether an extent is sure to be the size of a tensor's dimension.
pub(crate) fn is_size(ir: &IsolatedOp, extent: Extent, tensor: Value, dimension: usize) -> bool {
    let asks_for_it = |dim: Dim| {
        let index = ir.constant_of(dim.index(ir)).and_then(Attribute::as_i64);
        dim.source(ir) == tensor && index == Some(dimension as i64)
    };
    size(ir, tensor, dimension) == Some(extent)
        || matches!(extent, Extent::Dynamic(value) if ir.defined_by(value).is_some_and(asks_for_it))
}

fn fold_rank(op: Rank, ir: &IsolatedOp, _: Constants) -> Option<Attribute> {
    let tensor = before_cast(ir, op.tensor(ir)).unwrap_or(op.tensor(ir));
    Some(Attribute::integer(Type::INDEX, ir.type_of(tensor).shape()?.len() as i64))
}

impl Speculate for Dim {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let rank = ir.type_of(self.source(ir)).shape().map_or(0, <[i64]>::len);
        let index = ir.constant_of(self.index(ir)).and_then(Attribute::as_i64);
        index.is_some_and(|index| (0..rank as i64).contains(&index))
    }
}

impl InferIntRange for Dim {
    fn range(&self, ir: &IsolatedOp, size: Value, ranges: &OperandRanges) -> Option<IntRange> {
        memref::size_range(size, ir.type_of(self.source(ir)), self.index(ir), ranges)
    }
}

fn fold_dim(op: Dim, ir: &IsolatedOp, constants: Constants) -> Option<Extent> {
    size(ir, op.source(ir), usize::try_from(constants[1]?.as_i64()?).ok()?)
}

/// An earlier tensor that has the same shape.
pub(crate) fn same_shape(ir: &IsolatedOp, tensor: Value) -> Option<Value> {
    let Definition::Result(op, index) = ir.definition(tensor) else { return None };
    let earlier = match ir.cast::<crate::Cast>(op) {
        Some(cast) => cast.source(ir),
        None => ir.interface::<dyn DestinationStyle>(op)?.destination(ir, index)?,
    };
    HAS_DIMENSIONS.accepts(ir.type_of(earlier)).then_some(earlier)
}

/// Asks the first tensor of this shape, so that the later ones need not be computed.
fn dim_of_origin(op: Dim, b: &mut Builder) -> Option<()> {
    let chain = successors(same_shape(b, op.source(b)), |&tensor| same_shape(b, tensor));
    let origin = chain.take(LOOK_BACK).last().filter(|&last| same_shape(b, last).is_none())?;
    op.set_source(b, origin);
    Some(())
}

fn dim_of_reshape(op: Dim, b: &mut Builder) -> Option<()> {
    let sizes = b.defined_by::<Reshape>(op.source(b))?.shape(b);
    let index = op.index(b);
    let mut size = Extract::build(b, sizes, &[index]).result(b);
    if b.type_of(size) != Type::INDEX {
        size = IndexCast::build(b, size, Type::INDEX).output(b);
    }
    replace(b, op, size)
}
