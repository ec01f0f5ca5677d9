//! Affine expressions.

use ir_core::ir::AffineKind::{Binary, Constant, Dimension, Symbol};
use ir_core::ir::{AffineExpr, AffineOperator};

use super::prelude::*;
use crate::affine::{self, MapAttribute, narrow};

/// A position, the value of a constant, or the two operands, if the expression has that.
macro_rules! part {
    ($expression:expr, $what:literal, $pattern:pat => $part:expr) => {
        expect(
            $expression,
            $what,
            if let $pattern = $expression.kind() { Some($part) } else { None },
        )
    };
}

super::interned!("expression": Expr, AffineExpr, AffineExpr::to_string =>
    mlirAffineExprEqual mlirAffineExprPrint mlirAffineExprDump mlirAffineExprGetContext);

export! {
    /// Whether the expression uses no dimension.
    fn mlirAffineExprIsSymbolicOrConstant(expr: AffineExpr) -> bool = !expr.has_dimension();
    /// Whether the expression multiplies and divides only by constants.
    fn mlirAffineExprIsPureAffine(expr: AffineExpr) -> bool = expr.is_pure();
    /// The largest number that is known to divide every value of the expression.
    fn mlirAffineExprGetLargestKnownDivisor(expr: AffineExpr) -> i64 = expr.known_divisor();
    /// Whether every value of the expression is known to be a multiple of `factor`.
    fn mlirAffineExprIsMultipleOf(expr: AffineExpr, factor: i64) -> bool =
        expr.known_divisor() == 0
            || (factor != 0 && expr.known_divisor().wrapping_rem(factor) == 0);
    /// Whether the expression uses this dimension.
    fn mlirAffineExprIsFunctionOfDim(expr: AffineExpr, position: usize) -> bool =
        expr.any(&mut |kind| kind == Dimension(narrow(position)));
    /// The expression with each dimension replaced by the map's result at its position.
    fn mlirAffineExprCompose(expr: Expr, map: MapAttribute) -> Expr =
        expr.with(expr.substitute(&map.results, &[]));
    /// Adds `shift` to the positions of the dimensions from `offset` up to `count`.
    fn mlirAffineExprShiftDims(expr: Expr, count: u32, shift: u32, offset: u32) -> Expr =
        expr.with(affine::shift(*expr, AffineExpr::dimension, offset..count, shift));
    /// Adds `shift` to the positions of the symbols from `offset` up to `count`.
    fn mlirAffineExprShiftSymbols(expr: Expr, count: u32, shift: u32, offset: u32) -> Expr =
        expr.with(affine::shift(*expr, AffineExpr::symbol, offset..count, shift));
    /// The expression with like terms gathered. That needs no count of dimensions or symbols.
    fn mlirSimplifyAffineExpr(expr: Expr, _dimensions: u32, _symbols: u32) -> Expr =
        expr.with(expr.simplified());

    /// Whether the expression is a dimension.
    fn mlirAffineExprIsADim(expr: AffineExpr) -> bool = matches!(expr.kind(), Dimension(_));
    /// The dimension at this position.
    fn mlirAffineDimExprGet(context: Context, position: usize) -> Expr =
        context.with(AffineExpr::dimension(narrow(position)));
    /// The position of a dimension.
    fn mlirAffineDimExprGetPosition(expr: AffineExpr) -> usize =
        part!(expr, "a dimension", Dimension(position) => position as usize);
    /// Whether the expression is a symbol.
    fn mlirAffineExprIsASymbol(expr: AffineExpr) -> bool = matches!(expr.kind(), Symbol(_));
    /// The symbol at this position.
    fn mlirAffineSymbolExprGet(context: Context, position: usize) -> Expr =
        context.with(AffineExpr::symbol(narrow(position)));
    /// The position of a symbol.
    fn mlirAffineSymbolExprGetPosition(expr: AffineExpr) -> usize =
        part!(expr, "a symbol", Symbol(position) => position as usize);
    /// Whether the expression is a number.
    fn mlirAffineExprIsAConstant(expr: AffineExpr) -> bool = matches!(expr.kind(), Constant(_));
    /// A number.
    fn mlirAffineConstantExprGet(context: Context, value: i64) -> Expr =
        context.with(AffineExpr::constant(value));
    /// The value of a number.
    fn mlirAffineConstantExprGetValue(expr: AffineExpr) -> i64 =
        part!(expr, "a constant", Constant(value) => value);
    /// Whether the expression has two operands.
    fn mlirAffineExprIsABinary(expr: AffineExpr) -> bool = matches!(expr.kind(), Binary(..));
    /// The left operand.
    fn mlirAffineBinaryOpExprGetLHS(expr: Expr) -> Expr =
        expr.with(part!(*expr, "binary", Binary(_, lhs, _) => lhs));
    /// The right operand.
    fn mlirAffineBinaryOpExprGetRHS(expr: Expr) -> Expr =
        expr.with(part!(*expr, "binary", Binary(_, _, rhs) => rhs));
}

macro_rules! operators {
    ($($operator:ident $text:literal: $is_a:ident $get:ident;)*) => {
        export! {$(
            #[doc = concat!("Whether the outermost operator is `", $text, "`.")]
            fn $is_a(expr: AffineExpr) -> bool =
                matches!(expr.kind(), Binary(AffineOperator::$operator, ..));
            #[doc = concat!("`lhs ", $text, " rhs`, or a simpler expression that equals it.")]
            fn $get(lhs: Expr, rhs: AffineExpr) -> Expr =
                lhs.with(AffineExpr::binary(AffineOperator::$operator, *lhs, rhs));
        )*}
    };
}

operators! {
    Add "+": mlirAffineExprIsAAdd mlirAffineAddExprGet;
    Mul "*": mlirAffineExprIsAMul mlirAffineMulExprGet;
    Mod "mod": mlirAffineExprIsAMod mlirAffineModExprGet;
    FloorDiv "floordiv": mlirAffineExprIsAFloorDiv mlirAffineFloorDivExprGet;
    CeilDiv "ceildiv": mlirAffineExprIsACeilDiv mlirAffineCeilDivExprGet;
}
