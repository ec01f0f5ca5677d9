//! Running two versions of a function on one input after another, and weighing what that shows.

use ir_core::ir::Name;

use super::difference::{Difference, Pair};
use super::family::Family;
use super::freedom::{BufferFreedom, FloatReach, approximate_alike};
use super::numbers::Style;
use super::observed::Tolerance;
use super::run::{Input, Run, Version};
use super::tally::Reason;
use crate::{Choice, Stop, StopKind};

/// The fuel that any run gets at first. Most inputs that need more start a loop with no end in sight.
const SHORT_RUN: u64 = 2000;
/// How many times the old run's steps the new one may take, as when one op has become a loop.
const SLOWDOWN: u64 = 64;
/// A new run is endless if it takes this many steps beyond that slowdown of the longest old one.
const ENDLESS: u64 = 2_000_000;
/// After so many inputs that all met something unknown, the others will too.
const HOPELESS: usize = 32;
/// Floats that are far off on so many gentle inputs, and on most of them, are no matter of rounding.
const FAR_TOO_OFTEN: usize = 8;

pub(super) enum Verdict {
    Same,
    Differs(Box<Difference>),
    Unchecked(Reason),
}

/// What one pair of runs shows.
enum Evidence {
    /// They agree as far as the new one got.
    Agrees,
    Differs(Difference),
    /// They differ, but the old one left a choice that may explain it.
    Excused,
}

