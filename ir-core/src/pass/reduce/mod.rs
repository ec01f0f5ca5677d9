//! Shrinking a run that fails, on any IR that can be cloned.

mod selection;
mod symptom;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;

pub use selection::Selection;

use super::{Owned, PassManager, PassResult, Pipeline, PrintScope, Unit};
use crate::diagnostic::Diagnostic;
use crate::stack::with_room;
use symptom::symptom;

/// An input, and the pipeline to run on it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Case<U> {
    /// The root.
    pub ir: U,
    /// The passes.
    pub pipeline: Pipeline,
}

/// Where a [`Reducer`] stands after a try.
#[non_exhaustive]
pub struct Progress<'a, U> {
    /// The smallest case so far.
    pub best: &'a Case<U>,
    /// Whether that is the one that was just tried.
    pub is_new: bool,
    /// How many candidates have been run.
    pub tries: usize,
}

type RunCase<'a, U> = dyn FnMut(&mut U, &Pipeline) -> PassResult + 'a;
type Test<'a, U> = dyn FnMut(&Case<U>) -> PassResult<bool> + 'a;
type Watch<'a, U> = dyn FnMut(Progress<U>) -> PassResult + 'a;

/// What a smaller case must have in common with the first.
enum Goal<'a, U> {
    Failure { run: Box<RunCase<'a, U>>, symptom: String },
    Test(Box<Test<'a, U>>),
}

/// Makes a failing run smaller for as long as it fails in the same way.
///
/// [`run`](Self::run) takes away passes, and the nested units that [`Unit::retain_nested`] offers.
/// [`shrink`](Self::shrink) takes away anything else. Only candidates that verify are tried.
///
/// ```
/// use ir_core::pass::{PrintScope, Reducer};
/// use ir_core::prelude::*;
///
/// #[derive(Clone)]
/// struct Words(Vec<&'static str>);
/// # impl Unit for Words {
/// #     fn anchor(&self) -> &str { "words" }
/// #     fn print(&self, out: &mut String, _: PrintScope) { *out += &self.0.join(" ") }
/// # }
///
/// #[derive(Pass)]
/// #[pass(unit = Words)]
/// struct Spell;
///
/// impl Run for Spell {
///     fn run(&mut self, words: &mut Words, _: &mut PassContext) -> PassResult {
///         if words.0.contains(&"teh") { Err("a typo".into()) } else { Ok(()) }
///     }
/// }
///
/// let mut manager = PassManager::new("words(print-ir,spell,print-ir)".parse()?);
/// let mut reducer = Reducer::new(Words(vec!["in", "teh", "end"]), &mut manager)?;
/// reducer.shrink(|words, selection| words.0.retain(|_| !selection.takes_next()))?;
/// let small = reducer.run()?;
/// assert_eq!(small.ir.0, ["teh"]);
/// assert_eq!(small.pipeline.to_string(), "words(spell)");
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Reducer<'a, U, Shape = Owned> {
    best: Case<U>,
    goal: Goal<'a, U>,
    watch: Box<Watch<'a, U>>,
    /// A hash of each case that has been run.
    tried: HashSet<u64>,
    shape: PhantomData<Shape>,
}

impl<'a, Shape, U: Unit<Shape> + Clone> Reducer<'a, U, Shape> {
    /// A reducer for the failure of the manager's pipeline on `ir`. It is an error if there is none.
    ///
    /// Two runs fail in the same way if their first errors name the same pass, the same kind of
    /// failure and the same cause. Numbers and the names of values and symbols may differ.
    pub fn new(ir: U, manager: &'a mut PassManager) -> Result<Self, Diagnostic> {
        Self::of_run(ir, manager.pipeline().clone(), |ir, pipeline| {
            *manager.pipeline_mut() = pipeline.clone();
            Ok(manager.run_with(ir, drop)?)
        })
    }

