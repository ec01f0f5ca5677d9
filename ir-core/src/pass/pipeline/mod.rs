//! Pipelines as values: building, reading, printing, cutting and editing them.

mod cut;
mod edit;
mod extension;
mod facts;
mod named;
mod options;
mod order;
mod parse;
mod pass_list;
mod place;
mod print;
mod step;
mod stored;

use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub(super) use cut::Cuts;
pub use named::{Build, NamedPipeline, add_named};
pub use pass_list::PassList;
pub use step::Step;
pub(super) use stored::PipelineFile;

use self::facts::Facts;
use super::derived::Derived;
use super::option::Source;
use super::session::Session;
use super::{DynPass, Registry, StageInfo};
use crate::diagnostic::Diagnostic;

/// The anchor that takes each unit on which all of a pipeline's passes can run.
const ANY: &str = "any";

/// Passes and nested pipelines, to be run in order on one kind of unit.
///
/// It prints as text that parses to an equal pipeline; `{:#}` puts each element on a line. Two
/// pipelines are equal if they print alike and their passes have the same types. A clone shares
/// its statistics with the original.
///
/// ```
/// use ir_core::prelude::*;
///
/// #[derive(Pass)]
/// #[pass(anchor = "func.func", unit = dyn Unit)]
/// struct Unroll {
///     #[option(default = 4)]
///     factor: u32,
/// }
/// # impl Run for Unroll {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// let mut pipeline = Pipeline::new("builtin.module");
/// pipeline.nest("func.func").add(Unroll::default())?.append("unroll{factor=2}")?;
/// let text = "builtin.module(func.func(unroll{factor=4},unroll{factor=2}))";
/// assert_eq!(pipeline.to_string(), text);
/// assert_eq!(pipeline, Pipeline::parse(text)?);
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Default)]
pub struct Pipeline {
    /// `None` stands for `any`.
    pub(crate) anchor: Option<String>,
    pub(crate) elements: Vec<Element>,
    /// What the last pass with `to` leaves, and so what the next element must fit.
    stage: Option<StageInfo>,
    nesting: Nesting,
    /// `None` stands for the global one.
    registry: Option<Registry>,
    pub(super) session: Session,
    warnings: Vec<Diagnostic>,
    /// The passes that were cut out of an `any` pipeline, which still choose its units.
    pub(super) guards: Vec<Box<dyn DynPass>>,
    /// The properties that the input is known to have.
    input: Facts,
    /// The extension points that the named pipelines around it and in it offer.
    points: BTreeSet<&'static str>,
}

/// One step of a pipeline.
#[derive(Clone)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant)]
pub enum Element {
    /// A pass on the pipeline's own unit.
    Pass(Box<dyn DynPass>),
    /// A pipeline on each matching unit directly inside.
    Nested(Pipeline),
}

impl Element {
    pub(super) fn pass(&self) -> Option<&dyn DynPass> {
        if let Self::Pass(pass) = self { Some(&**pass) } else { None }
    }

    fn next_stage(&self) -> Option<StageInfo> {
        Some(self.pass()?.stage_change()?.to)
    }

    pub(super) fn nested(&self) -> Option<&Pipeline> {
        if let Self::Nested(pipeline) = self { Some(pipeline) } else { None }
    }

    pub(super) fn nested_mut(&mut self) -> Option<&mut Pipeline> {
        if let Self::Nested(pipeline) = self { Some(pipeline) } else { None }
    }
}

/// What a pipeline does with a pass that is anchored on another kind of unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nesting {
    /// Refuses it, with an error that shows the right pipeline.
    #[default]
    Explicit,
    /// Nests it under its anchor.
    Implicit,
}

impl Pipeline {
    /// How deep pipelines, lists and named pipelines can nest in text.
    pub const MAX_DEPTH: usize = Source::MAX_DEPTH;

    /// An empty pipeline for units with this anchor, which may be `any`.
    pub fn new(anchor: &str) -> Self {
        Self { anchor: (anchor != ANY).then(|| anchor.to_owned()), ..Self::default() }
    }

    /// An empty pipeline for each unit on which all of its passes can run.
    pub fn any() -> Self {
        Self::default()
    }

