//! Affine expressions, which are simplified as they are built, by the same rules as in MLIR.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use super::interner::{by_address, interner};
use crate::stack::with_room;

/// An expression over dimensions and symbols.
///
/// ```
/// use ir_core::ir::AffineExpr;
///
/// let (i, two) = (AffineExpr::dimension(0), AffineExpr::constant(2));
/// assert_eq!((i + i).floor_div(two), i);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AffineExpr(&'static Node);

by_address!(AffineExpr);

struct Node {
    kind: AffineKind,
    /// The largest number that is known to divide every value.
    divisor: i64,
    depth: u32,
    has_dimension: bool,
}

/// What an [`AffineExpr`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    /// `d0`.
    Dimension(u32),
    /// `s0`.
    Symbol(u32),
    /// `4`.
    Constant(i64),
    /// `d0 + 4`.
    Binary(AffineOperator, AffineExpr, AffineExpr),
}

/// Joins two affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

use AffineKind::{Binary, Constant, Dimension, Symbol};
use AffineOperator as Op;

impl Node {
    fn new(kind: AffineKind) -> Self {
        let Binary(operator, lhs, rhs) = kind else {
            let divisor = if let Constant(value) = kind { value.wrapping_abs() } else { 1 };
            return Self { kind, divisor, depth: 1, has_dimension: matches!(kind, Dimension(_)) };
        };
        let mut left = lhs.0.divisor;
        let mut right = rhs.0.divisor;
        let divisor = match operator {
            Op::Mul => left.checked_mul(right).unwrap_or(1),
            Op::Add | Op::Mod => {
                while right != 0 {
                    (left, right) = (right, left.wrapping_rem(right));
                }
                left.wrapping_abs()
            }
            Op::FloorDiv | Op::CeilDiv => {
                rhs.as_constant().and_then(|by| exact_div(left, by)).map_or(1, i64::wrapping_abs)
            }
        };
        let depth = lhs.depth().max(rhs.depth()) + 1;
        Self { kind, divisor, depth, has_dimension: lhs.has_dimension() || rhs.has_dimension() }
    }
}

fn exact_div(value: i64, by: i64) -> Option<i64> {
    (value.checked_rem(by)? == 0).then(|| value / by)
}

impl AffineExpr {
    fn intern(kind: AffineKind) -> Self {
        Self(interner!(Node).intern(kind, |node, kind| node.kind == *kind, Node::new))
    }

    /// The dimension at this position.
    pub fn dimension(position: u32) -> Self {
        Self::intern(Dimension(position))
    }

    /// The symbol at this position.
    pub fn symbol(position: u32) -> Self {
        Self::intern(Symbol(position))
    }

