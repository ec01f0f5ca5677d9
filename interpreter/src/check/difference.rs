//! The first thing that a new run does which the old one does not allow.

use ir_core::diagnostic::{Diagnostic, Position};
use ir_core::ir::{Location, Name};

use super::freedom::BufferFreedom;
use super::observed::{Observed, Tolerance};
use super::outside::{Act, list};
use super::places::{Alias, Backing};
use super::run::{Input, PeerCall, Return, Run, Version};
use crate::StopKind;

/// How many globals, and how many answers of external functions, a report lists.
const MOST_SHOWN: usize = 4;

pub(super) struct Difference {
    /// The same for all inputs that show one fault, so that a reducer can hold on to it.
    kind: &'static str,
    /// What each run does.
    old: String,
    new: String,
    /// Where the new run stopped.
    place: Option<Position>,
    /// What both runs got.
    circumstances: Vec<String>,
}

impl Difference {
    fn new(kind: &'static str, [old, new]: [String; 2]) -> Self {
        Self { kind, old, new, place: None, circumstances: Vec::new() }
    }

    pub(super) fn error(self, pass: &str, function: Name, at: Option<Position>) -> Diagnostic {
        let error = format!("pass '{pass}' changed the meaning of @{function}: {}", self.kind);
        let error = self.circumstances.into_iter().fold(Diagnostic::error(error), Diagnostic::note);
        error
            .at(at)
            .note(format!("before the pass, {}", self.old))
            .note_at(self.place, format!("after the pass, {}", self.new))
    }
}

/// Two runs on one input. The old one has returned, or failed an assertion.
pub(super) struct Pair<'a> {
    pub(super) versions: [Version<'a>; 2],
    pub(super) input: &'a Input<'a>,
    pub(super) old: &'a Run,
    pub(super) new: &'a Run,
    /// Whether a caller can look at this global.
    pub(super) is_visible: &'a dyn Fn(Name) -> bool,
    pub(super) freedom: BufferFreedom,
}