pub(super) struct Trial<'a> {
    versions: [Version<'a>; 2],
    is_visible: &'a dyn Fn(Name) -> bool,
    freedom: BufferFreedom,
    reach: FloatReach,
    approximate_alike: bool,
    most_fuel: u64,
    usual_fuel: u64,
    /// Until a run on small numbers has used up all the fuel in vain.
    may_run_long: bool,
    steps: u64,
    longest_old_run: u64,
    compared: usize,
    /// The gentle inputs on which floats were far off, and those on which they were not.
    far: usize,
    near: usize,
    has_run_out: bool,
    /// Whether fast-math flags or a free order allowed other results in some run.
    old_is_loose: bool,
    new_is_loose: bool,
    /// The first small input on which only the new version ran out of fuel.
    slow_input: Option<Input<'a>>,
    /// The first thing that kept an input of the old version from being compared.
    obstacle: Option<Reason>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        versions: [Version<'a>; 2],
        families: &[Family; 2],
        freedom: BufferFreedom,
        is_visible: &'a dyn Fn(Name) -> bool,
        fuel: u64,
    ) -> Self {
        Self {
            versions,
            is_visible,
            freedom,
            reach: FloatReach::of(&families[0]),
            approximate_alike: approximate_alike(families),
            most_fuel: fuel,
            usual_fuel: fuel.min(SHORT_RUN + 8 * families[0].checked().size() as u64),
            may_run_long: true,
            steps: 0,
            longest_old_run: 0,
            compared: 0,
            far: 0,
            near: 0,
            has_run_out: false,
            old_is_loose: false,
            new_is_loose: false,
            slow_input: None,
            obstacle: None,
        }
    }

    pub(super) fn style_of_input(&self, index: usize) -> Style {
        let is_in_doubt =
            self.reach == FloatReach::MostlySmooth && self.obstacle == Some(Reason::Inexact);
        if is_in_doubt && !index.is_multiple_of(3) { Style::Gentle } else { Style::of_input(index) }
    }

    pub(super) fn run_old(&mut self, input: &Input, style: Style) -> Run {
        let has_run_out = |run: &Run| run.end.as_ref().is_err_and(is_limit);
        let calls = input.calls() as u64;
        let mut run = self.versions[0].run(input, self.usual_fuel.saturating_mul(calls), None);
        if has_run_out(&run) && style == Style::Small && self.may_run_long {
            run = self.versions[0].run(input, self.most_fuel.saturating_mul(calls), None);
            if has_run_out(&run) {
                self.may_run_long = false;
                return run;
            }
            self.usual_fuel = self.most_fuel.min(run.steps.saturating_mul(2));
        }
        self.steps += run.steps;
        self.longest_old_run = self.longest_old_run.max(run.steps);
        run
    }

    /// Runs the new version on an input that the old one has run on, and gives any difference that
    /// nothing excuses.
    pub(super) fn compare(
        &mut self,
        input: &Input<'a>,
        style: Style,
        old: &Run,
    ) -> Option<Difference> {
        if !self.admit(old) {
            return None;
        }
        let new = self.run_new(input, old);
        match self.examine(&self.pair(input, old, &new), style) {
            Evidence::Differs(difference) => return Some(difference),
            Evidence::Agrees => self.count_agreement(input, style, old, &new),
            Evidence::Excused => {}
        }
        None
    }

    /// Whether an old run has an outcome that the new one must match. If not, this notes why.
    fn admit(&mut self, old: &Run) -> bool {
        self.old_is_loose |= has_chosen(old, &[Choice::FastMath, Choice::Order]);
        let Some(stop) = interruption(old) else { return true };
        if is_limit(stop) {
            self.has_run_out = true;
        } else if stop.kind() != StopKind::Undefined {
            self.meet(reason(stop));
        }
        false
    }

    fn run_new(&mut self, input: &Input, old: &Run) -> Run {
        let new = self.versions[1].run(input, self.fuel_after(old), Some(old));
        self.steps += new.steps;
        self.new_is_loose |= has_chosen(&new, &[Choice::FastMath]);
        new
    }

    /// The fuel for the new run.
    fn fuel_after(&self, old: &Run) -> u64 {
        // One slow input is enough, and more would use up the steps for all the others.
        let slowdown = if self.slow_input.is_some() { 2 } else { SLOWDOWN };
        (old.steps + SHORT_RUN).saturating_mul(slowdown)
    }

    fn examine(&mut self, pair: &Pair, style: Style) -> Evidence {
        let is_exact = match pair.difference(Tolerance::Exact) {
            Some(difference) if self.is_unique(pair.old, pair.new) => {
                return Evidence::Differs(difference);
            }
            difference => difference.is_none(),
        };
        if style == Style::Gentle
            && let Some(difference) = self.weigh(pair)
        {
            return Evidence::Differs(difference);
        }
        if is_exact { Evidence::Agrees } else { self.examine_inexact(pair, style) }
    }

    /// Compares again, with the tolerance that the old run's choices call for.
    fn examine_inexact(&mut self, pair: &Pair, style: Style) -> Evidence {
        let tolerance = self.reach.tolerance(&pair.old.meter, style);
        // The bits of a NaN or the sign of a zero excuse only the few inputs that have one.
        let excuses = [Choice::FastMath, Choice::Approximation, Choice::Order, Choice::Address];
        let is_bounded = self.reach == FloatReach::Smooth && tolerance.is_some();
        if has_chosen(pair.old, &excuses) && !is_bounded {
            self.meet(Reason::Inexact);
        }
        match tolerance.and_then(|tolerance| pair.difference(tolerance)) {
            Some(difference) => Evidence::Differs(difference),
            None if tolerance == Some(Tolerance::Rounding) => Evidence::Agrees,
            None => Evidence::Excused,
        }
    }

    /// An input counts as compared only if the new run got to its end.
    fn count_agreement(&mut self, input: &Input<'a>, style: Style, old: &Run, new: &Run) {
        let Some(stop) = interruption(new) else {
            self.compared += 1;
            return;
        };
        if style == Style::Small && old.meter.is_unique() && has_used_up(new, self.fuel_after(old))
        {
            self.slow_input.get_or_insert_with(|| input.clone());
        }
        self.meet(reason(stop));
    }

    fn pair<'p>(&self, input: &'p Input, old: &'p Run, new: &'p Run) -> Pair<'p>
    where
        'a: 'p,
    {
        let Self { versions, is_visible, freedom, .. } = *self;
        Pair { versions, input, old, new, is_visible, freedom }
    }

    /// Whether nothing excuses a difference. Approximations and addresses do not, if they are the
    /// same in both runs.
    fn is_unique(&self, old: &Run, new: &Run) -> bool {
        let count = old.meter.approximations();
        let has_same_addresses =
            old.address_trace.is_some() && old.address_trace == new.address_trace;
        old.meter.is_unique()
            || self.approximate_alike && count.is_some() && count == new.meter.approximations()
            || old.meter.has_only_chosen(Choice::Address) && has_same_addresses
    }

    /// Counts a gentle input, and gives its difference once there have been too many.
    fn weigh(&mut self, pair: &Pair) -> Option<Difference> {
        let difference = pair.difference(Tolerance::Rounding);
        match difference.is_some() && !has_chosen(pair.old, &[Choice::Address]) {
            true => self.far += 1,
            false => self.near += 1,
        }
        difference.filter(|_| self.far >= FAR_TOO_OFTEN && self.far > 2 * self.near)
    }

    /// Whether to stop after so many inputs.
    pub(super) fn is_over(&self, inputs: usize) -> bool {
        if self.compared > 0 {
            // Each style gets a turn, however long a run takes.
            self.steps > self.most_fuel / 4 && inputs >= Style::COUNT
        } else {
            self.steps > self.most_fuel || inputs >= HOPELESS && self.obstacle.is_some()
        }
    }

    fn meet(&mut self, obstacle: Reason) {
        self.obstacle.get_or_insert(obstacle);
    }

    /// A pass may run a long loop that the old code skips on some inputs. So a new run counts as
    /// endless only if it is far longer than all old ones, and those on small numbers have all ended.
    fn endlessness(&self) -> Option<Difference> {
        let input = self.slow_input.as_ref().filter(|_| self.may_run_long)?;
        let fuel = self.longest_old_run.saturating_mul(SLOWDOWN).saturating_add(ENDLESS);
        let old = self.versions[0].run(input, fuel, None);
        let new = self.versions[1].run(input, fuel, Some(&old));
        has_used_up(&new, fuel).then(|| self.pair(input, &old, &new).endlessness())
    }

    pub(super) fn verdict(self) -> Verdict {
        if let Some(difference) = self.endlessness() {
            return Verdict::Differs(Box::new(difference));
        }
        match self.obstacle {
            Some(reason) => Verdict::Unchecked(reason),
            None if self.new_is_loose && !self.old_is_loose => {
                Verdict::Unchecked(Reason::NewFastMath)
            }
            None if self.compared > 0 => Verdict::Same,
            None if self.has_run_out => Verdict::Unchecked(Reason::OutOfFuel),
            None => Verdict::Unchecked(Reason::AlwaysUndefined),
        }
    }
}

/// What kept a run from an outcome. A failed assertion is an outcome.
fn interruption(run: &Run) -> Option<&Stop> {
    run.end.as_ref().err().filter(|stop| stop.kind() != StopKind::Assertion)
}

fn has_chosen(run: &Run, choices: &[Choice]) -> bool {
    choices.iter().any(|&choice| run.meter.has_chosen(choice))
}

/// False for a run that could not pay for one large array, and so has much of its fuel left.
fn has_used_up(run: &Run, fuel: u64) -> bool {
    run.end.as_ref().is_err_and(|stop| stop.kind() == StopKind::OutOfFuel)
        && run.steps + SHORT_RUN >= fuel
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
