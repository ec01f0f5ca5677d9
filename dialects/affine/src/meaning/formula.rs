//! Evaluating a map in a running program.

use ir_core::ir::{AffineExpr, AffineKind, AffineOperator, Shape};
use ir_core::stack::with_room;
use ir_interpreter::{Compiler, Datum, Machine, Registers, Result, Stop};

use crate::ValueMap;

/// A number, or `None` for poison.
pub(super) type Exact = Option<i128>;

/// A map with the registers of its operands.
///
/// Sums are exact. A result or a dividend that does not fit an index is poison.
pub(super) struct Formula {
    results: Vec<AffineExpr>,
    inputs: Registers,
    dimensions: usize,
}

impl Formula {
    pub(super) fn new(cx: &mut Compiler, map: ValueMap) -> Self {
        let dimensions = map.map.dimensions as usize;
        Self { results: map.map.results, inputs: cx.registers(map.operands), dimensions }
    }

    pub(super) fn len(&self) -> usize {
        self.results.len()
    }

    fn each(&self, m: &Machine) -> impl Iterator<Item = Result<Option<i64>>> {
        self.results.iter().map(move |&result| {
            let mut products = Products::default();
            let value = self.value(m, result, &mut products)?;
            products.finish(value)
        })
    }

    /// The results, where they decide something, so that poison is undefined behaviour.
    pub(super) fn indices(&self, m: &Machine) -> Result<Shape> {
        let mut indices = Shape::new();
        for result in self.each(m) {
            indices.push(defined(result?)?);
        }
        Ok(indices)
    }

    /// The least or the greatest result.
    pub(super) fn extreme(&self, m: &Machine, choose: fn(i64, i64) -> i64) -> Result<Option<i64>> {
        let mut results = self.each(m);
        let first = results.next().unwrap_or(Ok(None))?;
        results.try_fold(first, |best, next| Ok(best.zip(next?).map(|(x, y)| choose(x, y))))
    }

    fn value(&self, m: &Machine, expression: AffineExpr, products: &mut Products) -> Result<Exact> {
        let input = |position| Ok(exact(m.get(self.inputs[position])));
        let (operator, lhs, rhs) = match expression.kind() {
            AffineKind::Dimension(position) => return input(position as usize),
            AffineKind::Symbol(position) => return input(self.dimensions + position as usize),
            AffineKind::Constant(value) => return Ok(Some(value.into())),
            AffineKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
        };
        m.pay(1)?;
        let (x, y) = with_room(|| -> Result<_> {
            Ok((self.value(m, lhs, products)?, self.value(m, rhs, products)?))
        })?;
        Ok(match operator {
            AffineOperator::Add => x.zip(y).and_then(|(x, y)| x.checked_add(y)),
            AffineOperator::Mul => products.multiply(x, y),
            AffineOperator::Mod => divide(x, y)?.map(|(_, remainder)| remainder),
            AffineOperator::FloorDiv => divide(x, y)?.map(|(quotient, _)| quotient),
            AffineOperator::CeilDiv => {
                divide(x, y)?.map(|(quotient, remainder)| quotient + remainder.signum())
            }
        })
    }
}

pub(super) fn exact(value: &Datum) -> Exact {
    value.bits().map(|bits| bits.cast_signed().into())
}

pub(super) fn fitting(value: Exact) -> Option<i64> {
    value?.try_into().ok()
}

pub(super) fn datum(value: Option<i64>) -> Datum {
    value.map_or(Datum::Poison, Datum::index)
}

pub(super) fn defined(value: Option<i64>) -> Result<i64> {
    value.ok_or_else(|| Stop::undefined("an index is poison or overflows"))
}

/// The quotient, rounded down, and what that leaves over.
pub(super) fn divide(dividend: Exact, divisor: Exact) -> Result<Option<(i128, i128)>> {
    let divisor = fitting(divisor).filter(|&divisor| divisor > 0);
    let divisor = divisor.ok_or_else(|| Stop::undefined("a divisor is not positive"))?;
    Ok(fitting(dividend).map(|dividend| {
        let borrow = i64::from(dividend % divisor < 0);
        ((dividend / divisor - borrow).into(), (dividend % divisor + borrow * divisor).into())
    }))
}

/// Notes whether a product on the way to a result overflows.
///
/// Simplifying may regroup products, and the lowering makes one that overflows poison. So a result
/// that fits only because such a product cancels out has no one right value, and cannot be run.
#[derive(Default)]
pub(super) struct Products {
    overflowed: bool,
}

impl Products {
    pub(super) fn multiply(&mut self, x: Exact, y: Exact) -> Exact {
        let product = x?.checked_mul(y?);
        self.overflowed |= fitting(product).is_none();
        product
    }

    pub(super) fn finish(self, result: Exact) -> Result<Option<i64>> {
        match fitting(result) {
            Some(_) if self.overflowed => Err(Stop::cannot_run("a product overflows an index")),
            result => Ok(result),
        }
    }
}
