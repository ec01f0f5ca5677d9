//! Ops whose operands are constant or poison.
//!
//! A result that its flags make poison folds to the wrapped number, which is one of the things that
//! poison may be. What is undefined is left in place.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::replacement::poison;
use super::sets::*;
use super::term::NARROW_INDEX;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::dialects::arith::Rounding;
use crate::ir::{
    Attribute, AttributeKind, DenseElements, Element, Float, Int, List, Round, Sign, Type, TypeKind,
};
use crate::rewrite::rules::Replacement;

crate::rules! {
    pub(super) static FOLDS = "arith" {
        unary_of_constant: (op @ UNARY (a @ Constant)) => { evaluate(op, &[a])? };
        binary_of_constants: (op @ BINARY (a @ Constant) (b @ Constant)) => { evaluate(op, &[a, b])? };
        pair_of_constants: (op @ TWO_RESULTS (a @ Constant) (b @ Constant))
            => { [evaluate(op, &[a, b])?.into(), evaluate_result(op, 1, &[a, b])?.into()] };
        select_of_constants: (op @ Select (c @ Constant) (a @ Constant) (b @ Constant))
            if c.number().is_none() => { evaluate(op, &[c, a, b])? };

        unary_of_poison: (UNARY (Poison)) => { poison() };
        poison_on_the_left: (op @ TWO_OPERANDS (Poison) _) => { poisoned(op) };
        poison_on_the_right: (op @ TWO_OPERANDS _ (Poison)) => { poisoned(op) };
    }
}

fn poisoned(op: &Term) -> Replacement {
    match op.is_in(Kinds::TWO_RESULTS) {
        true => [poison(), poison()].into(),
        false => poison(),
    }
}

/// The numbers in a constant, read without interning each.
pub(super) enum Numbers {
    /// A scalar, or the number in every element.
    One(&'static AttributeKind),
    Many(Box<dyn Iterator<Item = Element>>, Type),
}

impl Numbers {
    pub(super) fn of(constant: Attribute) -> Option<Self> {
        let ty = constant.ty()?.scalar();
        ty.width().filter(|&width| width <= Term::MAX_WIDTH)?;
        Some(match constant.as_dense_elements() {
            None => Self::One(constant.kind()),
            Some(elements) => match elements.splat_value() {
                Some(number) => Self::One(number.kind()),
                None => Self::Many(Box::new(elements.values()), ty),
            },
        })
    }

    /// The next element, where one number stands for any.
    fn next(&mut self) -> Option<AttributeKind> {
        match self {
            Self::One(number) => Some((*number).clone()),
            Self::Many(elements, ty) => to_number(elements.next()?, *ty),
        }
    }

