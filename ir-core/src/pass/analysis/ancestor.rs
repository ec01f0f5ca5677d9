//! The analyses that a pass reads of the units around its own.
//!
//! Those units are borrowed while it runs, so their analyses are computed beforehand, for the keys
//! that the pass declares.

use std::any::{Any, TypeId};
use std::iter;
use std::sync::Arc;

use super::cache::{Cache, Erased};
use super::{Analyses, Analysis, Subject};
use crate::pass::unit::typed;
use crate::pass::{PassResult, Unit, UnitType};

/// Names an [`Analysis`] of a unit around a pass's own, for
/// [`Run::parent_analyses`](crate::pass::Run::parent_analyses).
#[derive(Clone, Copy, Debug)]
pub struct AnalysisKey {
    id: TypeId,
    unit_type: Option<TypeId>,
    anchor: Option<&'static str>,
    compute: fn(&dyn Unit, &mut Analyses) -> PassResult,
}

impl AnalysisKey {
    /// `A`, of the nearest unit around the pass's own that has the type `A::Unit`.
    pub fn of<A: Analysis>() -> Self {
        Self {
            id: TypeId::of::<A>(),
            unit_type: A::Unit::__ID,
            anchor: None,
            compute: compute::<A>,
        }
    }

    /// The same, of the nearest such unit that has this anchor.
    #[must_use]
    pub fn on(self, anchor: &'static str) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    pub(in crate::pass) fn is<A: Analysis>(&self) -> bool {
        self.id == TypeId::of::<A>()
    }

    fn fits(&self, anchor: &str, unit_type: TypeId) -> bool {
        self.anchor.is_none_or(|own| own == anchor)
            && self.unit_type.is_none_or(|own| own == unit_type)
    }
}

fn compute<A: Analysis>(unit: &dyn Unit, analyses: &mut Analyses) -> PassResult {
    fn read<A: Analysis>(
        unit: &Subject<'_, '_, A>,
        result: &mut dyn Any,
        analyses: Option<&mut Analyses>,
    ) {
        if let (Some(result), Some(analyses)) = (result.downcast_mut::<PassResult>(), analyses) {
            *result = analyses.get::<A>(unit).map(drop);
        }
    }

    let mut result: PassResult = Ok(());
    typed::read::<A::Unit>(unit, read::<A>, &mut result, Some(analyses));
    result
}

impl Analyses<'_> {
    /// Computes those of these analyses that are about the owner.
    pub(in crate::pass) fn ensure(&mut self, keys: &[AnalysisKey], unit: &dyn Unit) -> PassResult {
        let unit_type = self.owner.type_id;
        let mut fitting = keys.iter().filter(|key| key.fits(unit.anchor(), unit_type));
        fitting.try_for_each(|key| (key.compute)(unit, self))
    }
}

/// A unit around the present one, with the analyses that nested passes read of it.
pub(in crate::pass) struct Ancestor<'a> {
    anchor: &'a str,
    unit_type: TypeId,
    analyses: Vec<(TypeId, Erased)>,
    outer: Option<&'a Ancestor<'a>>,
}

impl<'a> Ancestor<'a> {
    pub(in crate::pass) fn new(
        anchor: &'a str,
        unit_type: TypeId,
        cache: &Cache,
        keys: &[AnalysisKey],
        outer: Option<&'a Self>,
    ) -> Self {
        let analyses = keys.iter().filter_map(|key| Some((key.id, cache.get(key.id)?))).collect();
        Self { anchor, unit_type, analyses, outer }
    }

    /// The analysis of the nearest unit that the key fits, from this one outwards.
    pub(in crate::pass) fn find<A: Analysis>(&self, key: &AnalysisKey) -> Option<Arc<A>> {
        let nearest = self.outwards().find(|it| key.fits(it.anchor, it.unit_type))?;
        let (_, value) = nearest.analyses.iter().find(|(id, _)| *id == key.id)?;
        value.clone().downcast().ok()
    }

    /// Whether this unit, or one around it, has the anchor.
    pub(in crate::pass) fn includes(&self, anchor: &str) -> bool {
        self.outwards().any(|ancestor| ancestor.anchor == anchor)
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |ancestor| ancestor.outer)
    }
}
