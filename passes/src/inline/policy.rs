//! Which of the calls that could be inlined are.
//!
//! Inlining everything can double the IR at each level of calls. So a small callee is always
//! inlined, which adds a bounded number of ops for each call, and the others share one allowance.
//!
//! Going up a chain of calls copies each body again at every link. So a long chain of private
//! callables is cut into pieces, which the next iteration joins.

use ir_core::ir::Visibility;
use ir_core::prelude::*;

use super::body::Body;
use super::stack::Room;

/// The ops in the largest callee that needs no allowance.
const SMALL: usize = 64;

/// An input with fewer ops than this gets the allowance of one with this many.
const LEAST_INPUT: usize = 16_384;

/// How many links of a chain make one piece.
const MAX_LAYERS: usize = 16;

pub(super) struct Policy {
    threshold: u32,
    /// How many ops may still be copied.
    allowance: usize,
    /// Later ones meet calls that the input did not have, for which even small callees must pay.
    pub(super) is_first_iteration: bool,
    /// Whether another iteration can follow, before which the copied callables are erased.
    pub(super) may_postpone: bool,
    /// Whether this iteration has left a call to that one.
    pub(super) has_postponed: bool,
    /// About the first call that was left for want of allowance.
    pub(super) warning: Option<Diagnostic>,
    /// The calls that the latest choice left, each with the reason.
    pub(super) refusals: Vec<(Op, &'static str)>,
}

impl Policy {
    pub(super) fn new(input: &IsolatedOp, threshold: u32, max_growth: u32) -> Self {
        let allowance = input.size().max(LEAST_INPUT).saturating_mul(max_growth as usize);
        Self {
            threshold,
            allowance,
            is_first_iteration: true,
            may_postpone: false,
            has_postponed: false,
            warning: None,
            refusals: Vec::new(),
        }
    }

    /// Takes back ops that were copied and have been erased.
    pub(super) fn refund(&mut self, ops: usize) {
        self.allowance = self.allowance.saturating_add(ops);
    }

    /// The calls to inline, of these in one caller.
    pub(super) fn choose<'a>(
        &mut self,
        caller: &IsolatedOp,
        is_called: bool,
        mut room: Room,
        calls: impl Iterator<Item = (Op, Body<'a>)>,
    ) -> Vec<(Op, Body<'a>)> {
        let largest = match self.threshold {
            u32::MAX => usize::MAX,
            percent => {
                caller.descendants(caller.root()).count().saturating_mul(percent as usize) / 100
            }
        };
        let is_link = is_called && caller.visibility(caller.root()) == Visibility::Private;
        let mut chosen = Vec::new();
        self.refusals.clear();
        for (call, body) in calls {
            let refusal = if body.size > largest {
                "it is larger than 'inlining-threshold' allows"
            } else if let Err(misfit) = body.check_fit(caller, call) {
                misfit
            } else if self.may_postpone && is_link && body.layers >= MAX_LAYERS && body.size > SMALL
            {
                self.has_postponed = true;
                "it ends a long chain of calls, and waits for the next iteration"
            } else if !room.reserve(call, body.stack) {
                "its stack memory would raise the caller's use of the stack"
            } else if !self.pay_for(caller, call, &body) {
                "it would add more ops than 'max-growth' allows"
            } else {
                chosen.push((call, body));
                continue;
            };
            self.refusals.push((call, refusal));
        }
        chosen
    }

    fn pay_for(&mut self, caller: &IsolatedOp, call: Op, body: &Body) -> bool {
        let price = if self.is_first_iteration && body.size <= SMALL { 0 } else { body.size };
        let Some(left) = self.allowance.checked_sub(price) else {
            self.warning.get_or_insert_with(|| {
                Diagnostic::warning(
                    "this call, and maybe later ones, would add too many ops to inline",
                )
                .at(caller.location(call).position())
                .note("raise the option 'max-growth' of 'inline' to allow more")
            });
            return false;
        };
        self.allowance = left;
        true
    }
}
