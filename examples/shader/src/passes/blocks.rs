//! Walking nested blocks.

use ir_core::stack::with_room;
use naga::{Block, Statement};

/// The blocks directly in a statement.
pub(super) fn blocks_in(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        _ => Vec::new(),
    }
}

/// Calls `visit` on each block in this one at any depth, and then on this one.
pub(super) fn for_each_block(block: &mut Block, visit: &mut dyn FnMut(&mut Block)) {
    for inner in block.iter_mut().flat_map(blocks_in) {
        with_room(|| for_each_block(inner, visit));
    }
    visit(block);
}