impl Pair<'_> {
    pub(super) fn difference(&self, tolerance: Tolerance) -> Option<Difference> {
        let difference = self.in_acts(tolerance).or_else(|| self.in_ends(tolerance))?;
        Some(self.with_circumstances(difference))
    }

    /// The difference if the new run is taken to be endless.
    pub(super) fn endlessness(&self) -> Difference {
        let old = format!("it ends after {} steps", self.old.steps);
        let new = format!("it still runs after {} steps", self.new.steps);
        self.with_circumstances(Difference::new("it no longer ends", [old, new]))
    }

    fn with_circumstances(&self, mut difference: Difference) -> Difference {
        let call = self.versions[0].describe(self.input);
        let again = if self.input.is_repeated { ", made for the second time" } else { "" };
        difference.circumstances.push(format!("the call is {call}{again}"));
        difference.circumstances.extend(self.peer_calls());
        let variables = self.input.variables.iter().filter(|_| self.input.sets_variables);
        let starts = variables.filter_map(|it| {
            let content = self.versions[0].initial(self.input, it.name, it.ty).ok()?;
            Some(format!("the global @{} holds {content} at the call", it.name))
        });
        difference.circumstances.extend(starts.take(MOST_SHOWN));
        let exposed = self.old.acts.iter().rev().find_map(|act| match act {
            Act::Call { exposed, .. } => Some(exposed),
            Act::Print(_) => None,
        });
        for seen in exposed.into_iter().flatten() {
            let remark = format!("external functions read and write {}", seen.place);
            if !difference.circumstances.contains(&remark) {
                difference.circumstances.push(remark);
            }
        }
        let answers = self.old.acts.iter().filter_map(|act| match act {
            Act::Call { callee, results, .. } if !results.is_empty() => {
                Some(format!("the external function @{callee} gives {}", list(results)))
            }
            _ => None,
        });
        difference.circumstances.extend(answers.take(MOST_SHOWN));
        difference
    }

    /// Describes the calls around the checked one.
    fn peer_calls(&self) -> impl Iterator<Item = String> {
        let Input { earlier, later, writes_to_results, .. } = self.input;
        let returns_memref =
            |call: &PeerCall| call.signature.results.iter().any(|ty| ty.as_memref().is_some());
        let writes = (*writes_to_results && earlier.iter().any(returns_memref))
            .then(|| "the caller writes to the memrefs that those return".to_owned());
        let listed = |when, calls: &[PeerCall]| {
            let calls = Vec::from_iter(calls.iter().map(|&call| self.describe(call)));
            (!calls.is_empty()).then(|| format!("the calls {when} it are {}", calls.join(", ")))
        };
        [listed("before", earlier), writes, listed("after", later)].into_iter().flatten()
    }

    fn describe(&self, call: PeerCall) -> String {
        let (peer, input) = call.within(self.versions[0], self.input);
        peer.describe(&input)
    }

    fn in_acts(&self, tolerance: Tolerance) -> Option<Difference> {
        let old = &self.old.acts;
        let new = &self.new.acts;
        // A run that is cut short may yet have gone on rightly, also in the middle of a text.
        let is_whole =
            self.new.end.as_ref().err().is_none_or(|it| it.kind() == StopKind::Assertion);
        let is_printing = matches!(new.last(), Some(Act::Print(_)));
        let count = match is_whole {
            true => old.len().max(new.len()),
            false => new.len() - usize::from(is_printing),
        };
        let index = (0..count).find(|&index| {
            !old.get(index).zip(new.get(index)).is_some_and(|(old, new)| old.allows(new, tolerance))
        })?;
        let earlier = match index {
            0 => "first".to_owned(),
            _ => format!("does {index} of the same, and then"),
        };
        let describe = |acts: &Vec<Act>| match acts.get(index) {
            Some(act) => format!("it {earlier} {act}"),
            None if index == 0 => "it calls and prints nothing".to_owned(),
            None => format!("it {earlier} no more"),
        };
        Some(Difference::new("its external calls or its output differ", [old, new].map(describe)))
    }

    fn in_ends(&self, tolerance: Tolerance) -> Option<Difference> {
        let kind = match (&self.old.end, &self.new.end) {
            (Ok(old), Ok(new)) => {
                let in_later_calls = || self.in_later_calls(old, new, tolerance);
                return self.in_returns(old, new, tolerance).or_else(in_later_calls);
            }
            (_, Err(new)) if new.kind() == StopKind::Undefined => "it has undefined behaviour",
            (Ok(_), Err(new)) if new.kind() == StopKind::Assertion => "it fails an assertion",
            (Err(_), Ok(_)) => "it no longer fails an assertion",
            (_, Err(_)) => return None,
        };
        let describe = |run: &Run| match &run.end {
            Ok(end) if end.results.is_empty() => "it returns".to_owned(),
            Ok(end) => format!("it returns {}", list(&end.results)),
            Err(stop) => format!("it stops: {stop}"),
        };
        let stop = self.new.end.as_ref().err();
        let place = stop.and_then(|stop| stop.location()).and_then(Location::position);
        Some(Difference { place, ..Difference::new(kind, [self.old, self.new].map(describe)) })
    }

    fn in_later_calls(
        &self,
        old: &Return,
        new: &Return,
        tolerance: Tolerance,
    ) -> Option<Difference> {
        let ends = old.later.iter().zip(&new.later);
        self.input.later.iter().zip(ends).find_map(|(&call, (old, new))| {
            let Difference { old, new, .. } = self.in_returns(old, new, tolerance)?;
            let call = self.describe(call);
            let accounts = [old, new].map(|account| format!("in the later call {call}, {account}"));
            Some(Difference::new("a later call acts differently", accounts))
        })
    }

    fn in_returns(&self, old: &Return, new: &Return, tolerance: Tolerance) -> Option<Difference> {
        const MEMORY: &str = "it leaves other values in memory";
        let compare = |kind, what: &dyn Fn() -> String, old: &Observed, new: &Observed| {
            let describe = |value| format!("{} {value}", what());
            let differs = !old.allows(new, tolerance);
            differs.then(|| Difference::new(kind, old.contrast(new, tolerance).map(describe)))
        };
        let has_one_result = old.results.len() == 1;
        let mut results = old.results.iter().zip(&new.results).enumerate();
        let in_results = results.find_map(|(index, (old, new))| {
            let what = || match has_one_result {
                true => "it returns".to_owned(),
                false => format!("result #{index} is"),
            };
            compare("it returns another value", &what, old, new)
        });
        let in_buffers = || {
            let mut buffers = old.buffers.iter().zip(&new.buffers);
            let (old, new) = buffers.find(|(old, new)| !old.allows(new, tolerance))?;
            compare(MEMORY, &|| format!("{} ends as", old.place), &old.content, &new.content)
        };
        let around_results = || {
            backings(old, new).filter(|(_, old, new)| old.layout == new.layout).find_map(
                |(index, old, new)| {
                    let what = || format!("result #{index} is a part of");
                    compare(MEMORY, &what, old.whole.as_ref()?, new.whole.as_ref()?)
                },
            )
        };
        let in_globals = || {
            let touched = old.globals.iter().chain(&new.globals);
            touched.filter(|(name, ..)| (self.is_visible)(*name)).find_map(|&(name, ref seen)| {
                let content = |version: Version, end: &Return| {
                    let found = end.globals.iter().find(|(other, ..)| *other == name);
                    let initial = || version.initial(self.input, name, seen.ty()).ok();
                    found.map(|(.., content)| content.clone()).or_else(initial)
                };
                let old = content(self.versions[0], old)?;
                let new = content(self.versions[1], new)?;
                compare(MEMORY, &|| format!("the global @{name} ends as"), &old, &new)
            })
        };
        let in_memory = || in_buffers().or_else(in_globals).or_else(around_results);
        in_results.or_else(in_memory).or_else(|| self.in_aliases(old, new))
    }

    /// A caller may write to a result, or free it. So it matters what else has the same buffer.
    fn in_aliases(&self, old: &Return, new: &Return) -> Option<Difference> {
        let is_live =
            |end: &Return, at: usize| end.buffers.get(at).is_some_and(|it| !it.content.is_freed());
        // A buffer that one version frees is the other's to reuse.
        let matters = |alias: &&Alias| match **alias {
            Alias::Buffer(at) => is_live(old, at) && is_live(new, at),
            _ => true,
        };
        let name = |alias: &Alias| match *alias {
            Alias::Buffer(at) => old.buffers[at].place.to_string(),
            Alias::Result(index) => format!("result #{index}"),
            Alias::Global => "a global".to_owned(),
            Alias::Constant => "a constant".to_owned(),
        };
        let beyond = |one: &Backing, other: &Backing| {
            one.aliases.iter().filter(matters).find(|it| !other.aliases.contains(it)).map(name)
        };
        let writable =
            backings(old, new).filter(|(_, old, _)| !old.aliases.contains(&Alias::Constant));
        writable.filter(|_| !self.freedom.may_share).find_map(|(index, before, after)| {
            let shares = |other| format!("result #{index} shares its memory with {other}");
            let is_apart = |other| format!("result #{index} is apart from {other}");
            let accounts = match beyond(after, before) {
                Some(gained) => [is_apart(gained.clone()), shares(gained)],
                None => {
                    let lost = beyond(before, after).filter(|_| !self.freedom.may_copy)?;
                    [shares(lost.clone()), is_apart(lost)]
                }
            };
            Some(Difference::new("it returns another buffer", accounts))
        })
    }
}

/// The index of each result that has memory behind it in both runs, with that memory.
fn backings<'r>(
    old: &'r Return,
    new: &'r Return,
) -> impl Iterator<Item = (usize, &'r Backing, &'r Backing)> {
    let pairs = old.backings.iter().zip(&new.backings).enumerate();
    pairs.filter_map(|(index, (old, new))| Some((index, old.as_ref()?, new.as_ref()?)))
}
