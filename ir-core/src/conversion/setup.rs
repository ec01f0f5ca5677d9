//! Putting a conversion together.

use std::sync::Arc;

use super::driver::{Mode, Rules};
use super::order::Order;
use super::pattern::{ConversionResult, Pattern, name_of};
use super::rewriter::Rewriter;
use super::target::Target;
use super::types::TypeConverter;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Op, OpType};

/// A target, a type converter and patterns, ready to apply to any number of modules or functions.
///
/// Each op that is not legal goes to its patterns in the order that they were added, and what they
/// make is converted in turn. Outer ops come before inner ones, and definitions before uses. The
/// [module](super) has an example.
#[derive(Clone, Default)]
#[must_use]
pub struct Conversion(Rules);

impl Conversion {
    /// A conversion with no patterns, which changes no types.
    pub fn new(target: Target) -> Self {
        Self(Rules { target, ..Rules::default() })
    }

    /// Sets what the types become. Functions, calls, returns, branches and region ops follow, whether
    /// the target calls them legal or not.
    pub fn with_types(self, types: TypeConverter) -> Self {
        Self(Rules { types, ..self.0 })
    }

    /// Leaves the types of functions, calls and returns as they are, and converts values there.
    pub fn keep_signatures(self) -> Self {
        Self(Rules { keep_signatures: true, ..self.0 })
    }

    /// Converts the ops of each block from the last to the first. Patterns that split blocks need
    /// this, since a split moves all the ops after it.
    pub fn last_op_first(self) -> Self {
        Self(Rules { order: Order::LastFirst, ..self.0 })
    }

    /// Adds a pattern for the ops of one type. It either converts the op and gives `Ok`, or changes
    /// nothing and gives the reason.
    #[track_caller]
    pub fn pattern<T: OpType, F>(self, convert: F) -> Self
    where
        F: Fn(T, &mut Rewriter) -> ConversionResult + Send + Sync + 'static,
    {
        self.add::<T>(Pattern {
            name: name_of::<F>(),
            convert: Arc::new(move |op, r| convert(r.cast(op).expect("it is filed by name"), r)),
        })
    }

    /// Adds a pattern for every op that is not legal, which is tried after the op's own.
    #[track_caller]
    pub fn pattern_for_any<F>(mut self, convert: F) -> Self
    where
        F: Fn(Op, &mut Rewriter) -> ConversionResult + Send + Sync + 'static,
    {
        self.0.for_any_op.push(Pattern { name: name_of::<F>(), convert: Arc::new(convert) });
        self
    }

    /// Adds a pattern that turns each `Old` into a `New` with the same operands, results,
    /// attributes, regions and successors, but converted types. The two may be one op.
    pub fn rename<Old: OpType, New: OpType>(self) -> Self {
        self.add::<Old>(Pattern {
            name: format!("the renaming to '{}'", New::NAME).into(),
            convert: Arc::new(|op, r| r.rename(op, New::op_name())),
        })
    }

    fn add<T: OpType>(mut self, pattern: Pattern) -> Self {
        self.0.patterns.entry(T::op_name()).or_default().push(pattern);
        self
    }

    /// Converts all that is in `ir`, and gives how many ops that were. Ops that the target does not
    /// know may remain, and so may the casts around them.
    ///
    /// # Errors
    ///
    /// One for each illegal op that remains, with why each pattern declined it. What was converted
    /// stays so.
    pub fn apply_partial(&self, ir: &mut IsolatedOp) -> Result<usize, Diagnostic> {
        self.0.apply(ir, Mode::Partial)
    }

    /// As [`apply_partial`](Self::apply_partial), but only legal ops may remain.
    pub fn apply_full(&self, ir: &mut IsolatedOp) -> Result<usize, Diagnostic> {
        self.0.apply(ir, Mode::Full)
    }
}
