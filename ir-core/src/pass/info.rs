//! What the derives record about a pass or a named pipeline.

use std::panic::Location;

use super::StageChange;
use super::option::{Label, Options, Owner, Scope};
use crate::built_in;
use crate::diagnostic::Position;

/// The table of one pass or named pipeline.
#[allow(missing_docs)]
pub struct PassInfo {
    /// Its name is the argument.
    pub label: Label,
    /// The name in reports.
    pub name: &'static str,
    pub anchor: Option<&'static str>,
    /// It has an `accepts`.
    pub has_predicate: bool,
    pub is_required: bool,
    pub is_idempotent: bool,
    pub stage_change: Option<StageChange>,
    pub needs: &'static [&'static str],
    pub establishes: &'static [&'static str],
    pub destroys: &'static [&'static str],
    pub offers: &'static [&'static str],
    pub extends: &'static [&'static str],
    pub rank: i32,
    /// Each instance of a generic pass is registered under an argument of its own.
    pub is_generic: bool,
    /// It counts as built in, whatever its module.
    pub gives_way: bool,
    pub options: Options,
    /// Their fields follow those of the options.
    pub statistics: &'static [Label],
    pub module: &'static str,
    pub site: &'static Location<'static>,
}

impl PassInfo {
    /// A pass with nothing but its names, defined where this is called.
    #[track_caller]
    pub const fn new(label: Label, name: &'static str, module: &'static str) -> Self {
        Self {
            label,
            name,
            anchor: None,
            has_predicate: false,
            is_required: false,
            is_idempotent: false,
            stage_change: None,
            needs: &[],
            establishes: &[],
            destroys: &[],
            offers: &[],
            extends: &[],
            rank: 0,
            is_generic: false,
            gives_way: false,
            options: Options::NONE,
            statistics: &[],
            module,
            site: Location::caller(),
        }
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.gives_way || built_in::is_built_in(self.module)
    }

    /// This as the owner of its options, whose passes come from `registry`.
    pub(super) fn owner<'a>(
        &self,
        argument: &'a str,
        registry: &'a dyn std::any::Any,
    ) -> Owner<'a> {
        let scope = Scope { registry, is_built_in: self.is_built_in(), visitor: None };
        Owner { name: argument, site: Some(position(self.site)), scope }
    }
}

pub(super) fn position(site: &Location<'_>) -> Position {
    Position::new(site.file(), site.line(), site.column())
}
