//! Making the shapes of a structured op's operands static.

use std::iter::successors;

use ir_core::dialects::Extent;
use ir_core::ir::{DYNAMIC, Definition, Effects, List, Shape};
use ir_core::prelude::*;
use ir_tensor as tensor;

use crate::destination::shape_of;
use crate::structured::verify;
use crate::{LoopNest, Structured};

/// How far after an op a cast of its result is looked for.
const NEARBY: usize = 16;

/// An op with an empty buffer has no step to take.
pub(crate) fn erase_empty(op: Op, b: &mut Builder) -> Option<()> {
    let is_empty =
        |ty: Type| ty.as_memref().and(ty.shape()).is_some_and(|shape| shape.contains(&0));
    let has_empty = b.operand_types(op).any(is_empty);
    has_empty.then(|| b.erase_op(op))
}

/// Takes operands from before their casts.
pub(crate) fn absorb_casts(op: Op, b: &mut Builder) -> Option<()> {
    b.operands(op).find_map(|operand| before_cast(b, operand))?;
    let nest = LoopNest::of(b, op)?;
    let sources: List<Value> =
        nest.operands.iter().map(|&it| before_cast(b, it).unwrap_or(it)).collect();
    let shapes: List<&[i64]> = sources.iter().map(|&source| shape_of(b, source)).collect();
    verify::accepts_shapes(&nest, b, &shapes).then_some(())?;
    b.set_operands(op, &sources);
    for (result, &output) in b.results(op).zip(&sources[nest.num_inputs..]) {
        tensor::refine_result(b, result, b.type_of(output));
    }
    Some(())
}

fn before_cast(ir: &IsolatedOp, value: Value) -> Option<Value> {
    match ir.defined_by::<memref::Cast>(value).map(|cast| cast.source(ir)) {
        Some(source) => (source != value && ir.type_of(source).shape().is_some()).then_some(source),
        None => tensor::before_forgetful_cast(ir, value),
    }
}

/// Gives an output that is new the sizes that the other operands imply.
pub(crate) fn static_output(op: Op, b: &mut Builder) -> Option<()> {
    let output = b.operands(op).next_back().filter(|&it| shape_of(b, it).contains(&DYNAMIC))?;
    b.defined_by::<tensor::Empty>(output)?;
    let nest = LoopNest::of(b, op)?;
    let result = b.results(op).next_back()?;
    let mut known = vec![DYNAMIC; nest.iterators.len()];
    for (map, &operand) in nest.maps.iter().zip(&nest.operands) {
        for (index, &size) in map.results.iter().zip(shape_of(b, operand)) {
            if let Some(position) = index.as_dimension().filter(|_| size != DYNAMIC) {
                known[position] = size;
            }
        }
    }
    let dimensions = nest.maps.last()?.results.iter().zip(shape_of(b, output));
    let shape: Shape = dimensions
        .map(|(index, &size)| index.as_dimension().map_or(size, |it| known[it]))
        .collect();
    let ty = Type::tensor(&shape, b.type_of(output).element()?);
    accepts_output(&nest, b, nest.operands.len() - 1, ty).then_some(())?;
    let sizes: Option<List<Extent>> = shape
        .iter()
        .enumerate()
        .map(|(dimension, &size)| match size {
            DYNAMIC => tensor::size(b, output, dimension),
            _ => Some(Extent::Static(size)),
        })
        .collect();
    let refined = tensor::Empty::with_sizes(b, &sizes?, ty.element()?).result(b);
    b.set_operand(op, nest.operands.len() - 1, refined);
    tensor::refine_result(b, result, ty);
    Some(())
}

/// Asserts the sizes of an output, in place of those of its result.
#[ir_core::attach(prefix = "linalg")]
fn cast_output(cast: tensor::Cast, b: &mut Builder) -> Option<()> {
    let result = cast.source(b);
    let Definition::Result(op, index) = b.definition(result) else { return None };
    b.name(op).implements::<dyn Structured>().then_some(())?;
    // The assertion moves up, which nothing that can be seen may notice.
    let following = successors(b.next_op(op), |&it| b.next_op(it)).take(NEARBY);
    following.take_while(|&it| b.effects(it) == Effects::NONE).find(|&it| it == cast.op())?;
    let nest = LoopNest::of(b, op)?;
    let operand = nest.num_inputs + index;
    let ty = b.type_of(cast.dest(b));
    (b.has_one_use(result) && accepts_output(&nest, b, operand, ty)).then_some(())?;
    let output = tensor::cast_to(&mut b.at(InsertPoint::Before(op)), nest.operands[operand], ty);
    b.set_operand(op, operand, output);
    b.set_type(result, ty);
    b.replace_op(cast, &[result]);
    Some(())
}

/// Whether the type only makes sizes of that output static, and the op is valid with it.
fn accepts_output(nest: &LoopNest, ir: &IsolatedOp, operand: usize, ty: Type) -> bool {
    let old = ir.type_of(nest.operands[operand]);
    let mut shapes = nest.shapes(ir);
    let Some(shape) = ty.shape().filter(|_| ty != old && is_plain(ty) && is_plain(old)) else {
        return false;
    };
    let refines =
        shapes[operand].iter().zip(shape).all(|(&old, &new)| old == DYNAMIC || old == new);
    shapes[operand] = shape;
    refines && verify::accepts_shapes(nest, ir, &shapes)
}

/// Whether it is a ranked tensor with no encoding.
pub(super) fn is_plain(ty: Type) -> bool {
    ty.shape().is_some_and(|shape| Type::tensor(shape, ty.scalar()) == ty)
}