    /// The same for a function of your own that runs a pipeline on a root.
    pub fn of_run(
        mut ir: U,
        pipeline: Pipeline,
        mut run: impl FnMut(&mut U, &Pipeline) -> PassResult + 'a,
    ) -> Result<Self, Diagnostic> {
        ir.verify_all()?;
        let Err(error) = run(&mut ir.clone(), &pipeline) else {
            return Err("the run does not fail, so there is nothing to reduce".into());
        };
        let goal = Goal::Failure { run: Box::new(run), symptom: symptom(&error) };
        Ok(Self::with_goal(Case { ir, pipeline }, goal))
    }

    /// A reducer that keeps the cases which `is_interesting` accepts, and runs no pass itself. An
    /// error of that function ends the reduction.
    pub fn with_test(
        mut ir: U,
        pipeline: Pipeline,
        mut is_interesting: impl FnMut(&Case<U>) -> PassResult<bool> + 'a,
    ) -> Result<Self, Diagnostic> {
        ir.verify_all()?;
        let case = Case { ir, pipeline };
        if !is_interesting(&case)? {
            return Err("the input is not interesting, so there is nothing to reduce".into());
        }
        Ok(Self::with_goal(case, Goal::Test(Box::new(is_interesting))))
    }

    fn with_goal(best: Case<U>, goal: Goal<'a, U>) -> Self {
        let tried = HashSet::from([Self::fingerprint(&best)]);
        Self { best, goal, watch: Box::new(|_| Ok(())), tried, shape: PhantomData }
    }

    /// Calls `watch` after each try. Its error ends the reduction.
    pub fn watch(&mut self, watch: impl FnMut(Progress<U>) -> PassResult + 'a) -> &mut Self {
        self.watch = Box::new(watch);
        self
    }

    /// The smallest case so far.
    pub fn best(&self) -> &Case<U> {
        &self.best
    }

    /// Shrinks the pipeline and the nested units until neither gets any smaller.
    pub fn run(mut self) -> Result<Case<U>, Diagnostic> {
        while self.shrink_pipeline()? | self.shrink_units()? {}
        Ok(self.best)
    }

    /// Tries one kind of change on many places at once, and then on ever fewer. Says whether any
    /// was kept.
    ///
    /// `edit` asks the [`Selection`] about each place in turn, and changes those that it takes.
    /// Each change must make the IR simpler, so that they come to an end.
    pub fn shrink(&mut self, edit: impl Fn(&mut U, &mut Selection)) -> PassResult<bool> {
        self.shrink_case(&|case, selection| edit(&mut case.ir, selection))
    }

    /// Takes away nested units, the outer ones first. Says whether it could.
    pub fn shrink_units(&mut self) -> PassResult<bool> {
        let mut has_shrunk = false;
        let mut depth = 0;
        while depth < height(&mut *self.best.ir.__erase_mut()) {
            has_shrunk |= self
                .shrink(|ir, selection| remove_units(&mut *ir.__erase_mut(), depth, selection))?;
            depth += 1;
        }
        Ok(has_shrunk)
    }

    /// Takes away passes and their options. Where a failure needs the work of earlier passes, their
    /// result becomes the input. Says whether it could do any of that.
    pub fn shrink_pipeline(&mut self) -> PassResult<bool> {
        Ok(self.shrink_case(&|case, selection| disable_passes(&mut case.pipeline, selection))?
            | self.skip_ahead()?
            | self.shrink_case(&|case, selection| trim_options(&mut case.pipeline, selection))?)
    }

    /// Delta debugging. It goes from the last place to the first, so that a change which is kept
    /// does not renumber the places that are still to come.
    fn shrink_case(&mut self, edit: &dyn Fn(&mut Case<U>, &mut Selection)) -> PassResult<bool> {
        let mut has_shrunk = false;
        let mut chunk = usize::MAX;
        while chunk > 1 {
            let mut counter = Selection::new(0..0);
            edit(&mut self.best.clone(), &mut counter);
            let mut end = counter.offered();
            chunk = end.min(chunk.div_ceil(2));
            while end > 0 {
                let start = end.saturating_sub(chunk);
                let mut candidate = self.best.clone();
                edit(&mut candidate, &mut Selection::new(start..end));
                has_shrunk |= self.consider(candidate)?;
                end = start;
            }
        }
        Ok(has_shrunk)
    }

