//! Simplifying a map with what is known of its operands.

use ir_core::ir::{AffineExpr, AffineKind, AffineOperator};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashSet;

use crate::interval::{Bounds, loop_of};
use crate::maps::{is_affine, value_map};
use crate::value_map::Numbering;
use crate::{Apply, ValueMap};

/// Composing makes no expression with more parts than this, since a chain can double them at each
/// step. Larger ones are not searched for savings either.
const MAX_PARTS: usize = 128;

/// How many parts the expression has, counted up to just past the limit.
fn size(expression: AffineExpr) -> usize {
    let mut parts = 0;
    expression.any(&mut |_| {
        parts += 1;
        parts > MAX_PARTS
    });
    parts
}

pub(super) fn is_small(expression: AffineExpr) -> bool {
    size(expression) <= MAX_PARTS
}

/// Whether the value is defined directly in the function, which makes it a symbol.
pub(super) fn is_top_level(ir: &IsolatedOp, value: Value) -> bool {
    ir.defining_block(value).and_then(|block| ir.block_owner(block)) == Some(ir.root())
}

/// The map with each operand that an `affine.apply` defines replaced by that op's map.
///
/// A producer that can itself take in another is left for later, so that a chain is composed from
/// its start, once. `is_placed` says that the map's symbols are known to be valid.
pub(super) fn with_producers(ir: &IsolatedOp, map: &ValueMap, is_placed: bool) -> ValueMap {
    let is_settled = |producer: &ValueMap| compose(ir, producer, false, &|_| true).is_none();
    compose(ir, map, is_placed, &is_settled).unwrap_or_else(|| map.clone())
}

fn compose(
    ir: &IsolatedOp,
    map: &ValueMap,
    is_placed: bool,
    accepts: &dyn Fn(&ValueMap) -> bool,
) -> Option<ValueMap> {
    let is_compact = |results: &[AffineExpr]| results.iter().all(|&result| is_small(result));
    let producer = |value| {
        let map = ir.defined_by::<Apply>(value)?.map(ir);
        (map.num_inputs() <= MAX_PARTS && is_compact(&map.results)).then_some(())?;
        Some(value_map(ir, ir.defining_op(value)?, 0)).filter(accepts)
    };
    (is_compact(&map.map.results) && map.operands.iter().any(|&it| producer(it).is_some()))
        .then_some(())?;
    let mut numbering = Numbering::default();
    let results = map.results_with(|value, is_symbol| {
        let Some(inner) = producer(value) else { return numbering.input(value, is_symbol) };
        // All that a valid symbol is made from are symbols. Other dimensions must stay dimensions.
        let is_valid_symbol = is_symbol && (is_placed || is_top_level(ir, value));
        inner.results_with(|value, is_symbol| numbering.input(value, is_symbol || is_valid_symbol))
            [0]
    });
    is_compact(&results).then(|| numbering.finish(results)).filter(|new| is_affine(&new.map))
}

impl ValueMap {
    /// The same results from a simpler map. Constants are folded in, the bounds of affine loops are
    /// used, and each operand that is left is needed and is there once.
    #[must_use]
    pub fn simplified(&self, ir: &IsolatedOp) -> Self {
        if self.is_plain(ir) {
            return self.clone();
        }
        let symbols: FxHashSet<Value> = self.inputs().1.iter().copied().collect();
        let mut numbering = Numbering::default();
        let results = self.results_with(|value, _| {
            let is_symbol = symbols.contains(&value) || is_top_level(ir, value);
            let constant = ir.constant_of(value).and_then(Attribute::as_i64);
            constant.map_or_else(|| numbering.input(value, is_symbol), AffineExpr::constant)
        });
        let mut new = numbering.finish(results);
        let known = Known {
            bounds: Bounds::of_operands(ir, &new),
            divisors: new.inputs().0.iter().map(|&it| divisor(ir, it).unwrap_or(1)).collect(),
        };
        for result in new.map.results.iter_mut().filter(|result| is_small(**result)) {
            let reduced = known.reduce(*result);
            let flat = reduced.simplified();
            *result = if size(flat) < size(reduced) { flat } else { reduced };
        }
        new.without_unused_operands()
    }

