//! What is worked out once about a pipeline: which of its elements run together, and what they need.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::anchors;
use crate::pass::analysis::Fingerprint;
use crate::pass::derived::Derived;
use crate::pass::{AnalysisKey, Batch, BatchMember, DynPass, Element, Pipeline, StageChange};

/// The steps of one pipeline, which follow its elements in order.
#[derive(Clone)]
pub(super) struct Steps {
    pub(super) list: Vec<Step>,
    /// Whether a unit had the pipeline's anchor.
    pub(super) was_offered: Flag,
    /// Whether the pipeline ran on one.
    pub(super) has_run: Flag,
}

#[derive(Clone)]
pub(super) enum Step {
    Pass(PassStep),
    Nested(NestedStep),
    Batch(BatchStep),
}

/// What a pass declares, so that it is not asked for each unit.
#[derive(Clone, Default)]
pub(super) struct PassStep {
    pub(super) reads: Vec<AnalysisKey>,
    pub(super) stage_change: Option<StageChange>,
    /// None if only the pass itself can tell which units it accepts.
    takes: Option<UnitKind>,
    /// Present if a run that repeats the last one can be skipped.
    pub(super) fingerprint: Option<Fingerprint>,
}

/// The units that a pass with no predicate accepts. `None` stands for any.
#[derive(Clone, Copy)]
struct UnitKind {
    anchor: Option<&'static str>,
    unit_type: Option<TypeId>,
}

impl PassStep {
    fn of(pass: &dyn DynPass) -> Self {
        let reads = pass.parent_analyses();
        let stage_change = pass.stage_change();
        let takes = Derived::info_of(pass)
            .filter(|info| !info.has_predicate)
            .map(|info| UnitKind { anchor: info.anchor, unit_type: pass.unit_type() });
        // What a pass reads of its parent can change while its own unit does not.
        let can_skip = pass.is_idempotent() && reads.is_empty() && stage_change.is_none();
        Self { reads, stage_change, takes, fingerprint: can_skip.then(|| fingerprint(pass)) }
    }

    /// Whether the pass is known to accept such a unit, without being asked.
    #[inline]
    pub(super) fn takes(&self, anchor: &str, unit_type: TypeId) -> bool {
        self.takes.is_some_and(|kind| {
            kind.anchor.is_none_or(|own| own == anchor)
                && kind.unit_type.is_none_or(|own| own == unit_type)
        })
    }
}

fn fingerprint(pass: &dyn DynPass) -> Fingerprint {
    let erased: &dyn Any = pass;
    let value = erased.downcast_ref().map_or(erased, Derived::value);
    let identity = (value.type_id(), pass.argument(), pass.options_text());
    Fingerprint(BuildHasherDefault::<DefaultHasher>::new().hash_one(identity))
}

/// Adjacent batch passes that can run as one. Each is an element, with its nesting.
#[derive(Clone)]
pub(super) struct BatchStep {
    pub(super) joined: Batch,
    /// A batch for each of them, for instruments.
    pub(super) apart: Vec<Batch>,
}

/// Adjacent nested pipelines of which no two take the same unit, so that they can run as one.
pub(in crate::pass) struct NestedStep {
    pub(super) pipelines: Vec<Steps>,
    /// The analyses that their passes, at any depth, read of the units around them.
    pub(in crate::pass) reads: Vec<AnalysisKey>,
    /// Each worker thread's clones of the pipelines, kept for the next run.
    pub(super) clones: Vec<Vec<(Pipeline, Steps)>>,
}

