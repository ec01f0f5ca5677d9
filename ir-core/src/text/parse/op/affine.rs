//! Affine expressions that name values in place of dimensions and symbols.

use super::{OpParser, Operand};
use crate::ir::{AffineExpr, AffineMap, List};
use crate::text::ParseResult;
use crate::text::parse::affine::Scope;

/// The values that affine expressions have named so far, as in `%i + symbol(%n)`.
///
/// [`directives::AffineIndices`](crate::text::directives::AffineIndices) uses it for a plain list.
pub struct AffineOperands<'a>(Scope<'a>);

impl Default for AffineOperands<'_> {
    fn default() -> Self {
        Self(Scope::of_values())
    }
}

impl<'a> OpParser<'a> {
    /// Takes an affine expression of values, and adds those that are new to `operands`.
    pub fn affine_expr(&mut self, operands: &mut AffineOperands<'a>) -> ParseResult<AffineExpr> {
        self.parser.affine_result(&operands.0)
    }

    /// The dimensions and then the symbols that were named, and the map from them to `results`.
    pub fn affine_map_of(
        &mut self,
        operands: AffineOperands<'a>,
        results: Vec<AffineExpr>,
    ) -> ParseResult<(List<Operand<'a>>, AffineMap)> {
        let [dimensions, symbols] = operands.0.value_offsets();
        let map = AffineMap {
            dimensions: dimensions.len() as u32,
            symbols: symbols.len() as u32,
            results,
        };
        let end = self.parser.clone();
        let operands = dimensions.into_iter().chain(symbols).map(|offset| {
            self.offset = offset;
            self.operand()
        });
        let operands = operands.collect::<ParseResult<_>>()?;
        self.parser = end;
        Ok((operands, map))
    }
}
