//! Data-flow analysis: one solver, for analyses that are a [`Lattice`] and transfer functions.
//!
//! | Facts belong to | They flow | Implement | Get |
//! |---|---|---|---|
//! | Values | From operands to results | [`SparseForward`] | [`Forward`] |
//! | Values | From results to operands | [`SparseBackward`] | [`Backward`] |
//! | Program points | Either way | [`DenseAnalysis`] | [`Dense`] |
//!
//! The solver follows [`Branch`](crate::ir::Branch), [`RegionFlow`](crate::ir::RegionFlow) and
//! [`Call`](crate::ir::Call), leaves out dead code, widens in loops, and works on functions in
//! parallel. A result covers an op and all isolated ops in it, and is cached like any
//! [`Analysis`](crate::pass::Analysis).
//!
//! [`Constants`], [`IntRanges`] and [`Liveness`] are built on it.

mod backward;
mod calls;
mod constants;
mod dense;
mod forward;
mod lattice;
mod liveness;
mod propagate;
mod range;
mod solver;
mod sweep;
mod transfer;

pub use backward::{Backward, BackwardFacts, SparseBackward};
pub use calls::DirectCalls;
pub use constants::Constants;
pub use dense::{Dense, DenseAnalysis};
pub use forward::Forward;
pub use lattice::{Flat, Lattice};
pub use liveness::{LiveValues, Liveness};
pub use range::{InferIntRange, IntRange, IntRanges, OperandRanges};
pub use sweep::Direction;
pub use transfer::{ForwardFacts, SparseForward};
