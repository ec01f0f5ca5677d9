//! Folds and canonical patterns, each right whether `index` has 32 or 64 bits.

use std::cmp::Ordering;

use ir_core::dialects::arith::IntPredicate;
use ir_core::ir::Sign::{Signed, Unsigned};
use ir_core::ir::{AttributeKind, AttributeValue, Folded, Int, Round, Sign};
use ir_core::prelude::*;

use crate::ops::*;

const WIDTHS: [u32; 2] = [32, 64];

fn index(value: i64) -> Attribute {
    Index(value).to_attribute()
}

fn constant_of(ir: &IsolatedOp, value: Value) -> Option<i64> {
    ir.constant_of(value)?.as_i64()
}

/// What `at` gives at each width, if that is one thing.
fn at_both_widths<T: PartialEq>(at: impl Fn(u32) -> Option<T>) -> Option<T> {
    let [narrow, wide] = WIDTHS.map(at);
    wide.filter(|wide| narrow.as_ref() == Some(wide))
}

/// The result of a binary op, unless it is undefined or poison.
fn compute(name: &str, x: &Int, y: &Int) -> Option<Int> {
    let amount = || u32::try_from(y.to_u64()?).ok().filter(|&amount| amount < x.width());
    let extreme = |sign, order| Some(if x.compare(y, sign) == order { x } else { y }.clone());
    match name {
        Add::NAME => Some(x.wrapping_add(y)),
        Sub::NAME => Some(x.wrapping_sub(y)),
        Mul::NAME => Some(x.wrapping_mul(y)),
        DivS::NAME => x.checked_div(y, Signed, Round::TowardZero),
        DivU::NAME => x.checked_div(y, Unsigned, Round::TowardZero),
        CeilDivS::NAME => x.checked_div(y, Signed, Round::Up),
        CeilDivU::NAME => x.checked_div(y, Unsigned, Round::Up),
        FloorDivS::NAME => x.checked_div(y, Signed, Round::Down),
        RemS::NAME => x.checked_rem(y, Signed),
        RemU::NAME => x.checked_rem(y, Unsigned),
        MaxS::NAME => extreme(Signed, Ordering::Greater),
        MaxU::NAME => extreme(Unsigned, Ordering::Greater),
        MinS::NAME => extreme(Signed, Ordering::Less),
        MinU::NAME => extreme(Unsigned, Ordering::Less),
        Shl::NAME => Some(x.shift_left(amount()?)),
        ShrS::NAME => Some(x.shift_right(amount()?, Signed)),
        ShrU::NAME => Some(x.shift_right(amount()?, Unsigned)),
        And::NAME => Some(x & y),
        Or::NAME => Some(x | y),
        XOr::NAME => Some(x ^ y),
        _ => None,
    }
}

/// The result at 64 bits, if its low half is the result at 32.
fn evaluate(name: &str, x: i64, y: i64) -> Option<i64> {
    let at = |width| compute(name, &Int::from_i64(width, x), &Int::from_i64(width, y));
    let [narrow, wide] = WIDTHS.map(at);
    wide.filter(|wide| Some(wide.resize(WIDTHS[0], Signed)) == narrow)?.to_i64()
}

