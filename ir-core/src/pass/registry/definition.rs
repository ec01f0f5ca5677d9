//! One entry of a registry: how to make a pass or a named pipeline, and what to say about it.

use std::any::{Any, TypeId};

use super::first_paragraph;
use crate::diagnostic::Position;
use crate::pass::derived::{Derived, Methods, PassInfo, Site};
use crate::pass::option::{OptionInfo, cast};
use crate::pass::pipeline::{BuildFn, expand};
use crate::pass::{Build, Choice, OptionText, PassResult, Pipeline, Run, Step};

/// A pass or a named pipeline, as a [`Registry`](super::Registry) holds it.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    argument: &'static str,
    site: Site,
    info: &'static PassInfo,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Pass { create: fn() -> Box<dyn Any + Send>, methods: Methods },
    Pipeline { create: fn() -> Box<dyn Any>, build: BuildFn, type_id: TypeId },
}

/// The description of one option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionHelp {
    /// The name in pipeline text.
    pub name: &'static str,
    /// The first paragraph of the doc comment.
    pub summary: &'static str,
    /// The whole doc comment.
    pub description: &'static str,
    /// What the type is called, such as `list of string`.
    pub type_name: String,
    /// The default as pipeline text, or `None` if the option is required.
    pub default: Option<String>,
    /// The values of an enum, or the fields of a struct.
    pub choices: Vec<Choice>,
}

impl Definition {
    /// The definition of a derived pass.
    pub const fn pass<P: Run + Default>() -> Self {
        let create = || P::default().__boxed();
        Self::new(P::INFO, Kind::Pass { create, methods: Methods::of::<P>() })
    }

    /// The definition of a named pipeline.
    pub const fn pipeline<P: Build + Default>() -> Self {
        let kind = Kind::Pipeline {
            create: || Box::new(P::default()),
            build: |named, pipeline| cast::<P>(named).build(pipeline),
            type_id: TypeId::of::<P>(),
        };
        Self::new(P::INFO, kind)
    }

    const fn new(info: &'static PassInfo, kind: Kind) -> Self {
        Self { argument: info.argument, site: info.site, info, kind }
    }

    /// The same under another argument, as each instance of a generic pass needs.
    #[must_use]
    #[track_caller]
    pub const fn named(self, argument: &'static str) -> Self {
        let at = std::panic::Location::caller();
        Self { argument, site: Site(at.file(), at.line(), at.column()), ..self }
    }

    /// The name in pipeline text.
    pub fn argument(&self) -> &'static str {
        self.argument
    }

    /// The name in dumps and reports.
    pub fn name(&self) -> &'static str {
        self.info.name
    }

    /// Whether this is a named pipeline and not a pass.
    pub fn is_pipeline(&self) -> bool {
        matches!(self.kind, Kind::Pipeline { .. })
    }

    /// The first paragraph of the doc comment.
    pub fn summary(&self) -> &'static str {
        first_paragraph(self.info.help)
    }

    /// The whole doc comment.
    pub fn description(&self) -> &'static str {
        self.info.help
    }

    /// The only kind of unit that it runs on, if there is one.
    pub fn anchor(&self) -> Option<&'static str> {
        self.info.anchor
    }

    /// Where it is defined.
    pub fn position(&self) -> Position {
        self.site.into()
    }

    /// The options, in the order of their fields.
    pub fn options(&self) -> Vec<OptionHelp> {
        let mut default = None;
        let describe = |field: &OptionInfo| OptionHelp {
            name: field.name,
            summary: first_paragraph(field.help),
            description: field.help,
            type_name: (field.value_type.name)(),
            default: (!field.required)
                .then(|| field.print(&**default.get_or_insert_with(|| self.create())).to_string()),
            choices: (field.value_type.choices)(),
        };
        self.info.options.fields.iter().map(describe).collect()
    }

    /// The name and summary of each statistic.
    pub fn statistics(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.info.statistics.iter().map(|info| (info.name, first_paragraph(info.help)))
    }

    fn create(&self) -> Box<dyn Any> {
        match self.kind {
            Kind::Pass { create, .. } => create(),
            Kind::Pipeline { create, .. } => create(),
        }
    }

    /// Appends an instance with these options.
    pub(in crate::pass) fn instantiate(
        &self,
        pipeline: &mut Pipeline,
        options: OptionText<'_>,
    ) -> PassResult {
        let Self { argument, info, .. } = *self;
        match self.kind {
            Kind::Pass { create, methods } => {
                let mut pass = create();
                let given = info.options.parse(&mut *pass, argument, options)?;
                Derived::boxed(pass, argument, info, methods, given).__add_to(pipeline)
            }
            Kind::Pipeline { create, build, .. } => {
                let mut named = create();
                info.options.parse(&mut *named, argument, options)?;
                expand(pipeline, info, &*named, build)
            }
        }
    }

    pub(super) fn type_id(&self) -> TypeId {
        match self.kind {
            Kind::Pass { methods, .. } => methods.type_id,
            Kind::Pipeline { type_id, .. } => type_id,
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.type_id() == other.type_id()
    }

    pub(super) fn order(&self) -> impl Ord + use<> {
        let Site(file, line, column) = self.site;
        (self.argument, file, line, column)
    }
}