    /// Runs as many of the first passes as it can, once and for all.
    fn skip_ahead(&mut self) -> PassResult<bool> {
        let places = places(&self.best.pipeline);
        for place in places.iter().rev().skip(1) {
            let Goal::Failure { run, .. } = &mut self.goal else { break };
            let mut earlier = self.best.pipeline.clone();
            let mut rest = self.best.clone();
            if earlier.stop_after(place).is_ok()
                && rest.pipeline.start_after(place).is_ok()
                && run(&mut rest.ir, &earlier).is_ok()
                && self.consider(rest)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the candidate if it is valid, new and as interesting as the first case.
    fn consider(&mut self, mut candidate: Case<U>) -> PassResult<bool> {
        if candidate.ir.verify_all().is_err() || !self.tried.insert(Self::fingerprint(&candidate)) {
            return Ok(false);
        }
        let is_new = match &mut self.goal {
            Goal::Test(is_interesting) => is_interesting(&candidate)?,
            Goal::Failure { run, symptom: wanted } => {
                let result = run(&mut candidate.ir.clone(), &candidate.pipeline);
                result.is_err_and(|error| symptom(&error) == *wanted)
            }
        };
        if is_new {
            self.best = candidate;
        }
        (self.watch)(Progress { best: &self.best, is_new, tries: self.tried.len() })?;
        Ok(is_new)
    }

    fn fingerprint(case: &Case<U>) -> u64 {
        let mut text = case.pipeline.to_string();
        case.ir.print(&mut text, PrintScope::Reproducer);
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        hasher.finish()
    }
}

/// How many levels of units are nested in this one.
fn height(unit: &mut dyn Unit) -> usize {
    let mut levels = 0;
    unit.for_each_unit(|nested| levels = levels.max(1 + with_room(|| height(nested))));
    levels
}

fn remove_units(unit: &mut dyn Unit, depth: usize, selection: &mut Selection) {
    match depth.checked_sub(1) {
        None => unit.retain_nested(&mut || !selection.takes_next()),
        Some(depth) => unit.for_each_unit(|it| with_room(|| remove_units(it, depth, selection))),
    }
}

/// The place of each pass, such as `cse#2`, in order.
fn places(pipeline: &Pipeline) -> Vec<String> {
    let arguments: Vec<_> = pipeline.passes().map(|pass| pass.argument()).collect();
    let place = |(index, argument): (usize, &&str)| {
        let number = arguments[..=index].iter().filter(|&other| other == argument).count();
        format!("{argument}#{number}")
    };
    arguments.iter().enumerate().map(place).collect()
}

fn disable_passes(pipeline: &mut Pipeline, selection: &mut Selection) {
    // From the end, so that the numbers stay right. A required pass refuses, and so stays.
    for place in selection.among(places(pipeline)).iter().rev() {
        _ = pipeline.disable(place);
    }
}

/// Gives passes their default options, and takes away the passes inside options.
fn trim_options(pipeline: &mut Pipeline, selection: &mut Selection) {
    let inside = selection.among(pipeline.arguments_inside_options());
    for place in selection.among(places(pipeline)) {
        let mut plain = pipeline.clone();
        let (argument, _) = place.rsplit_once('#').expect("a place has a number");
        // A default may hold passes, which the next step would take away again.
        if plain.replace(&place, argument).is_ok() && plain.arguments_inside_options().is_empty() {
            *pipeline = plain;
        }
    }
    for argument in inside {
        _ = pipeline.disable(&argument);
    }
}