pub(crate) fn binary(op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Folded> {
    let name = ir.name(op).as_str();
    let [x, y] = [0, 1].map(|side| constants[side].and_then(Attribute::as_i64));
    if let Some(result) = x.zip(y).and_then(|(x, y)| evaluate(name, x, y)) {
        return Some(index(result).into());
    }
    let lhs = ir.operand(op, 0);
    let is_same = lhs == ir.operand(op, 1);
    Some(match (name, y) {
        (Add::NAME | Sub::NAME | Or::NAME | XOr::NAME | MaxU::NAME, Some(0))
        | (Shl::NAME | ShrS::NAME | ShrU::NAME, Some(0))
        | (Mul::NAME | DivS::NAME | DivU::NAME, Some(1))
        | (CeilDivS::NAME | CeilDivU::NAME | FloorDivS::NAME, Some(1))
        | (And::NAME | MinU::NAME, Some(-1)) => lhs.into(),
        (Mul::NAME | And::NAME | MinU::NAME, Some(0)) | (RemS::NAME | RemU::NAME, Some(1)) => {
            index(0).into()
        }
        (Or::NAME | MaxU::NAME, Some(-1)) => index(-1).into(),
        (And::NAME | Or::NAME, _) if is_same => lhs.into(),
        (MaxS::NAME | MaxU::NAME | MinS::NAME | MinU::NAME, _) if is_same => lhs.into(),
        (Sub::NAME | XOr::NAME, _) if is_same => index(0).into(),
        _ => return None,
    })
}

/// `(x + 1) + 2` is `x + 3`.
pub(crate) fn gather_constants(op: Op, b: &mut Builder) -> Option<()> {
    let same_op = |value| b.defining_op(value).filter(|&inner| b.name(inner) == b.name(op));
    let merged = |outer: Op| {
        let inner = same_op(b.operand(outer, 0))?;
        let [x, y] = [inner, outer].map(|op| constant_of(b, b.operand(op, 1)));
        Some((inner, evaluate(b.name(op).as_str(), x?, y?)?))
    };
    // A chain is gathered from its start, which keeps that linear and leaves cycles alone.
    let (inner, constant) = merged(op).filter(|&(inner, _)| merged(inner).is_none())?;
    let mut state = b.state(b.name(op));
    state.operands.push(b.operand(inner, 0));
    state.operands.push(Constant::build(b, Index(constant)).result(b));
    state.results.push(Type::INDEX);
    let new = b.create(state);
    b.replace_with(op, new);
    Some(())
}

pub(crate) fn cast(op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Attribute> {
    let sign = if ir.is::<CastS>(op) { Signed } else { Unsigned };
    let value = constants[0]?.as_int()?;
    let ty = ir.type_of(ir.result(op, 0));
    let result = match ty == Type::INDEX {
        true => value.resize(WIDTHS[1], sign),
        false => at_both_widths(|width| Some(value.resize(width, sign).resize(ty.width()?, sign)))?,
    };
    Some(Attribute::new(AttributeKind::Integer(result, ty)))
}

/// The least and the greatest value in this reading, as far as a constant, or a minimum or a maximum
/// with one, tells.
fn bounds(ir: &IsolatedOp, value: Value, known: Option<i64>, width: u32, sign: Sign) -> [Int; 2] {
    let mut bounds = [Int::lowest(width, sign), Int::highest(width, sign)];
    if let Some(number) = known {
        return bounds.map(|_| Int::from_i64(width, number));
    }
    let Some(op) = ir.defining_op(value) else { return bounds };
    let side = match (ir.name(op).as_str(), sign) {
        (MaxS::NAME, Signed) | (MaxU::NAME, Unsigned) => 0,
        (MinS::NAME, Signed) | (MinU::NAME, Unsigned) => 1,
        _ => return bounds,
    };
    if let Some(limit) = constant_of(ir, ir.operand(op, 1)) {
        bounds[side] = Int::from_i64(width, limit);
    }
    bounds
}

pub(crate) fn compare(op: Cmp, ir: &IsolatedOp, known: &[Option<Attribute>]) -> Option<Attribute> {
    let predicate = op.predicate(ir).0;
    let of = |side: usize, width, sign| {
        bounds(ir, ir.operand(op, side), known[side].and_then(Attribute::as_i64), width, sign)
    };
    let decide = |width, sign| {
        let [x_low, x_high] = of(0, width, sign);
        let [y_low, y_high] = of(1, width, sign);
        let is_exact = x_low == x_high && y_low == y_high;
        let are_apart =
            x_high.compare(&y_low, sign).is_lt() || y_high.compare(&x_low, sign).is_lt();
        let outcome = predicate.holds(&x_low, &y_high);
        let is_sure = match predicate.sign() {
            Some(own) => own == sign && outcome == predicate.holds(&x_high, &y_low),
            None => is_exact || are_apart,
        };
        is_sure.then_some(outcome)
    };
    if op.lhs(ir) == op.rhs(ir) {
        let any = Int::from_i64(WIDTHS[0], 0);
        return Some(Attribute::bool(predicate.holds(&any, &any)));
    }
    at_both_widths(|width| decide(width, Signed).or_else(|| decide(width, Unsigned)))
        .map(Attribute::bool)
}

/// `x - y == 0` is `x == y`. An order does not carry over, since the difference may wrap.
pub(crate) fn compare_difference(op: Cmp, b: &mut Builder) -> Option<()> {
    matches!(op.predicate(b).0, IntPredicate::Eq | IntPredicate::Ne).then_some(())?;
    let sides = [(op.lhs(b), op.rhs(b)), (op.rhs(b), op.lhs(b))];
    let difference = sides.into_iter().find_map(|(difference, zero)| {
        let sub = b.defined_by::<Sub>(difference).filter(|_| constant_of(b, zero) == Some(0))?;
        // A difference with zero folds by itself.
        [sub.lhs(b), sub.rhs(b)].iter().all(|&it| constant_of(b, it) != Some(0)).then_some(sub)
    })?;
    let operands = [difference.lhs(b), difference.rhs(b)];
    b.set_operands(op, &operands);
    Some(())
}
