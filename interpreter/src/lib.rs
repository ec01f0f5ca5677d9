//! Runs programs, and checks that a pass keeps their meaning.

ir_core::built_in!();
