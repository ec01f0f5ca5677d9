//! Which threads a run uses.
//!
//! Passes, verifiers and printers call rayon themselves, so the choice is made by running all of
//! them inside one pool.

use std::num::NonZero;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::diagnostic::Diagnostic;

const MIB: usize = 1 << 20;

/// The threads that a [`PassManager`](super::PassManager) runs on.
///
/// ```
/// use ir_core::pass::{Threads, parallel_map};
///
/// let threads = Threads::new(std::num::NonZero::new(4).unwrap())?;
/// assert_eq!(threads.install(|| parallel_map(["a", "bc"], 1, str::len)), [1, 2]);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Threads(Option<Arc<ThreadPool>>);

impl Threads {
    /// Rayon's global pool, or the pool that the caller is running in. This is the default.
    pub fn global() -> Self {
        Self(None)
    }

    /// No parallelism: one thread does everything, and no pass is cloned.
    pub fn none() -> Result<Self, Diagnostic> {
        Self::new(NonZero::<usize>::MIN)
    }

    /// A new pool, with stacks that are large enough for deeply nested IR.
    pub fn new(count: NonZero<usize>) -> Result<Self, Diagnostic> {
        // Stacks cost address space rather than memory, but that can be limited too.
        let stack = (512 * MIB / count).clamp(8 * MIB, 64 * MIB);
        ThreadPoolBuilder::new()
            .num_threads(count.get())
            .stack_size(stack)
            .thread_name(|index| format!("pass worker {index}"))
            .build()
            .map(|pool| Arc::new(pool).into())
            .map_err(|error| format!("cannot start {count} threads: {error}").into())
    }

    /// Runs `work` on one of these threads, with its use of rayon kept to them.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl From<Arc<ThreadPool>> for Threads {
    fn from(pool: Arc<ThreadPool>) -> Self {
        Self(Some(pool))
    }
}