    /// Whether it is one of the commonest maps, which have nothing to simplify: a constant, or a few
    /// distinct arguments of inner regions in their order.
    fn is_plain(&self, ir: &IsolatedOp) -> bool {
        let Self { map, operands } = self;
        if operands.is_empty() {
            return map.results.iter().all(|result| result.as_constant().is_some());
        }
        let is_own_dimension = |(index, (result, &value)): (usize, (&AffineExpr, &Value))| {
            result.as_dimension() == Some(index)
                && ir.defining_op(value).is_none()
                && !is_top_level(ir, value)
                && !operands[..index].contains(&value)
        };
        operands.len() == map.results.len()
            && operands.len() <= MAX_PARTS
            && map.results.iter().zip(operands).enumerate().all(is_own_dimension)
    }

    pub(super) fn without_unused_operands(&self) -> Self {
        let (dimensions, symbols) = self.inputs();
        let mut used = FxHashSet::default();
        for result in &self.map.results {
            result.any(&mut |kind| {
                used.extend(match kind {
                    AffineKind::Dimension(position) => Some((dimensions[position as usize], false)),
                    AffineKind::Symbol(position) => Some((symbols[position as usize], true)),
                    _ => None,
                });
                false
            });
        }
        let mut numbering = Numbering::default();
        let results =
            self.results_with(|value, is_symbol| match used.contains(&(value, is_symbol)) {
                true => numbering.input(value, is_symbol),
                false => AffineExpr::constant(0),
            });
        numbering.finish(results)
    }
}

/// A number that divides every count of the loop that has this induction variable.
fn divisor(ir: &IsolatedOp, value: Value) -> Option<i64> {
    let ([lower, _], step) = loop_of(ir, value)?;
    let starts_at_multiple = |it: &AffineExpr| it.known_divisor().checked_rem(step) == Some(0);
    (step > 0 && lower.map.results.iter().all(starts_at_multiple)).then_some(step)
}

/// What is known of the operands of a map.
struct Known {
    bounds: Bounds,
    /// For each dimension, a number that divides it.
    divisors: Vec<i64>,
}

impl Known {
    /// The expression without the divisions whose outcome is known.
    fn reduce(&self, expression: AffineExpr) -> AffineExpr {
        let AffineKind::Binary(operator, lhs, rhs) = expression.kind() else { return expression };
        let lhs = with_room(|| self.reduce(lhs));
        let rebuilt = AffineExpr::binary(operator, lhs, with_room(|| self.reduce(rhs)));
        let AffineKind::Binary(operator, lhs, rhs) = rebuilt.kind() else { return rebuilt };
        let Some(by) = rhs.as_constant().filter(|&by| by > 0) else { return rebuilt };
        let (low, high) = self.bounds.of(lhs);
        let (least, greatest) = self.bounds.of(rebuilt);
        match operator {
            AffineOperator::Add | AffineOperator::Mul => rebuilt,
            _ if least == greatest => AffineExpr::constant(least),
            AffineOperator::Mod if low >= 0 && high < by => lhs,
            AffineOperator::Mod => match lhs.kind() {
                _ if self.is_multiple(lhs, by) => AffineExpr::constant(0),
                AffineKind::Binary(AffineOperator::Add, a, b) if self.is_multiple(a, by) => {
                    self.reduce(b.modulo(rhs))
                }
                AffineKind::Binary(AffineOperator::Add, a, b) if self.is_multiple(b, by) => {
                    self.reduce(a.modulo(rhs))
                }
                _ => rebuilt,
            },
            _ => rebuilt,
        }
    }

    fn is_multiple(&self, expression: AffineExpr, of: i64) -> bool {
        let dimension = expression.as_dimension().map(|position| self.divisors[position]);
        dimension.unwrap_or(expression.known_divisor()) % of == 0
    }
}
