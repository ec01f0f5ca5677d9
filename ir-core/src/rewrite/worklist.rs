//! The ops that the greedy driver has yet to look at.

use std::collections::VecDeque;

use crate::ir::{Change, IsolatedOp, Op, SideTable, Traits};

/// Through how many levels of users a change is followed, since patterns look past direct operands.
const REACH: u8 = 3;

/// An op with more operands, results, successors and regions than this is costly to look at.
const WIDE: usize = 64;

/// An op whose results have more uses than this is costly to replace.
const POPULAR: usize = 16;

/// A stack in which an op is at most once, and behind it a queue of the ops around changes.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    /// These wait until the stack is empty, or each change in a long body would visit its owner.
    /// Wide ops wait here too.
    owners: VecDeque<Op>,
    /// Going up a chain of replacements, uses gather and move again at each link. So a sweep from
    /// the bottom leaves popular ops here, to be taken from the top.
    popular: Vec<Op>,
    is_going_up: bool,
    states: SideTable<Op, State>,
    /// The journal that is not with the IR, so that neither is allocated again.
    spare: Vec<Change>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    #[default]
    Idle,
    Queued,
    /// On the stack; so many levels of its users are to follow.
    Stacked(u8),
    /// On the stack, above all its users.
    BeforeUsers,
    /// Never to be looked at.
    Barred,
}

impl Worklist {
    pub(super) fn clear(&mut self) {
        self.stack.clear();
        self.owners.clear();
        self.popular.clear();
        self.states.clear();
    }

    /// Starts with ops that are in the order in which control flows.
    pub(super) fn seed(&mut self, ops: &[Op], top_down: bool) {
        self.is_going_up = !top_down;
        if top_down {
            ops.iter().rev().for_each(|&op| self.raise(op, State::BeforeUsers));
        } else {
            ops.iter().for_each(|&op| self.raise(op, State::Stacked(0)));
        }
    }

    #[inline]
    fn raise(&mut self, op: Op, new: State) {
        let state = &mut self.states[op];
        if *state <= State::Queued {
            self.stack.push(op);
        }
        *state = new.max(*state);
    }

    /// Adds an op that is next to a change.
    #[inline]
    fn revisit(&mut self, ir: &IsolatedOp, op: Op, levels: u8) {
        let width = || {
            ir.num_operands(op) + ir.num_results(op) + ir.num_successors(op) + ir.num_regions(op)
        };
        if self.states[op] <= State::Queued && width() > WIDE {
            self.queue(op);
        } else {
            self.raise(op, State::Stacked(levels));
        }
    }

    #[inline]
    pub(super) fn queue(&mut self, op: Op) {
        if self.states[op] == State::Idle {
            self.states[op] = State::Queued;
            self.owners.push_back(op);
        }
    }

    pub(super) fn bar(&mut self, op: Op) {
        self.states[op] = State::Barred;
    }

    /// The next op that is still in a block.
    #[inline]
    pub(super) fn pop(&mut self, ir: &IsolatedOp) -> Option<Op> {
        loop {
            if self.is_going_up && self.stack.is_empty() {
                self.is_going_up = false;
                std::mem::swap(&mut self.stack, &mut self.popular);
            }
            let op = self.stack.pop().or_else(|| self.owners.pop_front())?;
            if self.states[op] == State::Barred {
                continue;
            }
            let state = std::mem::take(&mut self.states[op]);
            if state == State::Idle || ir.is_erased(op) || ir.block_of(op).is_none() {
                continue;
            }
            let users = || ir.results(op).flat_map(|result| ir.users(result));
            if self.is_going_up && users().nth(POPULAR).is_some() {
                self.states[op] = state;
                self.popular.push(op);
                continue;
            }
            if let State::Stacked(levels @ 1..) = state {
                users().for_each(|user| self.revisit(ir, user, levels - 1));
            }
            return Some(op);
        }
    }

    /// Adds each op that the changes in the journal may have opened to a rewrite.
    pub(super) fn absorb(&mut self, ir: &mut IsolatedOp) {
        let mut changes =
            ir.swap_journal(Some(std::mem::take(&mut self.spare))).unwrap_or_default();
        // Last first, so that new ops come off the stack in the order they were made.
        for change in changes.drain(..).rev() {
            match change {
                Change::Inserted(op) => self.raise(op, State::Stacked(0)),
                Change::Shrunk(op) => self.queue(op),
                Change::Modified(op) if ir.is_erased(op) => {}
                Change::Modified(op) => {
                    self.revisit(ir, op, REACH);
                    if ir.has(op, Traits::TERMINATOR) {
                        ir.parent(op).into_iter().for_each(|parent| self.queue(parent));
                    }
                }
                Change::Released(value) if ir.is_erased(value) => {}
                Change::Released(value) => {
                    let mut users = ir.users(value);
                    let (last, None) = (users.next(), users.next()) else { continue };
                    let definer = ir.defining_op(value);
                    // Patterns on its users may have been waiting for it to have one use.
                    last.into_iter().for_each(|op| self.revisit(ir, op, REACH - 1));
                    if let Some(definer) = definer {
                        self.revisit(ir, definer, 0);
                    } else {
                        let owner =
                            ir.defining_block(value).and_then(|block| ir.block_owner(block));
                        owner.into_iter().for_each(|owner| self.queue(owner));
                    }
                }
            }
        }
        self.spare = changes;
    }
}
