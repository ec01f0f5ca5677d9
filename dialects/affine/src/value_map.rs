//! An affine map together with the values that it is applied to.

use ir_core::ir::{AffineExpr, AffineMap, Value, Values};
use rustc_hash::FxHashMap;

/// An affine map with an operand for each of its dimensions and symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueMap {
    /// The map.
    pub map: AffineMap,
    /// The dimensions, and then the symbols.
    pub operands: Values,
}

impl ValueMap {
    /// A map with these operands.
    pub fn new(map: &AffineMap, operands: &[Value]) -> Self {
        Self { map: map.clone(), operands: operands.into() }
    }

    /// The map that gives one number.
    pub fn constant(value: i64) -> Self {
        Self { map: AffineMap::constant(value), operands: Values::new() }
    }

    /// The map that gives these values, which it takes as dimensions.
    pub fn identity(values: &[Value]) -> Self {
        Self { map: AffineMap::identity(values.len()), operands: values.into() }
    }

    /// The dimensions and the symbols.
    pub fn inputs(&self) -> (&[Value], &[Value]) {
        self.operands.split_at(self.map.dimensions as usize)
    }

    /// The same operands with other results.
    #[must_use]
    pub fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        Self { map: AffineMap { results, ..self.map }, operands: self.operands.clone() }
    }
}

/// Numbers the operands of a new map in the order that they are met, each once.
#[derive(Default)]
pub(crate) struct Numbering {
    /// The dimensions and the symbols.
    lists: [Values; 2],
    known: FxHashMap<(Value, bool), AffineExpr>,
}

impl Numbering {
    pub(crate) fn input(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        *self.known.entry((value, is_symbol)).or_insert_with(|| {
            let list = &mut self.lists[usize::from(is_symbol)];
            list.push(value);
            let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dimension };
            make(list.len() as u32 - 1)
        })
    }

    pub(crate) fn finish(self, results: Vec<AffineExpr>) -> ValueMap {
        let [mut operands, symbols] = self.lists;
        let map =
            AffineMap { dimensions: operands.len() as u32, symbols: symbols.len() as u32, results };
        operands.extend(symbols);
        ValueMap { map, operands }
    }
}

impl ValueMap {
    /// The results, with what `replace` gives for each operand and for whether it is a symbol.
    pub(crate) fn results_with(
        &self,
        mut replace: impl FnMut(Value, bool) -> AffineExpr,
    ) -> Vec<AffineExpr> {
        let (dimensions, symbols) = self.inputs();
        let dimensions: Vec<_> = dimensions.iter().map(|&value| replace(value, false)).collect();
        let symbols: Vec<_> = symbols.iter().map(|&value| replace(value, true)).collect();
        self.map.results.iter().map(|result| result.substitute(&dimensions, &symbols)).collect()
    }
}
