//! Ops that give the same elements in the same places, under another type.

use ir_core::ensure;
use ir_core::ir::{
    Builder, InsertPoint, IsolatedOp, Op, OpType, Speculate, Type, TypeConstraint, Value,
    VerifyResult,
};

use crate::types::{TENSOR, ends, implies, shapes_agree};
use crate::{Constants, result_name};

const OF_BITS: TypeConstraint = TypeConstraint::new("a tensor of integers or floats", |ty| {
    ty.is_tensor() && ty.scalar() != Type::INDEX && ty.scalar().width().is_some()
});

ir_core::op! {
    /// Forgets or asserts a rank or sizes.
    pub Cast = "tensor.cast" {
        operand source: TENSOR;
        result dest: TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$source attr-dict : type($source) to type($dest)";
        result_name: result_name;
        verify: verify_cast;
        fold: fold_same_type;
        patterns: cast_once, crate::create::empty_as_cast, crate::slice::rules::slice_as_cast,
            crate::pad::pad_as_cast;
    }

    /// Reads the bits of each element as another type of the same width.
    pub Bitcast = "tensor.bitcast" {
        operand source: OF_BITS;
        result dest: OF_BITS;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$source attr-dict : type($source) to type($dest)";
        verify: verify_bitcast;
        fold: fold_same_type;
        patterns: cast_once;
    }
}

impl Speculate for Cast {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let (from, to) = ends(ir, *self);
        implies(from, to)
    }
}

impl Speculate for Bitcast {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let (from, to) = ends(ir, *self);
        implies(from, to)
    }
}

fn verify_cast(op: Cast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let fits = from.element() == to.element() && shapes_agree(from, to);
    ensure!(fits, "cannot cast '{from}' to '{to}'");
    Ok(())
}

fn verify_bitcast(op: Bitcast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let fits = from.scalar().width() == to.scalar().width() && shapes_agree(from, to);
    ensure!(fits, "cannot cast '{from}' to '{to}'");
    Ok(())
}

fn fold_same_type(op: Op, ir: &IsolatedOp, _: Constants) -> Option<Value> {
    let (from, to) = ends(ir, op);
    (from == to).then(|| ir.operand(op, 0))
}

/// Does two casts of one kind in one.
fn cast_once(op: Op, b: &mut Builder) -> Option<()> {
    let inner = b.defining_op(b.operand(op, 0)).filter(|&inner| b.name(inner) == b.name(op))?;
    let source = b.operand(inner, 0);
    let fits = source != b.operand(op, 0) && shapes_agree(b.type_of(source), ends(b, op).1);
    fits.then(|| b.set_operand(op, 0, source))
}

/// The ranked tensor that a value is a [`Cast`] of.
pub fn before_cast(ir: &IsolatedOp, value: Value) -> Option<Value> {
    let source = ir.defined_by::<Cast>(value)?.source(ir);
    (source != value && ir.type_of(source).shape().is_some()).then_some(source)
}

/// The ranked tensor that a value is a [`Cast`] of, if its type says all that the value's does.
pub fn before_forgetful_cast(ir: &IsolatedOp, value: Value) -> Option<Value> {
    before_cast(ir, value).filter(|&source| implies(ir.type_of(source), ir.type_of(value)))
}

/// The tensor under a type, for which it needs a new [`Cast`] unless that is its own.
pub fn cast_to(b: &mut Builder, tensor: Value, ty: Type) -> Value {
    if b.type_of(tensor) == ty { tensor } else { Cast::build(b, tensor, ty).dest(b) }
}

/// Gives an op's result a more exact tensor type, and casts it back for its users.
///
/// # Panics
///
/// If the value is not the result of an op in a block.
pub fn refine_result(b: &mut Builder, result: Value, ty: Type) {
    let old = b.type_of(result);
    if old != ty {
        let op = b.defining_op(result).expect("the value must be a result");
        b.set_type(result, ty);
        let cast = Cast::build(&mut b.at(InsertPoint::After(op)), result, old);
        let dest = cast.dest(b);
        b.replace_uses_if(result, dest, |_, used| used.op != cast.op());
    }
}

/// The op that makes what is cast, if it is a `T` and the cast only asserts sizes.
pub(crate) fn asserted<T: OpType>(ir: &IsolatedOp, cast: Cast) -> Option<T> {
    let (from, to) = ends(ir, cast);
    ir.defined_by(cast.source(ir)).filter(|_| from != to && implies(to, from))
}