    /// A number.
    pub fn constant(value: i64) -> Self {
        Self::intern(Constant(value))
    }

    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(self, by: Self) -> Self {
        Self::binary(Op::FloorDiv, self, by)
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(self, by: Self) -> Self {
        Self::binary(Op::CeilDiv, self, by)
    }

    /// What [`floor_div`](Self::floor_div) leaves over.
    #[must_use]
    pub fn modulo(self, by: Self) -> Self {
        Self::binary(Op::Mod, self, by)
    }

    /// What the expression is made of.
    pub fn kind(self) -> AffineKind {
        self.0.kind
    }

    /// The value of a constant.
    pub fn as_constant(self) -> Option<i64> {
        if let Constant(value) = self.kind() { Some(value) } else { None }
    }

    /// The largest number that is known to divide every value.
    pub fn known_divisor(self) -> i64 {
        self.0.divisor
    }

    /// Whether it uses any dimension.
    pub fn has_dimension(self) -> bool {
        self.0.has_dimension
    }

    pub(crate) fn depth(self) -> u32 {
        self.0.depth
    }

    /// The two joined by an operator, and simplified.
    pub fn binary(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        let simplified = with_room(|| match operator {
            Op::Add => simplify_sum(lhs, rhs),
            Op::Mul => simplify_product(lhs, rhs),
            Op::Mod => simplify_remainder(lhs, rhs),
            Op::FloorDiv | Op::CeilDiv => simplify_quotient(operator, lhs, rhs),
        });
        simplified.unwrap_or_else(|| {
            let out_of_order = match (lhs.kind(), rhs.kind()) {
                (Dimension(a), Dimension(b)) | (Symbol(a), Symbol(b)) => a > b,
                _ => false,
            };
            let swap = out_of_order && matches!(operator, Op::Add | Op::Mul);
            Self::intern(if swap { Binary(operator, rhs, lhs) } else { Binary(operator, lhs, rhs) })
        })
    }

    /// The operands, if the outermost operator is this one.
    pub(crate) fn split(self, operator: AffineOperator) -> Option<(Self, Self)> {
        match self.kind() {
            Binary(found, lhs, rhs) if found == operator => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The same, if the right operand is a constant.
    pub(crate) fn split_constant(self, operator: AffineOperator) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.split(operator)?;
        Some((lhs, rhs.as_constant()?))
    }

    fn is_multiple_of(self, factor: i64) -> bool {
        self.0.divisor.wrapping_rem(factor) == 0
    }
}

fn simplify_sum(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let constant = AffineExpr::constant;
    match (lhs.as_constant(), rhs.as_constant()) {
        (Some(a), Some(b)) => return a.checked_add(b).map(constant),
        (Some(_), None) => return Some(rhs + lhs),
        _ if !lhs.has_dimension() && rhs.has_dimension() => return Some(rhs + lhs),
        (None, Some(0)) => return Some(lhs),
        _ => {}
    }
    let offset = lhs.split_constant(Op::Add);
    if let (Some((base, a)), Some(b)) = (offset, rhs.as_constant()) {
        return Some(base + constant(a.checked_add(b)?));
    }
    let scaled = |term: AffineExpr| term.split_constant(Op::Mul).unwrap_or((term, 1));
    let ((left, a), (right, b)) = (scaled(lhs), scaled(rhs));
    if left == right {
        return Some(left * constant(a.checked_add(b)?));
    }
    if let Some((base, offset)) = offset {
        return Some(base + rhs + constant(offset));
    }
    // What is left is to see `x - (x floordiv q) * q` as `x mod q`.
    let Binary(operator, inner, factor) = rhs.kind() else { return None };
    if let (Some(-1), Some((quotient, by))) = (factor.as_constant(), inner.split(Op::Mul)) {
        return (quotient.split(Op::FloorDiv)? == (lhs, by)).then(|| lhs.modulo(by));
    }
    let (dividend, by) = inner.split(Op::FloorDiv).filter(|_| operator == Op::Mul)?;
    if dividend == lhs && by.as_constant().is_some_and(|by| by > 0) && by == -factor {
        return Some(lhs.modulo(by));
    }
    let (first, last) = lhs.split(Op::Add)?;
    Some(first + with_room(|| simplify_sum(last, rhs))?)
}

fn simplify_product(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let constant = AffineExpr::constant;
    match (lhs.as_constant(), rhs.as_constant()) {
        (Some(a), Some(b)) => a.checked_mul(b).map(constant),
        _ if lhs.has_dimension() && rhs.has_dimension() => None,
        (Some(_), None) => Some(rhs * lhs),
        _ if rhs.has_dimension() => Some(rhs * lhs),
        (None, Some(0)) => Some(rhs),
        (None, Some(1)) => Some(lhs),
        (None, factor) => {
            let (base, a) = lhs.split_constant(Op::Mul)?;
            Some(match factor {
                Some(b) => base * constant(a.checked_mul(b)?),
                None => base * rhs * constant(a),
            })
        }
    }
}

fn simplify_quotient(operator: Op, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let by = rhs.as_constant().filter(|&by| by != 0)?;
    if let Some(value) = lhs.as_constant() {
        let truncated = value.checked_div(by)?;
        let step = match (operator, (value < 0) == (by < 0)) {
            _ if value % by == 0 => 0,
            (Op::FloorDiv, false) => -1,
            (Op::CeilDiv, true) => 1,
            _ => 0,
        };
        return Some(AffineExpr::constant(truncated + step));
    }
    if by == 1 {
        return Some(lhs);
    }
    if let Some((base, factor)) = lhs.split_constant(Op::Mul) {
        return Some(base * AffineExpr::constant(exact_div(factor, by)?));
    }
    let (a, b) = lhs.split(Op::Add).filter(|_| operator == Op::FloorDiv)?;
    (a.is_multiple_of(by) || b.is_multiple_of(by)).then(|| a.floor_div(rhs) + b.floor_div(rhs))
}

fn simplify_remainder(lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let by = rhs.as_constant().filter(|&by| by > 0)?;
    match lhs.kind() {
        Constant(value) => Some(AffineExpr::constant(value.rem_euclid(by))),
        _ if lhs.is_multiple_of(by) => Some(AffineExpr::constant(0)),
        Binary(Op::Add, a, b) if a.is_multiple_of(by) => Some(b.modulo(rhs)),
        Binary(Op::Add, a, b) if b.is_multiple_of(by) => Some(a.modulo(rhs)),
        _ => {
            let (base, first) = lhs.split_constant(Op::Mod)?;
            (first > 0 && first % by == 0).then(|| base.modulo(rhs))
        }
    }
}

impl Add for AffineExpr {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        Self::binary(Op::Add, self, rhs)
    }
}

impl Mul for AffineExpr {
    type Output = Self;

    fn mul(self, rhs: Self) -> Self {
        Self::binary(Op::Mul, self, rhs)
    }
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * Self::constant(-1)
    }
}

impl Sub for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: Self) -> Self {
        self + -rhs
    }
}

impl fmt::Debug for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_room(|| self.kind().fmt(f))
    }
}
