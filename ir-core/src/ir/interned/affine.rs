//! Affine maps and sets.

use super::{AffineExpr, AffineKind};

/// A function from dimensions and symbols to a list of results.
///
/// ```
/// use ir_core::ir::{AffineMap, Attribute};
///
/// let swap: Attribute = "affine_map<(i, j) -> (j, i)>".parse()?;
/// assert_eq!(swap.as_affine_map(), Some(&AffineMap::permutation([1, 0])));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// How many dimensions it takes.
    pub dimensions: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// What it gives.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// The map whose result `i` is the dimension `order[i]`.
    pub fn permutation(order: impl IntoIterator<Item = usize>) -> Self {
        let results: Vec<_> = order.into_iter().map(|i| AffineExpr::dimension(i as u32)).collect();
        Self { dimensions: results.len() as u32, symbols: 0, results }
    }

    /// Whether it gives its dimensions in order.
    pub fn is_identity(&self) -> bool {
        let kinds = self.results.iter().map(|result| result.kind());
        kinds.eq((0..self.dimensions).map(AffineKind::Dimension))
    }

    /// The dimension that each result is, if the map only reorders its dimensions.
    pub fn as_permutation(&self) -> Option<Vec<usize>> {
        if self.symbols != 0 || self.results.len() != self.dimensions as usize {
            return None;
        }
        let mut seen = vec![false; self.results.len()];
        let position = |result: &AffineExpr| {
            let AffineKind::Dimension(position) = result.kind() else { return None };
            let position = position as usize;
            (!std::mem::replace(seen.get_mut(position)?, true)).then_some(position)
        };
        self.results.iter().map(position).collect()
    }
}

/// The points that meet a list of affine constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// How many dimensions a point has.
    pub dimensions: u32,
    /// How many symbols the constraints take.
    pub symbols: u32,
    /// What each point meets.
    pub constraints: Vec<AffineConstraint>,
}

/// A condition on the points of an [`IntegerSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineConstraint {
    /// `expression == 0`.
    Zero(AffineExpr),
    /// `expression >= 0`.
    NotNegative(AffineExpr),
}