    pub(super) fn all_ints(self, test: impl Fn(&Int) -> bool) -> bool {
        match self {
            Self::One(number) => matches!(number, AttributeKind::Integer(int, _) if test(int)),
            Self::Many(mut elements, _) => elements.all(|it| it.as_int().is_some_and(&test)),
        }
    }
}

fn to_number(element: Element, ty: Type) -> Option<AttributeKind> {
    match element {
        Element::Integer(int) => Some(AttributeKind::Integer(int, ty)),
        other => Some(AttributeKind::Float(other.as_float()?, ty)),
    }
}

fn to_element(number: AttributeKind) -> Option<Element> {
    match number {
        AttributeKind::Integer(int, _) => Some(int.into()),
        AttributeKind::Float(float, _) => Some(float.into()),
        _ => None,
    }
}

/// What the op gives for these constant operands.
pub(super) fn evaluate(op: &Term, operands: &[&Term]) -> Option<Attribute> {
    evaluate_result(op, 0, operands)
}

fn evaluate_result(op: &Term, result: usize, operands: &[&Term]) -> Option<Attribute> {
    let ty = op.result(result).ty();
    ty.scalar().width().filter(|&width| width <= Term::MAX_WIDTH)?;
    if let [a, b] = operands
        && let Some(a) = a.numbers()?.as_dense_elements()
        && let Some(b) = b.numbers()?.as_dense_elements()
        && !(a.is_splat() && b.is_splat())
        && result == 0
        && !matches!(op.kind(), Kind::CmpI | Kind::CmpF)
        && ty.scalar() != Type::INDEX
    {
        return dense_arithmetic(op.kind(), a, b, ty);
    }
    let mut operands: SmallVec<[Numbers; 3]> =
        operands.iter().map(|term| Numbers::of(term.numbers()?)).collect::<Option<_>>()?;
    let is_splat = operands.iter().all(|numbers| matches!(numbers, Numbers::One(_)));
    let element_type = ty.scalar();
    let mut numbers: SmallVec<[AttributeKind; 3]> = SmallVec::new();
    let mut next = || {
        numbers.clear();
        for operand in &mut operands {
            numbers.push(operand.next()?);
        }
        on_every_target(op, result, &numbers, element_type)
    };
    if element_type == ty {
        return next().map(Attribute::new);
    }
    let count = if is_splat { ty.element_count()?.min(1) } else { ty.element_count()? };
    all_defined(ty, (0..count).map(|_| next().and_then(to_element)))
}

/// Most of the work on weights, spared the steps for each element that only other ops need.
fn dense_arithmetic(
    kind: Kind,
    a: &DenseElements,
    b: &DenseElements,
    ty: Type,
) -> Option<Attribute> {
    let apply = |pair| match pair {
        (Element::Integer(a), Element::Integer(b)) => integer(kind, &a, &b).map(Element::from),
        (Element::Float(a), Element::Float(b)) => float(kind, a, b).map(Element::from),
        _ => None,
    };
    all_defined(ty, a.values().zip(b.values()).map(apply))
}

/// The constant with these elements, unless one of them is missing.
fn all_defined(ty: Type, elements: impl Iterator<Item = Option<Element>>) -> Option<Attribute> {
    let mut is_defined = true;
    let elements = elements.map_while(|element| {
        is_defined = element.is_some();
        element
    });
    DenseElements::new(ty, elements).filter(|_| is_defined).map(Into::into)
}

/// The result with a wide `index`, unless a narrow one gives another.
fn on_every_target(
    op: &Term,
    result: usize,
    numbers: &[AttributeKind],
    ty: Type,
) -> Option<AttributeKind> {
    let wide = scalar(op, result, numbers, ty)?;
    let is_index =
        |number: &_| matches!(number, AttributeKind::Integer(_, ty) if *ty == Type::INDEX);
    if !numbers.iter().any(is_index) {
        return Some(wide);
    }
    let narrow = |number: &AttributeKind| match number {
        AttributeKind::Integer(int, _) if is_index(number) => {
            AttributeKind::Integer(int.resize(NARROW_INDEX, Sign::Signed), Type::I32)
        }
        _ => number.clone(),
    };
    let numbers: List<_> = numbers.iter().map(narrow).collect();
    let other = scalar(op, result, &numbers, if ty == Type::INDEX { Type::I32 } else { ty });
    other.is_none_or(|other| other == narrow(&wide)).then_some(wide)
}

fn scalar(op: &Term, result: usize, numbers: &[AttributeKind], ty: Type) -> Option<AttributeKind> {
    use AttributeKind::{Float as Real, Integer};

    let width = ty.width()?;
    let sign = op.sign();
    let truth = |truth: bool| Integer(Int::from_i64(1, truth.into()), ty);
    let format = if let TypeKind::Float(format) = ty.kind() { Some(*format) } else { None };
    Some(match (op.kind(), numbers) {
        (Kind::Select, [Integer(condition, _), a, b]) => {
            if condition.is_zero() { b } else { a }.clone()
        }
        (Kind::CmpI, [Integer(a, _), Integer(b, _)]) => truth(op.predicate().holds(a, b)),
        (Kind::CmpF, [Real(a, _), Real(b, _)]) => {
            truth(op.float_predicate().accepts(a.compare(*b)))
        }
        (Kind::AddUIExtended, [Integer(a, _), Integer(b, _)]) if result == 1 => {
            truth(a.checked_add(b, sign).is_none())
        }
        (_, [Integer(a, _), Integer(b, _)]) if result == 1 => Integer(a.mul_high(b, sign), ty),
        (kind, [Integer(a, _), Integer(b, _)]) => Integer(integer(kind, a, b)?, ty),
        (kind, [Real(a, _), Real(b, _)]) => Real(float(kind, *a, *b)?, ty),
        (Kind::Bitcast, [number]) => to_number(to_element(number.clone())?.bitcast(ty)?, ty)?,
        (Kind::NegF, [Real(a, _)]) => Real(a.checked_neg()?, ty),
        (Kind::FPToSI | Kind::FPToUI, [Real(a, _)]) => Integer(a.to_int(width, sign)?, ty),
        (_, [Real(a, _)]) => {
            let nearest = a.checked_convert(format?)?;
            let rounding = op.attribute("roundingmode").unwrap_or(Rounding::ToNearestEven);
            let is_right = rounding == Rounding::ToNearestEven || nearest.convert(a.kind()) == *a;
            Real(is_right.then_some(nearest)?, ty)
        }
        (_, [Integer(a, _)]) => match format {
            Some(format) => Real(Float::from_int(format, a, sign)?, ty),
            None => Integer(a.resize(width, sign), ty),
        },
        _ => return None,
    })
}

/// The first result of an integer op.
pub(super) fn integer(kind: Kind, a: &Int, b: &Int) -> Option<Int> {
    let sign = kind.sign();
    Some(match kind {
        Kind::AddI | Kind::AddUIExtended => a.wrapping_add(b),
        Kind::SubI => a.wrapping_sub(b),
        Kind::MulI | Kind::MulSIExtended | Kind::MulUIExtended => a.wrapping_mul(b),
        Kind::AndI => a & b,
        Kind::OrI => a | b,
        Kind::XOrI => a ^ b,
        Kind::ShLI => a.shift_left(shift_amount(b, a.width())?),
        Kind::ShRUI | Kind::ShRSI => a.shift_right(shift_amount(b, a.width())?, sign),
        Kind::DivUI | Kind::DivSI => a.checked_div(b, sign, Round::TowardZero)?,
        Kind::CeilDivUI | Kind::CeilDivSI => a.checked_div(b, sign, Round::Up)?,
        Kind::FloorDivSI => a.checked_div(b, sign, Round::Down)?,
        Kind::RemUI | Kind::RemSI => a.checked_rem(b, sign)?,
        Kind::MinSI | Kind::MinUI => std::cmp::min_by(a, b, |a, b| a.compare(b, sign)).clone(),
        Kind::MaxSI | Kind::MaxUI => std::cmp::max_by(a, b, |a, b| a.compare(b, sign)).clone(),
        _ => return None,
    })
}

/// The amount, if a shift by it is not poison.
pub(super) fn shift_amount(amount: &Int, width: u32) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&amount| amount < width)
}

fn float(kind: Kind, a: Float, b: Float) -> Option<Float> {
    let wanted = match kind {
        Kind::AddF => return a.checked_add(b),
        Kind::SubF => return a.checked_sub(b),
        Kind::MulF => return a.checked_mul(b),
        Kind::DivF => return a.checked_div(b),
        Kind::RemF => return a.checked_rem(b),
        Kind::MinimumF | Kind::MinNumF => Ordering::Less,
        Kind::MaximumF | Kind::MaxNumF => Ordering::Greater,
        _ => return None,
    };
    let takes_first = match a.compare(b) {
        Some(order) => order.then(b.is_negative().cmp(&a.is_negative())) == wanted,
        None => a.is_nan() == Kinds::STRICT_MIN_MAX.contains(kind),
    };
    Some(if takes_first { a } else { b })
}
