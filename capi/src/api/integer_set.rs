//! Integer sets.

use ir_core::ir::{AffineExpr, IntegerSet};

use super::prelude::*;
use crate::affine::{self, SetAttribute};

fn constraint(set: SetAttribute, position: isize) -> (AffineExpr, bool) {
    at(position, "constraint", |index| set.pairs().nth(index))
}

super::interned!("set": Set, SetAttribute, IntegerSet::to_string =>
    mlirIntegerSetEqual mlirIntegerSetPrint mlirIntegerSetDump mlirIntegerSetGetContext);

export! {
    /// The set whose one constraint is `1 == 0`.
    fn mlirIntegerSetEmptyGet(context: Context, dimensions: usize, symbols: usize) -> Set =
        context.with(affine::set(dimensions, symbols, [affine::contradiction()]));
    /// The points where each expression is zero if its flag is set, and otherwise not negative.
    fn mlirIntegerSetGet(
        context: Context, dimensions: usize, symbols: usize,
        count: usize, constraints: Array<AffineExpr> [count], are_equalities: Array<bool> [count],
    ) -> Set =
        context.with(affine::set(dimensions, symbols, constraints.into_iter().zip(are_equalities)));
    /// The set with an expression in place of each dimension and symbol, and these numbers of
    /// inputs.
    fn mlirIntegerSetReplaceGet(
        set: Set,
        for_dimensions: Array<AffineExpr> [set.dimensions as usize],
        for_symbols: Array<AffineExpr> [set.symbols as usize],
        dimensions: usize, symbols: usize,
    ) -> Set = {
        let replace =
            |(it, is_zero): (AffineExpr, _)| (it.substitute(&for_dimensions, &for_symbols), is_zero);
        set.with(affine::set(dimensions, symbols, set.pairs().map(replace)))
    };
    /// Whether the set's one constraint is `1 == 0`.
    fn mlirIntegerSetIsCanonicalEmpty(set: SetAttribute) -> bool =
        set.pairs().eq([affine::contradiction()]);

    /// How many dimensions a point has.
    fn mlirIntegerSetGetNumDims(set: SetAttribute) -> usize = set.dimensions as usize;
    /// How many symbols the constraints take.
    fn mlirIntegerSetGetNumSymbols(set: SetAttribute) -> usize = set.symbols as usize;
    /// How many dimensions and symbols there are.
    fn mlirIntegerSetGetNumInputs(set: SetAttribute) -> usize =
        set.dimensions as usize + set.symbols as usize;
    /// How many constraints the set has.
    fn mlirIntegerSetGetNumConstraints(set: SetAttribute) -> usize = set.constraints.len();
    /// How many constraints are `== 0`.
    fn mlirIntegerSetGetNumEqualities(set: SetAttribute) -> usize =
        set.pairs().filter(|it| it.1).count();
    /// How many constraints are `>= 0`.
    fn mlirIntegerSetGetNumInequalities(set: SetAttribute) -> usize =
        set.pairs().filter(|it| !it.1).count();
    /// The expression of one constraint.
    fn mlirIntegerSetGetConstraint(set: Set, position: isize) -> Expr =
        set.with(constraint(*set, position).0);
    /// Whether one constraint is `== 0`.
    fn mlirIntegerSetIsConstraintEq(set: SetAttribute, position: isize) -> bool =
        constraint(set, position).1;
}
