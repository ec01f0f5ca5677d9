//! Facts about a unit that are computed on first use and kept while they hold.

mod ancestor;
mod cache;

use std::any::{self, Any, TypeId};
use std::iter;
use std::sync::Arc;

pub use ancestor::AnalysisKey;
pub(super) use ancestor::Ancestor;
pub use cache::AnalysisCache;
use cache::Erased;
pub(super) use cache::{Cache, Fingerprint, Preserved, Revision};

use super::manager::Runner;
use super::unit::erase::Address;
use super::{Unit, UnitType};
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
    /// What the facts are about. For a view, write `'static` for its lifetimes.
    type Unit: UnitType + ?Sized;

    /// The name in reports; by default the type's.
    fn name() -> &'static str {
        let name = any::type_name::<Self>();
        let path = name.split('<').next().unwrap_or(name);
        &name[path.rfind(':').map_or(0, |colon| colon + 1)..]
    }

    /// Works out the facts, possibly from other analyses. Write the unit's type as `&MyUnit`.
    fn compute(unit: &Subject<'_, '_, Self>, analyses: &mut Analyses) -> Result<Self, Diagnostic>;
}

/// `A::Unit`, with any lifetimes if that is a view.
pub type Subject<'view, 'ir, A> = <<A as Analysis>::Unit as UnitType>::Of<'view, 'ir>;

/// An analysis's way to other analyses, and to the host's session.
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
    #[inline]
    pub(super) fn new(runner: Runner<'a>, cache: &'a mut Cache, owner: Address) -> Self {
        Self { runner, cache, owner, preserved: Preserved::default(), pending: None }
    }

    /// The analysis `A` of this unit, or of one nested in it.
    pub fn get<A: Analysis>(&mut self, unit: &Subject<'_, '_, A>) -> Result<Arc<A>, Diagnostic> {
        let compute = &mut |analyses: &mut Analyses| -> Result<Erased, Diagnostic> {
            Ok(Arc::new(A::compute(unit, analyses)?))
        };
        let erased = A::Unit::__erase(unit);
        let value = self.find_or_compute(TypeId::of::<A>(), A::name, &*erased, compute)?;
        Ok(value.downcast().expect("an analysis is filed under its type"))
    }

    /// The host's value of this type. See [`Registry::set_session`](super::Registry::set_session).
    pub fn session<T: Any>(&self) -> Result<&'a T, Diagnostic> {
        self.runner.settings.session.get()
    }

    /// Drops what a running pass may have spoilt in a unit that has no revision to tell.
    pub(super) fn distrust(&mut self, unit: &dyn Unit) {
        if unit.revision().is_none() && unit.__address() == self.owner {
            self.cache.retain_valid(Revision::of(unit), &self.preserved);
        }
    }

    fn find_or_compute(
        &mut self,
        id: TypeId,
        name: fn() -> &'static str,
        unit: &dyn Unit,
        compute: &mut dyn FnMut(&mut Analyses) -> Result<Erased, Diagnostic>,
    ) -> Result<Erased, Diagnostic> {
        let address = unit.__address();
        let revision = Revision::of(unit);
        let is_own = address == self.owner;
        let is_preserved = is_own && self.preserved.covers(id);
        let mut unkept = Cache::default();
        let cache = match is_own {
            true => &mut *self.cache,
            false => self.cache.of_nested(unit).unwrap_or(&mut unkept),
        };
        if let Some(known) = cache.find(id, revision, is_preserved) {
            return Ok(known);
        }

        let name = name();
        let pending = Pending { id, name, unit: address, asker: self.pending };
        pending.refuse_cycle()?;
        let runner = &mut self.runner;
        let mut frame = runner.new_frame(0);
        runner.before(&mut frame, &mut |hook, event| hook.before_analysis(name, unit, event));
        let mut inner = Analyses::new(runner.within(&frame), cache, address);
        inner.pending = Some(&pending);
        let value = compute(&mut inner);
        drop(inner);
        runner.after(&mut frame, &mut |hook, event| hook.after_analysis(name, unit, event));

        let value = value?;
        cache.insert(id, value.clone(), revision);
        Ok(value)
    }
}

impl Pending<'_> {
    fn refuse_cycle(&self) -> Result<(), Diagnostic> {
        let askers = || iter::successors(self.asker, |pending| pending.asker);
        let Some(start) = askers().position(|it| it.id == self.id && it.unit == self.unit) else {
            return Ok(());
        };
        let mut names: Vec<_> = askers().take(start + 1).map(|pending| pending.name).collect();
        names.reverse();
        Err(format!("analyses need each other: {} -> {}", names.join(" -> "), self.name).into())
    }
}
