//! What the ops do when they run. `vscale` is 1, so each vector has the shape that its type shows.

mod bits;
mod elements;
mod lanes;
mod mask;
mod memory;
mod print;
mod rearrange;
mod reduce;
mod transfer;
