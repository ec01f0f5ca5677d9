//! Loop-invariant code motion.
//!
//! One walk moves each op straight to the outermost loop that it can leave. An op's *depth* is the
//! number of regions around it, and it can go no shallower than the deepest value that it uses.

use ir_core::ir::{Effects, Loop, SideTable};
use ir_core::prelude::*;
use ir_core::stack::with_room;

/// Moves ops that give the same result in every iteration to before their loop.
///
/// An op moves only if it touches no memory and cannot trap, since the loop may not run at all.
#[derive(Pass)]
#[pass(argument = "loop-invariant-code-motion")]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion {
    /// Ops moved out of a loop.
    #[statistic]
    hoisted: Counter,
    #[scratch]
    hoister: Hoister,
}

impl Run for LoopInvariantCodeMotion {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.hoister.run(ir, &self.hoisted);
        Ok(())
    }
}

#[derive(Default)]
struct Hoister {
    /// The depth of the ops in each block that the walk has come to.
    depths: SideTable<Block, usize>,
    /// The ops around the walk's place, each at the index of its own depth.
    around: Vec<Op>,
}

impl Hoister {
    fn run(&mut self, ir: &mut IsolatedOp, hoisted: &Counter) {
        ir.for_each_nested(|unit| Self::default().run(unit, hoisted));
        self.depths.clear();
        hoisted.add(self.visit_regions(ir, ir.root(), 0));
    }

    /// Visits what is in `op`, and counts the ops moved. Only loops lie between `op` and the depth
    /// `floor`.
    fn visit_regions(&mut self, ir: &mut IsolatedOp, op: Op, floor: usize) -> u64 {
        let looping = ir.interface::<dyn Loop>(op).filter(|_| op != ir.root());
        self.around.push(op);
        let depth = self.around.len();
        let mut moved = 0;
        for index in 0..ir.num_regions(op) {
            let region = ir.region(op, index);
            let repeats = looping.as_ref().is_some_and(|op| op.repeats(ir, region));
            ir.blocks(region).for_each(|block| self.depths[block] = depth);
            let mut blocks = ir.entry_block(region);
            while let Some(block) = blocks {
                moved +=
                    with_room(|| self.visit_block(ir, block, if repeats { floor } else { depth }));
                blocks = ir.next_block(block);
            }
        }
        self.around.pop();
        moved
    }

    fn visit_block(&mut self, ir: &mut IsolatedOp, block: Block, floor: usize) -> u64 {
        let (mut ops, mut moved) = (ir.first_op(block), 0);
        while let Some(op) = ops {
            ops = ir.next_op(op);
            if ir.num_regions(op) > 0 {
                moved += self.visit_regions(ir, op, floor);
            }
            if let Some(outermost) = self.loop_to_leave(ir, op, floor) {
                ir.insert(op, InsertPoint::Before(outermost));
                moved += 1;
            }
        }
        moved
    }

    fn loop_to_leave(&self, ir: &IsolatedOp, op: Op, floor: usize) -> Option<Op> {
        let depth = self.around.len();
        if floor == depth || ir.has(op, Traits::TERMINATOR) || ir.has(op, Traits::SYMBOL) {
            return None;
        }
        let mut goal = floor;
        for user in std::iter::once(op).chain(ir.descendants(op)) {
            for operand in ir.operands(user) {
                match self.depths[ir.defining_block(operand)?] {
                    defined if defined == depth => return None,
                    defined if defined < depth => goal = goal.max(defined),
                    // The op defines the value itself, and takes it along.
                    _ => {}
                }
            }
        }
        (ir.effects(op) == Effects::NONE && ir.is_speculatable(op)).then(|| self.around[goal])
    }
}
