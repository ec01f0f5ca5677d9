//! Arithmetic on single elements, with the op that suits their type.

use ir_core::ir::{OpName, TypeKind};
use ir_core::prelude::*;

use crate::complex::part_type;
use crate::{BinaryFn, TypeFn, UnaryFn};

/// A value, or why no op computes it.
pub(super) type Scalar = Result<Value, String>;

/// By name, so that a program's own `math` or `complex` dialect serves too.
pub(super) fn apply(b: &mut Builder, name: &str, operands: &[Value], ty: Type) -> Value {
    let mut state = b.state(OpName::new(name));
    state.operands.extend_from_slice(operands);
    state.results.push(ty);
    let op = b.create(state);
    b.result(op, 0)
}

pub(super) fn unary(b: &mut Builder, function: UnaryFn, x: Value) -> Scalar {
    let ty = b.type_of(x);
    if !ty.is_float() {
        return Err(format!("'{}' needs floats, but the elements are '{ty}'", function.keyword()));
    }
    let name = match function {
        UnaryFn::Exp => "math.exp",
        UnaryFn::Log => "math.log",
        UnaryFn::Abs => "math.absf",
        UnaryFn::Ceil => "math.ceil",
        UnaryFn::Floor => "math.floor",
        UnaryFn::NegF => "arith.negf",
        UnaryFn::Round => "math.round",
        UnaryFn::Sqrt => "math.sqrt",
        UnaryFn::Rsqrt => "math.rsqrt",
        UnaryFn::Tanh => "math.tanh",
        UnaryFn::Erf => "math.erf",
        UnaryFn::Square => return binary(b, BinaryFn::Mul, x, x),
        UnaryFn::Reciprocal => {
            let one = arith::Constant::float(b, ty, 1.0);
            return binary(b, BinaryFn::Div, one, x);
        }
    };
    Ok(apply(b, name, &[x], ty))
}

pub(super) fn binary(b: &mut Builder, function: BinaryFn, x: Value, y: Value) -> Scalar {
    let ty = b.type_of(x);
    let other = b.type_of(y);
    match binary_name(function, ty) {
        Some(name) if ty == other => Ok(apply(b, name, &[x, y], ty)),
        _ => Err(format!("'{}' cannot combine '{ty}' with '{other}'", function.keyword())),
    }
}

pub(super) fn binary_name(function: BinaryFn, ty: Type) -> Option<&'static str> {
    const NONE: &str = "";
    let [boolean, integer, float, complex] = match function {
        BinaryFn::Add => ["arith.ori", "arith.addi", "arith.addf", "complex.add"],
        BinaryFn::Sub => [NONE, "arith.subi", "arith.subf", "complex.sub"],
        BinaryFn::Mul => ["arith.andi", "arith.muli", "arith.mulf", "complex.mul"],
        BinaryFn::Div => [NONE, "arith.divsi", "arith.divf", "complex.div"],
        BinaryFn::DivUnsigned => [NONE, "arith.divui", NONE, NONE],
        BinaryFn::MaxSigned => ["arith.maxsi", "arith.maxsi", "arith.maximumf", NONE],
        BinaryFn::MinSigned => ["arith.minsi", "arith.minsi", "arith.minimumf", NONE],
        BinaryFn::MaxUnsigned => [NONE, "arith.maxui", NONE, NONE],
        BinaryFn::MinUnsigned => [NONE, "arith.minui", NONE, NONE],
        BinaryFn::PowF => [NONE, NONE, "math.powf", NONE],
    };
    let name = match ty.kind() {
        _ if ty == Type::I1 => boolean,
        _ if ty.is_signless_integer() => integer,
        TypeKind::Float(_) => float,
        TypeKind::Complex(_) => complex,
        _ => NONE,
    };
    (name != NONE).then_some(name)
}

pub(super) fn cast(b: &mut Builder, sign: TypeFn, x: Value, to: Type) -> Scalar {
    let from = b.type_of(x);
    if from == to {
        return Ok(x);
    }
    if let Some(part) = part_type(to).filter(|part| part.is_float()) {
        let parts = match part_type(from) {
            Some(old) => {
                let real = apply(b, "complex.re", &[x], old);
                let imaginary = apply(b, "complex.im", &[x], old);
                [cast(b, sign, real, part)?, cast(b, sign, imaginary, part)?]
            }
            None => [cast(b, sign, x, part)?, arith::Constant::float(b, part, 0.0)],
        };
        return Ok(apply(b, "complex.create", &parts, to));
    }
    let by_sign = |signed, unsigned| if sign == TypeFn::CastSigned { signed } else { unsigned };
    let widens = from.width() < to.width();
    let narrows = from.width() > to.width();
    let name = match (from.kind(), to.kind()) {
        (TypeKind::Index, TypeKind::Integer(..)) => "arith.index_cast",
        (TypeKind::Float(_), TypeKind::Integer(..)) => by_sign("arith.fptosi", "arith.fptoui"),
        (TypeKind::Integer(..), TypeKind::Float(_)) => by_sign("arith.sitofp", "arith.uitofp"),
        (TypeKind::Integer(..), TypeKind::Integer(..)) if widens => {
            by_sign("arith.extsi", "arith.extui")
        }
        (TypeKind::Integer(..), TypeKind::Integer(..)) if narrows => "arith.trunci",
        (TypeKind::Float(_), TypeKind::Float(_)) if widens => "arith.extf",
        (TypeKind::Float(_), TypeKind::Float(_)) if narrows => "arith.truncf",
        _ => return Err(format!("no cast leads from '{from}' to '{to}'")),
    };
    Ok(apply(b, name, &[x], to))
}
