//! Reading an element and writing it again in one indivisible step.

use super::access::indexes;
use super::cast::skip_cast;
use super::types::element;
use crate::ensure;
use crate::ir::{Effects, IsolatedOp, Type, TypeConstraint, VerifyResult};

crate::keyword_enum! {
    /// How [`AtomicRmw`] combines the element with its operand: as the `arith` op of that name.
    #[non_exhaustive]
    pub enum AtomicKind: I64 {
        /// The sum of floats.
        AddF = "addf",
        /// The sum of integers.
        AddI = "addi",
        /// The bits that both have.
        AndI = "andi",
        /// The operand.
        Assign = "assign",
        /// The greater float, or NaN if either is.
        MaximumF = "maximumf",
        /// The greater float, or the one that is not NaN.
        MaxNumF = "maxnumf",
        /// The greater signed integer.
        MaxS = "maxs",
        /// The greater unsigned integer.
        MaxU = "maxu",
        /// The lesser float, or NaN if either is.
        MinimumF = "minimumf",
        /// The lesser float, or the one that is not NaN.
        MinNumF = "minnumf",
        /// The lesser signed integer.
        MinS = "mins",
        /// The lesser unsigned integer.
        MinU = "minu",
        /// The product of floats.
        MulF = "mulf",
        /// The product of integers.
        MulI = "muli",
        /// The bits that either has.
        OrI = "ori",
        /// The bits that only one has.
        XOrI = "xori",
    }
}

const NUMBERS: TypeConstraint =
    TypeConstraint::new("a ranked memref of signless integers or floats", |ty| {
        TypeConstraint::MEMREF.accepts(ty)
            && element(ty).is_some_and(|ty: Type| ty.is_signless_integer() || ty.is_float())
    });

crate::op! {
    /// Combines an element with a value, and gives the element as it was.
    pub AtomicRmw = "memref.atomic_rmw" {
        attribute kind: AtomicKind;
        operand value = element(memref);
        operand memref: NUMBERS;
        operand indices: [INDEX];
        result result = value;
        effects: read(memref), write(memref);
        syntax: "$kind $value, $memref[$indices] attr-dict : \
            (type($value), type($memref)) -> type($result)";
        verify: verify_rmw;
        patterns: skip_cast::<1>;
    }

    /// Replaces an element with what its body makes of it, which may run several times.
    pub GenericAtomicRmw = "memref.generic_atomic_rmw" {
        operand memref: NUMBERS;
        operand indices: [INDEX];
        result result = element(memref);
        region body;
        traits: SINGLE_BLOCK;
        effects: read(memref), write(memref);
        syntax: "$memref[$indices] : type($memref) $body attr-dict";
        verify: verify_generic;
        patterns: skip_cast::<0>;
    }

    /// Ends the body of a [`GenericAtomicRmw`] with the new element.
    pub AtomicYield = "memref.atomic_yield" {
        operand value: ANY;
        traits: PURE, RETURN_LIKE;
        parent: GenericAtomicRmw;
        syntax: "$value attr-dict : type($value)";
    }
}

fn verify_rmw(op: AtomicRmw, ir: &IsolatedOp) -> VerifyResult {
    let kind = op.kind(ir);
    let ty = ir.type_of(op.value(ir));
    let fits = kind == AtomicKind::Assign || kind.keyword().ends_with('f') == ty.is_float();
    ensure!(fits, "cannot do '{}' on '{ty}'", kind.keyword());
    indexes::<1>(op.op(), ir)
}

fn verify_generic(op: GenericAtomicRmw, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(op.result(ir));
    let body = ir.entry_block(op.body(ir)).filter(|&body| ir.argument_types(body).eq([ty]));
    let body = body.ok_or_else(|| format!("needs a body with one argument, of type '{ty}'"))?;
    let end = ir.last_op(body).and_then(|last| ir.cast::<AtomicYield>(last));
    let yields = end.is_some_and(|end| ir.type_of(end.value(ir)) == ty);
    ensure!(yields, "needs a body that ends in a 'memref.atomic_yield' of '{ty}'");
    // An op of an unknown dialect may well be free of effects.
    for inner in ir.descendants(op.op()).filter(|&inner| ir.name(inner).is_registered()) {
        let harmless = ir.own_effects(inner) == Effects::NONE;
        ensure!(harmless, "needs a body without effects, but has '{}' in it", ir.name(inner));
    }
    Ok(())
}
