//! Integer operations: in 128 bits for widths up to 64, and in big integers beyond.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{IntFormat, Operator, Promises};
use crate::{Datum, Result, Stop};

/// `None` is poison.
#[inline(always)]
pub(crate) fn narrow(
    operator: Operator,
    format: IntFormat,
    promises: Promises,
    a: u64,
    b: u64,
) -> Result<Option<u64>> {
    let signed = |bits| i128::from(format.signed(bits));
    let unsigned = i128::from;
    let may_wrap = !promises.no_signed_wrap && !promises.no_unsigned_wrap;
    let promised = |signed: i128, unsigned: i128| {
        let is_kept = (!promises.no_signed_wrap || format.holds(signed, true))
            && (!promises.no_unsigned_wrap || format.holds(unsigned, false));
        is_kept.then_some(format.wrap(unsigned))
    };
    Ok(match operator {
        Operator::AddI if may_wrap => Some(format.wrap(a.wrapping_add(b).into())),
        Operator::SubI if may_wrap => Some(format.wrap(a.wrapping_sub(b).into())),
        Operator::MulI if may_wrap => Some(format.wrap(a.wrapping_mul(b).into())),
        Operator::AddI => promised(signed(a) + signed(b), unsigned(a) + unsigned(b)),
        Operator::SubI => promised(signed(a) - signed(b), unsigned(a) - unsigned(b)),
        // A product that wraps is negative, and so is not held either.
        Operator::MulI => promised(signed(a) * signed(b), unsigned(a).wrapping_mul(unsigned(b))),
        Operator::ShLI | Operator::ShRSI | Operator::ShRUI if b >= format.width().into() => None,
        Operator::ShLI => promised(signed(a) << b, unsigned(a) << b),
        Operator::ShRSI | Operator::ShRUI if promises.is_exact && a >> b << b != a => None,
        Operator::ShRSI => Some(format.wrap(signed(a) >> b)),
        Operator::ShRUI => Some(a >> b),
        Operator::AndI => Some(a & b),
        Operator::OrI => Some(a | b),
        Operator::XOrI => Some(a ^ b),
        Operator::MaxSI => Some(if signed(a) > signed(b) { a } else { b }),
        Operator::MinSI => Some(if signed(a) < signed(b) { a } else { b }),
        Operator::MaxUI => Some(a.max(b)),
        Operator::MinUI => Some(a.min(b)),
        _ => {
            let is_signed = operator.is_signed_division();
            let dividend = format.read(a, is_signed);
            let divisor = format.read(b, is_signed);
            let holds = |exact: &i128| format.holds(*exact, is_signed);
            divide(operator, promises, dividend, divisor, holds)?.map(|exact| format.wrap(exact))
        }
    })
}

/// The same for any width, and for operands that are poison.
pub(super) fn general(
    operator: Operator,
    format: IntFormat,
    promises: Promises,
    a: &Datum,
    b: &Datum,
) -> Result<Datum> {
    let exact = if operator.is_division() {
        let is_signed = operator.is_signed_division();
        let divisor = format.read_big(b, is_signed).ok_or_else(|| b.mismatch("the divisor"))?;
        let holds = |exact: &BigInt| format.holds_big(exact, is_signed);
        match format.read_big(a, is_signed) {
            Some(dividend) => divide(operator, promises, dividend, divisor, holds)?,
            None => {
                // Poison may be any number, and the lowest is the one that can overflow.
                let lowest = -BigInt::from(is_signed) << format.width().saturating_sub(1);
                divide(operator, promises, lowest, divisor, holds).map(|_| None)?
            }
        }
    } else {
        total(operator, format, promises, a, b)
    };
    Ok(exact.map_or(Datum::Poison, |exact| format.wrap_big(exact)))
}

/// The operators that have no undefined behaviour.
fn total(
    operator: Operator,
    format: IntFormat,
    promises: Promises,
    a: &Datum,
    b: &Datum,
) -> Option<BigInt> {
    let read = |is_signed| Some((format.read_big(a, is_signed)?, format.read_big(b, is_signed)?));
    let shift = || b.bits().filter(|&shift| shift < format.width().into());
    let exact = |is_signed| {
        let (a, b) = read(is_signed)?;
        Some(match operator {
            Operator::AddI => a + b,
            Operator::SubI => a - b,
            Operator::MulI => a * b,
            Operator::ShLI => a << shift()?,
            Operator::AndI => a & b,
            Operator::OrI => a | b,
            Operator::XOrI => a ^ b,
            Operator::MaxSI | Operator::MaxUI => a.max(b),
            Operator::MinSI | Operator::MinUI => a.min(b),
            _ => {
                let shift = shift()?;
                let loses_bits = a.trailing_zeros().is_some_and(|zeros| zeros < shift);
                (!(promises.is_exact && loses_bits)).then(|| a >> shift)?
            }
        })
    };
    let wraps = |is_signed| exact(is_signed).is_some_and(|it| !format.holds_big(&it, is_signed));
    if (promises.no_signed_wrap && wraps(true)) || (promises.no_unsigned_wrap && wraps(false)) {
        return None;
    }
    exact(matches!(operator, Operator::MaxSI | Operator::MinSI | Operator::ShRSI))
}

#[inline(never)]
fn divide<N: Signed + Zero + Clone>(
    operator: Operator,
    promises: Promises,
    dividend: N,
    divisor: N,
    holds: impl Fn(&N) -> bool,
) -> Result<Option<N>> {
    if divisor.is_zero() {
        return Err(Stop::undefined("division by zero"));
    }
    let quotient = dividend.clone() / divisor.clone();
    let remainder = dividend - quotient.clone() * divisor.clone();
    // The sign of the fraction that the quotient has lost.
    let lost = remainder.signum() * divisor.signum();
    let exact = match operator {
        Operator::RemSI | Operator::RemUI => remainder,
        Operator::CeilDivSI | Operator::CeilDivUI if lost.is_positive() => quotient + lost,
        Operator::FloorDivSI if lost.is_negative() => quotient + lost,
        _ if promises.is_exact && !lost.is_zero() => return Ok(None),
        _ => quotient,
    };
    if holds(&exact) { Ok(Some(exact)) } else { Err(Stop::undefined("the division overflows")) }
}
