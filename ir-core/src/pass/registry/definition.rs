//! One entry of a registry: how to make a pass or a named pipeline, and what to say about it.

use std::any::{Any, TypeId};
use std::panic::Location;
use std::{fmt, ptr};

use serde_json::{Value, json};

use crate::built_in::crate_of;
use crate::diagnostic::Position;
use crate::pass::erased::ErasedPass;
use crate::pass::info::{PassInfo, position};
use crate::pass::option::{Fields, Label, OptionHelp, OptionSet};
use crate::pass::{DynPass, PassResult, Run, doc};

/// A pass or a named pipeline, as a [`Registry`](super::Registry) holds it.
#[derive(Clone, Copy)]
pub struct Definition {
    pub(in crate::pass) info: &'static PassInfo,
    pub(in crate::pass) kind: Kind,
    pub(super) type_id: TypeId,
    /// The names and the place that it has in place of those in `info`.
    renamed: Option<Renamed>,
}

#[derive(Clone, Copy)]
struct Renamed {
    argument: &'static str,
    aliases: &'static [&'static str],
    site: &'static Location<'static>,
}

#[derive(Clone, Copy)]
pub(in crate::pass) enum Kind {
    Pass { create: fn() -> Box<dyn ErasedPass> },
    Pipeline { create: fn() -> Box<dyn Fields>, build: BuildFn },
    RunTime { create: &'static Factory, is_pipeline: bool },
}

/// Makes a pass from the text of its options.
pub(in crate::pass) type Factory = dyn Fn(&str) -> PassResult<Box<dyn DynPass>> + Send + Sync;

/// Adds what a named pipeline stands for to a `Pipeline`.
pub(in crate::pass) type BuildFn = fn(&dyn Any, &mut dyn Any) -> PassResult;

fn create<P: Run + Default>() -> Box<dyn ErasedPass> {
    P::default().__erase()
}

impl Definition {
    /// The definition of a derived pass.
    pub const fn pass<P: Run + Default>() -> Self {
        Self::new(P::INFO, Kind::Pass { create: create::<P> }, TypeId::of::<P>())
    }

    pub(in crate::pass) const fn new(info: &'static PassInfo, kind: Kind, type_id: TypeId) -> Self {
        Self { info, kind, type_id, renamed: None }
    }

    /// The same under another argument, as each instance of a generic pass needs.
    #[must_use]
    #[track_caller]
    pub const fn named(self, argument: &'static str) -> Self {
        self.named_with_aliases(argument, &[])
    }

    /// As [`named`](Self::named), with the arguments that it had before.
    #[must_use]
    #[track_caller]
    pub const fn named_with_aliases(
        self,
        argument: &'static str,
        aliases: &'static [&'static str],
    ) -> Self {
        Self { renamed: Some(Renamed { argument, aliases, site: Location::caller() }), ..self }
    }

    pub(in crate::pass) fn label(&self) -> Label {
        match self.renamed {
            Some(Renamed { argument, aliases, .. }) => {
                Label { name: argument, aliases, ..self.info.label }
            }
            None => self.info.label,
        }
    }

    /// What tells two definitions of one name apart. Those made at run time all have one type.
    pub(super) fn identity(&self) -> (TypeId, Option<*const PassInfo>) {
        let is_made = matches!(self.kind, Kind::RunTime { .. });
        (self.type_id, is_made.then_some(ptr::from_ref(self.info)))
    }

    /// The name in pipeline text.
    pub fn argument(&self) -> &str {
        self.label().name
    }

    /// The arguments that it had before.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.label().aliases.iter().copied()
    }

    /// The name in dumps and reports.
    pub fn name(&self) -> &str {
        self.info.name
    }

    /// Whether this is a named pipeline and not a pass.
    pub fn is_pipeline(&self) -> bool {
        matches!(self.kind, Kind::Pipeline { .. } | Kind::RunTime { is_pipeline: true, .. })
    }

    /// Whether lists and suggestions leave it out.
    pub fn is_hidden(&self) -> bool {
        self.info.label.is_hidden
    }

    /// Whether it gives way to a user's own definition of the same name.
    pub fn is_built_in(&self) -> bool {
        self.renamed.is_none() && self.info.is_built_in()
    }

    /// What to do in its place, if it is deprecated.
    pub fn deprecated(&self) -> Option<&str> {
        self.info.label.deprecated
    }

    /// The first paragraph of the help.
    pub fn summary(&self) -> String {
        doc::summary(self.info.label.help)
    }

    /// The whole help, with each paragraph on one line and without what only rustdoc reads.
    pub fn description(&self) -> String {
        doc::plain(self.info.label.help)
    }

    /// The only kind of unit that it runs on, if there is one.
    pub fn anchor(&self) -> Option<&str> {
        self.info.anchor
    }

    /// The crate that defines it.
    pub fn crate_name(&self) -> &str {
        crate_of(self.info.module)
    }

    /// Where it is defined.
    pub fn position(&self) -> Position {
        position(self.renamed.map_or(self.info.site, |renamed| renamed.site))
    }

    /// The options that are not hidden, in the order of their fields.
    pub fn options(&self) -> Vec<OptionHelp> {
        self.with_options(|options| options.describe())
    }

    /// A JSON Schema of the options, as an object with a property for each.
    pub fn options_schema(&self) -> String {
        format!("{:#}", self.schema())
    }

    pub(super) fn schema(&self) -> Value {
        match self.kind {
            Kind::RunTime { .. } => json!({ "type": "object" }),
            _ => self.with_options(|options| options.schema()),
        }
    }

    /// The name and summary of each statistic.
    pub fn statistics(&self) -> impl Iterator<Item = (&str, String)> {
        self.info.statistics.iter().map(|label| (label.name, doc::summary(label.help)))
    }

    pub(super) fn with_options<T>(&self, work: impl FnOnce(OptionSet<'_>) -> T) -> T {
        let defaults: Box<dyn Fields> = match self.kind {
            Kind::Pass { create } => create(),
            Kind::Pipeline { create, .. } => create(),
            Kind::RunTime { .. } => return work(OptionSet::new(self.info.options)),
        };
        work(OptionSet::over(self.info.options, Some(&*defaults)))
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}' at {}", self.argument(), self.position())
    }
}
