//! Undefined behaviour.

mod poison;

pub use poison::POISON;