impl Steps {
    fn of(pipeline: &Pipeline) -> Self {
        let mut list = Vec::new();
        let mut together: Vec<&Pipeline> = Vec::new();
        for element in &pipeline.elements {
            let member = BatchMember::of(element);
            let joins = element
                .nested()
                .filter(|_| member.is_none())
                .is_some_and(|later| together.iter().all(|earlier| can_overtake(later, earlier)));
            if !joins && !together.is_empty() {
                list.push(Step::Nested(NestedStep::of(&mem::take(&mut together))));
            }
            if let Some(member) = member {
                add_to_batch(&mut list, member);
                continue;
            }
            match element {
                Element::Nested(nested) => together.push(nested),
                Element::Pass(pass) => list.push(Step::Pass(PassStep::of(&**pass))),
            }
        }
        if !together.is_empty() {
            list.push(Step::Nested(NestedStep::of(&together)));
        }
        Self { list, was_offered: Flag::default(), has_run: Flag::default() }
    }

    /// The steps of the nested pipelines, in order.
    pub(super) fn nested(&self) -> impl Iterator<Item = &Self> {
        self.list.iter().flat_map(|step| match step {
            Step::Pass(_) | Step::Batch(_) => &[][..],
            Step::Nested(step) => &step.pipelines,
        })
    }
}

fn add_to_batch(steps: &mut Vec<Step>, member: BatchMember) {
    let alone = Batch::starting_with(member.clone());
    match steps.last_mut() {
        Some(Step::Batch(step)) if step.joined.can_take(&member) => {
            step.joined.push(member);
            step.apart.push(alone);
        }
        _ => steps.push(Step::Batch(BatchStep { joined: alone.clone(), apart: vec![alone] })),
    }
}

impl NestedStep {
    pub(super) fn of(pipelines: &[&Pipeline]) -> Self {
        Self {
            pipelines: pipelines.iter().map(|pipeline| Steps::of(pipeline)).collect(),
            reads: pipelines.iter().flat_map(|pipeline| parent_analyses(pipeline)).collect(),
            clones: Vec::new(),
        }
    }
}

/// A copy makes worker clones of its own.
impl Clone for NestedStep {
    fn clone(&self) -> Self {
        Self { pipelines: self.pipelines.clone(), reads: self.reads.clone(), clones: Vec::new() }
    }
}

/// A flag that a pipeline shares with its clones.
#[derive(Clone, Default)]
pub(super) struct Flag(Arc<AtomicBool>);

impl Flag {
    #[inline]
    pub(super) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn set(&self) {
        // Writing only once keeps the workers from fighting over the cache line.
        if !self.is_set() {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

pub(super) fn parent_analyses(pipeline: &Pipeline) -> Vec<AnalysisKey> {
    pipeline.passes().flat_map(|pass| pass.parent_analyses()).collect()
}

/// Whether `later` does the same if it does not wait for `earlier`.
fn can_overtake(later: &Pipeline, earlier: &Pipeline) -> bool {
    anchors::are_disjoint(earlier, later)
        && parent_analyses(later).is_empty()
        && !changes_stage(earlier)
}

fn changes_stage(pipeline: &Pipeline) -> bool {
    anchors::own_passes(pipeline).any(|pass| pass.stage_change().is_some())
}

/// Joins nested pipelines of one anchor, so that a unit goes through them while it is in cache.
pub(super) fn merge(pipeline: &mut Pipeline) {
    for element in mem::take(&mut pipeline.elements) {
        let target = element.nested().and_then(|later| merge_target(&mut pipeline.elements, later));
        match (target, element) {
            (Some(earlier), Element::Nested(later)) => earlier.elements.extend(later.elements),
            (_, element) => pipeline.elements.push(element),
        }
    }
    pipeline.elements.iter_mut().filter_map(Element::nested_mut).for_each(merge);
}

fn merge_target<'a>(before: &'a mut [Element], later: &Pipeline) -> Option<&'a mut Pipeline> {
    let is_in_the_way =
        |element: &&mut Element| !element.nested().is_some_and(|it| can_overtake(later, it));
    let earlier = before.iter_mut().rev().find(is_in_the_way)?.nested_mut()?;
    let can_join = later.anchor.is_some()
        && earlier.anchor == later.anchor
        && parent_analyses(later).is_empty()
        && !changes_stage(earlier)
        && !changes_stage(later);
    can_join.then_some(earlier)
}
