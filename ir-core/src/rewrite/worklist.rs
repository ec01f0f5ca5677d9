//! The ops that the greedy driver has yet to look at.
//!
//! The order of a use list depends on the IR's history, so the ops that one step adds are sorted by
//! rank: their place in the flow of control, or for new ops the order in which they were made.

use std::collections::VecDeque;

use crate::ir::{Change, Handle, IsolatedOp, Op, Traits};

/// Through how many levels of users a change is followed at once, since patterns look past direct
/// operands. The users beyond that wait for the next sweep, so that many changes share one visit.
const REACH: u8 = 3;

/// An op with more operands, results, successors and regions than this is costly to look at.
const WIDE: usize = 64;

/// In how many rounds of the queue one sweep looks at costly ops. Changes that follow each other
/// around a wide loop could otherwise have it read once for each value that it carries.
const MAX_COSTLY_ROUNDS: u32 = 16;

/// An op whose results have more uses than this is costly to replace.
const POPULAR: usize = 16;

/// An op with more ops than this in it is costly to unwrap.
const LARGE: usize = 128;

const SPARE_ENTRIES: usize = 32;

/// A stack in which an op is at most once, and behind it a queue of the ops around changes.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    /// These wait until the stack is empty, or each change in a long body would visit its owner.
    /// Costly ops wait here too, so that one visit sees many changes.
    queue: VecDeque<Op>,
    rounds: Rounds,
    /// Going up a chain of replacements, uses gather and move again at each link, as do the ops of
    /// a nest. So a sweep from the bottom leaves popular and large ops here, to be taken from the top.
    popular: Vec<Op>,
    is_going_up: bool,
    entries: Entries,
    /// The ops at which a change was followed no further, each with the time of that.
    frontier: Vec<(Op, u32)>,
    /// How many ops have been handed out.
    time: u32,
    /// The journal that is not with the IR, so that neither is allocated again.
    spare: Vec<Change>,
}

/// A round takes the ops that are in the queue at its start.
#[derive(Default)]
struct Rounds {
    ops_left: usize,
    is_costly: bool,
    /// How many of this sweep had a costly op.
    costly: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    #[default]
    Idle,
    Queued,
    /// On the stack for its own sake: its users have nothing new to see.
    Stacked,
    /// On the stack after a change; so many levels of its users are to follow.
    Changed(u8),
    /// On the stack, above all its users.
    BeforeUsers,
    /// Never to be looked at.
    Barred,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    op: Option<Op>,
    rank: u32,
    state: State,
    /// When it was last handed out.
    seen_at: u32,
    /// While a sweep is seeded: just after the last change upstream that did not reach it, or 0.
    missed_until: u32,
}

/// What is known of each live op. A new op takes over the entry of the erased one in its slot.
#[derive(Default)]
struct Entries {
    by_index: Vec<Entry>,
    next_rank: u32,
}

impl Entries {
    /// An op that has no entry gets one, with the next rank.
    #[inline]
    fn of(&mut self, op: Op) -> &mut Entry {
        if op.index() >= self.by_index.len() {
            self.grow_to(op.index());
        }
        let entry = &mut self.by_index[op.index()];
        if entry.op != Some(op) {
            *entry = Entry { op: Some(op), rank: self.next_rank, ..Entry::default() };
            self.next_rank += 1;
        }
        entry
    }

    #[cold]
    fn grow_to(&mut self, index: usize) {
        self.by_index.resize(index + SPARE_ENTRIES, Entry::default());
    }

    /// The rank of an op that has an entry.
    #[inline]
    fn rank(&self, op: Op) -> u32 {
        self.by_index[op.index()].rank
    }
}

/// The lengths of the stack and the queue at the start of a step.
#[derive(Clone, Copy)]
struct Mark {
    stack: usize,
    queue: usize,
}

impl Worklist {
    pub(super) fn clear(&mut self) {
        self.stack.clear();
        self.queue.clear();
        self.popular.clear();
        self.frontier.clear();
        self.time = 0;
        self.entries.by_index.clear();
        self.entries.next_rank = 0;
    }

