//! Which units have which named properties, at one point of a pipeline.
//!
//! What a pass establishes or destroys goes for its units and for all that is in them.

use std::collections::BTreeMap;

/// The units that one nested pipeline takes. A list of these leads down from the root.
#[derive(Clone)]
pub(super) struct Level {
    /// None for every kind of unit.
    pub(super) anchor: Option<String>,
    /// The passes whose `accepts` leaves some of them out.
    pub(super) filters: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Established,
    /// By a pass that runs on only one kind of unit, so that no more can be asked of a parent.
    EstablishedOnItsKind,
    Destroyed,
}

#[derive(Clone)]
pub(super) struct Fact {
    pub(super) units: Vec<Level>,
    pub(super) effect: Effect,
    pub(super) pass: String,
    time: usize,
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// Oldest first, without those that a later one overrides.
    by_property: BTreeMap<String, Vec<Fact>>,
    clock: usize,
}

impl Facts {
    /// Says that the whole input has a property.
    pub(super) fn assume(&mut self, property: &str) {
        self.record(property, Effect::Established, &[], "");
    }

    pub(super) fn record(&mut self, property: &str, effect: Effect, units: &[Level], pass: &str) {
        let facts = self.by_property.entry(property.to_owned()).or_default();
        facts.retain(|earlier| !covers(units, &earlier.units));
        facts.push(Fact { units: units.to_vec(), effect, pass: pass.to_owned(), time: self.clock });
        self.clock += 1;
    }

    /// The time of the next fact.
    pub(super) fn now(&self) -> usize {
        self.clock
    }

    /// Takes in what `branch`, which may or may not run, has destroyed since `time`.
    pub(super) fn join(&mut self, branch: &Self, time: usize) {
        for (property, facts) in &branch.by_property {
            for fact in facts.iter().filter(|it| it.effect == Effect::Destroyed && it.time >= time)
            {
                self.record(property, fact.effect, &fact.units, &fact.pass);
            }
        }
    }

    /// Lets the facts about `units` follow them to a stage at which they have another anchor.
    pub(super) fn rename(&mut self, units: &[Level], anchor: &str) {
        let Some(last) = units.len().checked_sub(1) else { return };
        for fact in self.by_property.values_mut().flatten() {
            if fact.units.get(last).is_some_and(|level| level.anchor.is_some())
                && overlap(&fact.units, units)
            {
                fact.units[last].anchor = Some(anchor.to_owned());
            }
        }
    }

    /// Whether `units` have a property; if not, the fact that comes nearest to saying why.
    /// `may_be_inner` is for a pass that may really get only some of the units in them.
    pub(super) fn check(
        &self,
        property: &str,
        units: &[Level],
        may_be_inner: bool,
    ) -> Result<(), Option<&Fact>> {
        let mut inner: Vec<&Fact> = Vec::new();
        let mut elsewhere = None;
        for fact in self.by_property.get(property).into_iter().flatten().rev() {
            if fact.effect == Effect::Destroyed {
                let is_mended = inner.iter().any(|later| covers(&fact.units, &later.units));
                if overlap(&fact.units, units) && !is_mended {
                    return Err(Some(fact));
                }
            } else if covers(&fact.units, units) {
                return Ok(());
            } else if fact.is_inside(units) && (may_be_inner || fact.is_about_a_whole_kind()) {
                inner.push(fact);
            } else {
                elsewhere = elsewhere.or(Some(fact));
            }
        }
        if inner.is_empty() { Err(elsewhere) } else { Ok(()) }
    }
}

impl Fact {
    fn is_inside(&self, units: &[Level]) -> bool {
        self.units.len() > units.len() && covers(&self.units[..units.len()], units)
    }

    fn is_about_a_whole_kind(&self) -> bool {
        self.effect == Effect::EstablishedOnItsKind
            && self.units.last().is_none_or(|level| level.filters.is_empty())
    }
}

/// Whether each of the units `inner` is one of `outer`, or is in one.
fn covers(outer: &[Level], inner: &[Level]) -> bool {
    let includes = |(wide, narrow): (&Level, &Level)| {
        (wide.anchor.is_none() || wide.anchor == narrow.anchor)
            && wide.filters.iter().all(|filter| narrow.filters.contains(filter))
    };
    outer.len() <= inner.len() && outer.iter().zip(inner).all(includes)
}

/// Whether a unit of one can be, or be in, a unit of the other.
fn overlap(one: &[Level], other: &[Level]) -> bool {
    let can_meet =
        |(a, b): (&Level, &Level)| a.anchor.is_none() || b.anchor.is_none() || a.anchor == b.anchor;
    one.iter().zip(other).all(can_meet)
}
