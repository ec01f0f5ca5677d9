//! How much dense data a piece of work may make.
//!
//! A few bytes of text, or one fold, can ask for any amount of memory. So reading a text and running
//! a pipeline each have a budget, which grows with their input.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const BASE_BYTES: u64 = 256 << 20;
/// No list of numbers of up to 128 bits takes this many times the room of its text.
const BYTES_PER_INPUT_BYTE: u64 = 8;
/// A value this small takes about as much as the ops that make it, so it is never declined.
const NEGLIGIBLE_BYTES: u64 = 1 << 10;

/// A limit in bytes, shared by the threads that do the work.
pub(crate) struct Budget {
    limit: u64,
    used: AtomicU64,
}

impl Budget {
    pub(crate) fn for_input(bytes: usize) -> Self {
        Self { limit: BASE_BYTES + BYTES_PER_INPUT_BYTE * bytes as u64, used: AtomicU64::new(0) }
    }

    pub(crate) fn limit(&self) -> u64 {
        self.limit
    }

    /// Takes this much if it is left.
    pub(crate) fn spend(&self, bytes: u64) -> bool {
        let add = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.try_update(Relaxed, Relaxed, add).is_ok()
    }
}

/// A share of a budget, which goes back when this is dropped. With no budget, any amount is granted.
pub(super) struct Charge {
    budget: Option<Arc<Budget>>,
    bytes: u64,
}

impl Charge {
    /// Counts memory that is already in use, even beyond the limit.
    pub(super) fn new(budget: Option<Arc<Budget>>, bytes: u64) -> Self {
        if let Some(budget) = &budget {
            budget.used.fetch_add(bytes, Relaxed);
        }
        Self { budget, bytes }
    }

    /// Makes the share this large, if the budget allows.
    pub(super) fn raise_to(&mut self, bytes: u64) -> Option<()> {
        if let Some(budget) = &self.budget
            && bytes > self.bytes.max(NEGLIGIBLE_BYTES)
        {
            budget.spend(bytes - self.bytes).then_some(())?;
            self.bytes = bytes;
        }
        Some(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if let Some(budget) = &self.budget {
            budget.used.fetch_sub(self.bytes, Relaxed);
        }
    }
}
