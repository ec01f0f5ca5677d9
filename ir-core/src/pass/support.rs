//! What the code from `#[derive(Pass)]` and its relatives calls. Not part of the API.
//!
//! Most traits here exist to word a compile error and to put it on the author's field.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::ops::RangeBounds;

pub use pass_derive::{pipeline, register_pass};

pub use super::derived::{PassInfo, Site, StatisticInfo};
use super::option::ValueType;
pub use super::option::{OptionInfo, Options, cast, cast_mut};
pub use super::pipeline::add_named;
use super::{Choice, Counter, OptionText, OptionValue, PassResult, Pipeline, Step};
use crate::diagnostic::Diagnostic;

/// The type of an `#[option]` field. Asked for `OptionValue`, rustc would list unrelated types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of an option",
    label = "not an option value",
    note = "an option is a `bool`, a number, a `String`, a `PathBuf`, a `PassList`, a `Pipeline`, or an `Option` or `Vec` of one",
    note = "for an enum or a struct of your own, add `#[derive(OptionValue, Clone)]`"
)]
pub trait IsOption {
    /// Its methods.
    const TYPE: ValueType;
}

#[diagnostic::do_not_recommend]
impl<T: OptionValue> IsOption for T {
    const TYPE: ValueType = ValueType::of::<T>();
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

/// The type of a field whose default is a string literal.
#[diagnostic::on_unimplemented(
    message = "a string cannot be the default of `{Self}`",
    label = "expected a value of type `{Self}`",
    note = "write the default as a Rust expression of the field's type"
)]
pub trait FromLiteral {
    /// Converts the literal.
    fn from_literal(text: &'static str) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: From<&'static str>> FromLiteral for T {
    fn from_literal(text: &'static str) -> Self {
        text.into()
    }
}

/// The type of a `#[statistic]` field.
#[diagnostic::on_unimplemented(
    message = "a statistic must be a `Counter`, not `{Self}`",
    label = "write `Counter` here",
    note = "a `Counter` adds up across the workers' clones of the pass"
)]
pub trait IsCounter {
    /// Itself.
    fn counter(&self) -> &Counter;
}

#[diagnostic::do_not_recommend]
impl IsCounter for Counter {
    fn counter(&self) -> &Counter {
        self
    }
}

/// Keeps one mistake from giving several errors.
///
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

/// See [`Probe`].
#[allow(missing_docs)]
pub trait Excused<T> {
    const OPTION: Unmet<T> = Unmet(PhantomData);
    const STATISTIC: Unmet<T> = Unmet(PhantomData);
    const SEND: Unmet<T> = Unmet(PhantomData);
}

impl<T> Excused<T> for Probe<T> {}

#[allow(missing_docs)]
impl<T> Met<T> {
    /// `U` is `T` again, because rustc blames an explicit type argument.
    pub fn initial<U: Initial>(self) -> U {
        U::initial()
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

    pub fn boxed(self, value: T) -> Box<dyn Any + Send>
    where
        T: Any + Send,
    {
        Box::new(value)
    }
}

#[allow(missing_docs)]
impl<T> Unmet<T> {
    pub fn initial<U>(self) -> U {
        rejected()
    }

    pub fn copy(self, _: &T) -> T {
        rejected()
    }

    pub fn share(self, _: &T) -> T {
        rejected()
    }

    pub fn boxed(self, _: T) -> Box<dyn Any + Send> {
        rejected()
    }
}

/// Stands in for code that a compile error keeps from ever running.
pub fn rejected<T>() -> T {
    unreachable!("the derive has reported an error for this type")
}

/// Makes a struct with its defaults.
pub fn boxed_default<T: Any + Default>() -> Box<dyn Any> {
    Box::new(T::default())
}

/// The validator of an option that has none.
pub fn always_valid(_: &dyn Any) -> Result<(), String> {
    Ok(())
}

/// Runs a validator; taking it here lets rustc infer a closure's parameter.
pub fn validate<T, E: Display>(
    value: &T,
    validator: impl FnOnce(&T) -> Result<(), E>,
) -> Result<(), String> {
    validator(value).map_err(|error| error.to_string())
}

/// Runs a validator that is a range.
pub fn validate_range<T: PartialOrd + Debug>(
    value: &T,
    range: impl RangeBounds<T> + Debug,
) -> Result<(), String> {
    if range.contains(value) { Ok(()) } else { Err(format!("{value:?} is not in {range:?}")) }
}

/// A struct that is the type of an option.
pub trait HasOptions {
    /// Its fields.
    const OPTIONS: Options;
}

/// The names and doc comments of an enum's variants.
pub type Variants = &'static [(&'static str, &'static str)];

/// The index of the variant that `text` names.
pub fn parse_variant(variants: Variants, text: OptionText<'_>) -> Result<usize, Diagnostic> {
    let (word, names) = (text.unquoted(), variants.iter().map(|(name, _)| *name));
    names.clone().position(|name| name == word).ok_or_else(|| {
        let all = names.clone().collect::<Vec<_>>().join(", ");
        text.expected(format_args!("one of {all}")).suggest(&word, names)
    })
}

/// The variants, for help.
pub fn variant_choices(variants: Variants) -> Vec<Choice> {
    variants.iter().map(|(name, help)| Choice::new(*name, help)).collect()
}

/// An anchor as a number, which a type can carry where it cannot carry a string.
pub const fn anchor_key(anchor: &str) -> u64 {
    let (mut key, mut rest) = (0xcbf2_9ce4_8422_2325_u64, anchor.as_bytes());
    while let [byte, tail @ ..] = rest {
        (key, rest) = ((key ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), tail);
    }
    key
}

/// A step that fits a pipeline whose anchor has this key.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not run on the anchor of this pipeline",
    label = "anchored on another kind of unit",
    note = "nest it under the anchor in its `#[pass(anchor = …)]`, as in `\"func.func\" => [pass]`"
)]
pub trait RunsOn<const ANCHOR: u64> {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for Pipeline {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for Box<dyn super::DynPass> {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for &str {}

/// Lets a step through if it fits the anchor.
pub fn fitting<const ANCHOR: u64, S: RunsOn<ANCHOR>>(step: S) -> S {
    step
}

/// A pipeline that `pipeline!` is building, or the first error in it.
pub struct Builder(Result<Pipeline, Diagnostic>);

#[allow(missing_docs)]
impl Builder {
    pub fn new(anchor: &str) -> Self {
        Self(Ok(Pipeline::new(anchor)))
    }

    #[must_use]
    pub fn step(self, step: impl Step) -> Self {
        Self(self.0.and_then(|mut pipeline| step.__add_to(&mut pipeline).map(|()| pipeline)))
    }

    pub fn finish(self) -> Result<Pipeline, Diagnostic> {
        self.0
    }
}

impl Step for Builder {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        self.0?.__add_to(pipeline)
    }
}
