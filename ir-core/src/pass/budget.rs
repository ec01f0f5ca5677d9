//! How much bulk data a run may still make, counted so that scheduling has no say in it.
//!
//! No two threads spend from one account. Work that may run in parallel gets its shares before it
//! starts, by content alone and also on one thread. What it leaves comes back when all of it is done.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// No list of numbers of up to 128 bits takes this many times the room of its text, and few
/// conversions widen an element by more.
pub(crate) const BYTES_PER_INPUT_BYTE: u64 = 8;

/// At least one part in this many is divided equally, so that a unit with no data has a share too.
const EQUAL_PART: u64 = 16;

#[derive(Clone, Copy)]
struct Account {
    limit: Option<u64>,
    /// It may exceed the limit, since some data cannot be declined.
    spent: u64,
}

thread_local! {
    static CURRENT: Cell<Account> = const { Cell::new(Account { limit: None, spent: 0 }) };
}

/// What the work on this thread may still make, if it has a limit.
#[inline]
pub(crate) fn left() -> Option<u64> {
    let Account { limit, spent } = CURRENT.get();
    limit.map(|limit| limit.saturating_sub(spent))
}

#[inline]
pub(crate) fn spent() -> u64 {
    CURRENT.get().spent
}

#[inline]
pub(crate) fn spend(bytes: u64) {
    CURRENT.set(Account { spent: spent().saturating_add(bytes), ..CURRENT.get() });
}

/// Takes back what the same work has spent.
#[cfg(feature = "ir")]
pub(crate) fn refund(bytes: u64) {
    CURRENT.set(Account { spent: spent().saturating_sub(bytes), ..CURRENT.get() });
}

/// Gives this thread a new account until the guard is dropped.
#[inline]
pub(crate) fn enter(limit: Option<u64>) -> Guard {
    Guard { outer: CURRENT.replace(Account { limit, spent: 0 }), thread: PhantomData }
}

pub(crate) struct Guard {
    outer: Account,
    thread: PhantomData<*const ()>,
}

impl Drop for Guard {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.outer);
    }
}

/// What is left in this thread's account, divided among pieces of work. Dropping it charges that
/// account with what they have spent.
pub(crate) struct Shares {
    /// What each piece gets, unless there is no limit.
    equal: Option<u64>,
    /// What each gets besides, for its data. It is empty if none has any.
    by_data: Vec<u64>,
    spent: AtomicU64,
}

impl Shares {
    pub(crate) fn equal(count: usize) -> Self {
        let equal = left().map(|left| left / count.max(1) as u64);
        Self { equal, by_data: Vec::new(), spent: AtomicU64::new(0) }
    }

    /// For pieces that have so many bytes of data. Those are read only if they matter.
    pub(crate) fn by_data(sizes: impl ExactSizeIterator<Item = usize>) -> Self {
        let count = sizes.len();
        let Some(left) = left().filter(|_| count > 1) else { return Self::equal(count) };
        let mut by_data: Vec<u64> = sizes.map(|size| size as u64).collect();
        let total = by_data.iter().copied().fold(0, u64::saturating_add);
        if total == 0 {
            return Self::equal(count);
        }
        let for_data = total.saturating_mul(BYTES_PER_INPUT_BYTE).min(left - left / EQUAL_PART);
        for share in &mut by_data {
            *share = (u128::from(for_data) * u128::from(*share) / u128::from(total)) as u64;
        }
        Self { equal: Some((left - for_data) / count as u64), by_data, spent: AtomicU64::new(0) }
    }

    /// Does the piece of work with this index, on its own share.
    #[inline]
    pub(crate) fn run<R>(&self, index: usize, work: impl FnOnce() -> R) -> R {
        let for_data = self.by_data.get(index).copied().unwrap_or(0);
        let _account = enter(self.equal.map(|equal| equal + for_data));
        let result = work();
        if spent() > 0 {
            self.spent.fetch_add(spent(), Relaxed);
        }
        result
    }
}

impl Drop for Shares {
    fn drop(&mut self) {
        spend(*self.spent.get_mut());
    }
}
