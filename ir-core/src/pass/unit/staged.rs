//! Stages: passes that turn one IR into another, and the root that lets them.

use std::any::{Any, TypeId};

use super::Unit;
use crate::diagnostic::Diagnostic;

/// One of the forms that a program takes on its way through a compiler, as `#[pass(from = …)]` and
/// `#[pass(to = …)]` name it. With this the manager checks a pipeline before it runs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a stage",
    note = "implement `Stage` for each type that `from` or `to` names"
)]
pub trait Stage: 'static {
    /// The root's [anchor](Unit::anchor) at this stage.
    const ANCHOR: &'static str;

    /// Whether units with this anchor can be directly inside the root at this stage.
    fn holds(_anchor: &str) -> bool {
        false
    }
}

/// A [`Stage`] as a value.
#[derive(Clone, Copy, Debug)]
pub struct StageInfo {
    /// See [`Stage::ANCHOR`].
    pub anchor: &'static str,
    pub(in crate::pass) holds: fn(&str) -> bool,
    pub(in crate::pass) type_id: TypeId,
}

impl StageInfo {
    /// What `S` says of itself.
    pub const fn of<S: Stage>() -> Self {
        Self { anchor: S::ANCHOR, holds: S::holds, type_id: TypeId::of::<S>() }
    }
}

/// What a pass with `from` and `to` does to the stage of its unit.
#[derive(Clone, Copy, Debug)]
pub struct StageChange {
    /// The stage that the pass needs.
    pub from: StageInfo,
    /// The stage that it leaves.
    pub to: StageInfo,
    /// Whether it returns a new unit for a [`Staged`] root. If not, it changes its unit in place.
    pub replaces_unit: bool,
}

/// A root that passes can replace with one of another type.
///
/// ```
/// use ir_core::pass::{PrintScope, Stage, Staged};
/// use ir_core::prelude::*;
///
/// struct Text(String);
/// struct Number(i64);
/// # macro_rules! unit { ($ty:ty) => { impl Unit for $ty {
/// #     fn anchor(&self) -> &str { Self::ANCHOR }
/// #     fn print(&self, out: &mut String, _: PrintScope) { *out += &self.0.to_string() }
/// # } } }
/// # unit!(Text);
/// # unit!(Number);
///
/// impl Stage for Text {
///     const ANCHOR: &str = "text";
/// }
///
/// impl Stage for Number {
///     const ANCHOR: &str = "number";
/// }
///
/// #[derive(Pass)]
/// #[pass(from = Text, to = Number)]
/// struct ReadNumber;
///
/// impl Run for ReadNumber {
///     fn run(&mut self, text: &mut Text, _: &mut PassContext) -> PassResult<Number> {
///         Ok(Number(text.0.parse()?))
///     }
/// }
///
/// let mut root = Staged::new(Text("42".into()));
/// PassManager::new("text(read-number)".parse()?).run(&mut root)?;
/// assert_eq!(root.into_inner::<Number>()?.0, 42);
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Staged<'a> {
    pub(super) present: Box<dyn Unit + 'a>,
}

impl<'a> Staged<'a> {
    /// A root at its first stage, which may be a view.
    pub fn new<Shape>(first: impl Unit<Shape> + 'a) -> Self {
        Self { present: first.__into_unit() }
    }

    /// The present stage.
    pub fn get(&self) -> &(dyn Unit + 'a) {
        &*self.present
    }

    /// The present stage, to change it.
    pub fn get_mut(&mut self) -> &mut (dyn Unit + 'a) {
        &mut *self.present
    }

    /// The present stage, or an error if the pipeline has left another than `S`.
    pub fn into_inner<S: Stage + Any>(self) -> Result<S, Diagnostic> {
        let present = self.present.anchor().to_owned();
        match self.present.__into_any().map(Box::<dyn Any>::downcast) {
            Some(Ok(stage)) => Ok(*stage),
            _ => Err(format!("the pipeline ends at '{present}', not at '{}'", S::ANCHOR).into()),
        }
    }
}
