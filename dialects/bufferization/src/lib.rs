//! Ops on the way from tensors to buffers.

ir_core::built_in!();
