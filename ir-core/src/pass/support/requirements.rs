//! What the derives ask of a field's type.
//!
//! These traits exist to word a compile error and to put it on the author's field.

use std::num::NonZero;

use super::{HasOptions, OptionInfo, StructType};
use crate::pass::option::Label;
use crate::pass::{Counter, OptionValue};

/// The type of an `#[option]` field. Asked for `OptionValue`, rustc would list unrelated types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of an option",
    label = "not an option value",
    note = "an option is a `bool`, a number, a `String`, a `PathBuf`, a `Duration`, a `PassList` or a `Pipeline`, or an `Option`, list, set or map of them",
    note = "for an enum or a struct of your own, add `#[derive(OptionValue, Clone)]`",
    note = "for another crate's type, give the field a parser: `#[option(parse = str::parse)]`"
)]
pub trait IsOption {
    /// An option of this type.
    const INFO: OptionInfo;
}

#[diagnostic::do_not_recommend]
impl<T: OptionValue> IsOption for T {
    const INFO: OptionInfo = OptionInfo::of::<T>();
}

/// The type of an `#[option(flatten)]` field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be flattened",
    label = "not a struct of options",
    note = "`flatten` takes a struct with named fields and `#[derive(OptionValue, Clone)]`"
)]
pub trait IsFlat {
    /// A flattened field of this type.
    const INFO: OptionInfo;
}

#[diagnostic::do_not_recommend]
impl<T: HasOptions> IsFlat for T {
    const INFO: OptionInfo =
        OptionInfo { flattened: Some(&StructType::of::<T>(T::OPTIONS)), ..OptionInfo::of::<T>() };
}

/// The type of a plain field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the state of a pass, because it is not both `Clone` and `Send`",
    label = "each worker thread gets a clone of this field",
    note = "if it is not `Clone`, derive that, or mark the field `#[scratch]` to start it fresh in each clone",
    note = "if it is not `Send`, use a type that is, such as `Arc` in place of `Rc`"
)]
pub trait State {
    /// Clones it.
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Send> State for T {
    fn copy(&self) -> Self {
        self.clone()
    }
}

/// The type of a `#[scratch]` field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a scratch field, because it is not `Send`",
    label = "a pass moves to a worker thread with this field",
    note = "use a type that is `Send`, such as `Arc` in place of `Rc`"
)]
pub trait Scratch: Sized {
    /// Lets it through.
    fn fresh(self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Send> Scratch for T {}

/// The type of a field with no `default = …`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default value",
    label = "this field needs a value to start with",
    note = "implement `Default` for it, or put `default = …` in the field's `#[option]`, `#[state]` or `#[scratch]`"
)]
pub trait Initial {
    /// The default.
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Initial for T {
    fn initial() -> Self {
        Self::default()
    }
}

/// The type of a `required` option that has no `Default`. Text replaces the value in any case.
pub trait Placeholder {
    /// Any value.
    fn placeholder() -> Self;
}

macro_rules! non_zero {
    ($($integer:ty)*) => {$(
        impl Placeholder for NonZero<$integer> {
            fn placeholder() -> Self {
                Self::MAX
            }
        }
    )*};
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The type of a `#[statistic]` field.
#[diagnostic::on_unimplemented(
    message = "a statistic must be a `Counter`, not `{Self}`",
    label = "write `Counter` here",
    note = "a `Counter` adds up across the workers' clones of the pass"
)]
pub trait IsCounter {
    /// A statistic, still without a name.
    const LABEL: Label = Label::new("", "");
}

#[diagnostic::do_not_recommend]
impl IsCounter for Counter {}
