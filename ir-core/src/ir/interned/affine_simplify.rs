//! Simplifying an expression by way of a sum of terms with constant factors.

use std::collections::BTreeMap;

use super::{AffineExpr, AffineKind, AffineOperator};
use crate::stack::with_room;

/// What a factor belongs to, in the order that terms are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dimension(u32),
    Symbol(u32),
    /// An index into [`Flattener::locals`].
    Local(usize),
    One,
}

type Sum = BTreeMap<Term, i64>;

impl AffineExpr {
    /// The expression with like terms gathered, and common factors taken out of its divisions. It
    /// stays as it is if a number overflows or a divisor is not positive.
    #[must_use]
    pub fn simplified(self) -> Self {
        let mut flattener = Flattener { locals: Vec::new() };
        flattener.flatten(self).map_or(self, |sum| flattener.rebuild(&sum))
    }
}

struct Flattener {
    /// The parts that are not linear, in the order that they were met.
    locals: Vec<AffineExpr>,
}

impl Flattener {
    fn flatten(&mut self, expression: AffineExpr) -> Option<Sum> {
        let (operator, lhs, rhs) = match expression.kind() {
            AffineKind::Dimension(position) => {
                return Some([(Term::Dimension(position), 1)].into());
            }
            AffineKind::Symbol(position) => return Some([(Term::Symbol(position), 1)].into()),
            AffineKind::Constant(value) => return Some([(Term::One, value)].into()),
            AffineKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
        };
        let left = with_room(|| self.flatten(lhs))?;
        let right = with_room(|| self.flatten(rhs))?;
        match (operator, rhs.as_constant()) {
            (AffineOperator::Add, _) => add_scaled(left, &right, 1),
            (AffineOperator::Mul, Some(factor)) => add_scaled(Sum::new(), &left, factor),
            (_, Some(..=0)) => None,
            (AffineOperator::Mod, Some(divisor)) => {
                let quotient = self.divide(AffineOperator::FloorDiv, &left, divisor);
                add_scaled(left, &quotient, -divisor)
            }
            (_, Some(divisor)) => Some(self.divide(operator, &left, divisor)),
            (_, None) => self.semi_affine(operator, self.rebuild(&left), self.rebuild(&right)),
        }
    }

    fn divide(&mut self, operator: AffineOperator, sum: &Sum, divisor: i64) -> Sum {
        let common = sum.values().fold(divisor, |common, &factor| gcd(common, factor));
        let dividend = sum.iter().map(|(&term, factor)| (term, factor / common)).collect();
        if common == divisor {
            return dividend;
        }
        let divisor = AffineExpr::constant(divisor / common);
        self.local(AffineExpr::binary(operator, self.rebuild(&dividend), divisor))
    }

    fn semi_affine(
        &mut self,
        operator: AffineOperator,
        lhs: AffineExpr,
        rhs: AffineExpr,
    ) -> Option<Sum> {
        match (operator, exact_quotient(lhs, rhs)) {
            (AffineOperator::Mod, Some(_)) => Some(Sum::new()),
            (AffineOperator::FloorDiv | AffineOperator::CeilDiv, Some(it)) => self.flatten(it),
            _ => Some(self.local(AffineExpr::binary(operator, lhs, rhs))),
        }
    }

    fn local(&mut self, expression: AffineExpr) -> Sum {
        let index =
            self.locals.iter().position(|&local| local == expression).unwrap_or_else(|| {
                self.locals.push(expression);
                self.locals.len() - 1
            });
        [(Term::Local(index), 1)].into()
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        sum.iter().fold(AffineExpr::constant(0), |total, (&term, &factor)| {
            let term = match term {
                Term::Dimension(position) => AffineExpr::dimension(position),
                Term::Symbol(position) => AffineExpr::symbol(position),
                Term::Local(index) => self.locals[index],
                Term::One => AffineExpr::constant(1),
            };
            total + term * AffineExpr::constant(factor)
        })
    }
}

/// `sum + other * scale`.
fn add_scaled(mut sum: Sum, other: &Sum, scale: i64) -> Option<Sum> {
    for (&term, factor) in other {
        let total = sum.entry(term).or_default();
        *total = total.checked_add(factor.checked_mul(scale)?)?;
    }
    Some(sum)
}

/// The greatest common divisor of a positive number and any other.
fn gcd(positive: i64, other: i64) -> i64 {
    match other.rem_euclid(positive) {
        0 => positive,
        rest => gcd(rest, positive),
    }
}

/// The quotient, if each term of the dividend has the divisor as a factor.
fn exact_quotient(dividend: AffineExpr, divisor: AffineExpr) -> Option<AffineExpr> {
    let divide = |part| with_room(|| exact_quotient(part, divisor));
    match dividend.kind() {
        _ if dividend == divisor => Some(AffineExpr::constant(1)),
        AffineKind::Constant(0) => Some(dividend),
        AffineKind::Binary(AffineOperator::Add, lhs, rhs) => Some(divide(lhs)? + divide(rhs)?),
        AffineKind::Binary(AffineOperator::Mul, lhs, rhs) => {
            divide(lhs).map(|lhs| lhs * rhs).or_else(|| Some(lhs * divide(rhs)?))
        }
        _ => None,
    }
}
