//! What IR remembers of the options that it was read with.
//!
//! Each unit has a copy, since a pass on a function sees nothing of the module around it.

use super::IsolatedOp;
use crate::ir::Op;
use crate::stack::with_room;

/// Packed, which keeps an [`IsolatedOp`] within a smaller size class of the allocator.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub(crate) struct Settings {
    pub(crate) allow_unregistered: bool,
    /// Whether values and blocks print with the names that they were read with.
    pub(crate) keep_names: bool,
    /// Prints an op for a note on each error about it.
    pub(crate) quote_op: Option<fn(&IsolatedOp, Op) -> String>,
}

impl Settings {
    fn is_like(self, other: Self) -> bool {
        self.allow_unregistered == other.allow_unregistered
            && self.keep_names == other.keep_names
            && { self.quote_op }.is_some() == { other.quote_op }.is_some()
    }
}

impl IsolatedOp {
    /// Says whether ops, types and attributes of dialects that are not linked are valid in here.
    ///
    /// IR that was read starts with the choice of its `ParseOptions`. IR that was built by hand may
    /// hold anything, until it is put into IR that has made the choice.
    ///
    /// ```
    /// let mut module = ir_core::text::parse("module {}")?;
    /// module.set_attribute(module.root(), "my.tag", Some("#other.tag".parse()?));
    /// assert!(module.verify().is_err());
    /// module.set_allow_unregistered(true);
    /// assert!(module.verify().is_ok());
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn set_allow_unregistered(&mut self, allow_unregistered: bool) {
        self.update_settings(&|own| Settings { allow_unregistered, ..own.unwrap_or_default() });
    }

    /// Puts `other` in this op's place, with its own id and handles. It takes over the options that
    /// this one was read with and the symbols that this one has requested; unregistered dialects
    /// are allowed if either allowed them.
    pub fn replace_with(&mut self, mut other: Self) {
        if let Some(settings) = self.settings {
            other.inherit(settings);
        }
        if let Some(requests) = self.rare.as_mut().and_then(|rare| rare.requests.take()) {
            other.rare_mut().requests.get_or_insert(requests);
        }
        *self = other;
    }

    pub(crate) fn settings(&self) -> Option<Settings> {
        self.settings
    }

    /// Takes the settings of the IR around it. What was allowed in it stays allowed.
    pub(crate) fn inherit(&mut self, outer: Settings) {
        if self.settings.is_some_and(|own| own.is_like(outer)) {
            return;
        }
        self.update_settings(&|own| {
            let was_allowed = own.is_some_and(|own| own.allow_unregistered);
            Settings { allow_unregistered: outer.allow_unregistered || was_allowed, ..outer }
        });
    }

    fn update_settings(&mut self, update: &dyn Fn(Option<Settings>) -> Settings) {
        self.settings = Some(update(self.settings));
        *self.verified.get_mut() = 0;
        for nested in self.nested.lend() {
            with_room(|| nested.unit.update_settings(update));
        }
    }
}
