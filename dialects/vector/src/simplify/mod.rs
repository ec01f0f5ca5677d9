//! Folds, canonical patterns and integer ranges.

mod elements;
mod known;
mod masks;
mod memory;
mod ranges;
mod rearrange;
mod trace;

pub(crate) use elements::*;
pub(crate) use known::of_splats;
pub(crate) use masks::*;
pub(crate) use memory::*;
pub(crate) use rearrange::*;
pub(crate) use trace::*;
