//! How much dense data a piece of work may make.
//!
//! A few bytes of text, or one fold, can ask for any amount of memory. So reading a text and running
//! a pipeline each have a limit, which grows with their input.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::pass::budget::{self, BYTES_PER_INPUT_BYTE};

const BASE_BYTES: u64 = 256 << 20;
/// A value this small takes about as much as the ops that make it, so it is never declined.
const NEGLIGIBLE_BYTES: u64 = 1 << 10;

pub(super) fn limit_for(input_bytes: usize) -> u64 {
    BASE_BYTES + BYTES_PER_INPUT_BYTE * input_bytes as u64
}

/// The size of the largest value that the work on this thread may make now.
pub(super) fn largest_value() -> u64 {
    budget::left().map_or(u64::MAX, |left| left.max(NEGLIGIBLE_BYTES))
}

/// The limit of one text. Its threads can share it, since the whole text is refused if it runs out.
pub(crate) struct Budget {
    limit: u64,
    used: AtomicU64,
}

impl Budget {
    pub(crate) fn for_input(bytes: usize) -> Self {
        Self { limit: limit_for(bytes), used: AtomicU64::new(0) }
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
