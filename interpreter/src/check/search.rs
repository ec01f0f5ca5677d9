//! The search for an input on which two versions of a function differ.

use std::hash::BuildHasher;

use fastrand::Rng;
use ir_core::ir::{IsolatedOp, Name};
use rustc_hash::FxBuildHasher;

use super::constants::Constants;
use super::difference::{Difference, Pair};
use super::freedom::{FloatReach, possible_aliases};
use super::numbers::{Numbers, Style};
use super::observed::Tolerance;
use super::run::{Input, Run, Version};
use super::tally::Reason;
use crate::{Choice, Program, Stop, StopKind};

/// The fuel that any run gets at first. Most inputs that need more start a loop with no end in sight.
const SHORT_RUN: u64 = 2000;
/// How many times the old run's steps the new one may take, as when one op has become a loop.
const SLOWDOWN: u64 = 64;
/// After so many inputs that all met something unknown, the others will too.
const HOPELESS: usize = 32;

/// How hard a search tries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub(super) inputs: usize,
    pub(super) fuel: u64,
    pub(super) seed: u64,
}

pub(super) enum Verdict {
    Same,
    Differs(Box<Difference>),
    Unchecked(Reason),
}

/// A function before and after a pass.
pub(super) struct Change<'a> {
    pub(super) name: Name,
    pub(super) functions: [&'a IsolatedOp; 2],
    pub(super) programs: [&'a Program<'a>; 2],
    /// Whether an external symbol of the new version means what it did before.
    pub(super) is_familiar: &'a dyn Fn(Name) -> bool,
    /// Whether a caller can look at this global.
    pub(super) is_visible: &'a dyn Fn(Name) -> bool,
}

impl Change<'_> {
    pub(super) fn check(&self, effort: Effort) -> Verdict {
        let [old, new] = self.programs;
        let signature = old.signature(self.name).filter(|&it| Some(it) == new.signature(self.name));
        let Some(signature) = signature else { return Verdict::Unchecked(Reason::NewSignature) };
        let old =
            Version { program: old, function: self.name, signature, can_stand_for: &|_| true };
        let new = Version { program: new, can_stand_for: self.is_familiar, ..old };
        let constants = Constants::of(self.functions);
        let aliases = possible_aliases(self.functions[0], signature);
        let mut search = Search {
            versions: [old, new],
            is_visible: self.is_visible,
            reach: FloatReach::of(self.functions[0], &constants),
            most_fuel: effort.fuel,
            usual_fuel: effort.fuel.min(SHORT_RUN + 8 * self.functions[0].size() as u64),
            may_run_long: true,
            steps: 0,
            compared: 0,
            has_run_out: false,
            obstacle: None,
        };

        // Not from the body, so that the inputs stay while a reducer takes that apart.
        let mut rng = Rng::with_seed(effort.seed ^ FxBuildHasher.hash_one(self.name.as_bytes()));
        for index in 0..effort.inputs {
            let style = Style::of_input(index);
            let alias = rng.choice(&aliases).copied().filter(|_| index > 8 && rng.u8(..4) == 0);
            let input = Input { numbers: Numbers::new(rng.fork(), &constants, style), alias };
            let old = search.run_old(&input, style);
            if let Some(difference) = search.compare(&input, style, &old) {
                return Verdict::Differs(Box::new(difference));
            }
            if !old.has_input || search.is_over(index + 1) {
                break;
            }
        }
        search.verdict()
    }
}

struct Search<'a> {
    versions: [Version<'a>; 2],
    is_visible: &'a dyn Fn(Name) -> bool,
    reach: FloatReach,
    most_fuel: u64,
    usual_fuel: u64,
    /// Until a run on small numbers has used up all the fuel in vain.
    may_run_long: bool,
    steps: u64,
    compared: usize,
    has_run_out: bool,
    /// The first thing that kept an input of the old version from being compared.
    obstacle: Option<Reason>,
}

impl Search<'_> {
    fn run_old(&mut self, input: &Input, style: Style) -> Run {
        let has_run_out = |run: &Run| run.end.as_ref().is_err_and(is_limit);
        let mut run = self.versions[0].run(input, self.usual_fuel);
        if has_run_out(&run) && style == Style::Small && self.may_run_long {
            run = self.versions[0].run(input, self.most_fuel);
            if has_run_out(&run) {
                self.may_run_long = false;
                return run;
            }
            self.usual_fuel = self.most_fuel.min(run.steps.saturating_mul(2));
        }
        // The work that it could not pay for may have been done all the same.
        self.steps += if has_run_out(&run) { self.usual_fuel } else { run.steps };
        run
    }

    fn compare(&mut self, input: &Input, style: Style, old: &Run) -> Option<Difference> {
        match &old.end {
            Err(stop) if stop.kind() == StopKind::Undefined => return None,
            Err(stop) if is_limit(stop) => {
                self.has_run_out = true;
                return None;
            }
            Err(stop) if stop.kind() != StopKind::Assertion => return self.meet(reason(stop)),
            _ => {}
        }
        let new = self.versions[1].run(input, (old.steps + SHORT_RUN).saturating_mul(SLOWDOWN));
        self.steps += new.steps;
        let pair =
            Pair { versions: self.versions, input, old, new: &new, is_visible: self.is_visible };
        if let Some(difference) = pair.difference(Tolerance::Exact) {
            let tolerance = self.reach.tolerance(&old.meter, style);
            if tolerance == Some(Tolerance::Exact) {
                return Some(difference);
            }
            let difference = tolerance.and_then(|tolerance| pair.difference(tolerance));
            // The bits of a NaN or the sign of a zero excuse only the few inputs that have one.
            let excuses = [Choice::FastMath, Choice::Approximation, Choice::Order, Choice::Address];
            let is_loose = excuses.into_iter().any(|choice| old.meter.has_chosen(choice));
            if is_loose && (self.reach != FloatReach::Smooth || tolerance.is_none()) {
                self.meet(Reason::Inexact);
            }
            if difference.is_some() || tolerance != Some(Tolerance::Rounding) {
                return difference;
            }
        }
        match &new.end {
            Err(stop) if !matches!(stop.kind(), StopKind::Assertion) => self.meet(reason(stop)),
            _ => {
                self.compared += 1;
                None
            }
        }
    }

    /// Whether to stop after so many inputs.
    fn is_over(&self, inputs: usize) -> bool {
        if self.compared > 0 {
            // Each style gets a turn, however long a run takes.
            self.steps > self.most_fuel / 4 && inputs >= Style::COUNT
        } else {
            self.steps > self.most_fuel || inputs >= HOPELESS && self.obstacle.is_some()
        }
    }

    fn meet(&mut self, obstacle: Reason) -> Option<Difference> {
        self.obstacle.get_or_insert(obstacle);
        None
    }

    fn verdict(self) -> Verdict {
        match self.obstacle {
            Some(reason) => Verdict::Unchecked(reason),
            None if self.compared > 0 => Verdict::Same,
            None if self.has_run_out => Verdict::Unchecked(Reason::OutOfFuel),
            None => Verdict::Unchecked(Reason::AlwaysUndefined),
        }
    }
}

fn is_limit(stop: &Stop) -> bool {
    matches!(stop.kind(), StopKind::OutOfFuel | StopKind::TooDeep | StopKind::TooLarge)
}

fn reason(stop: &Stop) -> Reason {
    match stop.kind() {
        StopKind::Host => Reason::NewCallee,
        _ if is_limit(stop) => Reason::OutOfFuel,
        _ => Reason::CannotRun(stop.to_string()),
    }
}
