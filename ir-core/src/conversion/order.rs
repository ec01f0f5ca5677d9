//! The order in which ops are converted. An op always comes before the ops in it.

use super::target::Target;
use crate::ir::{Block, Dominance, IsolatedOp, Op, Region};
use crate::stack::with_room;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Order {
    /// Definitions before their uses, so that a pattern finds its operands converted.
    #[default]
    Dominance,
    /// The last op of each block first.
    LastFirst,
    Text,
}

/// The ops in the storage that `keep` accepts, but for those that the target leaves untouched.
pub(super) fn collect(
    ir: &IsolatedOp,
    target: &Target,
    order: Order,
    keep: &mut dyn FnMut(Op) -> bool,
) -> Vec<Op> {
    let mut walk = Walk { ir, target, order, keep, dominance: None, found: Vec::new() };
    walk.inside(ir.root());
    walk.found
}

struct Walk<'a> {
    ir: &'a IsolatedOp,
    target: &'a Target,
    order: Order,
    keep: &'a mut dyn FnMut(Op) -> bool,
    dominance: Option<Dominance>,
    found: Vec<Op>,
}

impl Walk<'_> {
    fn inside(&mut self, op: Op) {
        let ir = self.ir;
        for region in ir.regions(op) {
            if self.order == Order::Dominance && ir.entry_block(region) != ir.last_block(region) {
                self.dominators_first(region).into_iter().for_each(|block| self.block(block));
            } else {
                ir.blocks(region).for_each(|block| self.block(block));
            }
        }
    }

    fn block(&mut self, block: Block) {
        let ir = self.ir;
        let is_reversed = self.order == Order::LastFirst;
        let mut next = if is_reversed { ir.last_op(block) } else { ir.first_op(block) };
        while let Some(op) = next {
            next = if is_reversed { ir.previous_op(op) } else { ir.next_op(op) };
            if self.target.seals(ir.name(op)) {
                continue;
            }
            if (self.keep)(op) {
                self.found.push(op);
            }
            if ir.num_regions(op) > 0 {
                with_room(|| self.inside(op));
            }
        }
    }

    /// Each block after those that dominate it, and then the unreachable ones.
    fn dominators_first(&mut self, region: Region) -> Vec<Block> {
        let ir = self.ir;
        let dominance = self.dominance.get_or_insert_with(|| Dominance::new(ir));
        let mut blocks: Vec<Block> = ir.entry_block(region).into_iter().collect();
        let mut done = 0;
        while let Some(&block) = blocks.get(done) {
            blocks.extend(dominance.children(block));
            done += 1;
        }
        blocks.extend(ir.blocks(region).filter(|&block| !dominance.is_reachable(block)));
        blocks
    }
}
