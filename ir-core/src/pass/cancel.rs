//! Stopping a run from outside.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that any thread can throw to stop the runs that were given a clone of it.
///
/// No pass starts after that. A long pass can end early too, with
/// [`check_cancelled`](super::PassContext::check_cancelled).
///
/// ```
/// use ir_core::pass::{Cancellation, PassManager};
///
/// let mut manager = PassManager::new("any(print-ir)".parse()?);
/// let cancellation = Cancellation::new();
/// manager.set_cancellation(cancellation.clone());
///
/// cancellation.cancel();
/// let mut module = ir_core::text::parse("module {}")?;
/// assert!(manager.run_with(&mut module, drop).unwrap_err().is_cancelled());
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Throws the switch, for good. Give the manager a new one for its next run.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The typed error in the diagnostic of a cancelled run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the run was cancelled")
    }
}

impl Error for Cancelled {}
