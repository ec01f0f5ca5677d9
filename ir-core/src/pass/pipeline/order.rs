//! Refusing, before it runs, a pipeline in which a pass lacks a property that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::facts::{Effect, Fact, Facts, Level};
use super::options::visit_options;
use super::{ANY, Element, Pipeline};
use crate::diagnostic::Diagnostic;
use crate::pass::session::Session;
use crate::pass::{CompositeFixedPointPass, DynPass, PassResult};
use crate::stack::with_room;

impl Pipeline {
    /// Takes the input to have each property that a pass needs and would otherwise lack. That suits
    /// the pipeline of a reproducer, which may be only a part of the one that was checked.
    pub fn assume_needs_met(&mut self) -> Result<&mut Self, Diagnostic> {
        let unmet = self.follow(self.input.clone())?.unmet;
        unmet.iter().for_each(|need| self.input.assume(&need.property));
        Ok(self)
    }

    pub(in crate::pass) fn assume(&mut self, property: &str) {
        self.input.assume(property);
    }

    /// Checks each need, for an input that has these properties.
    pub(in crate::pass) fn check_needs(&mut self, properties: &[String]) -> PassResult {
        let mut facts = self.input.clone();
        properties.iter().for_each(|property| facts.assume(property));
        let unmet = self.follow(facts)?.unmet;
        unmet.first().map_or(Ok(()), |need| Err(self.explain(need)))
    }

    /// What holds once all of the passes have run.
    pub(super) fn facts_after(&mut self) -> PassResult<Facts> {
        Ok(self.follow(self.input.clone())?.facts)
    }

    fn follow(&mut self, facts: Facts) -> PassResult<Walk> {
        let anchor = self.level().anchor;
        let mut walk = Walk { session: self.session.clone(), facts, anchor, ..Walk::default() };
        walk.pipeline(self).map(|()| walk)
    }

    /// The units that it takes as a nested pipeline.
    fn level(&self) -> Level {
        if self.anchor.is_some() {
            return Level { anchor: self.anchor.clone(), filters: Vec::new() };
        }
        let filters = self.choosers().filter(|pass| pass.has_predicate());
        Level {
            anchor: self.choosers().find_map(DynPass::anchor).map(str::to_owned),
            filters: filters.map(|pass| pass.argument().to_owned()).collect(),
        }
    }

    fn explain(&self, need: &Unmet) -> Diagnostic {
        let Unmet { pass, property, cause } = need;
        let why = match cause {
            None => "nothing before it establishes".to_owned(),
            Some(fact) if fact.effect == Effect::Destroyed => {
                format!("'{}' destroys before it", fact.pass)
            }
            Some(fact) => format!("'{}' establishes only in {}", fact.pass, text_of(&fact.units)),
        };
        let error = Diagnostic::error(format!("pass {pass} needs '{property}', which {why}"));

        let registry = self.registry().unwrap_or_default();
        let registered = registry.iter().filter(|it| it.establishes().contains(&&**property));
        let registered = registered.filter(|it| !it.is_hidden()).map(|it| it.argument());
        let own = self.passes().filter(|it| it.establishes().contains(&&**property));
        let helpers: BTreeSet<_> = registered.chain(own.map(DynPass::argument)).collect();
        if helpers.is_empty() {
            let known = registry.iter().flat_map(|it| it.establishes()).copied();
            let note = "no registered pass establishes it, so the input must be said to have it";
            return error.note(note).suggest(property, known);
        }
        let helpers = Vec::from_iter(helpers).join("' or '");
        error.note(format!("run '{helpers}' on the same units first"))
    }
}

struct Unmet {
    /// As messages name it.
    pass: String,
    property: String,
    cause: Option<Fact>,
}

/// The state at one point of a pipeline.
#[derive(Default)]
struct Walk {
    session: Session,
    facts: Facts,
    units: Vec<Level>,
    /// That of those units, if it is known.
    anchor: Option<String>,
    /// The pass whose options these are.
    holder: Option<String>,
    /// Whether the holder may choose other units than its own.
    may_be_inner: bool,
    /// A group in a group that is being repeated needs no repeating of its own.
    is_repeating: bool,
    /// How often each pass with needs has come so far.
    counts: BTreeMap<String, usize>,
    unmet: Vec<Unmet>,
}

impl Walk {
    fn pipeline(&mut self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.elements.iter_mut().try_for_each(|element| match element {
            Element::Pass(pass) => self.pass(&mut **pass),
            Element::Nested(nested) => with_room(|| self.nested(nested)),
        })
    }

