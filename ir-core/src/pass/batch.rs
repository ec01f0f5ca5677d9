//! Passes that take a whole root in one go, wherever they are nested.

use std::cell::Cell;
use std::fmt;

use super::{DynPass, Element, InitContext, PassContext, PassResult, Statistic, Unit};

/// A pass that is costly to start, such as one of another process, and so is started once for all
/// of its units. A [`DynPass`] says that it is one with [`DynPass::as_batch_pass`].
///
/// The manager cuts nested pipelines at such passes: `func(a,X,Y,b)` runs as `func(a)`, then one
/// [`Batch`] of `func(X),func(Y)` on the root, then `func(b)`. Inside another pass's options, that
/// pass's unit must be the root and the pipeline must run on it; anything else is refused.
pub trait BatchPass {
    /// Whether `later` can be in a batch that this pass starts.
    fn can_join(&self, later: &dyn DynPass) -> bool;

    /// Runs each member in turn, on the units at its anchors. This pass is the first of them.
    fn run_batch(&self, batch: &Batch, root: &mut dyn Unit, cx: &mut PassContext) -> PassResult;
}

/// Neighbouring [batch passes](BatchPass) that run together. It prints as pipeline elements.
///
/// To an instrument it is a pass on the root. If one [looks at
/// passes](super::Instrument::looks_at_passes), each batch has one member, and goes by its name.
#[derive(Clone)]
pub struct Batch {
    /// Never empty.
    members: Vec<BatchMember>,
    /// Those of all members, with commas between them.
    arguments: String,
    culprit: Cell<Option<usize>>,
}

/// One pass of a [`Batch`].
#[derive(Clone)]
#[non_exhaustive]
pub struct BatchMember {
    /// What it is nested under, from the root, which is not included, downwards. One may be `any`.
    pub anchors: Vec<String>,
    /// The pass.
    pub pass: Box<dyn DynPass>,
}

impl BatchMember {
    /// The batch pass that the element is, or that is all which it holds.
    pub(super) fn of(element: &Element) -> Option<Self> {
        if let Some(pass) = element.pass() {
            pass.as_batch_pass()?;
            return Some(Self { anchors: Vec::new(), pass: pass.clone_pass() });
        }
        let nested = element.nested()?;
        let [only] = nested.elements() else { return None };
        let mut member = Self::of(only)?;
        member.anchors.insert(0, nested.anchor().unwrap_or("any").to_owned());
        Some(member)
    }

    /// Pipeline text with the anchors around `inner`.
    pub fn nest(&self, inner: String) -> String {
        self.anchors.iter().rfold(inner, |inner, anchor| format!("{anchor}({inner})"))
    }
}

impl Batch {
    /// A batch of one pass on the root, for a batch pass's own [`DynPass::run`].
    pub fn of(pass: Box<dyn DynPass>) -> Self {
        Self::starting_with(BatchMember { anchors: Vec::new(), pass })
    }

    pub(super) fn starting_with(member: BatchMember) -> Self {
        let arguments = member.pass.argument().to_owned();
        Self { members: vec![member], arguments, culprit: Cell::new(None) }
    }

    pub(super) fn can_take(&self, member: &BatchMember) -> bool {
        self.first().as_batch_pass().is_some_and(|first| first.can_join(&*member.pass))
    }

    pub(super) fn push(&mut self, member: BatchMember) {
        self.arguments += &format!(",{}", member.pass.argument());
        self.members.push(member);
    }

    /// The passes, in order. There is at least one.
    pub fn members(&self) -> &[BatchMember] {
        &self.members
    }

    /// Says which member has failed, so that the run's failure names it alone.
    pub fn blame(&self, member: usize) {
        self.culprit.set(Some(member));
    }

    fn first(&self) -> &dyn DynPass {
        &*self.members[0].pass
    }

    fn only(&self) -> Option<&dyn DynPass> {
        (self.members.len() == 1).then(|| self.first())
    }
}

impl DynPass for Batch {
    fn argument(&self) -> &str {
        let culprit = self.culprit.get().and_then(|index| self.members.get(index));
        culprit.map_or(&self.arguments, |member| member.pass.argument())
    }

    fn name(&self) -> &str {
        self.only().map_or(&self.arguments, DynPass::name)
    }

    fn anchor(&self) -> Option<&str> {
        None
    }

    fn accepts(&self, root: &dyn Unit) -> bool {
        self.members.iter().all(|member| !member.anchors.is_empty() || member.pass.accepts(root))
    }

    fn is_required(&self) -> bool {
        self.members.iter().any(|member| member.pass.is_required())
    }

    fn options_text(&self) -> String {
        self.only().map(DynPass::options_text).unwrap_or_default()
    }

    fn statistics(&self) -> Vec<Statistic> {
        self.members.iter().flat_map(|member| member.pass.statistics()).collect()
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        Box::new(self.clone())
    }

    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.members.iter_mut().try_for_each(|member| member.pass.initialize(cx))
    }

    fn run(&mut self, root: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        self.culprit.set(None);
        match self.first().as_batch_pass() {
            Some(first) => first.run_batch(self, root, cx),
            None => Err(format!("'{}' is no batch pass", self.first().argument()).into()),
        }
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |member: &BatchMember| {
            member.nest(format!("{}{}", member.pass.argument(), member.pass.options_text()))
        };
        f.write_str(&self.members.iter().map(text).collect::<Vec<_>>().join(","))
    }
}
