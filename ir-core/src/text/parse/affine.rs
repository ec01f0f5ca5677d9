//! Affine maps and integer sets.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::cursor::MAX_DEPTH;
use super::{ParseResult, Parser};
use crate::ir::{
    AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOperator, Attribute, AttributeKind,
    IntegerSet,
};
use crate::stack::with_room;

/// The dimensions and symbols that expressions may name.
#[derive(Default)]
pub(super) struct Scope<'a> {
    names: FxHashMap<&'a str, AffineExpr>,
    /// Present where values stand for them.
    values: Option<RefCell<ValueInputs<'a>>>,
}

#[derive(Default)]
struct ValueInputs<'a> {
    by_text: FxHashMap<&'a [u8], AffineExpr>,
    /// Where each dimension, and each symbol, is first named.
    offsets: [Vec<usize>; 2],
}

impl Scope<'_> {
    pub(super) fn of_values() -> Self {
        Self { values: Some(RefCell::default()), ..Self::default() }
    }

    pub(super) fn value_offsets(self) -> [Vec<usize>; 2] {
        self.values.unwrap_or_default().into_inner().offsets
    }
}

/// Real expressions settle at once; the bound keeps the time linear for any other.
const MAX_REGROUPINGS: usize = 16;

const PRODUCT_OPERATORS: [(&str, AffineOperator); 4] = [
    ("*", AffineOperator::Mul),
    ("floordiv", AffineOperator::FloorDiv),
    ("ceildiv", AffineOperator::CeilDiv),
    ("mod", AffineOperator::Mod),
];

impl<'a> Parser<'a> {
    /// Takes a bare map, such as `(i, j)[n] -> (j, i + n)`.
    pub fn affine_map(&mut self) -> ParseResult<AffineMap> {
        let (scope, dimensions, symbols) = self.affine_inputs()?;
        self.expect("->")?;
        let mut results = Vec::new();
        self.delimited("(", ")", |parser| {
            parser.affine_result(&scope).map(|result| results.push(result))
        })?;
        Ok(AffineMap { dimensions, symbols, results })
    }

    pub(super) fn affine_result(&mut self, scope: &Scope<'a>) -> ParseResult<AffineExpr> {
        let sum = self.affine_sum(scope)?;
        self.settled(sum)
    }

