//! Values as the outside sees them, and when a new one may stand for an old one.

use std::fmt;

use ir_core::ir::{Type, TypeKind};

use crate::{Datum, FloatFormat, MemRef, Memory, Meter, Result, Stop};

/// A longer vector, tensor or memref is not shown whole.
const SHOWN_ELEMENTS: usize = 48;

/// How far a new float may be from the old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tolerance {
    /// Only a NaN may become another NaN.
    Exact,
    /// As far as rounding in another order takes sums and products of small numbers.
    Rounding,
    /// Floats are not compared.
    Any,
}

/// A value that no longer depends on the memory of its run: a memref has become its elements.
#[derive(Clone)]
pub(super) struct Observed {
    ty: Type,
    /// `None` for a memref whose memory is gone.
    datum: Option<Datum>,
}

impl Observed {
    pub(super) fn new(datum: &Datum, ty: Type, memory: &Memory, fuel: &Meter) -> Result<Self> {
        let datum = match datum {
            Datum::MemRef(memref) if memory.storage(memref.buffer()).is_none() => None,
            Datum::MemRef(memref) => {
                fuel.pay(memory.room_for(&memref.sizes, 1)? as u64)?;
                memory.read(memref).ok().map(Datum::from)
            }
            other => Some(other.clone()),
        };
        match datum.as_ref().is_none_or(is_comparable) {
            true => Ok(Self { ty, datum }),
            false => Err(Stop::cannot_run(format!("values of type '{ty}' cannot be compared"))),
        }
    }

    pub(super) fn of_memref(memref: &MemRef, memory: &Memory, fuel: &Meter) -> Result<Self> {
        let ty = Type::memref(&memref.sizes, memref.element());
        Self::new(&memref.clone().into(), ty, memory, fuel)
    }

    pub(super) fn ty(&self) -> Type {
        self.ty
    }

    pub(super) fn is_freed(&self) -> bool {
        self.datum.is_none()
    }

    /// The bits of the value or of its elements, which may be addresses.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        let scalars = match &self.datum {
            Some(Datum::Shaped(array)) => array.elements(),
            other => other.as_slice(),
        };
        scalars.iter().filter_map(Datum::bits)
    }

    /// Whether `new` is this value, or a more defined one.
    pub(super) fn allows(&self, new: &Self, tolerance: Tolerance) -> bool {
        match (&self.datum, &new.datum) {
            (None, _) => true,
            (Some(old), None) => old.is_poison(),
            (Some(old), Some(new)) => allows(old, new, self.ty, tolerance),
        }
    }

    /// Shows this value and `new`, and for arrays of one shape the first element that differs.
    pub(super) fn contrast(&self, new: &Self, tolerance: Tolerance) -> [String; 2] {
        let element = self.ty.element().unwrap_or(self.ty);
        let detail = match (&self.datum, &new.datum) {
            (Some(Datum::Shaped(old)), Some(Datum::Shaped(new)))
                if old.shape() == new.shape() && !old.shape().is_empty() =>
            {
                let mut pairs = old.elements().iter().zip(new.elements()).enumerate();
                let found = pairs.find(|(_, (old, new))| !allows(old, new, element, tolerance));
                found.map(|(position, (one, other))| {
                    let indices = indices_of(position, old.shape());
                    [one, other].map(|it| format!(", with {} at {indices:?}", it.display(element)))
                })
            }
            _ => None,
        };
        let [old_detail, new_detail] = detail.unwrap_or_default();
        [format!("{self}{old_detail}"), format!("{new}{new_detail}")]
    }
}

impl fmt::Display for Observed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = self.ty;
        match &self.datum {
            None => f.write_str("freed memory")?,
            Some(Datum::Shaped(array))
                if !(1..=SHOWN_ELEMENTS).contains(&array.elements().len()) =>
            {
                write!(f, "{:?} elements", array.shape())?;
            }
            Some(datum) => {
                let content = ty.as_memref().map_or(ty, |it| Type::unranked_tensor(it.element));
                write!(f, "{}", datum.display(content))?;
            }
        }
        write!(f, " : {ty}")
    }
}

fn is_comparable(datum: &Datum) -> bool {
    match datum {
        Datum::Shaped(array) => array.elements().iter().all(is_comparable),
        Datum::MemRef(_) | Datum::Function(_) | Datum::Other(_) => false,
        _ => true,
    }
}

fn allows(old: &Datum, new: &Datum, ty: Type, tolerance: Tolerance) -> bool {
    let part = || match ty.kind() {
        TypeKind::Complex(part) => *part,
        _ => ty.element().unwrap_or(ty),
    };
    let all_allow = |old: &[Datum], new: &[Datum]| {
        old.iter().zip(new).all(|(old, new)| allows(old, new, part(), tolerance))
    };
    match (old, new) {
        (Datum::Poison, _) => true,
        (Datum::Shaped(old), Datum::Shaped(new)) => {
            old.shape() == new.shape() && all_allow(old.elements(), new.elements())
        }
        (Datum::Shaped(old), Datum::Poison) => {
            old.elements().iter().all(|old| allows(old, new, part(), tolerance))
        }
        (Datum::Complex(old), Datum::Complex(new)) => all_allow(&old[..], &new[..]),
        _ => old == new || FloatFormat::of(ty).is_some_and(|it| is_close(old, new, it, tolerance)),
    }
}

fn is_close(old: &Datum, new: &Datum, format: FloatFormat, tolerance: Tolerance) -> bool {
    /// Far beyond any rounding, and far below what a wrong operand does to numbers of this size.
    const MARGIN: f64 = 1.0 / 64.0;
    match (tolerance, format.decode(old), format.decode(new)) {
        (Tolerance::Any, ..) => true,
        (Tolerance::Rounding, Some(old), Some(new)) if old.is_finite() && new.is_finite() => {
            (old - new).abs() <= MARGIN * old.abs().max(1.0)
        }
        (Tolerance::Rounding, ..) => true,
        (Tolerance::Exact, ..) => !new.is_poison() && format.is_nan(old) && format.is_nan(new),
    }
}

fn indices_of(mut position: usize, shape: &[i64]) -> Vec<usize> {
    let mut indices = vec![0; shape.len()];
    for (index, &size) in indices.iter_mut().zip(shape).rev() {
        *index = position % size as usize;
        position /= size as usize;
    }
    indices
}