    fn nested(&mut self, pipeline: &mut Pipeline) -> PassResult {
        let level = pipeline.level();
        let outer = mem::replace(&mut self.anchor, level.anchor.clone());
        self.units.push(level);
        self.pipeline(pipeline)?;
        self.units.pop();
        self.anchor = outer;
        Ok(())
    }

    fn pass(&mut self, pass: &mut dyn DynPass) -> PassResult {
        self.check_needs(pass);
        if pass.downcast_ref::<CompositeFixedPointPass>().is_some() {
            self.repeated_options(pass)?;
        } else {
            self.optional_options(pass)?;
        }
        if let Some(change) = pass.stage_change() {
            self.facts.rename(&self.units, change.to.anchor);
            self.anchor = Some(change.to.anchor.to_owned());
            if let Some(level) = self.units.last_mut() {
                level.anchor.clone_from(&self.anchor);
            }
        }
        self.record_effects(pass);
        Ok(())
    }

    fn check_needs(&mut self, pass: &dyn DynPass) {
        let needs = pass.needs();
        if needs.is_empty() {
            return;
        }
        let argument = pass.argument();
        let name = match &self.holder {
            Some(holder) => format!("'{argument}' in the options of '{holder}'"),
            None => match self.counts.entry(argument.into()).and_modify(|n| *n += 1).or_insert(1) {
                1 => format!("'{argument}'"),
                count => format!("'{argument}#{count}'"),
            },
        };
        for property in needs {
            if let Err(cause) = self.facts.check(property, &self.units, self.may_be_inner) {
                let cause = cause.cloned();
                self.unmet.push(Unmet { pass: name.clone(), property: property.into(), cause });
            }
        }
    }

    fn record_effects(&mut self, pass: &dyn DynPass) {
        let argument = pass.argument();
        for property in pass.destroys() {
            self.facts.record(property, Effect::Destroyed, &self.units, argument);
        }
        for property in pass.establishes() {
            // The property means nothing for a unit that this pass itself refuses.
            let mut units = self.units.clone();
            units.iter_mut().for_each(|level| level.filters.retain(|filter| filter != argument));
            let effect = match pass.anchor() {
                Some(_) => Effect::EstablishedOnItsKind,
                None => Effect::Established,
            };
            self.facts.record(property, effect, &units, argument);
        }
    }

    /// For a pass that runs its pipeline on its own unit, once or more.
    fn repeated_options(&mut self, pass: &mut dyn DynPass) -> PassResult {
        let session = self.session.clone();
        let holder = self.holder.replace(pass.argument().to_owned());
        visit_options(pass, &session, &mut |inner| {
            self.pipeline(inner)?;
            if !mem::replace(&mut self.is_repeating, true) {
                self.pipeline(inner)?;
                self.is_repeating = false;
            }
            Ok(false)
        })?;
        self.holder = holder;
        Ok(())
    }

    /// For a pass that may run its pipelines or not: only what they destroy counts afterwards.
    fn optional_options(&mut self, pass: &mut dyn DynPass) -> PassResult {
        let holder = pass.argument().to_owned();
        let mut branches = Vec::new();
        visit_options(pass, &self.session, &mut |inner| {
            let mut branch = self.branch(&holder);
            match inner.level().anchor {
                Some(anchor) if Some(&anchor) != self.anchor.as_ref() => branch.nested(inner)?,
                _ => branch.pipeline(inner)?,
            }
            branches.push((inner.to_string(), branch));
            Ok(false)
        })?;
        // An option may be a hash map.
        branches.sort_by(|a, b| a.0.cmp(&b.0));
        let start = self.facts.now();
        for (_, branch) in branches {
            self.facts.join(&branch.facts, start);
            self.unmet.extend(branch.unmet);
        }
        Ok(())
    }

    fn branch(&self, holder: &str) -> Self {
        Self {
            session: self.session.clone(),
            facts: self.facts.clone(),
            units: self.units.clone(),
            anchor: self.anchor.clone(),
            holder: Some(holder.to_owned()),
            may_be_inner: true,
            is_repeating: self.is_repeating,
            ..Self::default()
        }
    }
}

fn text_of(units: &[Level]) -> String {
    units.iter().rfold("...".to_owned(), |inner, level| {
        let anchor = level.anchor.as_deref().filter(|_| level.filters.is_empty());
        format!("{}({inner})", anchor.unwrap_or(ANY))
    })
}