    /// Takes `%i` or `symbol(%n)`. As in MLIR, a value stays what it is first named as.
    fn affine_value(&mut self, inputs: &mut ValueInputs<'a>) -> ParseResult<AffineExpr> {
        let is_symbol = self.eat("symbol");
        if is_symbol {
            self.expect("(")?;
        }
        let start = self.offset;
        if self.peek() != b'%' {
            return Err(self.expected("a value such as '%0'"));
        }
        self.prefixed_name()?;
        if self.peek() == b'#' {
            self.prefixed_name()?;
        }
        let input =
            *inputs.by_text.entry(&self.text[start..self.previous_end]).or_insert_with(|| {
                let offsets = &mut inputs.offsets[usize::from(is_symbol)];
                let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dimension };
                offsets.push(start);
                make(offsets.len() as u32 - 1)
            });
        if is_symbol {
            self.expect(")")?;
        }
        Ok(input)
    }

    pub(super) fn affine_map_attribute(&mut self) -> ParseResult<Attribute> {
        self.expect("<")?;
        let map = self.affine_map()?;
        self.expect(">")?;
        Ok(Attribute::new(AttributeKind::AffineMap(map)))
    }

    pub(super) fn integer_set_attribute(&mut self) -> ParseResult<Attribute> {
        self.expect("<")?;
        let (scope, dimensions, symbols) = self.affine_inputs()?;
        self.expect(":")?;
        let mut constraints = Vec::new();
        self.delimited("(", ")", |parser| {
            parser.affine_constraint(&scope).map(|constraint| constraints.push(constraint))
        })?;
        self.expect(">")?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint::Zero(AffineExpr::constant(0)));
        }
        let set = IntegerSet { dimensions, symbols, constraints };
        Ok(Attribute::new(AttributeKind::IntegerSet(set)))
    }

    /// Takes `(i, j)[n]`, and gives the names and the counts of dimensions and of symbols.
    fn affine_inputs(&mut self) -> ParseResult<(Scope<'a>, u32, u32)> {
        let mut scope = Scope::default();
        let mut declare = |parser: &mut Self, count: &mut u32, make: fn(u32) -> AffineExpr| {
            let offset = parser.offset;
            let name = parser.eat_keyword().ok_or_else(|| parser.expected("an identifier"))?;
            if scope.names.insert(name, make(*count)).is_some() {
                return Err(parser.error_at(offset, format!("redefinition of identifier '{name}'")));
            }
            *count += 1;
            Ok(())
        };
        let mut dimensions = 0;
        let mut symbols = 0;
        self.delimited("(", ")", |parser| declare(parser, &mut dimensions, AffineExpr::dimension))?;
        if self.peek() == b'[' {
            self.delimited("[", "]", |parser| declare(parser, &mut symbols, AffineExpr::symbol))?;
        }
        Ok((scope, dimensions, symbols))
    }

    fn affine_constraint(&mut self, scope: &Scope<'a>) -> ParseResult<AffineConstraint> {
        let lhs = self.affine_sum(scope)?;
        let relation = self.peek();
        if !matches!(relation, b'>' | b'<' | b'=') {
            return Err(self.expected("'>=', '<=' or '=='"));
        }
        self.advance(1);
        self.expect("=")?;
        let rhs = self.affine_sum(scope)?;
        Ok(match relation {
            b'>' => AffineConstraint::NotNegative(self.settled(lhs - rhs)?),
            b'<' => AffineConstraint::NotNegative(self.settled(rhs - lhs)?),
            _ => AffineConstraint::Zero(self.settled(lhs - rhs)?),
        })
    }

    /// The form that reads back unchanged. Sums print without parentheses, so they are read back
    /// grouped from the left, and new neighbours may simplify further.
    fn settled(&self, mut expression: AffineExpr) -> ParseResult<AffineExpr> {
        for _ in 0..MAX_REGROUPINGS {
            let before = self.shallow(expression)?;
            expression = self.regrouped(before)?;
            if expression == before {
                break;
            }
        }
        Ok(expression)
    }

    fn regrouped(&self, expression: AffineExpr) -> ParseResult<AffineExpr> {
        let AffineKind::Binary(operator, lhs, rhs) = expression.kind() else {
            return Ok(expression);
        };
        with_room(|| {
            let lhs = self.regrouped(lhs)?;
            match operator {
                AffineOperator::Add => self.with_terms(lhs, rhs),
                _ => self.shallow(AffineExpr::binary(operator, lhs, self.regrouped(rhs)?)),
            }
        })
    }

    fn with_terms(&self, sum: AffineExpr, terms: AffineExpr) -> ParseResult<AffineExpr> {
        match terms.split(AffineOperator::Add) {
            Some((first, last)) => {
                with_room(|| self.with_terms(self.with_terms(sum, first)?, last))
            }
            None => self.shallow(sum + self.regrouped(terms)?),
        }
    }

    fn affine_sum(&mut self, scope: &Scope<'a>) -> ParseResult<AffineExpr> {
        let mut sum = self.affine_product(scope)?;
        while let sign @ (b'+' | b'-') = self.peek() {
            self.advance(1);
            let term = self.affine_product(scope)?;
            sum = self.shallow(if sign == b'+' { sum + term } else { sum - term })?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, scope: &Scope<'a>) -> ParseResult<AffineExpr> {
        let mut lhs = self.affine_operand(scope)?;
        loop {
            let offset = self.offset;
            let Some(&(word, operator)) = PRODUCT_OPERATORS.iter().find(|(word, _)| self.eat(word))
            else {
                return Ok(lhs);
            };
            let rhs = self.affine_operand(scope)?;
            if rhs.has_dimension() && (operator != AffineOperator::Mul || lhs.has_dimension()) {
                let side = if operator == AffineOperator::Mul { "one" } else { "the right" };
                let rule = format!("{side} operand of '{word}' must be constant or symbolic");
                return Err(self.error_at(offset, format!("non-affine expression: {rule}")));
            }
            lhs = self.shallow(AffineExpr::binary(operator, lhs, rhs))?;
        }
    }

    /// Each operator in a chain is one more level for whatever walks the expression.
    fn shallow(&self, expression: AffineExpr) -> ParseResult<AffineExpr> {
        if expression.depth() > MAX_DEPTH {
            let message = format!("the affine expression is deeper than the limit of {MAX_DEPTH}");
            return Err(self.error(message));
        }
        Ok(expression)
    }

    fn affine_operand(&mut self, scope: &Scope<'a>) -> ParseResult<AffineExpr> {
        let offset = self.offset;
        if let Some(inputs) = &scope.values
            && (self.peek() == b'%' || self.is_at("symbol"))
        {
            return self.affine_value(&mut inputs.borrow_mut());
        }
        if let Some(name) = self.eat_keyword() {
            let undeclared =
                || self.error_at(offset, format!("use of undeclared identifier '{name}'"));
            return scope.names.get(name).copied().ok_or_else(undeclared);
        }
        if self.peek().is_ascii_digit() {
            return self.integer().map(AffineExpr::constant);
        }
        self.deeper(|parser| {
            if parser.eat("-") {
                return Ok(-parser.affine_operand(scope)?);
            }
            if !parser.eat("(") {
                return Err(parser.expected("an affine expression"));
            }
            let sum = parser.affine_sum(scope)?;
            parser.expect(")")?;
            Ok(sum)
        })
    }
}