    /// Starts with ops that are in the order in which control flows.
    pub(super) fn seed(&mut self, ir: &IsolatedOp, ops: &[Op], top_down: bool) {
        self.is_going_up = !top_down;
        // Growing in steps would leave as much memory behind as it takes.
        self.entries.by_index.reserve(ir.op_slots() * 5 / 4 + SPARE_ENTRIES);
        self.stack.reserve(ops.len());
        self.rounds = Rounds::default();
        for &op in ops {
            self.raise(op, if top_down { State::BeforeUsers } else { State::Stacked });
        }
        if top_down {
            self.stack.reverse();
        }
    }

    /// Starts a later sweep, with those of these ops that may have something new to see. That is all
    /// but the local ones that are not downstream of a change since they were last looked at.
    pub(super) fn seed_again(
        &mut self,
        ir: &IsolatedOp,
        ops: &[Op],
        is_local: impl Fn(Op) -> bool,
    ) {
        self.rounds = Rounds::default();
        // The latest changes are on top, so each op is reached first from the one that counts.
        while let Some((op, time)) = self.frontier.pop() {
            if !ir.is_erased(op) && self.entries.of(op).missed_until == 0 {
                self.entries.of(op).missed_until = time.saturating_add(1);
                self.frontier.extend(users(ir, op).map(|user| (user, time)));
            }
        }
        for &op in ops {
            let entry = self.entries.of(op);
            if entry.seen_at < std::mem::take(&mut entry.missed_until) || !is_local(op) {
                self.enqueue(op);
            }
        }
    }

    #[inline(always)]
    fn raise(&mut self, op: Op, new: State) {
        let state = &mut self.entries.of(op).state;
        if *state <= State::Queued {
            self.stack.push(op);
        }
        *state = new.max(*state);
    }

    /// Adds an op that is next to a change.
    #[inline]
    fn revisit(&mut self, ir: &IsolatedOp, op: Op, new: State) {
        if self.entries.of(op).state <= State::Queued && is_wide(ir, op) {
            if new != State::Stacked && self.frontier.last() != Some(&(op, self.time)) {
                self.frontier.push((op, self.time));
            }
            self.enqueue(op);
        } else {
            self.raise(op, new);
        }
    }

    #[inline]
    fn enqueue(&mut self, op: Op) {
        let state = &mut self.entries.of(op).state;
        if *state == State::Idle {
            *state = State::Queued;
            self.queue.push_back(op);
        }
    }

    pub(super) fn bar(&mut self, op: Op) {
        self.entries.of(op).state = State::Barred;
    }

    #[inline]
    fn mark(&self) -> Mark {
        Mark { stack: self.stack.len(), queue: self.queue.len() }
    }

    /// Makes the ops that were added since the mark come out in the order of their ranks.
    #[inline]
    fn sort_since(&mut self, mark: Mark) {
        let Self { stack, queue, entries, .. } = self;
        if stack.len() > mark.stack + 1 {
            stack[mark.stack..].sort_unstable_by_key(|&op| std::cmp::Reverse(entries.rank(op)));
        }
        if queue.len() > mark.queue + 1 {
            let mut added: Vec<Op> = queue.drain(mark.queue..).collect();
            added.sort_unstable_by_key(|&op| entries.rank(op));
            queue.extend(added);
        }
    }

    /// The next op that is still in a block.
    #[inline]
    pub(super) fn pop(&mut self, ir: &IsolatedOp) -> Option<Op> {
        loop {
            if self.is_going_up && self.stack.is_empty() {
                self.is_going_up = false;
                std::mem::swap(&mut self.stack, &mut self.popular);
            }
            let has_waited = self.stack.is_empty();
            let op = self.stack.pop().or_else(|| self.dequeue())?;
            if ir.is_erased(op) {
                continue;
            }
            let entry = self.entries.of(op);
            let state = entry.state;
            if matches!(state, State::Idle | State::Barred) {
                continue;
            }
            if self.is_going_up && is_costly_to_replace(ir, op) {
                self.popular.push(op);
                continue;
            }
            entry.state = State::Idle;
            if has_waited && (is_wide(ir, op) || has_branches(ir, op)) && !self.admit_costly() {
                self.frontier.push((op, self.time));
                continue;
            }
            self.time = self.time.saturating_add(1);
            self.entries.by_index[op.index()].seen_at = self.time;
            if ir.block_of(op).is_none() {
                continue;
            }
            if let State::Changed(levels) = state {
                self.tell_users(ir, op, levels);
            }
            if !has_waited && has_branches(ir, op) {
                self.enqueue(op);
                continue;
            }
            return Some(op);
        }
    }

