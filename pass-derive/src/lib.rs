//! Macros that define passes and operations. Use them through `ir-core`, which re-exports them.
