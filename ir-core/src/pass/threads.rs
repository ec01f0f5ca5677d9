//! Which threads a run uses.
//!
//! Passes, verifiers, parsers and printers all start parallel work, so the choice is kept with the
//! thread and not handed down to each.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::{Arc, OnceLock};
use std::thread;

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{ambient, budget, panic};
use crate::diagnostic::Diagnostic;

const MIB: usize = 1 << 20;
pub(super) const LARGE_STACK: usize = 64 * MIB;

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
pub struct Threads(Choice);

#[derive(Clone, Debug, Default)]
enum Choice {
    #[default]
    Ambient,
    Caller,
    Pool(Arc<ThreadPool>),
    OnDemand(Arc<LazyPool>),
}

#[derive(Debug)]
struct LazyPool {
    most: NonZero<usize>,
    /// `None` inside if the system refused the threads.
    started: OnceLock<Option<Arc<ThreadPool>>>,
}

impl LazyPool {
    fn get(&self) -> Option<&Arc<ThreadPool>> {
        let cores = || thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        self.started.get_or_init(|| start(cores().min(self.most)).ok()).as_ref()
    }
}

fn start(count: NonZero<usize>) -> Result<Arc<ThreadPool>, Diagnostic> {
    // Stacks cost address space rather than memory, but that can be limited too.
    let stack = (512 * MIB / count).clamp(8 * MIB, LARGE_STACK);
    ThreadPoolBuilder::new()
        .num_threads(count.get())
        .stack_size(stack)
        .thread_name(|index| format!("pass worker {index}"))
        .build()
        .map(Arc::new)
        .map_err(|error| format!("cannot start {count} threads: {error}").into())
}

thread_local! {
    static INSTALLED: RefCell<Choice> = const { RefCell::new(Choice::Ambient) };
}

impl Threads {
    /// Rayon's global pool, or the threads that the caller is running in. This is the default.
    pub fn global() -> Self {
        Self(Choice::Ambient)
    }

    /// No parallelism: the caller's thread does everything, no pool starts and no pass is cloned.
    pub fn none() -> Result<Self, Diagnostic> {
        Ok(Self(Choice::Caller))
    }

    /// A new pool, with large stacks for passes that recurse.
    pub fn new(count: NonZero<usize>) -> Result<Self, Diagnostic> {
        start(count).map(Self::from)
    }

    /// A pool with a thread for each core, up to `most`, which starts when work first comes that can
    /// be shared. All other work stays on the caller's thread, as does everything if no pool can start.
    pub fn on_demand(most: NonZero<usize>) -> Self {
        Self(Choice::OnDemand(Arc::new(LazyPool { most, started: OnceLock::new() })))
    }

    /// Calls `work` on this thread. What it does in parallel, such as parsing, verifying, printing
    /// or [`parallel_map`](super::parallel_map), keeps to these threads.
    pub fn install<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Choice);

        impl Drop for Restore {
            fn drop(&mut self) {
                INSTALLED.set(self.0.clone());
            }
        }

        let is_a_choice = !matches!(self.0, Choice::Ambient);
        let _restore = is_a_choice.then(|| Restore(INSTALLED.replace(self.0.clone())));
        work()
    }
}

impl From<Arc<ThreadPool>> for Threads {
    fn from(pool: Arc<ThreadPool>) -> Self {
        Self(Choice::Pool(pool))
    }
}

/// How many threads parallel work that starts here may use.
pub fn thread_count() -> usize {
    INSTALLED.with_borrow(|choice| match choice {
        Choice::Ambient => rayon::current_num_threads(),
        Choice::Caller => 1,
        Choice::Pool(pool) => pool.current_num_threads(),
        Choice::OnDemand(pool) => pool.get().map_or(1, |pool| pool.current_num_threads()),
    })
}

fn chosen_pool() -> Option<Arc<ThreadPool>> {
    INSTALLED.with_borrow(|choice| match choice {
        Choice::Pool(pool) => Some(pool.clone()),
        Choice::OnDemand(pool) => pool.get().cloned(),
        Choice::Ambient | Choice::Caller => None,
    })
}

pub(super) fn is_on_demand() -> bool {
    INSTALLED.with_borrow(|choice| matches!(choice, Choice::OnDemand(_)))
}

/// Whether the host chose a pool, and this thread is not of it.
pub(super) fn is_outside_chosen_pool() -> bool {
    chosen_pool().is_some_and(|pool| pool.current_thread_index().is_none())
}

/// Whether this thread takes part in the parallel work that it starts.
pub(super) fn is_worker() -> bool {
    rayon::current_thread_index().is_some() && !is_outside_chosen_pool()
}

/// Calls `work`, and keeps what it does in parallel to this thread.
pub(super) fn on_caller(work: impl FnOnce()) {
    Threads(Choice::Caller).install(work);
}

/// Calls `work` in the pool.
pub(super) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    while_waiting(|| match chosen_pool() {
        Some(pool) => pool.install(work),
        None => work(),
    })
}

/// Calls `work` on this thread, and waits for the jobs that it spawns in the pool.
pub(super) fn scope<'scope>(work: impl FnOnce(&Scope<'scope>)) {
    while_waiting(|| match chosen_pool() {
        Some(pool) => pool.in_place_scope(work),
        None => rayon::in_place_scope(work),
    });
}

/// A worker that waits takes up other jobs of its pool, which may be the host's. Nothing of ours
/// must apply to those.
fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    let _ambient = ambient::enter(None);
    let _account = budget::enter(None);
    panic::outside_pass(wait)
}