    fn dequeue(&mut self) -> Option<Op> {
        if self.rounds.ops_left == 0 {
            self.rounds.ops_left = self.queue.len();
            self.rounds.is_costly = false;
        }
        let op = self.queue.pop_front()?;
        self.rounds.ops_left -= 1;
        Some(op)
    }

    /// Counts the round as costly, and tells whether the sweep can still afford that.
    fn admit_costly(&mut self) -> bool {
        self.rounds.costly += u32::from(!std::mem::replace(&mut self.rounds.is_costly, true));
        !self.has_postponed()
    }

    /// Whether this sweep has left costly ops to the next.
    pub(super) fn has_postponed(&self) -> bool {
        self.rounds.costly > MAX_COSTLY_ROUNDS
    }

    fn tell_users(&mut self, ir: &IsolatedOp, op: Op, levels: u8) {
        let mark = self.mark();
        for user in users(ir, op) {
            if let Some(levels) = levels.checked_sub(1) {
                self.revisit(ir, user, State::Changed(levels));
            } else if self.entries.of(user).state != State::BeforeUsers {
                self.frontier.push((user, self.time));
            }
        }
        self.sort_since(mark);
    }

    /// Adds each op that the changes in the journal may have opened to a rewrite.
    pub(super) fn absorb(&mut self, ir: &mut IsolatedOp) {
        let mut changes =
            ir.swap_journal(Some(std::mem::take(&mut self.spare))).unwrap_or_default();
        let inserted = |change: &Change| match *change {
            Change::Inserted(op) if !ir.is_erased(op) => Some(op),
            _ => None,
        };
        // New ops go on top, so that they come off first and in the order they were made.
        let bottom = self.stack.len();
        changes.iter().filter_map(inserted).for_each(|op| self.revisit(ir, op, State::Stacked));
        let mark = self.mark();
        for change in changes.drain(..) {
            self.absorb_change(ir, change);
        }
        self.sort_since(mark);
        if mark.stack > bottom {
            self.stack[bottom..mark.stack].reverse();
            self.stack[bottom..].rotate_left(mark.stack - bottom);
        }
        self.spare = changes;
    }

    #[inline]
    fn absorb_change(&mut self, ir: &IsolatedOp, change: Change) {
        match change {
            Change::Inserted(_) => {}
            Change::Shrunk(op) | Change::Modified(op) if ir.is_erased(op) => {}
            Change::Shrunk(op) => self.enqueue(op),
            Change::Modified(op) => {
                self.revisit(ir, op, State::Changed(REACH));
                if ir.has(op, Traits::TERMINATOR) {
                    ir.parent(op).into_iter().for_each(|parent| self.enqueue(parent));
                }
            }
            Change::Released(value) if ir.is_erased(value) => {}
            Change::Released(value) => {
                let mut users = ir.users(value);
                let last = users.next();
                if users.next().is_some() {
                    return;
                }
                // Patterns on its users may have been waiting for it to have one use.
                last.into_iter().for_each(|op| self.revisit(ir, op, State::Changed(REACH - 1)));
                if let Some(definer) = ir.defining_op(value) {
                    self.revisit(ir, definer, State::Stacked);
                } else {
                    let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
                    owner.into_iter().for_each(|owner| self.enqueue(owner));
                }
            }
        }
    }
}

#[inline]
fn is_wide(ir: &IsolatedOp, op: Op) -> bool {
    ir.num_operands(op) + ir.num_results(op) + ir.num_successors(op) + ir.num_regions(op) > WIDE
}

fn is_costly_to_replace(ir: &IsolatedOp, op: Op) -> bool {
    users(ir, op).nth(POPULAR).is_some() || ir.descendants(op).nth(LARGE).is_some()
}

/// Such an op is costly too, since inlining its blocks moves all the ops after it.
#[inline]
fn has_branches(ir: &IsolatedOp, op: Op) -> bool {
    ir.regions(op).any(|region| ir.entry_block(region) != ir.last_block(region))
}

#[inline]
fn users(ir: &IsolatedOp, op: Op) -> impl Iterator<Item = Op> {
    ir.results(op).flat_map(|result| ir.users(result))
}
