//! The seam between the pass manager and an IR.

use std::any::Any;

use crate::diagnostic::{Diagnostic, Position};

/// A piece of IR that passes can run on by itself, such as a module or a function.
///
/// A unit hands out the units nested in it as disjoint `&mut`, which is all that the manager needs
/// to run passes on them in parallel.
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
pub trait Unit: Any + Send {
    /// The name that pipelines nest under, such as `func.func`.
    fn anchor(&self) -> &str;

    /// What tells this unit from its siblings in reports, such as `@main`.
    fn label(&self) -> Option<String> {
        None
    }

    /// Where the unit is defined, for diagnostics that have no better place.
    fn position(&self) -> Option<Position> {
        None
    }

    /// The units directly inside this one, in order.
    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        Vec::new()
    }

    /// One of those. Dumps of the whole module ask for each in turn, so a unit with thousands should
    /// find it without listing all.
    fn nested_at(&mut self, index: usize) -> Option<&mut dyn Unit> {
        self.nested().into_iter().nth(index)
    }

    /// Checks this unit's own rules, given that each nested unit is valid.
    fn verify(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Checks the units nested in this one at any depth, and then this one. Replace it only with a
    /// faster way.
    fn verify_all(&mut self) -> Result<(), Diagnostic> {
        self.nested().into_iter().try_for_each(Unit::verify_all)?;
        self.verify()
    }

    /// Appends the unit's text, which may be asked of an invalid unit too.
    fn print(&self, out: &mut String, scope: PrintScope);

    /// Something for the manager to hold, on the thread that runs it, while a pipeline runs here.
    fn scope(&self) -> Option<Box<dyn std::any::Any>> {
        None
    }

    /// A number that differs after any change to this unit or to one nested in it. Without one,
    /// every pass is taken to have changed the unit, and only when it ends: until then it gets the
    /// same analysis each time that it asks.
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

    /// What this unit's IR makes of a name that a pipeline nests under.
    fn classify_anchor(&self, _anchor: &str) -> AnchorKind {
        AnchorKind::Unsure
    }

    /// The anchors that lead from this unit, not included, down to the first `anchor` at any depth.
    fn path_to(&mut self, anchor: &str) -> Option<Vec<String>> {
        self.nested().into_iter().find_map(|unit| {
            let mut path = if unit.anchor() == anchor { Vec::new() } else { unit.path_to(anchor)? };
            path.insert(0, unit.anchor().to_owned());
            Some(path)
        })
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
