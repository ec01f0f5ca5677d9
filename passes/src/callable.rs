//! What the passes that follow calls need to know of a callable.

use ir_core::ir::{Block, IsolatedOp};

/// The first block of a callable, unless that is defined elsewhere.
pub(crate) fn entry(callable: &IsolatedOp) -> Option<Block> {
    callable.entry_block(callable.regions(callable.root()).next()?)
}
