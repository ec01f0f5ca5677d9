//! Running only the first so many pass executions, to find the one that breaks a program.

use std::mem;
use std::sync::Mutex;

use super::{Event, Instrument, Schedule, current_unit, lock, spelling};
use crate::pass::{DynPass, Output, Unit};

pub(super) struct Bisect {
    limit: usize,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    offered: usize,
    last: Option<String>,
}

impl Bisect {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, progress: Mutex::default() }
    }
}

impl Instrument for Bisect {
    fn schedule(&self) -> Schedule {
        Schedule::Serial
    }

    fn allows_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) -> bool {
        let mut progress = lock(&self.progress);
        progress.offered += 1;
        let is_allowed = progress.offered <= self.limit;
        if is_allowed {
            progress.last = Some(format!("'{}' on {}", spelling(pass), current_unit(event)));
        }
        is_allowed
    }

    fn report(&self, event: &mut Event) {
        let Progress { offered, last } = mem::take(&mut *lock(&self.progress));
        let ran = offered.min(self.limit);
        let last = last.map(|last| format!("; the last was {last}")).unwrap_or_default();
        event.emit(Output::Stderr(format!(
            "bisect: ran {ran} of {offered} pass executions{last}\n"
        )));
    }
}
