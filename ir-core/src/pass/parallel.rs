//! Spreading a loop over the threads of a run.
//!
//! Each parallel iterator is hundreds of functions in a debug build, which an author links again
//! after every edit. So all loops share the one in [`run`].

use rayon::prelude::*;

use super::budget::Shares;
use super::{ambient, panic, thread_count, threads};

/// Enough that a thread with slow items does not hold the others up.
const TASKS_PER_THREAD: usize = 16;

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Calls `work` on each item, on the [`Threads`](super::Threads) of the run, and gives the results
/// in the items' order. A thread takes at least `min_per_task` items at a time.
///
/// ```
/// let squares = ir_core::pass::parallel_map(1..=4, 1, |x| x * x);
/// assert_eq!(squares, [1, 4, 9, 16]);
/// ```
pub fn parallel_map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    min_per_task: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = items.into_iter();
    let mut slots = Vec::with_capacity(items.size_hint().0);
    for item in items {
        slots.push((Some(item), None));
    }
    let shares = Shares::equal(slots.len());
    for_each_run(&mut slots, min_per_task, &|run| {
        for (item, result) in run {
            *result = shares.run(0, || item.take().map(&work));
        }
    });
    let mut results = Vec::with_capacity(slots.len());
    for (_, result) in &mut slots {
        results.push(result.take().expect("each item is in one run"));
    }
    results
}

/// Cuts the items into runs of at least `min_len`, and calls `work` on those in parallel.
pub(crate) fn for_each_run<T: Send>(
    items: &mut [T],
    min_len: usize,
    work: &(dyn Fn(&mut [T]) + Sync),
) {
    let threads = if items.len() > min_len { thread_count() } else { 1 };
    if threads == 1 {
        return work(items);
    }
    let mut tasks: Vec<Task> = Vec::new();
    for chunk in items.chunks_mut(items.len().div_ceil(threads * TASKS_PER_THREAD).max(min_len)) {
        tasks.push(Box::new(move || work(chunk)));
    }
    run(tasks);
}

/// Calls `own` on this thread, while the pool starts on `shared`.
#[cfg(feature = "ir")]
pub(crate) fn alongside<T: Send>(own: impl FnOnce(), shared: impl FnOnce() -> T + Send) -> T {
    if panic::is_catching() || thread_count() == 1 {
        own();
        return shared();
    }
    let value = ambient::current();
    let mut result = None;
    threads::scope(|scope| {
        scope.spawn(|_| {
            let _ambient = ambient::enter(value);
            result = Some(shared());
        });
        own();
    });
    result.expect("the scope waits for its job")
}

/// If a pass is the caller, a task's panic is that pass's, and the first in order stands for all.
fn run(tasks: Vec<Task>) {
    let is_in_pass = panic::is_catching();
    let value = ambient::current();
    let run_one = |task: Task| {
        let _ambient = ambient::enter(value.clone());
        if is_in_pass {
            return panic::catch(task);
        }
        task();
        Ok(())
    };
    let tasks = tasks.into_par_iter().with_max_len(1);
    if let Err(panic) = threads::in_pool(|| tasks.map(run_one).reduce(|| Ok(()), Result::and)) {
        panic.resume();
    }
}
