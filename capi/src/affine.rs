//! The algebra of affine expressions, maps and sets that the API offers.

use std::collections::BTreeSet;
use std::ops::Deref;

use ir_core::ir::{
    AffineConstraint, AffineExpr, AffineKind, AffineMap, Attribute, AttributeKind, IntegerSet,
};

use crate::context::Keep;
use crate::guard::{misuse, require};

/// Maps and sets have no handle of their own, so C is given the attribute that holds one.
macro_rules! held_by_attribute {
    ($($holder:ident($kind:ident)),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $holder(pub(crate) Attribute);

        impl Keep for $holder {}

        impl From<$kind> for $holder {
            fn from(value: $kind) -> Self {
                Self(Attribute::new(AttributeKind::$kind(value)))
            }
        }

        impl $holder {
            pub(crate) fn cast(attribute: Attribute) -> Option<Self> {
                matches!(attribute.kind(), AttributeKind::$kind(_)).then_some(Self(attribute))
            }
        }

        impl Deref for $holder {
            type Target = $kind;

            fn deref(&self) -> &$kind {
                let AttributeKind::$kind(value) = self.0.kind() else {
                    misuse("the handle is of another kind")
                };
                value
            }
        }
    )*};
}

held_by_attribute!(MapAttribute(AffineMap), SetAttribute(IntegerSet));

/// A position or a count of dimensions or symbols.
pub(crate) fn narrow(number: usize) -> u32 {
    number.try_into().unwrap_or_else(|_| misuse(format!("{number} does not fit in 32 bits")))
}

/// Adds `by` to the positions in `range` of the inputs that `input` makes.
pub(crate) fn shift(
    expression: AffineExpr,
    input: fn(u32) -> AffineExpr,
    range: std::ops::Range<u32>,
    by: u32,
) -> AffineExpr {
    expression.rewrite(&|part| {
        let (AffineKind::Dimension(position) | AffineKind::Symbol(position)) = part.kind() else {
            return None;
        };
        let is_shifted = range.contains(&position) && input(position) == part;
        is_shifted.then(|| input(narrow(position as usize + by as usize)))
    })
}

pub(crate) fn map(dimensions: usize, symbols: usize, results: Vec<AffineExpr>) -> MapAttribute {
    AffineMap { dimensions: narrow(dimensions), symbols: narrow(symbols), results }.into()
}

/// The map that gives the last `count` of its dimensions.
pub(crate) fn minor_identity(dimensions: usize, count: usize) -> MapAttribute {
    require(count <= dimensions, "there are more results than dimensions");
    let positions = narrow(dimensions - count)..narrow(dimensions);
    map(dimensions, 0, positions.map(AffineExpr::dimension).collect())
}

pub(crate) fn permutation(order: Vec<u32>) -> MapAttribute {
    let map = AffineMap::permutation(order.into_iter().map(|position| position as usize));
    require(map.as_permutation().is_some(), "the positions are not a permutation");
    map.into()
}

impl MapAttribute {
    pub(crate) fn with_results(self, results: &[AffineExpr]) -> Self {
        AffineMap { results: results.to_vec(), ..*self }.into()
    }

    /// The map with only its first or last `count` results, unless that is none.
    pub(crate) fn truncated(self, count: usize, keeps_last: bool) -> Option<Self> {
        let kept = count.min(self.results.len());
        let start = if keeps_last { self.results.len() - kept } else { 0 };
        (count > 0).then(|| self.with_results(&self.results[start..][..kept]))
    }

    pub(crate) fn is_minor_identity(self) -> bool {
        let dimensions = self.dimensions as usize;
        self.results.len() <= dimensions && self == minor_identity(dimensions, self.results.len())
    }
}

/// The maps without the symbols that none of them uses.
pub(crate) fn without_unused_symbols(maps: &[MapAttribute]) -> Vec<MapAttribute> {
    let mut used = BTreeSet::new();
    for &result in maps.iter().flat_map(|map| &map.results) {
        result.any(&mut |kind| {
            used.extend(if let AffineKind::Symbol(position) = kind {
                Some(position)
            } else {
                None
            });
            false
        });
    }
    let used: Vec<u32> = used.into_iter().collect();
    let renumber = |part: AffineExpr| {
        let AffineKind::Symbol(position) = part.kind() else { return None };
        used.binary_search(&position).ok().map(|index| AffineExpr::symbol(index as u32))
    };
    let compress = |old: &MapAttribute| {
        let results = old.results.iter().map(|&result| result.rewrite(&renumber));
        map(old.dimensions as usize, used.len(), results.collect())
    };
    maps.iter().map(compress).collect()
}

/// Each constraint is an expression, and whether that is zero or else not negative.
pub(crate) fn set(
    dimensions: usize,
    symbols: usize,
    constraints: impl IntoIterator<Item = (AffineExpr, bool)>,
) -> SetAttribute {
    let constraint = |(expression, is_zero)| match is_zero {
        true => AffineConstraint::Zero(expression),
        false => AffineConstraint::NotNegative(expression),
    };
    let constraints = constraints.into_iter().map(constraint).collect();
    IntegerSet { dimensions: narrow(dimensions), symbols: narrow(symbols), constraints }.into()
}

/// `1 == 0`.
pub(crate) fn contradiction() -> (AffineExpr, bool) {
    (AffineExpr::constant(1), true)
}

impl SetAttribute {
    /// The constraints as [`set`] takes them.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (AffineExpr, bool)> {
        self.constraints.iter().map(|&constraint| match constraint {
            AffineConstraint::Zero(expression) => (expression, true),
            AffineConstraint::NotNegative(expression) => (expression, false),
        })
    }
}