    /// Reads `anchor(element, …)`, with the passes of the global registry.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Registry::global()?.parse(text)
    }

    /// As [`parse`](Self::parse); `root` is the anchor to advise if the text has none.
    pub(super) fn parse_in(
        text: &str,
        registry: &Registry,
        root: &str,
    ) -> Result<Self, Diagnostic> {
        Self::parse_source(&Source::new(text, registry.clone()), root)
    }

    fn parse_source(source: &Source, root: &str) -> Result<Self, Diagnostic> {
        let pipeline = parse::anchored(source.whole(), root)?;
        Ok(Self { warnings: source.warnings.take(), ..pipeline })
    }

    /// The anchor, or `None` for `any`.
    pub fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref()
    }

    /// Chooses how passes with another anchor are added, here and in pipelines nested later.
    pub fn set_nesting(&mut self, nesting: Nesting) -> &mut Self {
        self.nesting = nesting;
        self
    }

    /// Chooses the passes that appended text can name, here and in pipelines nested later.
    pub fn set_registry(&mut self, registry: &Registry) -> &mut Self {
        self.registry = Some(registry.clone());
        self.session.extend(&registry.session);
        self
    }

    /// Gives a value of the host's to the named pipelines that are added later, and to all passes
    /// when this is a manager's pipeline. See [`Registry::set_session`].
    pub fn set_session<T: Any + Send + Sync>(&mut self, session: Arc<T>) -> &mut Self {
        self.session.set(session);
        self
    }

    /// The host's value of this type, for a named pipeline's `build`.
    pub fn session<T: Any>(&self) -> Result<&T, Diagnostic> {
        self.session.get()
    }

    /// Appends a pass, a named pipeline, or a pipeline to nest.
    #[allow(clippy::should_implement_trait)]
    pub fn add(&mut self, step: impl Step) -> Result<&mut Self, Diagnostic> {
        step.__add_to(self).map(|()| self)
    }

    /// Appends the elements in `text`, such as `cse,func.func(sccp)`; on an error, none of them.
    pub fn append(&mut self, text: &str) -> Result<&mut Self, Diagnostic> {
        let source = Source::new(text, self.registry()?);
        let mut added = self.sibling();
        parse::elements_into(&mut added, source.whole())?;
        self.adopt(added);
        self.warnings.extend(source.warnings.take());
        Ok(self)
    }

    /// Appends the elements of a pipeline for the same unit, where [`add`](Self::add) would nest it.
    /// A tool puts the passes that its user chose between its own with this.
    pub fn extend(&mut self, mut other: Self) -> Result<&mut Self, Diagnostic> {
        self.add_under(&other.to_string(), other.anchor.as_deref(), other.elements)?;
        self.warnings.append(&mut other.warnings);
        Ok(self)
    }

    /// Appends an empty pipeline for the nested units with this anchor, which may be `any`, and
    /// returns it.
    pub fn nest(&mut self, anchor: &str) -> &mut Self {
        let index = self.len();
        self.elements.push(Element::Nested(self.child(anchor)));
        self.nested_mut(index).expect("it was just pushed")
    }

    /// The nested pipeline that is element `index`, if that is one.
    pub fn nested_mut(&mut self, index: usize) -> Option<&mut Self> {
        self.elements.get_mut(index)?.nested_mut()
    }

    /// The elements, in order.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// The passes at every depth, in order.
    pub fn passes(&self) -> impl Iterator<Item = &dyn DynPass> {
        self.walk().filter_map(Element::pass)
    }

    /// The number of elements; a nested pipeline counts as one.
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// Removes all elements.
    pub fn clear(&mut self) {
        self.elements.clear();
        self.stage = None;
        self.warnings.clear();
        self.input = Facts::default();
    }

    /// What was doubtful in the text that the pipeline came from, such as an option given twice.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        let nested = self.walk().filter_map(Element::nested);
        self.warnings.iter().chain(nested.flat_map(|nested| &nested.warnings))
    }

    /// The elements at every depth, each nested pipeline before what it holds.
    fn walk(&self) -> impl Iterator<Item = &Element> {
        let mut pending: Vec<_> = self.elements.iter().rev().collect();
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            if let Element::Nested(nested) = element {
                pending.extend(nested.elements.iter().rev());
            }
            Some(element)
        })
    }

    fn anchor_name(&self) -> &str {
        self.anchor().unwrap_or(ANY)
    }

    /// The anchor of the unit once the passes so far have run.
    fn present_anchor(&self) -> &str {
        self.stage.map_or(self.anchor_name(), |stage| stage.anchor)
    }

    /// What is known of the stage before the first element.
    fn first_stage(&self) -> Option<StageInfo> {
        self.stage.filter(|_| self.elements.iter().all(|element| element.next_stage().is_none()))
    }

    /// The passes that must all accept a unit for `any` to take it: those up to a change of stage.
    pub(super) fn choosers(&self) -> impl Iterator<Item = &dyn DynPass> {
        let change = self.elements.iter().position(|element| element.next_stage().is_some());
        let first = &self.elements[..change.map_or(self.len(), |index| index + 1)];
        self.guards.iter().map(|guard| &**guard).chain(first.iter().filter_map(Element::pass))
    }

    /// Appends an element that is known to fit.
    fn push(&mut self, element: Element) {
        self.stage = element.next_stage().or(self.stage);
        self.elements.push(element);
    }

    /// Appends all that has been added to a [`sibling`](Self::sibling).
    fn adopt(&mut self, added: Self) {
        self.anchor = added.anchor;
        self.stage = added.stage;
        self.elements.extend(added.elements);
        self.warnings.extend(added.warnings);
        self.points.extend(added.points);
    }

    pub(super) fn registry(&self) -> Result<Registry, Diagnostic> {
        let mut registry = self.registry.clone().map_or_else(|| Registry::global().cloned(), Ok)?;
        registry.session = self.session.clone();
        Ok(registry)
    }

    /// An empty pipeline with this one's settings.
    fn child(&self, anchor: &str) -> Self {
        Self {
            nesting: self.nesting,
            registry: self.registry.clone(),
            session: self.session.clone(),
            points: self.points.clone(),
            ..Self::new(anchor)
        }
    }

    fn sibling(&self) -> Self {
        Self { stage: self.stage, ..self.child(self.anchor_name()) }
    }

    /// The types of the passes, which tell apart the instances of a generic pass.
    fn pass_types(&self) -> impl Iterator<Item = TypeId> {
        self.passes().map(|pass| {
            let pass: &dyn Any = pass;
            pass.downcast_ref().map_or(pass, Derived::value).type_id()
        })
    }
}

impl Registry {
    /// Reads `anchor(element, …)`. Text that is appended to the result uses this registry too.
    pub fn parse(&self, text: &str) -> Result<Pipeline, Diagnostic> {
        Pipeline::parse_in(text, self, ANY)
    }
}

impl FromStr for Pipeline {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text)
    }
}

impl<'a> IntoIterator for &'a Pipeline {
    type Item = &'a Element;
    type IntoIter = std::slice::Iter<'a, Element>;

    fn into_iter(self) -> Self::IntoIter {
        self.elements.iter()
    }
}

impl PartialEq for Pipeline {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string() && self.pass_types().eq(other.pass_types())
    }
}

impl Eq for Pipeline {}

impl Hash for Pipeline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}
