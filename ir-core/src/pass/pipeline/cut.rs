//! Running a part of a pipeline. The passes that stay run on the units that they would have had.

use std::collections::BTreeSet;
use std::mem;

use super::place::Path;
use super::{Element, Pipeline};
use crate::diagnostic::Diagnostic;
use crate::pass::derived::Derived;
use crate::pass::session::Session;
use crate::pass::{DynPass, PassResult};
use crate::stack::with_room;

/// Several cuts, whose numbers all count the passes of the whole pipeline.
#[derive(Clone, Debug, Default)]
pub(in crate::pass) struct Cuts {
    pub(in crate::pass) disabled: Vec<String>,
    pub(in crate::pass) start_after: Option<String>,
    pub(in crate::pass) stop_after: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Runs,
    /// It has run on the input already.
    HasRun,
    Dropped,
}

impl Pipeline {
    /// Leaves out the pass at `place`, unless it is required. A bare name means every such pass,
    /// also inside options; `NAME#2` is the second one outside options.
    ///
    /// ```
    /// use ir_core::pass::Pipeline;
    ///
    /// let mut pipeline = Pipeline::parse("module(print-ir,function(print-ir))")?;
    /// pipeline.disable("print-ir#2")?;
    /// assert_eq!(pipeline, Pipeline::parse("module(print-ir)")?);
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn disable(&mut self, place: &str) -> Result<&mut Self, Diagnostic> {
        self.cut(&Cuts { disabled: vec![place.into()], ..Cuts::default() })
    }

    /// Drops all that follows the pass at `place`, which is a name that only one pass has, or
    /// `NAME#2`.
    pub fn stop_after(&mut self, place: &str) -> Result<&mut Self, Diagnostic> {
        self.cut(&Cuts { stop_after: Some(place.into()), ..Cuts::default() })
    }

    /// Keeps what [`stop_after`](Self::stop_after) drops. The input is taken to have the stage and
    /// the properties that the earlier passes leave.
    pub fn start_after(&mut self, place: &str) -> Result<&mut Self, Diagnostic> {
        self.cut(&Cuts { start_after: Some(place.into()), ..Cuts::default() })
    }

    /// Makes all of the cuts, or none.
    pub(in crate::pass) fn cut(&mut self, cuts: &Cuts) -> Result<&mut Self, Diagnostic> {
        if cuts.disabled.is_empty() && cuts.start_after.is_none() && cuts.stop_after.is_none() {
            return Ok(self);
        }
        let mut cut = self.clone();
        let start = cut.boundary(cuts.start_after.as_deref())?;
        let stop = cut.boundary(cuts.stop_after.as_deref())?;
        if let (Some((start, first)), Some((stop, last))) = (&start, &stop)
            && !is_up_to(first, last)
        {
            let error = format!("cannot stop after '{stop}', which comes before '{start}'");
            return Err(error.into());
        }

        let disabled = cut.find_disabled(&cuts.disabled)?;
        let fate = |path: &[usize]| {
            let is_disabled = (1..=path.len()).any(|depth| disabled.contains(&path[..depth]));
            if is_disabled || stop.as_ref().is_some_and(|(_, stop)| !is_up_to(path, stop)) {
                Fate::Dropped
            } else if start.as_ref().is_some_and(|(_, start)| is_up_to(path, start)) {
                Fate::HasRun
            } else {
                Fate::Runs
            }
        };
        if start.is_some() {
            let mut earlier = cut.clone();
            earlier.retain(&mut Path::new(), &|path| match fate(path) {
                Fate::HasRun => Fate::Runs,
                _ => Fate::Dropped,
            });
            cut.input = earlier.facts_after()?;
        }
        cut.retain(&mut Path::new(), &fate);
        *self = cut;
        Ok(self)
    }

