//! How a `dyn Unit` gets its type back.
//!
//! An owned unit is downcast. A view may borrow, so it cannot be, and the downcast is turned around:
//! the caller offers a function that works for all lifetimes, which is `'static`, and the view
//! downcasts that and calls it with itself.

use std::any::{Any, TypeId};
use std::ops::Deref;

use super::Unit;
use super::erase::Erased;
use crate::pass::{Analyses, PassContext, PassResult};

/// What `#[pass(unit = …)]` and [`Analysis::Unit`](crate::pass::Analysis::Unit) can name: an owned
/// [`Unit`], a [view](super::View) with `'static` for its lifetimes, or `dyn Unit` for every IR.
#[diagnostic::on_unimplemented(
    message = "passes cannot run on `{Self}`",
    note = "name your IR's type with `#[pass(unit = …)]`, and implement `Unit` for it",
    note = "a type that borrows or is not `Send` also needs `#[derive(View)]`"
)]
pub trait UnitType: 'static {
    /// `Self`, with any lifetimes.
    type Of<'view, 'ir: 'view>: ?Sized;

    /// `&mut Self`, with any lifetimes.
    type Mut<'a, 'view: 'a, 'ir: 'view>;

    #[doc(hidden)]
    fn __erase<'a, 'view: 'a, 'ir: 'view>(unit: &'a Self::Of<'view, 'ir>) -> Erased<'a>;

    /// That of the units' [`Address`](super::erase::Address), or none if any unit will do.
    #[doc(hidden)]
    const __ID: Option<TypeId> = Some(TypeId::of::<Self>());

    /// Whether the unit must be asked, since it cannot be downcast.
    #[doc(hidden)]
    const __IS_VIEW: bool = false;

    #[doc(hidden)]
    fn __cast<'a>(_unit: &'a dyn Unit) -> Option<&'a Self::Of<'a, 'a>> {
        None
    }

    #[doc(hidden)]
    fn __cast_mut<'a>(_unit: &'a mut dyn Unit) -> Option<Self::Mut<'a, 'a, 'a>> {
        None
    }
}

/// Calls `reader` if the unit is a `T`.
pub(in crate::pass) fn read<T: UnitType + ?Sized>(
    unit: &dyn Unit,
    reader: Reader<T>,
    state: &mut dyn Any,
    analyses: Option<&mut Analyses>,
) {
    match T::__cast(unit) {
        Some(unit) => reader(unit, state, analyses),
        None => unit.__read(&mut Read { reader: &Offer::<T>::Reader(reader), state, analyses }),
    }
}

/// Calls `writer` if the unit is a view of type `T`.
pub(in crate::pass) fn write<T: UnitType + ?Sized>(
    unit: &mut dyn Unit,
    writer: Writer<T>,
    pass: &mut dyn Any,
    cx: &mut PassContext,
) -> Option<PassResult> {
    let mut request = Write { writer: &Offer::<T>::Writer(writer), pass, cx, result: None };
    unit.__write(&mut request);
    request.result
}

/// A function that reads a unit, and leaves what it finds in its state.
pub(in crate::pass) type Reader<T> = for<'a, 'view, 'ir> fn(
    &'a <T as UnitType>::Of<'view, 'ir>,
    &mut dyn Any,
    Option<&mut Analyses>,
);

/// A function that runs a pass on a unit.
pub(in crate::pass) type Writer<T> = for<'a, 'view, 'ir> fn(
    <T as UnitType>::Mut<'a, 'view, 'ir>,
    &mut dyn Any,
    &mut PassContext,
) -> PassResult;

/// What a view downcasts. `T` is in its type, so only a view of that type succeeds.
enum Offer<T: UnitType + ?Sized> {
    Reader(Reader<T>),
    Writer(Writer<T>),
}

/// A reader and its arguments, on their way to a view.
pub struct Read<'a, 'run> {
    reader: &'a dyn Any,
    state: &'a mut dyn Any,
    analyses: Option<&'a mut Analyses<'run>>,
}

impl Read<'_, '_> {
    /// Calls the reader if it is for views of type `T`.
    pub fn answer<T: UnitType>(&mut self, view: &T::Of<'_, '_>) {
        if let Some(Offer::<T>::Reader(read)) = self.reader.downcast_ref() {
            read(view, self.state, self.analyses.as_deref_mut());
        }
    }
}

