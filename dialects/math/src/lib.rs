//! Mathematical functions beyond arithmetic.

ir_core::built_in!();
