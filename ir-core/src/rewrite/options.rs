//! What the greedy driver is told, and what it tells.

use super::RegionSimplify;

/// The limits and the order of a [`Greedy`](super::Greedy) driver.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Whether each sweep starts with the first op, or with the last.
    pub top_down: bool,
    /// What is done to blocks after each sweep.
    pub region_simplify: RegionSimplify,
    /// The most sweeps over one isolated op.
    pub max_iterations: Option<u64>,
    /// The most patterns that are applied in one sweep.
    pub max_rewrites: Option<u64>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        let region_simplify = RegionSimplify::Normal;
        Self { top_down: true, region_simplify, max_iterations: Some(10), max_rewrites: None }
    }
}

/// What a [`Greedy`](super::Greedy) run did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether a limit ended it before a sweep had found nothing to do.
    pub hit_limit: bool,
    /// Ops that were folded, and constants that were replaced by equal ones.
    pub folded: u64,
    /// Patterns that applied.
    pub rewritten: u64,
    /// Ops that were erased as dead.
    pub erased: u64,
}

impl Outcome {
    pub(super) fn add(&mut self, other: Self) {
        self.hit_limit |= other.hit_limit;
        self.folded += other.folded;
        self.rewritten += other.rewritten;
        self.erased += other.erased;
    }
}
