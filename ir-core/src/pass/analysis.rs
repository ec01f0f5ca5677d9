//! Facts about a unit that are computed on first use and kept while they hold.

use std::any::{self, Any, TypeId};
use std::sync::Arc;
use std::{iter, ptr};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Unit;
use super::instrument::Marks;
use super::manager::Runner;
use crate::diagnostic::Diagnostic;

/// Facts about a unit, which passes get from [`PassContext::analysis`](super::PassContext::analysis).
///
/// ```
/// use ir_core::diagnostic::Diagnostic;
/// use ir_core::pass::{Analyses, Analysis, PrintScope, Unit};
/// # struct Function(Vec<i64>);
/// # impl Unit for Function {
/// #     fn anchor(&self) -> &str { "function" }
/// #     fn print(&self, _: &mut String, _: PrintScope) {}
/// # }
///
/// struct Largest(Option<i64>);
///
/// impl Analysis for Largest {
///     type Unit = Function;
///
///     fn compute(function: &Function, _: &mut Analyses) -> Result<Self, Diagnostic> {
///         Ok(Self(function.0.iter().copied().max()))
///     }
/// }
/// ```
pub trait Analysis: Any + Send + Sync + Sized {
    /// What the facts are about.
    type Unit: Unit;

    /// The name in reports; by default the type's.
    fn name() -> &'static str {
        let name = any::type_name::<Self>();
        let path = name.split('<').next().unwrap_or(name);
        &name[path.rfind(':').map_or(0, |colon| colon + 1)..]
    }

    /// Works out the facts, possibly from other analyses.
    fn compute(unit: &Self::Unit, analyses: &mut Analyses) -> Result<Self, Diagnostic>;
}

/// Names an [`Analysis`] as a value, so that a pass can declare which ones it reads of its parent.
#[derive(Clone, Copy, Debug)]
pub struct AnalysisKey {
    id: TypeId,
    compute: fn(&dyn Unit, &mut Analyses) -> Result<(), Diagnostic>,
}

impl AnalysisKey {
    /// The key of `A`.
    pub fn of<A: Analysis>() -> Self {
        Self {
            id: TypeId::of::<A>(),
            compute: |unit, analyses| match (unit as &dyn Any).downcast_ref() {
                Some(unit) => analyses.get::<A>(unit).map(drop),
                None => Err(format!("'{}' has no analysis '{}'", unit.anchor(), A::name()).into()),
            },
        }
    }

    pub(super) fn is<A: Analysis>(&self) -> bool {
        self.id == TypeId::of::<A>()
    }
}

/// An analysis's way to other analyses.
pub struct Analyses<'a> {
    pub(super) runner: Runner<'a>,
    pub(super) cache: &'a mut Cache,
    /// The unit that `cache` belongs to.
    pub(super) owner: Address,
    pub(super) preserved: Preserved,
    pending: Option<&'a Pending<'a>>,
}

/// An analysis that is being computed, and the one that asked for it.
struct Pending<'a> {
    id: TypeId,
    name: &'static str,
    unit: Address,
    asker: Option<&'a Pending<'a>>,
}

impl<'a> Analyses<'a> {
    pub(super) fn new(runner: Runner<'a>, cache: &'a mut Cache, owner: Address) -> Self {
        Self { runner, cache, owner, preserved: Preserved::default(), pending: None }
    }

    /// The analysis `A` of this unit, or of one nested in it.
    pub fn get<A: Analysis>(&mut self, unit: &A::Unit) -> Result<Arc<A>, Diagnostic> {
        let (id, address, now) = (TypeId::of::<A>(), Address::of(unit), Stamp::of(unit));
        let is_own = address == self.owner;
        let mut unkept = Cache::default();
        let cache = match now.key() {
            _ if is_own => &mut *self.cache,
            Some(key) => self.cache.nested.entry(key).or_default(),
            None => &mut unkept,
        };
        let is_vouched_for = is_own && self.preserved.covers(id);
        cache.facts.retain(|fact| fact.id != id || fact.stamp == now || is_vouched_for);
        if let Some(known) = Fact::find(&cache.facts) {
            return Ok(known);
        }

        let pending = Pending { id, name: A::name(), unit: address, asker: self.pending };
        pending.refuse_cycle()?;
        let mut marks = Marks::default();
        self.runner
            .enter(&mut marks, &mut |hook, event| hook.before_analysis(A::name(), unit, event));
        let analyses = Analyses::new(self.runner.within(&marks), cache, address);
        let value = A::compute(unit, &mut Analyses { pending: Some(&pending), ..analyses });
        self.runner
            .leave(&mut marks, &mut |hook, event| hook.after_analysis(A::name(), unit, event));

        let value = Arc::new(value?);
        cache.facts.push(Fact { id, value: value.clone(), stamp: now });
        Ok(value)
    }

