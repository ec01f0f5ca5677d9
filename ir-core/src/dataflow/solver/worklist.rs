//! The ops whose inputs have changed since they were visited.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use crate::ir::{IsolatedOp, Op, SideTable};

/// An op with more operands and results than this is costly to visit again for each of them.
const WIDE: usize = 16;

#[derive(Clone, Copy, Default)]
pub(crate) struct OpState {
    /// Its index in [`Worklist::ops`].
    pub(crate) position: u32,
    /// The member that it calls, if the analysis follows that call.
    pub(crate) callee: Option<u32>,
    /// How many control-flow edges from it have been followed.
    pub(crate) edges: u32,
    /// How often it has been woken, up to the most that fits.
    pub(crate) revisits: u8,
    /// Whether it has been visited, and is not waiting for another visit.
    pub(crate) is_settled: bool,
    /// Whether control has come to it with all its operands.
    pub(crate) can_run: bool,
}

#[derive(Default)]
pub(crate) struct Worklist {
    pub(crate) states: SideTable<Op, OpState>,
    /// The ops in the order of their first visits, which is also the order of later ones.
    pub(crate) ops: Vec<Op>,
    narrow: BinaryHeap<Reverse<u32>>,
    /// These wait until nothing else is left, so that one visit sees many changes.
    wide: BinaryHeap<Reverse<u32>>,
}

impl Worklist {
    /// Gives an op the next position, before its first visit.
    #[inline(always)]
    pub(crate) fn enlist(&mut self, op: Op) -> &mut OpState {
        let state = &mut self.states[op];
        state.position = self.ops.len() as u32;
        state.is_settled = true;
        self.ops.push(op);
        state
    }

    /// Asks for another visit, unless the first is yet to come.
    pub(crate) fn wake(&mut self, ir: &IsolatedOp, op: Op) {
        let state = &mut self.states[op];
        if take(&mut state.is_settled) {
            state.revisits = state.revisits.saturating_add(1);
            let is_wide = ir.num_operands(op) + ir.num_results(op) > WIDE;
            let queue = if is_wide { &mut self.wide } else { &mut self.narrow };
            queue.push(Reverse(state.position));
        }
    }

    #[inline]
    pub(super) fn pop_narrow(&mut self) -> Option<Op> {
        let Reverse(position) = self.narrow.pop()?;
        Some(self.settle(position))
    }

    pub(super) fn pop_wide(&mut self) -> Option<Op> {
        let Reverse(position) = self.wide.pop()?;
        Some(self.settle(position))
    }

    pub(super) fn has_wide(&self) -> bool {
        !self.wide.is_empty()
    }

    #[inline]
    fn settle(&mut self, position: u32) -> Op {
        let op = self.ops[position as usize];
        self.states[op].is_settled = true;
        op
    }
}
