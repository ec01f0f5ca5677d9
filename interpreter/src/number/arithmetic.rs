//! A binary operation on one type.

use std::cmp::Ordering;

use ir_core::dialects::arith::FastMath;

use super::{Choice, FloatFormat, Meter, Number, Operator, Promises, integer_ops};
use crate::{Datum, Result, Stop};

/// What a binary arith op does to scalars, for other ops that do the same, such as reductions.
///
/// ```
/// use ir_interpreter::{Arithmetic, Datum, IntFormat, Meter, Number, Operator};
///
/// let add = Arithmetic::new(Operator::AddI, Number::Int(IntFormat::new(8))).unwrap();
/// let sum = add.apply(&Meter::new(100), &Datum::Bits(200), &Datum::Bits(100)).unwrap();
/// assert_eq!(sum, Datum::Bits(44));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic {
    operator: Operator,
    number: Number,
    promises: Promises,
    fast_math: FastMath,
}

impl Arithmetic {
    /// Fails if the operator is for floats and the format for integers, or the other way round.
    pub fn new(operator: Operator, number: Number) -> Result<Self> {
        if operator.is_float() != matches!(number, Number::Float(_)) {
            return Err(Stop::cannot_run(format!("{operator:?} is not defined on this type")));
        }
        Ok(Self { operator, number, promises: Promises::default(), fast_math: FastMath::NONE })
    }

    /// The same with these flags.
    #[must_use]
    pub fn with_fast_math(self, fast_math: FastMath) -> Self {
        Self { fast_math, ..self }
    }

    pub(crate) fn with_promises(self, promises: Promises) -> Self {
        Self { promises, ..self }
    }

    /// The result, which is poison if an operand is. Only a division can have undefined behaviour.
    #[inline]
    pub fn apply(&self, meter: &Meter, a: &Datum, b: &Datum) -> Result<Datum> {
        match (self.number, a, b) {
            (Number::Int(format), &Datum::Bits(a), &Datum::Bits(b)) if format.is_narrow() => {
                integer_ops::narrow(self.operator, format, self.promises, a, b).map(Datum::from)
            }
            (Number::Float(format), &Datum::Bits(_), &Datum::Bits(_))
                if format.is_narrow() && self.fast_math == FastMath::NONE =>
            {
                Ok(self.float(format, meter, a, b))
            }
            _ => self.apply_in_general(meter, a, b),
        }
    }

    fn apply_in_general(&self, meter: &Meter, a: &Datum, b: &Datum) -> Result<Datum> {
        let format = match self.number {
            Number::Int(format) => {
                meter.pay(if format.is_narrow() { 0 } else { format.cost() })?;
                return integer_ops::general(self.operator, format, self.promises, a, b);
            }
            Number::Float(format) => format,
        };
        meter.allow(self.fast_math);
        let is_poison =
            |value: &Datum| value.is_poison() || format.is_excluded(value, self.fast_math);
        if is_poison(a) || is_poison(b) {
            return Ok(Datum::Poison);
        }
        let result = match format.is_narrow() {
            true => self.float(format, meter, a, b),
            false => self.wide_float(format, meter, a, b),
        };
        Ok(if is_poison(&result) { Datum::Poison } else { result })
    }

    /// `f64` has over twice the precision of each narrower format, so rounding twice does no harm.
    #[inline]
    fn float(&self, format: FloatFormat, meter: &Meter, a: &Datum, b: &Datum) -> Datum {
        let (Some(x), Some(y)) = (format.decode(a), format.decode(b)) else { return Datum::Poison };
        match self.operator.on_floats(x, y) {
            Some(result) => {
                // Nothing says what stands for an infinity in a format that has none.
                if !result.is_finite() && !format.kind().is_ieee() {
                    meter.choose(Choice::Approximation);
                }
                format.encode(result)
            }
            None => self.extreme(format, meter, a, b).clone(),
        }
    }

    fn wide_float(&self, format: FloatFormat, meter: &Meter, a: &Datum, b: &Datum) -> Datum {
        let Some(special) = self.operator.on_floats(format.stand_in(a), format.stand_in(b)) else {
            return self.extreme(format, meter, a, b).clone();
        };
        let exact = match (self.operator, format.exact(a), format.exact(b)) {
            (Operator::AddF, Some(a), Some(b)) => Some(a.plus(&b)),
            (Operator::SubF, Some(a), Some(b)) => Some(a.plus(&b.negated())),
            (Operator::MulF, Some(a), Some(b)) => Some(a.times(&b)),
            (Operator::DivF, Some(a), Some(b)) => a.over(&b),
            (Operator::RemF, Some(a), Some(b)) => a.modulo(&b),
            (Operator::RemF, a, None) if format.is_infinite(b) => a,
            _ => None,
        };
        exact.map_or_else(|| format.encode(special), |exact| format.nearest(&exact))
    }

    /// The operand that a minimum or a maximum gives.
    fn extreme<'a>(
        &self,
        format: FloatFormat,
        meter: &Meter,
        a: &'a Datum,
        b: &'a Datum,
    ) -> &'a Datum {
        let skips_nan = matches!(self.operator, Operator::MaxNumF | Operator::MinNumF);
        let is_first_greater = match format.compare(a, b) {
            None => return if format.is_nan(a) == skips_nan { b } else { a },
            Some(Ordering::Equal) => {
                if skips_nan && a != b {
                    meter.choose(Choice::ZeroSign);
                }
                format.is_negative(b)
            }
            Some(order) => order.is_gt(),
        };
        let wants_greater = matches!(self.operator, Operator::MaximumF | Operator::MaxNumF);
        if is_first_greater == wants_greater { a } else { b }
    }
}
