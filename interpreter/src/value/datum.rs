//! One value of any type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use ir_core::ir::{Name, Type, TypeKind};
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::{Shaped, WideBits};
use crate::{MemRef, Number, Result, Stop};

/// A few values, such as the results of a call.
pub type Data = SmallVec<[Datum; 4]>;

/// A value at run time. It does not know its type, and is cheap to clone.
#[derive(Clone, Debug, Default)]
pub enum Datum {
    /// Poison. A vector or tensor of a known shape has it in each element instead.
    #[default]
    Poison,
    /// The bits of an integer or a float, extended with zeros.
    Bits(u64),
    /// The same, only where they do not fit in [`Bits`](Self::Bits).
    Wide(Arc<WideBits>),
    /// The real and the imaginary part.
    Complex(Arc<[Datum; 2]>),
    /// A vector or a tensor.
    Shaped(Arc<Shaped>),
    /// A memref, ranked or not.
    MemRef(Arc<MemRef>),
    /// A function, by its symbol.
    Function(Name),
    /// A value of a dialect's own type, which equals only itself. See [`other`](Self::other).
    Other(Arc<Box<dyn Any + Send + Sync>>),
}

impl Datum {
    /// An `index` or an `i64`.
    #[inline]
    pub fn index(value: i64) -> Self {
        Self::Bits(value as u64)
    }

    /// A complex number.
    pub fn complex(real: Self, imaginary: Self) -> Self {
        Self::Complex(Arc::new([real, imaginary]))
    }

    /// Wraps a value of a dialect's own type. [`as_other`](Self::as_other) gives it back.
    pub fn other(value: impl Any + Send + Sync) -> Self {
        Self::Other(Arc::new(Box::new(value)))
    }

    /// The number of this scalar type that has no bit set. Other types give poison.
    pub fn zero(ty: Type) -> Self {
        match ty.kind() {
            TypeKind::Complex(_) => Self::complex(Self::Bits(0), Self::Bits(0)),
            _ if ty.width().is_some() => Self::Bits(0),
            _ => Self::Poison,
        }
    }

    /// Whether it is poison as a whole.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison)
    }

    /// The bits of a number that is not poison and needs at most 64.
    #[inline]
    pub fn bits(&self) -> Option<u64> {
        if let Self::Bits(bits) = self { Some(*bits) } else { None }
    }

    /// The bits of a number of any width that is not poison.
    pub fn wide_bits(&self) -> Option<BigUint> {
        match self {
            Self::Bits(bits) => Some((*bits).into()),
            Self::Wide(bits) => Some(BigUint::clone(bits)),
            _ => None,
        }
    }

    /// An `index` or `i64` that decides something, so that poison is undefined behaviour.
    #[inline]
    pub fn as_index(&self) -> Result<i64> {
        self.bits().map(|bits| bits as i64).ok_or_else(|| self.mismatch("an index"))
    }

    /// An `i1` that decides something, so that poison is undefined behaviour.
    #[inline]
    pub fn as_bool(&self) -> Result<bool> {
        self.bits().map(|bits| bits != 0).ok_or_else(|| self.mismatch("a condition"))
    }

    /// The vector or tensor. Poison that has no shape is undefined behaviour.
    #[inline]
    pub fn as_shaped(&self) -> Result<&Shaped> {
        if let Self::Shaped(shaped) = self {
            Ok(shaped)
        } else {
            Err(self.mismatch("a shaped value"))
        }
    }

    /// The same, to change. Its elements are copied first if another value shares them.
    #[inline]
    pub fn as_shaped_mut(&mut self) -> Result<&mut Shaped> {
        match self {
            Self::Shaped(shaped) => Ok(Arc::make_mut(shaped)),
            other => Err(other.mismatch("a shaped value")),
        }
    }

    /// The memref. Poison is undefined behaviour.
    #[inline]
    pub fn as_memref(&self) -> Result<&MemRef> {
        if let Self::MemRef(memref) = self { Ok(memref) } else { Err(self.mismatch("a memref")) }
    }

    /// What [`other`](Self::other) wrapped. Poison is undefined behaviour.
    pub fn as_other<T: Any>(&self) -> Result<&T> {
        let found = if let Self::Other(value) = self { value.downcast_ref() } else { None };
        found.ok_or_else(|| self.mismatch("a value of the dialect's own type"))
    }

    /// One element of a vector or tensor, in row-major order. A scalar stands for all of them.
    #[inline]
    pub fn lane(&self, position: usize) -> &Self {
        if let Self::Shaped(shaped) = self { &shaped.elements()[position] } else { self }
    }

    /// Poison of the same shape.
    #[must_use]
    pub fn poisoned(&self) -> Self {
        let Self::Shaped(shaped) = self else { return Self::Poison };
        Shaped::new(shaped.shape(), vec![Self::Poison; shaped.elements().len()]).into()
    }

    /// Shows it as a value of this type.
    pub fn display(&self, ty: Type) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(ty, f))
    }

    fn write(&self, ty: Type, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, ty.kind()) {
            (Self::Poison, _) => f.write_str("poison"),
            (Self::Complex(parts), &TypeKind::Complex(part)) => {
                write!(f, "({}, {})", parts[0].display(part), parts[1].display(part))
            }
            (Self::Shaped(shaped), _) => write_rows(shaped.shape(), shaped.elements(), ty, f),
            (Self::MemRef(memref), _) => write!(f, "a memref of sizes {:?}", memref.sizes),
            (Self::Function(name), _) => write!(f, "@{name}"),
            (Self::Bits(_) | Self::Wide(_), _) if let Some(number) = Number::of(ty) => {
                f.write_str(&number.show(self, ty))
            }
            _ => write!(f, "a value of type '{ty}'"),
        }
    }

    #[cold]
    pub(crate) fn mismatch(&self, wanted: &str) -> Stop {
        match self {
            Self::Poison => Stop::undefined(format!("{wanted} is poison")),
            _ => Stop::cannot_run(format!("a value that should be {wanted} is something else")),
        }
    }
}

