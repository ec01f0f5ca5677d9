//! Ops that make, slice and reshape tensors.

ir_core::built_in!();
