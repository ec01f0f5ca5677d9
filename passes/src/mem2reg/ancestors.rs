//! Searching up a dominator tree in logarithmic time.
//!
//! Besides its parent, each block knows one further ancestor, its *jump*. Where two jumps of equal
//! length follow each other above a block, its own spans both, so the lengths are 1, 3, 7 and so on.

use ir_core::ir::SideTable;
use ir_core::prelude::*;

#[derive(Clone, Copy)]
struct Links {
    parent: Block,
    jump: Block,
    /// How many levels the jump goes up.
    length: u32,
}

/// A root has no links, and nor has an unreachable block.
#[derive(Default)]
pub(super) struct Ancestors(SideTable<Block, Option<Links>>);

impl Ancestors {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The parent must have been added before.
    pub(super) fn add(&mut self, block: Block, parent: Option<Block>) {
        let Some(parent) = parent else { return };
        let first = self.0[parent];
        let second = first.and_then(|first| self.0[first.jump]);
        self.0[block] = Some(match first.zip(second) {
            Some((first, second)) if first.length == second.length => {
                Links { parent, jump: second.jump, length: 2 * first.length + 1 }
            }
            _ => Links { parent, jump: parent, length: 1 },
        });
    }

    /// The highest ancestor that passes the test, or else the block itself. All above an ancestor
    /// that fails must fail too.
    pub(super) fn highest(&self, mut block: Block, test: impl Fn(Block) -> bool) -> Block {
        while let Some(links) = self.0[block].filter(|links| test(links.parent)) {
            block = if test(links.jump) { links.jump } else { links.parent };
        }
        block
    }
}