fn write_rows(shape: &[i64], all: &[Datum], ty: Type, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [rows, inner @ ..] = shape else { return all[0].write(ty.scalar(), f) };
    f.write_str("[")?;
    for (index, row) in all.chunks((all.len() / (*rows).max(1) as usize).max(1)).enumerate() {
        f.write_str(if index > 0 { ", " } else { "" })?;
        ir_core::stack::with_room(|| write_rows(inner, row, ty, f))?;
    }
    f.write_str("]")
}

/// Equality of bits, so a NaN equals itself and poison equals poison.
impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Poison, Self::Poison) => true,
            (Self::Bits(a), Self::Bits(b)) => a == b,
            (Self::Wide(a), Self::Wide(b)) => a == b,
            (Self::Complex(a), Self::Complex(b)) => a == b,
            (Self::Shaped(a), Self::Shaped(b)) => a == b,
            (Self::MemRef(a), Self::MemRef(b)) => a == b,
            (Self::Function(a), Self::Function(b)) => a == b,
            (Self::Other(a), Self::Other(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Datum {}

impl From<bool> for Datum {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::Bits(truth.into())
    }
}

impl From<f32> for Datum {
    #[inline]
    fn from(value: f32) -> Self {
        Self::Bits(value.to_bits().into())
    }
}

impl From<f64> for Datum {
    #[inline]
    fn from(value: f64) -> Self {
        Self::Bits(value.to_bits())
    }
}

/// These bits, or poison for `None`.
impl From<Option<u64>> for Datum {
    #[inline]
    fn from(bits: Option<u64>) -> Self {
        bits.map_or(Self::Poison, Self::Bits)
    }
}

/// These bits, in the one form that they have.
impl From<BigUint> for Datum {
    fn from(bits: BigUint) -> Self {
        u64::try_from(&bits).map_or_else(|_| Self::Wide(Arc::new(WideBits::new(bits))), Self::Bits)
    }
}

impl From<Shaped> for Datum {
    fn from(shaped: Shaped) -> Self {
        Self::Shaped(Arc::new(shaped))
    }
}

impl From<MemRef> for Datum {
    fn from(memref: MemRef) -> Self {
        Self::MemRef(Arc::new(memref))
    }
}
