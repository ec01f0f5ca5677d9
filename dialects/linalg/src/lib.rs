//! Structured ops on tensors and buffers.

ir_core::built_in!();
