//! Loops and memory accesses with affine bounds and indices.

ir_core::built_in!();
