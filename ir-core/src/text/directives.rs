//! Ready-made directives for `custom<…>` in a declared [syntax](crate::op#syntax).
//!
//! A directive is any type or module with the functions `parse` and `print`, so these are also
//! examples of how to write one.

use super::{AffineOperands, OpParser, OpPrinter, Operand, ParseResult, Parser, Printer};
use crate::ir::{AffineMap, DYNAMIC, List, Shape, Value};

/// `custom<BareMap>($map)`: an affine map without `affine_map<…>`, as in `(i, j) -> (j, i)`.
pub struct BareMap;

impl BareMap {
    /// Takes the map.
    pub fn parse(p: &mut Parser) -> ParseResult<&'static AffineMap> {
        p.affine_map().map(AffineMap::intern)
    }

    /// Writes the map.
    pub fn print(p: &mut Printer, map: &AffineMap) {
        p.affine_map(map);
    }
}

/// `custom<AffineIndices>($operands, $map)`: the results of a map with its operands put in, in
/// brackets, as in `[%i + 1, symbol(%n)]`.
pub struct AffineIndices;

impl AffineIndices {
    /// Takes the operands and the map.
    pub fn parse<'a>(p: &mut OpParser<'a>) -> ParseResult<(List<Operand<'a>>, &'static AffineMap)> {
        let mut operands = AffineOperands::default();
        let mut results = Vec::new();
        p.delimited("[", "]", |p| p.affine_expr(&mut operands).map(|it| results.push(it)))?;
        let (operands, map) = p.affine_map_of(operands, results)?;
        Ok((operands, map.intern()))
    }

    /// Writes the operands and the map.
    pub fn print(p: &mut OpPrinter, operands: &[Value], map: &AffineMap) {
        let (dimensions, symbols) = split_inputs(operands, map);
        p.text("[");
        p.separated(&map.results, |p, &result| p.affine_expr_of(result, dimensions, symbols));
        p.text("]");
    }
}

/// `custom<MapOperands>(ref($map), $operands)`, after the map: its dimensions and any symbols, as
/// in `(%i, %j)[%n]`.
pub struct MapOperands;

impl MapOperands {
    /// Takes the operands, which must be as many as the map has inputs.
    pub fn parse<'a>(p: &mut OpParser<'a>, map: &AffineMap) -> ParseResult<List<Operand<'a>>> {
        let offset = p.offset();
        let mut operands = List::new();
        p.delimited("(", ")", |p| p.operand().map(|operand| operands.push(operand)))?;
        let dimensions = operands.len();
        if p.is_at("[") {
            p.delimited("[", "]", |p| p.operand().map(|operand| operands.push(operand)))?;
        }
        if [dimensions, operands.len() - dimensions]
            != [map.dimensions, map.symbols].map(|n| n as usize)
        {
            let AffineMap { dimensions, symbols, .. } = map;
            let message = format!("the map takes {dimensions} dimensions and {symbols} symbols");
            return Err(p.error_at(offset, message));
        }
        Ok(operands)
    }

    /// Writes the operands.
    pub fn print(p: &mut OpPrinter, map: &AffineMap, operands: &[Value]) {
        let (dimensions, symbols) = split_inputs(operands, map);
        p.text("(");
        p.values(dimensions.iter().copied());
        p.text(")");
        if !symbols.is_empty() {
            p.text("[");
            p.values(symbols.iter().copied());
            p.text("]");
        }
    }
}

fn split_inputs<'v>(operands: &'v [Value], map: &AffineMap) -> (&'v [Value], &'v [Value]) {
    operands.split_at(operands.len().min(map.dimensions as usize))
}

/// `custom<Dimensions>($shape)$element`: the sizes before an element type, as in `4x?xf32`.
pub struct Dimensions;

impl Dimensions {
    /// Takes each size with the `x` after it.
    pub fn parse(p: &mut Parser) -> ParseResult<Shape> {
        let offset = p.offset();
        p.shape()?.ok_or_else(|| p.error_at(offset, "expected a shape of known rank"))
    }

    /// Writes each size with an `x` after it.
    pub fn print(p: &mut Printer, shape: Shape) {
        for size in shape {
            if size == DYNAMIC {
                p.text("?")
            } else {
                p.integer(size)
            }
            p.text("x");
        }
    }
}
