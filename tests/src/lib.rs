//! Support for the tests and benchmarks in this folder.

#[cfg(doctest)]
#[doc = include_str!("../../docs/debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/own-ir.md")]
mod own_ir {}