    fn boundary<'a>(&mut self, place: Option<&'a str>) -> PassResult<Option<(&'a str, Path)>> {
        place.map(|place| Ok((place, self.find(place)?.unique()?.clone()))).transpose()
    }

    /// Disables these passes inside options, and says where the others are.
    fn find_disabled(&mut self, places: &[String]) -> PassResult<BTreeSet<Path>> {
        let session = self.session.clone();
        let mut paths = BTreeSet::new();
        let mut inside = Vec::new();
        for text in places {
            let place = self.find(text)?;
            let outside = place.paths.iter().flat_map(|path| self.mentions_at(path, &session));
            let outside: Vec<_> = outside.collect();
            let mut all = outside.iter().chain(&place.inside);
            if let Some(required) = all.find_map(|it| it.required.as_ref()) {
                let why = match *required == place.name {
                    true => "it is required".to_owned(),
                    false => format!("it runs '{required}', which is required"),
                };
                return Err(format!("cannot disable '{text}': {why}").into());
            }
            paths.extend(place.paths);
            inside.extend((!place.inside.is_empty()).then_some(place.name));
        }
        for name in inside {
            self.disable_inside_options(&name, &session)?;
        }
        Ok(paths)
    }

    fn disable_inside_options(&mut self, name: &str, session: &Session) -> PassResult<bool> {
        self.visit_options(session, &mut |inner| {
            let paths = inner.paths_of(name);
            inner.retain(&mut Path::new(), &|path| match paths
                .binary_search_by(|it| it[..].cmp(path))
            {
                Ok(_) => Fate::Dropped,
                Err(_) => Fate::Runs,
            });
            Ok(inner.disable_inside_options(name, session)? || !paths.is_empty())
        })
    }

    /// Keeps the passes that run, and the nested pipelines that still have one. `path` leads here.
    fn retain(&mut self, path: &mut Path, fate: &dyn Fn(&[usize]) -> Fate) {
        self.stage = self.first_stage();
        let mut choosers = Vec::new();
        let mut is_first_stage = true;
        let mut entered = None;
        for (index, element) in mem::take(&mut self.elements).into_iter().enumerate() {
            path.push(index);
            match (element, fate(path)) {
                (Element::Nested(mut nested), _) if !nested.is_empty() => {
                    with_room(|| nested.retain(path, fate));
                    self.elements.extend((!nested.is_empty()).then_some(Element::Nested(nested)));
                }
                (element, Fate::Runs) => {
                    is_first_stage &= element.next_stage().is_none();
                    self.push(element);
                }
                (Element::Nested(_), _) => {}
                (Element::Pass(pass), fate) => {
                    let next = pass.stage_change().map(|change| change.to);
                    if fate == Fate::HasRun && next.is_some() {
                        entered = next;
                        self.stage = next;
                    }
                    choosers.extend(is_first_stage.then_some(pass));
                    is_first_stage &= next.is_none();
                }
            }
            path.pop();
        }
        if let Some(stage) = entered {
            self.anchor = Some(stage.anchor.to_owned());
            self.guards.clear();
        } else if self.anchor.is_none() && !path.is_empty() && !choosers.is_empty() {
            self.keep_units(choosers);
        }
    }

    /// `any` takes the units that all of its passes accept, so losing some must not widen it. Where
    /// an anchor says the same, it takes that, which also shows in the text.
    fn keep_units(&mut self, lost: Vec<Box<dyn DynPass>>) {
        self.guards.extend(lost);
        let is_plain = |pass| Derived::info_of(pass).is_some_and(|info| !info.has_predicate);
        let anchors: BTreeSet<_> = self.choosers().filter_map(DynPass::anchor).collect();
        if anchors.len() == 1 && self.choosers().all(is_plain) {
            self.anchor = anchors.first().map(|&anchor| anchor.to_owned());
            self.guards.clear();
        }
    }
}

/// Whether the element at `path` is done when the one at `place` is.
fn is_up_to(path: &[usize], place: &[usize]) -> bool {
    path <= place || path.starts_with(place)
}