    /// Brings these analyses of the owner into its cache.
    pub(super) fn ensure(&mut self, keys: &[AnalysisKey], unit: &dyn Unit) -> super::PassResult {
        keys.iter().try_for_each(|key| (key.compute)(unit, self))
    }
}

impl Pending<'_> {
    fn refuse_cycle(&self) -> Result<(), Diagnostic> {
        let askers = || iter::successors(self.asker, |pending| pending.asker);
        let Some(start) = askers().position(|it| (it.id, it.unit) == (self.id, self.unit)) else {
            return Ok(());
        };
        let mut names: Vec<_> = askers().take(start + 1).map(|pending| pending.name).collect();
        names.reverse();
        Err(format!("analyses need each other: {} -> {}", names.join(" -> "), self.name).into())
    }
}

/// Tells a borrowed unit from those nested in it, even from one at the start of its memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Address(usize, TypeId);

impl Address {
    pub(super) fn of(unit: &dyn Unit) -> Self {
        Self(ptr::from_ref(unit).addr(), (unit as &dyn Any).type_id())
    }
}

/// The state of a unit, as far as it tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    /// A pass may put another unit, with any revision, in the place of its own.
    id: Option<u64>,
    revision: Option<u64>,
}

impl Stamp {
    pub(super) fn of(unit: &dyn Unit) -> Self {
        Self { id: unit.id(), revision: unit.revision() }
    }

    /// What a nested unit's analyses are filed under, if they can be found and checked later.
    fn key(self) -> Option<u64> {
        self.revision.and(self.id)
    }

    /// Whether the unit is known to be as it was at `earlier`.
    pub(super) fn proves_unchanged(self, earlier: Self) -> bool {
        self.revision.is_some() && self == earlier
    }
}

/// The analyses that a pass says its changes leave true.
#[derive(Default)]
pub(super) struct Preserved {
    pub(super) all: bool,
    pub(super) some: SmallVec<[TypeId; 4]>,
}

impl Preserved {
    fn covers(&self, id: TypeId) -> bool {
        self.all || self.some.contains(&id)
    }
}

/// A computed analysis, and the state of the unit that it is true of.
#[derive(Clone)]
pub(super) struct Fact {
    id: TypeId,
    value: Arc<dyn Any + Send + Sync>,
    stamp: Stamp,
}

impl Fact {
    pub(super) fn find<A: Analysis>(facts: &[Self]) -> Option<Arc<A>> {
        facts.iter().find(|fact| fact.id == TypeId::of::<A>())?.value.clone().downcast().ok()
    }
}

/// The analyses of one unit, and of the units in it that no pipeline is running on.
#[derive(Default)]
pub(super) struct Cache {
    facts: Vec<Fact>,
    nested: FxHashMap<u64, Cache>,
}

impl Cache {
    /// Drops the analyses that may not be true of the unit as it is `now`.
    pub(super) fn settle(&mut self, now: Stamp, preserved: &Preserved) {
        self.facts.retain_mut(|fact| {
            let holds = now.proves_unchanged(fact.stamp) || preserved.covers(fact.id);
            fact.stamp = now;
            holds
        });
    }

    /// Those of these analyses that are at hand, for nested passes to read.
    pub(super) fn share(&self, keys: &[AnalysisKey]) -> Vec<Fact> {
        self.facts.iter().filter(|fact| keys.iter().any(|key| key.id == fact.id)).cloned().collect()
    }

    pub(super) fn take_nested(&mut self, unit: &dyn Unit) -> Self {
        if self.nested.is_empty() {
            return Self::default();
        }
        Stamp::of(unit).key().and_then(|key| self.nested.remove(&key)).unwrap_or_default()
    }

    pub(super) fn keep_nested(&mut self, unit: &dyn Unit, cache: Self) {
        if !(cache.facts.is_empty() && cache.nested.is_empty())
            && let Some(key) = Stamp::of(unit).key()
        {
            self.nested.insert(key, cache);
        }
    }
}
