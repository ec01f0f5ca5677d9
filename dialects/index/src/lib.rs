//! Arithmetic on the index type, whatever its width.

ir_core::built_in!();
