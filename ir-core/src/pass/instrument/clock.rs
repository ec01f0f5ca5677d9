//! Where timing and traces get the time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// On this target, asking the system for the time panics.
const HAS_NO_CLOCK: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

pub(in crate::pass) enum Clock {
    System,
    Host(Box<dyn Fn() -> Duration + Send + Sync>),
}

impl Clock {
    /// The time since some fixed moment.
    pub(super) fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::Host(now) => now(),
            Self::System if HAS_NO_CLOCK => Duration::ZERO,
            Self::System => START.elapsed(),
        }
    }

    /// The CPU time of the process or of this thread, or the wall time where that is not known.
    #[cfg_attr(not(any(unix, windows)), allow(unused_variables))]
    pub(super) fn cpu(&self, of_process: bool) -> Duration {
        match self {
            #[cfg(any(unix, windows))]
            Self::System if of_process => cpu_time::ProcessTime::now().as_duration(),
            #[cfg(any(unix, windows))]
            Self::System => cpu_time::ThreadTime::now().as_duration(),
            _ => self.now(),
        }
    }

    pub(super) fn is_missing(&self) -> bool {
        HAS_NO_CLOCK && matches!(self, Self::System)
    }
}
