//! Keeping one mistake from giving several errors.

use std::marker::PhantomData;

use super::requirements::{Initial, IsCounter, Placeholder};
use crate::pass::erased::ErasedPass;
use crate::pass::option::Fields;
use crate::pass::{OptionValue, Run};

/// Where a type meets a requirement, the inherent constant gives the real operations. Where it
/// does not, which is reported elsewhere, [`Excused`] gives stand-ins that always compile.
pub struct Probe<T>(PhantomData<T>);

/// The operations on a type that met its requirement.
pub struct Met<T>(PhantomData<T>);

/// The stand-ins for a type that did not.
pub struct Unmet<T>(PhantomData<T>);

#[allow(missing_docs)]
impl<T: OptionValue> Probe<T> {
    pub const OPTION: Met<T> = Met(PhantomData);
}

#[allow(missing_docs)]
impl<T: IsCounter> Probe<T> {
    pub const STATISTIC: Met<T> = Met(PhantomData);
}

#[allow(missing_docs)]
impl<T: Send> Probe<T> {
    pub const SEND: Met<T> = Met(PhantomData);
}

#[allow(missing_docs)]
impl<T: Fields + Default> Probe<T> {
    pub const DEFAULT: Option<fn() -> Box<dyn Fields>> = Some(boxed_default::<T>);
}

#[allow(missing_docs)]
impl<T: Default> Probe<T> {
    pub const START: Met<T> = Met(PhantomData);
}

/// See [`Probe`].
#[allow(missing_docs)]
pub trait Excused<T> {
    const OPTION: Unmet<T> = Unmet(PhantomData);
    const STATISTIC: Unmet<T> = Unmet(PhantomData);
    const SEND: Unmet<T> = Unmet(PhantomData);
    const START: Unmet<T> = Unmet(PhantomData);
    /// A pass with `manual_default` may have no `Default`, which is no mistake.
    const DEFAULT: Option<fn() -> Box<dyn Fields>> = None;
}

impl<T> Excused<T> for Probe<T> {}

#[allow(missing_docs)]
impl<T> Met<T> {
    /// `U` is `T` again, because rustc blames an explicit type argument.
    pub fn initial<U: Initial>(self) -> U {
        U::initial()
    }

    /// The first value of a `required` option, from [`Probe::START`].
    pub fn required<U>(self, start: impl Start<U>) -> U {
        start.value()
    }

    pub fn copy(self, value: &T) -> T
    where
        T: OptionValue,
    {
        value.clone()
    }

    pub fn share(self, value: &T) -> T
    where
        T: Clone,
    {
        value.clone()
    }

    pub fn erase(self, pass: T) -> Box<dyn ErasedPass>
    where
        T: Run + Send,
    {
        Box::new(pass)
    }
}

#[allow(missing_docs)]
impl<T> Unmet<T> {
    pub fn initial<U>(self) -> U {
        rejected()
    }

    pub fn required<U>(self, _: impl Sized) -> U {
        rejected()
    }

    pub fn copy(self, _: &T) -> T {
        rejected()
    }

    pub fn share(self, _: &T) -> T {
        rejected()
    }

    pub fn erase(self, _: T) -> Box<dyn ErasedPass> {
        rejected()
    }
}

/// Gives the default of a type that has one, and else its placeholder.
#[diagnostic::on_unimplemented(
    message = "`{T}` has no default value",
    label = "a `required` option needs a value to start with too",
    note = "implement `Default` for it"
)]
pub trait Start<T> {
    /// The value.
    fn value(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Start<T> for Met<T> {
    fn value(self) -> T {
        T::default()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Placeholder> Start<T> for Unmet<T> {
    fn value(self) -> T {
        T::placeholder()
    }
}

/// Stands in for code that a compile error keeps from ever running.
pub fn rejected<T>() -> T {
    unreachable!("the derive has reported an error for this type")
}

/// Makes a struct with its defaults.
pub fn boxed_default<T: Fields + Default>() -> Box<dyn Fields> {
    Box::new(T::default())
}
