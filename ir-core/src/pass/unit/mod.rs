//! The seam between the pass manager and an IR.
//!
//! | File | Job |
//! |---|---|
//! | `mod` | [`Unit`], which an IR implements |
//! | `nested` | How a unit lends out the units in it |
//! | `erase` | How any unit becomes a `dyn Unit` |
//! | `typed` | How a `dyn Unit` gets its type back |
//! | `staged` | A root that changes from one IR to another |
//! | `forward` | The wrappers around a view and around a stage |

pub(super) mod erase;
mod forward;
mod nested;
mod staged;
pub(super) mod typed;

use std::any::Any;

use erase::Erase;
pub use nested::Nested;
pub(super) use nested::Visitor;
pub use staged::{Stage, StageChange, StageInfo, Staged};
pub use typed::{Borrowed, UnitType};

use crate::diagnostic::{Diagnostic, Position};
use crate::stack::with_room;

/// Marks a [`Unit`] that borrows nothing and is `Send`. It is the default, so nobody writes it.
pub enum Owned {}

/// Marks a [`Unit`] that borrows, or is not `Send`. Such a type also needs `#[derive(View)]`.
///
/// ```
/// use ir_core::pass::{Nested, PrintScope, View};
/// use ir_core::prelude::*;
///
/// struct Module {
///     names: Vec<String>,
///     functions: Vec<Vec<usize>>,
/// }
///
/// /// One function, with the table that its numbers point into.
/// #[derive(View)]
/// struct Function<'a> {
///     calls: &'a mut Vec<usize>,
///     names: &'a [String],
/// }
///
/// impl Unit for Module {
///     fn anchor(&self) -> &str {
///         "module"
///     }
///
///     fn lend(&mut self, nested: &mut Nested) {
///         let view = |calls| Function { calls, names: &self.names };
///         let mut functions: Vec<_> = self.functions.iter_mut().map(view).collect();
///         nested.all(&mut functions);
///     }
///
///     fn print(&self, out: &mut String, _: PrintScope) {
///         *out += &format!("{:?}", self.functions);
///     }
/// }
///
/// impl Unit<View> for Function<'_> {
///     fn anchor(&self) -> &str {
///         "function"
///     }
///
///     fn print(&self, out: &mut String, _: PrintScope) {
///         out.extend(self.calls.iter().map(|&callee| format!("call {}\n", self.names[callee])));
///     }
/// }
/// ```
pub enum View {}

/// A piece of IR that passes can run on by itself, such as a module or a function.
///
/// A unit hands out the units nested in it as disjoint `&mut`, which is all that the manager needs
/// to run passes on them in parallel. A type that borrows, or is not `Send`, implements
/// [`Unit<View>`](View).
///
/// ```
/// use ir_core::pass::{PrintScope, Unit};
///
/// struct Scope {
///     statements: Vec<String>,
///     inner: Vec<Scope>,
/// }
///
/// impl Unit for Scope {
///     fn anchor(&self) -> &str {
///         "scope"
///     }
///
///     fn nested(&mut self) -> Vec<&mut dyn Unit> {
///         self.inner.iter_mut().map(|scope| scope as _).collect()
///     }
///
///     fn print(&self, out: &mut String, scope: PrintScope) {
///         out.extend(self.statements.iter().map(|statement| format!("{statement};\n")));
///         self.inner.iter().for_each(|inner| inner.print(out, scope));
///     }
/// }
/// ```
pub trait Unit<Shape = Owned>: Erase<Shape> {
    /// The name that pipelines nest under, such as `func.func`.
    fn anchor(&self) -> &str;

    /// Appends the unit's text, which may be asked of an invalid unit too.
    fn print(&self, out: &mut String, scope: PrintScope);

    /// What tells this unit from its siblings in reports, such as `@main`.
    fn label(&self) -> Option<String> {
        None
    }

    /// Where the unit is defined, for diagnostics that have no better place.
    fn position(&self) -> Option<Position> {
        None
    }

