//! How any unit becomes a `dyn Unit`, which is all that the manager and the instruments see.
//!
//! An owned unit is one already. A view is wrapped in a [`Loan`], which passes every call on.
//! The items here are public only for the code that `#[derive(View)]` writes.
#![allow(missing_docs)]

use std::any::{Any, TypeId};
use std::ops::{Deref, DerefMut};
use std::ptr;

use super::typed::{Read, Write};
use super::{Owned, Staged, Unit, View};

/// What the manager needs of a unit's type. Owned units get it from the one impl below.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a unit as it is",
    note = "a type that borrows or is not `Send` needs `#[derive(View)]` and `impl Unit<View>`"
)]
pub trait Erase<Shape> {
    fn __erase(&self) -> Erased<'_>;

    fn __erase_mut(&mut self) -> ErasedMut<'_>;

    fn __address(&self) -> Address;

    fn __to_send(&mut self) -> SendUnit<'_>
    where
        Self: Send + Sized;

    fn __into_unit<'a>(self) -> Box<dyn Unit + 'a>
    where
        Self: Sized + 'a;

    /// Only an owned unit is known to be `Send` once its type is erased.
    fn __try_send(&mut self) -> Option<SendUnit<'_>> {
        None
    }

    fn __any(&self) -> Option<&dyn Any> {
        None
    }

    fn __any_mut(&mut self) -> Option<&mut dyn Any> {
        None
    }

    fn __into_any(self: Box<Self>) -> Option<Box<dyn Any>> {
        None
    }

    /// A view answers with its own type.
    fn __read(&self, _request: &mut Read) {}

    fn __write(&mut self, _request: &mut Write) {}

    fn __is_staged(&self) -> bool {
        false
    }

    /// Puts the next stage in the place of a [`Staged`] root's present one.
    fn __advance(&mut self, _next: Staged<'static>) {}
}

#[diagnostic::do_not_recommend]
impl<U: Unit + Any + Send> Erase<Owned> for U {
    fn __erase(&self) -> Erased<'_> {
        Erased::Owned(self)
    }

    fn __erase_mut(&mut self) -> ErasedMut<'_> {
        ErasedMut::Owned(self)
    }

    fn __address(&self) -> Address {
        Address::new::<U>(self)
    }

    fn __to_send(&mut self) -> SendUnit<'_> {
        SendUnit::Owned(self)
    }

    fn __into_unit<'a>(self) -> Box<dyn Unit + 'a>
    where
        Self: 'a,
    {
        Box::new(self)
    }

    fn __try_send(&mut self) -> Option<SendUnit<'_>> {
        Some(SendUnit::Owned(self))
    }

    fn __any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn __any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }

    fn __into_any(self: Box<Self>) -> Option<Box<dyn Any>> {
        Some(self)
    }
}

/// Tells a borrowed unit from those nested in it, even from one at the start of its memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address {
    place: usize,
    /// That of the unit's [`UnitType`](super::UnitType).
    pub(in crate::pass) type_id: TypeId,
}

impl Address {
    pub fn new<Name: 'static>(unit: &impl Sized) -> Self {
        Self { place: ptr::from_ref(unit).addr(), type_id: TypeId::of::<Name>() }
    }
}

/// A `&dyn Unit`, with the wrapper that a view needs.
pub enum Erased<'a> {
    Owned(&'a dyn Unit),
    View(Loan<'a>),
}

/// A `&mut dyn Unit`, with the wrapper that a view needs.
pub enum ErasedMut<'a> {
    Owned(&'a mut dyn Unit),
    View(Loan<'a>),
}

impl<'a> Deref for Erased<'a> {
    type Target = dyn Unit + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Owned(unit) => *unit,
            Self::View(loan) => loan,
        }
    }
}

impl<'a> Deref for ErasedMut<'a> {
    type Target = dyn Unit + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Owned(unit) => *unit,
            Self::View(loan) => loan,
        }
    }
}

impl DerefMut for ErasedMut<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Owned(unit) => *unit,
            Self::View(loan) => loan,
        }
    }
}

/// A unit on its way to another thread.
pub enum SendUnit<'a> {
    Owned(&'a mut (dyn Unit + Send)),
    View(&'a mut (dyn Unit<View> + Send)),
}

impl SendUnit<'_> {
    pub(in crate::pass) fn erase(&mut self) -> ErasedMut<'_> {
        match self {
            Self::Owned(unit) => ErasedMut::Owned(*unit),
            Self::View(view) => ErasedMut::View(Loan::Unique(*view)),
        }
    }
}

/// A view as a `dyn Unit`. It is never `Send`, which keeps the impl for owned units away from it.
pub enum Loan<'a> {
    Shared(&'a dyn Unit<View>),
    Unique(&'a mut dyn Unit<View>),
    Boxed(Box<dyn Unit<View> + 'a>),
}

impl<'a> Loan<'a> {
    pub(super) fn get(&self) -> &(dyn Unit<View> + 'a) {
        match self {
            Self::Shared(view) => *view,
            Self::Unique(view) => *view,
            Self::Boxed(view) => &**view,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut (dyn Unit<View> + 'a) {
        match self {
            Self::Shared(_) => unreachable!("`Erased` gives out only `&`"),
            Self::Unique(view) => *view,
            Self::Boxed(view) => &mut **view,
        }
    }
}
