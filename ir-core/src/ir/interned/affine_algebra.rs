//! Searching, substituting in and evaluating affine expressions, and composing maps.

use super::{AffineExpr, AffineKind, AffineMap, AffineOperator};
use crate::stack::with_room;

impl AffineExpr {
    /// Whether the expression, or one in it, passes the test. Outer and left parts are asked first.
    pub fn any(self, test: &mut dyn FnMut(AffineKind) -> bool) -> bool {
        test(self.kind())
            || matches!(self.kind(), AffineKind::Binary(_, lhs, rhs)
                if with_room(|| lhs.any(test) || rhs.any(test)))
    }

    /// The position of a dimension.
    pub fn as_dimension(self) -> Option<usize> {
        if let AffineKind::Dimension(position) = self.kind() {
            Some(position as usize)
        } else {
            None
        }
    }

    /// Whether it multiplies and divides only by constants.
    pub fn is_pure(self) -> bool {
        !self.any(&mut |kind| match kind {
            AffineKind::Binary(AffineOperator::Add, ..) => false,
            AffineKind::Binary(AffineOperator::Mul, lhs, _) if lhs.as_constant().is_some() => false,
            AffineKind::Binary(_, _, rhs) => rhs.as_constant().is_none(),
            _ => false,
        })
    }

    /// Puts in what `replace` gives for each part, from the outside in, and simplifies on the way
    /// out.
    #[must_use]
    pub fn rewrite(self, replace: &dyn Fn(Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self.kind() {
            AffineKind::Binary(operator, lhs, rhs) => {
                with_room(|| Self::binary(operator, lhs.rewrite(replace), rhs.rewrite(replace)))
            }
            _ => self,
        })
    }

    /// Replaces the dimensions and symbols for which the lists have an entry.
    #[must_use]
    pub fn substitute(self, dimensions: &[Self], symbols: &[Self]) -> Self {
        self.rewrite(&|part| match part.kind() {
            AffineKind::Dimension(position) => dimensions.get(position as usize).copied(),
            AffineKind::Symbol(position) => symbols.get(position as usize).copied(),
            _ => None,
        })
    }

    /// The value at a point, unless an input is missing, a number overflows or a divisor is not
    /// positive.
    pub fn evaluate(self, dimensions: &[i64], symbols: &[i64]) -> Option<i64> {
        let (operator, lhs, rhs) = match self.kind() {
            AffineKind::Dimension(position) => return dimensions.get(position as usize).copied(),
            AffineKind::Symbol(position) => return symbols.get(position as usize).copied(),
            AffineKind::Constant(value) => return Some(value),
            AffineKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
        };
        let left = with_room(|| lhs.evaluate(dimensions, symbols))?;
        let right = with_room(|| rhs.evaluate(dimensions, symbols))?;
        match operator {
            AffineOperator::Add => left.checked_add(right),
            AffineOperator::Mul => left.checked_mul(right),
            _ if right <= 0 => None,
            AffineOperator::Mod => Some(left.rem_euclid(right)),
            AffineOperator::FloorDiv => Some(left.div_euclid(right)),
            AffineOperator::CeilDiv => Some(left.div_euclid(right) + i64::from(left % right != 0)),
        }
    }
}

impl AffineMap {
    /// The map that takes `inner`'s dimensions, and applies this one to its results. Its symbols
    /// are this map's and then `inner`'s.
    ///
    /// ```
    /// use ir_core::ir::Attribute;
    ///
    /// let map = |text: &str| text.parse::<Attribute>().unwrap().as_affine_map().unwrap();
    /// let both = map("affine_map<(i) -> (i * 2)>").compose(map("affine_map<(i, j) -> (i + j)>"));
    /// assert_eq!(both.simplified().to_string(), "(d0, d1) -> (d0 * 2 + d1 * 2)");
    /// assert_eq!(both.evaluate(&[1, 2]), Some(vec![6]));
    /// ```
    ///
    /// # Panics
    ///
    /// If `inner` does not have a result for each dimension.
    #[must_use]
    #[track_caller]
    pub fn compose(&self, inner: &Self) -> Self {
        assert_eq!(self.dimensions as usize, inner.results.len(), "each dimension needs a result");
        let symbols = self.symbols + inner.symbols;
        let shifted: Vec<_> = (self.symbols..symbols).map(AffineExpr::symbol).collect();
        let inputs: Vec<_> = inner.results.iter().map(|it| it.substitute(&[], &shifted)).collect();
        let results = self.results.iter().map(|it| it.substitute(&inputs, &[])).collect();
        Self { dimensions: inner.dimensions, symbols, results }
    }

    /// The map with each result [simplified](AffineExpr::simplified).
    #[must_use]
    pub fn simplified(&self) -> Self {
        Self { results: self.results.iter().map(|it| it.simplified()).collect(), ..*self }
    }

    /// The [value](AffineExpr::evaluate) of each result, given the dimensions and then the symbols.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dimensions, symbols) = inputs.split_at_checked(self.dimensions as usize)?;
        self.results.iter().map(|result| result.evaluate(dimensions, symbols)).collect()
    }

    /// For each dimension, the first result that is just that dimension, if all have one.
    pub fn inverse_positions(&self) -> Option<Vec<usize>> {
        let mut positions = vec![None; self.dimensions as usize];
        for (index, result) in self.results.iter().enumerate() {
            if let Some(position) = result.as_dimension().and_then(|it| positions.get_mut(it)) {
                position.get_or_insert(index);
            }
        }
        positions.into_iter().collect()
    }
}
