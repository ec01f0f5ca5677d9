//! Ops on vectors of any rank.

ir_core::built_in!();
