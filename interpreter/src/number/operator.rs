//! The binary operations, apart from their types.

use ir_core::dialects::memref::AtomicKind;
use num_traits::NumOps;

/// An operation on two numbers of one type. Each does what the arith op of its name does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the ops document them")]
#[non_exhaustive]
pub enum Operator {
    AddI,
    SubI,
    MulI,
    ShLI,
    ShRSI,
    ShRUI,
    DivSI,
    DivUI,
    CeilDivSI,
    CeilDivUI,
    FloorDivSI,
    RemSI,
    RemUI,
    AndI,
    OrI,
    XOrI,
    MaxSI,
    MaxUI,
    MinSI,
    MinUI,
    AddF,
    SubF,
    MulF,
    DivF,
    RemF,
    MaximumF,
    MinimumF,
    MaxNumF,
    MinNumF,
}

impl Operator {
    /// The operator of an atomic update or a reduction; `None` for `assign`.
    pub fn of_atomic(kind: AtomicKind) -> Option<Self> {
        Some(match kind {
            AtomicKind::AddF => Self::AddF,
            AtomicKind::AddI => Self::AddI,
            AtomicKind::AndI => Self::AndI,
            AtomicKind::MaximumF => Self::MaximumF,
            AtomicKind::MaxNumF => Self::MaxNumF,
            AtomicKind::MaxS => Self::MaxSI,
            AtomicKind::MaxU => Self::MaxUI,
            AtomicKind::MinimumF => Self::MinimumF,
            AtomicKind::MinNumF => Self::MinNumF,
            AtomicKind::MinS => Self::MinSI,
            AtomicKind::MinU => Self::MinUI,
            AtomicKind::MulF => Self::MulF,
            AtomicKind::MulI => Self::MulI,
            AtomicKind::OrI => Self::OrI,
            AtomicKind::XOrI => Self::XOrI,
            _ => return None,
        })
    }

    /// Whether it works on floats.
    pub fn is_float(self) -> bool {
        self as u8 >= Self::AddF as u8
    }

    /// The result in one of the host's floats, unless this is a minimum or a maximum.
    #[inline]
    pub(crate) fn on_floats<F: NumOps>(self, x: F, y: F) -> Option<F> {
        Some(match self {
            Self::AddF => x + y,
            Self::SubF => x - y,
            Self::MulF => x * y,
            Self::DivF => x / y,
            Self::RemF => x % y,
            _ => return None,
        })
    }

    pub(super) fn is_division(self) -> bool {
        (Self::DivSI as u8..=Self::RemUI as u8).contains(&(self as u8))
    }

    #[inline]
    pub(super) fn is_signed_division(self) -> bool {
        matches!(self, Self::DivSI | Self::CeilDivSI | Self::FloorDivSI | Self::RemSI)
    }
}

/// What an integer op's flags promise. If that is false, its result is poison.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Promises {
    pub(crate) no_signed_wrap: bool,
    pub(crate) no_unsigned_wrap: bool,
    pub(crate) is_exact: bool,
}
