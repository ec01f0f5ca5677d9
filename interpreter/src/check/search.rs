//! The search for an input on which two versions of a function differ.

use std::hash::BuildHasher;

use fastrand::Rng;
use ir_core::dialects::memref;
use ir_core::ir::{IsolatedOp, Name};
use rustc_hash::FxBuildHasher;

use super::boundaries::Boundaries;
use super::constants::Constants;
use super::family::Family;
use super::freedom::{BufferFreedom, possible_aliases, shareable};
use super::globals::{Variable, Writers};
use super::numbers::Numbers;
use super::run::{Input, PeerCall, Version};
use super::tally::Reason;
use super::trial::{Trial, Verdict};
use crate::Program;

/// How many calls come before the checked one, and how many after it.
const MOST_PEER_CALLS: usize = 3;

/// How hard a search tries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub(super) inputs: usize,
    pub(super) fuel: u64,
    pub(super) seed: u64,
}

/// A function before and after a pass.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub(super) name: Name,
    pub(super) functions: [&'a IsolatedOp; 2],
    pub(super) programs: [&'a Program<'a>; 2],
    /// Whether an external symbol of the new version means what it did before.
    pub(super) is_familiar: &'a dyn Fn(Name) -> bool,
    /// Whether a caller can look at this global.
    pub(super) is_visible: &'a dyn Fn(Name) -> bool,
    pub(super) writers: &'a dyn Fn(Name) -> Writers,
    /// The functions of which a few are called before it and after it.
    pub(super) peers: &'a [Name],
}

impl Change<'_> {
    pub(super) fn check(&self, effort: Effort) -> Verdict {
        let [old, new] = self.programs;
        let signature = old.signature(self.name).filter(|&it| Some(it) == new.signature(self.name));
        let Some(signature) = signature else { return Verdict::Unchecked(Reason::NewSignature) };
        let old =
            Version { program: old, function: self.name, signature, can_stand_for: &|_| true };
        let new = Version { program: new, can_stand_for: self.is_familiar, ..old };
        let families =
            [0, 1].map(|side| Family::of(self.functions[side], self.peers, self.programs[side]));
        let peers = self.peers.iter().filter_map(|&name| old.program.unit(name));
        let constants = Constants::of(&Vec::from_iter(self.functions.into_iter().chain(peers)));
        let boundaries = Boundaries::of(&families);
        let shareable = shareable(self.functions[0], signature);
        let aliases = possible_aliases(&shareable, &signature.inputs);
        let has_state = families[0].ops().any(|(ir, op)| ir.is::<memref::GetGlobal>(op));
        let variables = Variable::all_in(&families[0], self.writers);
        let freedom = BufferFreedom::of(&families);
        let mut trial = Trial::new([old, new], &families, freedom, self.is_visible, effort.fuel);

        // Not from the body, so that the inputs stay while a reducer takes that apart.
        let mut rng = Rng::with_seed(effort.seed ^ FxBuildHasher.hash_one(self.name.as_bytes()));
        for index in 0..effort.inputs {
            let style = trial.style_of_input(index);
            let alias = rng.choice(&aliases).copied().filter(|_| index > 8 && rng.u8(..4) == 0);
            let numbers = Numbers::new(rng.fork(), &constants, &boundaries, style);
            // The periods have no factor in common with those of the styles, or with each other.
            let input = Input {
                numbers,
                alias,
                variables: &variables,
                exposed: if index % 7 == 6 { &shareable } else { &[] },
                has_nosy_callees: matches!(index % 7, 3 | 5) && !freedom.may_share,
                is_repeated: has_state && index % 3 == 1,
                sets_variables: index % 3 == 2,
                earlier: self.peer_calls(&mut rng),
                later: self.peer_calls(&mut rng),
                writes_to_results: !freedom.may_share && !freedom.may_copy,
            };
            let old = trial.run_old(&input, style);
            if let Some(difference) = trial.compare(&input, style, &old) {
                return Verdict::Differs(Box::new(difference));
            }
            let has_input = old.has_input || !variables.is_empty() || !self.peers.is_empty();
            let has_seen_all = !has_input && (!has_state || input.is_repeated);
            if has_seen_all || trial.is_over(index + 1) {
                break;
            }
        }
        trial.verdict()
    }

    fn peer_calls(&self, rng: &mut Rng) -> Vec<PeerCall> {
        if self.peers.is_empty() {
            return Vec::new();
        }
        let count = rng.usize(..=MOST_PEER_CALLS);
        let call = |_| {
            let function = *rng.choice(self.peers)?;
            let signature = self.programs[0].signature(function)?;
            Some(PeerCall { function, signature, key: rng.u64(..) })
        };
        (0..count).filter_map(call).collect()
    }
}
