//! Putting the output of units that run at once into the order of the module.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::log::{Entry, SharedLog};

/// Passes on what the first unfinished unit says, and keeps what the later ones say.
pub(in crate::pass) struct InOrder<'a> {
    log: &'a SharedLog<'a>,
    state: Mutex<State>,
}

struct State {
    is_finished: Vec<bool>,
    /// What units have said out of turn.
    kept: FxHashMap<usize, Vec<Entry>>,
    /// The unit whose turn it is. It is nobody's while a thread passes kept entries on.
    turn: Option<usize>,
}

impl<'a> InOrder<'a> {
    pub(in crate::pass) fn new(log: &'a SharedLog<'a>, count: usize) -> Self {
        let state =
            State { is_finished: vec![false; count], kept: FxHashMap::default(), turn: Some(0) };
        Self { log, state: Mutex::new(state) }
    }

    pub(in crate::pass) fn push(&self, unit: usize, entries: Vec<Entry>) {
        let mut state = self.lock();
        if state.turn == Some(unit) {
            drop(state);
            (self.log)(entries);
        } else {
            state.kept.entry(unit).or_default().extend(entries);
        }
    }

    /// Notes that the unit has no more to say, and lets out what was waiting for it.
    pub(in crate::pass) fn finish(&self, unit: usize) {
        let mut state = self.lock();
        state.is_finished[unit] = true;
        if state.turn != Some(unit) {
            return;
        }
        let mut next = unit;
        loop {
            let due = state.take_due(&mut next);
            if due.is_empty() {
                state.turn = Some(next);
                return;
            }
            // The sink may be slow, and the other workers should not wait for it.
            state.turn = None;
            drop(state);
            (self.log)(due);
            state = self.lock();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Moves `next` to the first unfinished unit, and takes the entries up to and with that one's.
    fn take_due(&mut self, next: &mut usize) -> Vec<Entry> {
        let mut due = Vec::new();
        while let Some(&is_finished) = self.is_finished.get(*next) {
            due.extend(self.kept.remove(next).unwrap_or_default());
            if !is_finished {
                break;
            }
            *next += 1;
        }
        due
    }
}
