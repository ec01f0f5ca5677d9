//! The ops, with all that the standard passes need to know about them.

use ir_core::ir::{Folded, TypeConstraint, VerifyResult};
use ir_core::prelude::*;

use crate::{Int, Residue, modulus};

ir_core::dialect!("modular", constants = materialize);

const I64: TypeConstraint = TypeConstraint::exactly("i64", Type::I64);

ir_core::op! {
    /// A known residue.
    pub Constant = "modular.constant" {
        attribute value: Residue;
        result result: Int::CONSTRAINT;
        traits: CONSTANT;
        syntax: "$value attr-dict : type($result)";
        verify: verify_constant;
    }

    /// The residue of an unsigned integer.
    pub Reduce = "modular.reduce" {
        operand input: I64;
        result result: Int::CONSTRAINT;
        traits: PURE;
        syntax: "$input attr-dict : type($input) to type($result)";
        fold: fold_reduce;
    }

    /// The least integer that has this residue and is not negative.
    pub Lift = "modular.lift" {
        operand input: Int::CONSTRAINT;
        result result: I64;
        traits: PURE;
        syntax: "$input attr-dict : type($input) to type($result)";
        fold: fold_lift;
    }

    template Binary {
        operand lhs: Int::CONSTRAINT;
        operand rhs = lhs;
        result result = lhs;
        traits: PURE, COMMUTATIVE;
        syntax: "$lhs, $rhs attr-dict : type($lhs)";
    }

    /// The sum.
    pub Add = "modular.add": Binary {
        fold: fold_add;
        patterns: merge_added_constants;
    }

    /// The product.
    pub Mul = "modular.mul": Binary {
        fold: fold_mul;
    }
}

fn verify_constant(op: Constant, ir: &IsolatedOp) -> VerifyResult {
    let value = op.value(ir).value();
    let ty = ir.type_of(op.result(ir));
    ir_core::ensure!(Some(value) < modulus(ty), "has the value {value}, which '{ty}' lacks");
    Ok(())
}

/// Turns what a folder gave into an op.
fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    let value = Residue::of(value).filter(|residue| Some(residue.value()) < modulus(ty))?;
    Some(Constant::build(b, value, ty).result(b))
}

fn residue(known: Option<Attribute>) -> Option<i64> {
    Residue::of(known?).map(Residue::value)
}

/// The residue of an unsigned number in the type of `like`.
fn reduced(ir: &IsolatedOp, number: i64, like: Value) -> Option<Attribute> {
    let rest = number.cast_unsigned() % modulus(ir.type_of(like))?.cast_unsigned();
    Some(Residue::new(rest.cast_signed()).attribute())
}

fn fold_reduce(op: Reduce, ir: &IsolatedOp, known: &[Option<Attribute>]) -> Option<Folded> {
    if let Some(number) = known[0] {
        return reduced(ir, number.as_i64()?, op.result(ir)).map(Folded::from);
    }
    let original = ir.defined_by::<Lift>(op.input(ir))?.input(ir);
    (ir.type_of(original) == ir.type_of(op.result(ir))).then_some(original.into())
}

fn fold_lift(_: Lift, _: &IsolatedOp, known: &[Option<Attribute>]) -> Option<Attribute> {
    Some(Attribute::integer(Type::I64, residue(known[0])?))
}

// The constant of a commutative op is moved to the right, so folders look only there.
fn fold_add(op: Add, ir: &IsolatedOp, known: &[Option<Attribute>]) -> Option<Folded> {
    match residue(known[1])? {
        0 => Some(op.lhs(ir).into()),
        rhs => reduced(ir, residue(known[0])? + rhs, op.lhs(ir)).map(Folded::from),
    }
}

fn fold_mul(op: Mul, ir: &IsolatedOp, known: &[Option<Attribute>]) -> Option<Folded> {
    match residue(known[1])? {
        0 => Some(op.rhs(ir).into()),
        1 => Some(op.lhs(ir).into()),
        rhs => reduced(ir, residue(known[0])? * rhs, op.lhs(ir)).map(Folded::from),
    }
}

/// `(x + c) + d` is `x + (c + d)`. A folder cannot say so, since it makes no ops.
fn merge_added_constants(outer: Add, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Add>(outer.lhs(b))?;
    let x = inner.lhs(b);
    let ty = b.type_of(outer.lhs(b));
    let sum = residue(b.constant_of(inner.rhs(b)))? + residue(b.constant_of(outer.rhs(b)))?;
    let sum = reduced(b, sum, x)?;
    let sum = b.constant(sum, ty)?;
    let merged = Add::build(b, x, sum);
    b.replace_with(outer, merged);
    Some(())
}