    /// The owned units directly inside this one, in order. For views, write [`lend`](Self::lend).
    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        Vec::new()
    }

    /// Hands over the units directly inside this one, in order. They may be made on the spot.
    fn lend(&mut self, nested: &mut Nested) {
        nested.owned(self.nested());
    }

    /// A quick way to one of the units directly inside. Dumps of the whole module ask for each in
    /// turn, and otherwise have all of them lent each time.
    fn nested_at(&mut self, _index: usize) -> Option<&mut dyn Unit> {
        None
    }

    /// Asks `keep` about each unit directly inside, in order, and removes those that it refuses. A
    /// [`Reducer`](super::Reducer) calls this on a copy. Without it, all units stay.
    fn retain_nested(&mut self, _keep: &mut dyn FnMut() -> bool) {}

    /// Carries out what the nested units have asked of this one, such as adding a declaration. It is
    /// called after each pass or nested pipeline that changed the unit, before it is verified.
    fn after_nested(&mut self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Refuses a root that still asks something of a unit around it when its run has succeeded.
    fn after_run(&mut self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Checks this unit's own rules, given that each nested unit is valid.
    fn verify(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Checks the units nested in this one at any depth, and then this one. Replace it only with a
    /// faster way.
    fn verify_all(&mut self) -> Result<(), Diagnostic> {
        let mut errors = Vec::new();
        self.lend(&mut Nested::each(&mut |unit: &mut dyn Unit| {
            errors.extend(with_room(|| unit.verify_all()).err());
        }));
        errors.into_iter().reduce(Diagnostic::and).map_or_else(|| self.verify(), Err)
    }

    /// A number that differs after any change to this unit or to one nested in it. Without one, a
    /// pass is taken to have changed the unit unless it [says](super::PassContext::mark_unchanged)
    /// otherwise.
    fn revision(&self) -> Option<u64> {
        None
    }

    /// A number that no other unit has, and that this one keeps wherever it moves. Without this
    /// and a revision, the unit's analyses last only as long as the pipeline that runs on it.
    fn id(&self) -> Option<u64> {
        None
    }

    /// A rough measure of the work that a pass has here, so that large units start first.
    fn size(&self) -> usize {
        1
    }

    /// The bytes of bulk data in the unit, by which siblings divide a run's budget for more.
    #[doc(hidden)]
    fn data_bytes(&self) -> usize {
        0
    }

    /// A guard to hold while a pipeline runs on this unit, on the thread that runs it. An IR sets
    /// up its thread-local state with it.
    fn scope(&self) -> Option<Box<dyn Any>> {
        None
    }

    /// What this unit's IR makes of a name that a pipeline nests under.
    fn classify_anchor(&self, _anchor: &str) -> AnchorKind {
        AnchorKind::Unsure
    }

    /// Refuses an anchor that names something directly in this unit on which passes cannot run.
    fn check_nested_anchor(&self, _anchor: &str) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The anchors that lead from this unit, not included, down to the first `anchor` at any depth.
    fn path_to(&mut self, anchor: &str) -> Option<Vec<String>> {
        let mut found: Option<Vec<String>> = None;
        self.lend(&mut Nested::each(&mut |unit: &mut dyn Unit| {
            if found.is_some() {
                return;
            }
            let is_it = unit.anchor() == anchor;
            found = if is_it { Some(Vec::new()) } else { with_room(|| unit.path_to(anchor)) };
            if let Some(path) = &mut found {
                path.insert(0, unit.anchor().to_owned());
            }
        }));
        found
    }
}

/// What a unit's text is printed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintScope {
    /// A dump of a nested unit, which should refer to nothing outside its text.
    Local,
    /// A whole file.
    File,
    /// A whole file that keeps source locations, to be read again.
    Reproducer,
}

/// What an IR makes of a name that a pipeline nests under.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnchorKind {
    /// Units can have this name.
    Unit,
    /// The IR knows the name, but it is not isolated from what surrounds it.
    NotIsolated,
    /// The IR cannot tell, so the manager compares the name with those in the input.
    Unsure,
    /// The IR does not know the name.
    Unknown {
        /// The known anchor that is nearest in spelling.
        nearest: Option<String>,
    },
}