/// A writer and its arguments, on their way to a view.
pub struct Write<'a, 'run> {
    writer: &'a dyn Any,
    pass: &'a mut dyn Any,
    cx: &'a mut PassContext<'run>,
    result: Option<PassResult>,
}

impl Write<'_, '_> {
    /// Calls the writer if it is for views of type `T`.
    pub fn answer<T: UnitType>(&mut self, view: T::Mut<'_, '_, '_>) {
        if let Some(Offer::<T>::Writer(write)) = self.writer.downcast_ref() {
            self.result = Some(write(view, self.pass, self.cx));
        }
    }
}

#[diagnostic::do_not_recommend]
impl<U: Unit + Any + Send> UnitType for U {
    type Of<'view, 'ir: 'view> = U;
    type Mut<'a, 'view: 'a, 'ir: 'view> = &'a mut U;

    fn __erase<'a, 'view: 'a, 'ir: 'view>(unit: &'a U) -> Erased<'a> {
        Erased::Owned(unit)
    }

    fn __cast<'a>(unit: &'a dyn Unit) -> Option<&'a Self::Of<'a, 'a>> {
        unit.downcast_ref()
    }

    fn __cast_mut<'a>(unit: &'a mut dyn Unit) -> Option<Self::Mut<'a, 'a, 'a>> {
        unit.downcast_mut()
    }
}

#[diagnostic::do_not_recommend]
impl UnitType for dyn Unit {
    type Of<'view, 'ir: 'view> = dyn Unit + 'view;
    type Mut<'a, 'view: 'a, 'ir: 'view> = &'a mut (dyn Unit + 'a);

    fn __erase<'a, 'view: 'a, 'ir: 'view>(unit: &'a (dyn Unit + 'view)) -> Erased<'a> {
        Erased::Owned(unit)
    }

    const __ID: Option<TypeId> = None;

    fn __cast<'a>(unit: &'a dyn Unit) -> Option<&'a Self::Of<'a, 'a>> {
        Some(unit)
    }

    fn __cast_mut<'a>(unit: &'a mut dyn Unit) -> Option<Self::Mut<'a, 'a, 'a>> {
        Some(unit)
    }
}

/// A `&T` with any lifetimes, as [`inspect`](trait.Unit.html#method.inspect) hands it over.
///
/// A closure can take this for all lifetimes, since the type says how they are ordered.
pub struct Borrowed<'a, 'view, 'ir: 'view, T: UnitType + ?Sized>(&'a T::Of<'view, 'ir>);

impl<'view, 'ir, T: UnitType + ?Sized> Deref for Borrowed<'_, 'view, 'ir, T> {
    type Target = T::Of<'view, 'ir>;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

type Query<T, R> = fn(Borrowed<T>) -> R;

impl dyn Unit + '_ {
    /// The unit, if it is a `U`. For a view that borrows, use `inspect`.
    pub fn downcast_ref<U: Any>(&self) -> Option<&U> {
        self.__any()?.downcast_ref()
    }

    /// The unit, to change it, if it is a `U`.
    pub fn downcast_mut<U: Any>(&mut self) -> Option<&mut U> {
        self.__any_mut()?.downcast_mut()
    }

    /// What `query` makes of the unit, if that is a `T`, as in
    /// `unit.inspect::<Function, _>(|function| function.calls.len())`.
    pub fn inspect<T: UnitType + ?Sized, R: Any>(&self, query: Query<T, R>) -> Option<R> {
        struct State<T: UnitType + ?Sized, R> {
            query: Query<T, R>,
            answer: Option<R>,
        }

        fn ask<T: UnitType + ?Sized, R: Any>(
            unit: &T::Of<'_, '_>,
            state: &mut dyn Any,
            _: Option<&mut Analyses>,
        ) {
            if let Some(State::<T, R> { query, answer }) = state.downcast_mut() {
                *answer = Some(query(Borrowed(unit)));
            }
        }

        let mut state = State::<T, R> { query, answer: None };
        read::<T>(self, ask::<T, R>, &mut state, None);
        state.answer
    }
}
