//! Affine maps and sets.

use super::{AffineExpr, AffineKind, Attribute, AttributeKind};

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

    /// The map that gives its dimensions in order.
    pub fn identity(dimensions: usize) -> Self {
        Self::permutation(0..dimensions)
    }

    /// The map with no inputs that gives one number.
    pub fn constant(value: i64) -> Self {
        Self { dimensions: 0, symbols: 0, results: vec![AffineExpr::constant(value)] }
    }

    /// The one shared copy, as ops take it.
    pub fn intern(self) -> &'static Self {
        Attribute::new(AttributeKind::AffineMap(self)).as_affine_map().expect("it is a map")
    }

    /// How many dimensions and symbols it takes.
    pub fn num_inputs(&self) -> usize {
        self.dimensions as usize + self.symbols as usize
    }

    /// The number, if that is the one result.
    pub fn as_constant(&self) -> Option<i64> {
        if let [result] = self.results[..] { result.as_constant() } else { None }
    }

    /// Whether it has no symbols, and gives some of its dimensions, each at most once.
    pub fn is_projected_permutation(&self) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        let is_new = |result: &AffineExpr| result.as_dimension().is_some_and(|it| seen.insert(it));
        self.symbols == 0 && self.results.iter().all(is_new)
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

impl IntegerSet {
    /// The one shared copy, as ops take it.
    pub fn intern(self) -> &'static Self {
        Attribute::new(AttributeKind::IntegerSet(self)).as_integer_set().expect("it is a set")
    }
}

impl Attribute {
    /// The set of an `affine_set<…>`.
    pub fn as_integer_set(self) -> Option<&'static IntegerSet> {
        if let AttributeKind::IntegerSet(set) = self.kind() { Some(set) } else { None }
    }
}

/// A condition on the points of an [`IntegerSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineConstraint {
    /// `expression == 0`.
    Zero(AffineExpr),
    /// `expression >= 0`.
    NotNegative(AffineExpr),
}

impl AffineConstraint {
    /// What it compares with zero.
    pub fn expression(self) -> AffineExpr {
        let (Self::Zero(expression) | Self::NotNegative(expression)) = self;
        expression
    }

    /// The same comparison of another expression.
    #[must_use]
    pub fn with_expression(self, expression: AffineExpr) -> Self {
        match self {
            Self::Zero(_) => Self::Zero(expression),
            Self::NotNegative(_) => Self::NotNegative(expression),
        }
    }
}
