//! The way from any thread of a run to the host's sink, which stays on the caller's thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use super::Output;
use crate::diagnostic::Diagnostic;
use crate::pass::budget::Shares;
use crate::pass::{ambient, threads};

/// How long a worker waits for the sink, which may itself be waiting for a worker.
const PATIENCE: Duration = Duration::from_secs(1);

/// What waits its turn until the units before its own have had their say.
pub(in crate::pass) enum Entry {
    Output(Output),
    /// A side effect whose order matters, such as numbering files.
    Effect(Box<dyn FnOnce() -> Result<(), Diagnostic> + Send>),
}

/// A log that any thread can write to.
pub(super) type SharedLog<'a> = dyn Fn(Vec<Entry>) + Sync + 'a;

/// Where entries go.
pub(in crate::pass) enum Log<'a> {
    /// Straight to the sink.
    Local(&'a mut dyn FnMut(Entry)),
    Shared(&'a SharedLog<'a>),
}

impl Log<'_> {
    pub(in crate::pass) fn push(&mut self, entry: Entry) {
        match self {
            Self::Local(sink) => sink(entry),
            Self::Shared(log) => log(vec![entry]),
        }
    }

    #[inline]
    pub(in crate::pass) fn reborrow(&mut self) -> Log<'_> {
        match self {
            Self::Local(sink) => Log::Local(*sink),
            Self::Shared(log) => Log::Shared(*log),
        }
    }

    /// Whether entries from other threads can reach the sink while work goes on. They cannot if
    /// the caller's thread is a worker: it must share in the work, or its pool could run dry.
    pub(in crate::pass) fn can_stream(&self) -> bool {
        matches!(self, Self::Shared(_)) || !threads::is_worker()
    }

    /// Calls `work` in the pool, with a log that its threads can share.
    pub(in crate::pass) fn share(&mut self, work: &mut (dyn FnMut(&SharedLog) + Send)) {
        let can_stream = self.can_stream();
        match self {
            Self::Shared(log) => work(*log),
            Self::Local(sink) if can_stream => relay(*sink, work),
            Self::Local(sink) => {
                let kept = Mutex::new(Vec::new());
                let keep =
                    |batch| kept.lock().unwrap_or_else(PoisonError::into_inner).extend(batch);
                // What was said before a panic that the host lets through must still reach it.
                let result = panic::catch_unwind(AssertUnwindSafe(|| work(&keep)));
                kept.into_inner()
                    .unwrap_or_else(PoisonError::into_inner)
                    .into_iter()
                    .for_each(sink);
                result.unwrap_or_else(|payload| panic::resume_unwind(payload));
            }
        }
    }
}

/// Has the pool do the work, while this thread feeds the sink.
fn relay(sink: &mut dyn FnMut(Entry), work: &mut (dyn FnMut(&SharedLog) + Send)) {
    let (sender, receiver) = mpsc::channel::<(Vec<Entry>, mpsc::Sender<()>)>();
    let is_sink_stuck = &AtomicBool::new(false);
    let value = ambient::current();
    let shares = &Shares::equal(1);
    threads::scope(|scope| {
        scope.spawn(move |_| {
            let _ambient = ambient::enter(value);
            let log = |batch| {
                let (receipt, delivered) = mpsc::channel();
                let _ = sender.send((batch, receipt));
                // Waiting keeps a dump from being lost if the pass after it ends the process.
                if !is_sink_stuck.load(Ordering::Relaxed)
                    && delivered.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    is_sink_stuck.store(true, Ordering::Relaxed);
                }
            };
            shares.run(0, || work(&log));
        });
        // The workers wait for the sink, so its own parallel work stays here.
        threads::on_caller(|| {
            for (batch, _receipt) in receiver {
                batch.into_iter().for_each(&mut *sink);
            }
        });
    });
}
