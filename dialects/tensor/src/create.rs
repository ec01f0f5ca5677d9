//! Ops that make a tensor from scalars.

use ir_core::dialects::{Extent, Extents};
use ir_core::ensure;
use ir_core::ir::{
    Attribute, Builder, DYNAMIC, DenseElements, IsolatedOp, Op, Speculate, Type, TypeConstraint,
    Value, VerifyResult,
};

use crate::cast::asserted;
use crate::types::{RANKED_TENSOR, element, holds_numbers, shape_of, with_shape};
use crate::{Cast, Constants, Dim, Pad, refine_result, result_name};

const STATIC: TypeConstraint = TypeConstraint::new("a tensor of static shape", |ty| {
    ty.is_tensor() && ty.static_shape().is_some()
});

ir_core::op! {
    /// A tensor of which only the shape is given. Its elements are undefined.
    pub Empty = "tensor.empty" {
        operand dynamic_sizes: [INDEX];
        result result: RANKED_TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "($dynamic_sizes) attr-dict : type($result)";
        verify: verify_sizes;
        patterns: static_sizes;
    }

    /// A tensor with one value in every element.
    pub Splat = "tensor.splat" {
        operand input = element(aggregate);
        operand dynamic_sizes: [INDEX];
        result aggregate: RANKED_TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$input([$dynamic_sizes])? attr-dict : type($aggregate)";
        result_name: result_name;
        verify: verify_sizes;
        fold: fold_splat;
        patterns: static_sizes;
    }

    /// A tensor of its operands, in row-major order.
    pub FromElements = "tensor.from_elements" {
        operand elements: [ANY] = element(result);
        result result: STATIC;
        traits: PURE;
        syntax: "$elements attr-dict : type($result)";
        result_name: result_name;
        verify: verify_elements;
        fold: fold_elements;
    }

    /// A tensor of what the body yields for each list of indices.
    pub Generate = "tensor.generate" {
        operand dynamic_extents: [INDEX];
        result result: RANKED_TENSOR;
        region body;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK;
        implements: Speculate;
        syntax: "$dynamic_extents $body attr-dict : type($result)";
        result_name: result_name;
        verify: |op: Op, ir| verify_sizes(op, ir).and_then(|()| verify_body(op, ir));
        patterns: static_sizes;
    }

    /// Ends the body of a [`Generate`] or a [`Pad`] with one element.
    pub Yield = "tensor.yield" {
        operand value: ANY;
        traits: PURE, RETURN_LIKE;
        parent: Generate, Pad;
        syntax: "$value attr-dict : type($value)";
    }
}

impl Empty {
    /// Makes one of these sizes.
    pub fn with_sizes(b: &mut Builder, sizes: &[Extent], element: Type) -> Self {
        let Extents { numbers, values } = sizes.iter().copied().collect();
        Self::build(b, &values, Type::tensor(&numbers, element))
    }
}

/// How many operands come before the sizes.
fn leading(ir: &IsolatedOp, op: Op) -> usize {
    ir.is::<Splat>(op).into()
}

/// The sizes that an [`Empty`], a [`Splat`] or a [`Generate`] is given.
pub(crate) fn given_sizes(ir: &IsolatedOp, op: Op) -> Extents {
    Extents::new(shape_of(ir, ir.result(op, 0)), ir.operands(op).skip(leading(ir, op)).collect())
}

/// Whether no size can be negative.
fn has_safe_sizes(ir: &IsolatedOp, op: Op) -> bool {
    let computed = given_sizes(ir, op).resolved(ir, 0).values;
    computed.iter().all(|&size| ir.defined_by::<Dim>(size).is_some())
}

impl Speculate for Empty {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        has_safe_sizes(ir, self.op())
    }
}

impl Speculate for Splat {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        has_safe_sizes(ir, self.op())
    }
}

impl Speculate for Generate {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        has_safe_sizes(ir, self.op())
    }
}

fn verify_sizes(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let sizes = given_sizes(ir, op);
    sizes.verify("size", sizes.numbers.len())
}

fn verify_elements(op: FromElements, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(op.result(ir));
    let given = ir.num_operands(op) as u64;
    let needed = ty.element_count().unwrap_or(0);
    ensure!(given == needed, "has {given} elements, but '{ty}' needs {needed}");
    Ok(())
}

/// Checks that the op's region turns the indices of its result into an element.
pub(crate) fn verify_body(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(ir.result(op, 0));
    let rank = shape_of(ir, ir.result(op, 0)).len();
    let body = ir.entry_block(ir.region(op, 0)).ok_or("needs a block in its region")?;
    let takes_indices = ir.argument_types(body).eq(std::iter::repeat_n(Type::INDEX, rank));
    ensure!(takes_indices, "needs a body that takes {rank} arguments of type 'index'");
    let value = yielded(ir, op).ok_or("needs its body to end in 'tensor.yield'")?;
    let given = ir.type_of(value);
    ensure!(Some(given) == ty.element(), "yields '{given}', which is no element of '{ty}'");
    Ok(())
}

/// What the body of a [`Generate`] or a [`Pad`] yields.
pub(crate) fn yielded(ir: &IsolatedOp, op: Op) -> Option<Value> {
    let end = ir.last_op(ir.entry_block(ir.region(op, 0))?)?;
    Some(ir.cast::<Yield>(end)?.value(ir))
}

fn fold_splat(op: Splat, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    let ty = Some(ir.type_of(op.aggregate(ir))).filter(|&ty| holds_numbers(ty))?;
    DenseElements::splat(ty, constants[0]?).map(Attribute::from)
}

fn fold_elements(op: FromElements, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    let ty = ir.type_of(op.result(ir));
    (holds_numbers(ty) && !constants.contains(&None)).then_some(())?;
    DenseElements::new(ty, constants.iter().flatten().copied()).map(Attribute::from)
}

/// Moves constant sizes into the type.
fn static_sizes(op: Op, b: &mut Builder) -> Option<()> {
    let given = given_sizes(b, op);
    let sizes = Some(given.resolved(b, 0)).filter(|sizes| *sizes != given)?;
    let result = b.result(op, 0);
    let ty = with_shape(b.type_of(result), &sizes.numbers)?;
    let operands: Vec<Value> = b.operands(op).take(leading(b, op)).chain(sizes.values).collect();
    b.set_operands(op, &operands);
    refine_result(b, result, ty);
    Some(())
}

/// Makes an empty tensor with the sizes that a cast asserts.
pub(crate) fn empty_as_cast(cast: Cast, b: &mut Builder) -> Option<()> {
    let sizes = given_sizes(b, asserted::<Empty>(b, cast)?.op());
    let dest = cast.dest(b);
    let values = asserted_sizes(sizes.iter(), shape_of(b, dest)).values;
    let ty = b.type_of(dest);
    let empty = Empty::build(b, &values, ty);
    b.replace_with(cast, empty);
    Some(())
}

/// The sizes, with those that a shape has static taken from there.
pub(crate) fn asserted_sizes(sizes: impl Iterator<Item = Extent>, shape: &[i64]) -> Extents {
    let better = |(size, &known)| if known == DYNAMIC { size } else { Extent::Static(known) };
    sizes.zip(shape).map(better).collect()
}
