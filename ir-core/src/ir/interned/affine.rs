//! Affine expressions, maps and sets.

/// An expression over dimensions and symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {}

/// A function from dimensions and symbols to a list of results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {}

/// The points that meet a list of affine constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {}
