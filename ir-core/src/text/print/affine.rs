//! Affine maps and integer sets.

use std::fmt;

use super::Printer;
use crate::ir::{AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet};
use crate::stack::with_room;

impl Printer<'_> {
    /// Writes a bare map, such as `(d0, d1)[s0] -> (d1, d0 + s0)`.
    pub fn affine_map(&mut self, map: &AffineMap) {
        self.affine_inputs(map.dimensions, map.symbols);
        self.text(" -> (");
        self.separated(map.results.iter().copied(), Self::affine_expr);
        self.text(")");
    }

    pub(super) fn integer_set(&mut self, set: &IntegerSet) {
        self.affine_inputs(set.dimensions, set.symbols);
        self.text(" : (");
        self.separated(&set.constraints, |printer, constraint| {
            let (expression, relation) = match *constraint {
                AffineConstraint::Zero(expression) => (expression, " == 0"),
                AffineConstraint::NotNegative(expression) => (expression, " >= 0"),
            };
            printer.affine_expr(expression);
            printer.text(relation);
        });
        self.text(")");
    }

    fn affine_inputs(&mut self, dimensions: u32, symbols: u32) {
        self.text("(");
        self.separated(0..dimensions, |printer, position| printer.affine_input("d", position));
        self.text(")");
        if symbols > 0 {
            self.text("[");
            self.separated(0..symbols, |printer, position| printer.affine_input("s", position));
            self.text("]");
        }
    }

    fn affine_input(&mut self, letter: &str, position: u32) {
        self.text(letter);
        self.unsigned(position.into());
    }

    pub(super) fn affine_expr(&mut self, expression: AffineExpr) {
        let (operator, lhs, rhs) = match expression.kind() {
            AffineKind::Dimension(position) => return self.affine_input("d", position),
            AffineKind::Symbol(position) => return self.affine_input("s", position),
            // The sign is read apart from the digits, which alone would be out of range.
            AffineKind::Constant(i64::MIN) => return self.text("(-9223372036854775807 - 1)"),
            AffineKind::Constant(value) => return self.integer(value),
            AffineKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
        };
        with_room(|| self.affine_binary(operator, lhs, rhs));
    }

    fn affine_binary(&mut self, operator: AffineOperator, lhs: AffineExpr, rhs: AffineExpr) {
        let word = match operator {
            AffineOperator::Add => {
                self.affine_expr(lhs);
                return self.affine_term(rhs);
            }
            AffineOperator::Mul if rhs.as_constant() == Some(-1) => {
                self.text("-");
                return self.affine_operand(lhs);
            }
            AffineOperator::Mul => " * ",
            AffineOperator::Mod => " mod ",
            AffineOperator::FloorDiv => " floordiv ",
            AffineOperator::CeilDiv => " ceildiv ",
        };
        self.affine_operand(lhs);
        self.text(word);
        self.affine_operand(rhs);
    }

    /// Writes the right side of a sum, as a subtraction if it is negative.
    fn affine_term(&mut self, term: AffineExpr) {
        match (term.split_constant(AffineOperator::Mul), term.as_constant()) {
            (Some((base, -1)), _) if base.split(AffineOperator::Add).is_none() => {
                self.text(" - ");
                self.affine_expr(base);
            }
            (Some((base, factor @ ..0)), _) if factor != i64::MIN => {
                self.text(" - ");
                self.affine_operand(base);
                if factor != -1 {
                    self.text(" * ");
                    self.unsigned(factor.unsigned_abs());
                }
            }
            (_, Some(value @ ..0)) if value != i64::MIN => {
                self.text(" - ");
                self.unsigned(value.unsigned_abs());
            }
            _ => {
                self.text(" + ");
                self.affine_expr(term);
            }
        }
    }

    fn affine_operand(&mut self, operand: AffineExpr) {
        let is_binary = matches!(operand.kind(), AffineKind::Binary(..));
        self.text(if is_binary { "(" } else { "" });
        self.affine_expr(operand);
        self.text(if is_binary { ")" } else { "" });
    }
}

/// Shows each without the `affine_map<…>` or `affine_set<…>` of an attribute.
macro_rules! display {
    ($($value:ty => |$printer:ident, $it:ident| $write:expr;)*) => {$(
        impl fmt::Display for $value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $it = self;
                f.pad(&Printer::text_alone(None, |$printer| $write))
            }
        }
    )*};
}

display! {
    AffineExpr => |printer, expression| printer.affine_expr(*expression);
    AffineMap => |printer, map| printer.affine_map(map);
    IntegerSet => |printer, set| printer.integer_set(set);
}
