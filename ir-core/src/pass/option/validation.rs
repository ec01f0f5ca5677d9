//! What `validate = …` expands to: a function, or a range.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::num::NonZero;
use std::ops::{Bound, RangeBounds};

/// One run of a validator.
#[derive(Default)]
pub struct Validation {
    /// Help wants only the range, and must not call the author's function.
    pub(super) is_for_help: bool,
    pub(super) limits: Option<Limits>,
    pub(super) error: Option<String>,
}

/// A range, as its `Debug` shows it.
pub(super) struct Limits {
    pub(super) text: String,
    pub(super) start: Bound<String>,
    pub(super) end: Bound<String>,
}

impl Validation {
    /// Runs a function; taking it here lets rustc infer a closure's parameter.
    pub fn function<T, E: Display>(&mut self, value: &T, check: impl FnOnce(&T) -> Result<(), E>) {
        if !self.is_for_help {
            self.error = check(value).err().map(|error| error.to_string());
        }
    }

    /// Checks that a value, or each of its items, is in a range.
    pub fn range<N, Path>(
        &mut self,
        range: impl RangeBounds<N> + Debug,
        value: &impl Holds<N, Path>,
    ) where
        N: PartialOrd + Debug,
    {
        let show = |limit: &N| format!("{limit:?}");
        if self.is_for_help {
            self.limits = Some(Limits {
                text: format!("{range:?}"),
                start: range.start_bound().map(show),
                end: range.end_bound().map(show),
            });
            return;
        }
        let mut outliers = Vec::new();
        value.for_each(&mut |item| outliers.extend((!range.contains(item)).then(|| show(item))));
        self.error = outliers.iter().min().map(|item| format!("{item} is not in {range:?}"));
    }

    /// Runs a constant, which may be either.
    pub fn constant<T, Kind>(&mut self, value: &T, validator: impl Validator<T, Kind>) {
        validator.run(value, self);
    }
}

/// A range or a function that can check a `T`. `Kind` keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot validate a `{T}`",
    note = "`validate` takes a range, or a function from `&{T}` to `Result<(), impl Display>`"
)]
pub trait Validator<T, Kind> {
    /// Checks the value.
    fn run(self, value: &T, validation: &mut Validation);
}

#[diagnostic::do_not_recommend]
impl<T, E: Display, F: FnOnce(&T) -> Result<(), E>> Validator<T, (E,)> for F {
    fn run(self, value: &T, validation: &mut Validation) {
        validation.function(value, self);
    }
}

#[diagnostic::do_not_recommend]
impl<T, N, Path, R> Validator<T, (N, Path)> for R
where
    T: Holds<N, Path>,
    N: PartialOrd + Debug,
    R: RangeBounds<N> + Debug,
{
    fn run(self, value: &T, validation: &mut Validation) {
        validation.range(self, value);
    }
}

/// A type that is an `N` or has them as items. `Path` keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "a range of `{N}` cannot validate a `{Self}`",
    note = "a range checks a value of its own type, or the items of an `Option`, a list, a set or a map"
)]
pub trait Holds<N, Path> {
    /// Shows each `N`.
    fn for_each(&self, visit: &mut dyn FnMut(&N));
}

/// The path to the value itself.
pub struct Itself;

/// The path through one container.
pub struct Inside<Path>(PhantomData<Path>);

#[diagnostic::do_not_recommend]
impl<N> Holds<N, Itself> for N {
    fn for_each(&self, visit: &mut dyn FnMut(&N)) {
        visit(self);
    }
}

macro_rules! containers {
    ($([$($parameters:tt)*] $container:ty, $items:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<N, Path, T: Holds<N, Path>, $($parameters)*> Holds<N, Inside<Path>> for $container {
            fn for_each(&self, visit: &mut dyn FnMut(&N)) {
                self.$items().for_each(|item| Holds::for_each(item, visit));
            }
        }
    )*};
}

containers! {
    [] Option<T>, iter;
    [] Vec<T>, iter;
    [const LENGTH: usize] [T; LENGTH], iter;
    [] BTreeSet<T>, iter;
    [S] HashSet<T, S>, iter;
    [K] BTreeMap<K, T>, values;
    [K, S] HashMap<K, T, S>, values;
}

macro_rules! non_zero {
    ($($integer:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Holds<$integer, Inside<Itself>> for NonZero<$integer> {
            fn for_each(&self, visit: &mut dyn FnMut(&$integer)) {
                visit(&self.get());
            }
        }
    )*};
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
