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
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        self.hoister.remarks = cx.wants_remarks().then(Vec::new);
        self.hoister.run(ir, &self.hoisted);
        for remark in self.hoister.remarks.take().into_iter().flatten() {
            cx.remark(|| remark);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Hoister {
    /// The depth of the ops in each block that the walk has come to.
    depths: SideTable<Block, usize>,
    /// The ops around the walk's place, each at the index of its own depth.
    around: Vec<Op>,
    /// The ops with regions that have an op in them which may trap, and so cannot move either.
    may_trap: SideTable<Op, bool>,
    /// One for each op in a loop, if they are wanted.
    remarks: Option<Vec<Diagnostic>>,
}

impl Hoister {
    fn run(&mut self, ir: &mut IsolatedOp, hoisted: &Counter) {
        if self.remarks.is_none() {
            ir.for_each_nested(|unit| Self::default().run(unit, hoisted));
        } else {
            for (_, unit) in ir.isolated_ops_mut() {
                with_room(|| self.run(unit, hoisted));
            }
        }
        self.depths.clear();
        self.may_trap.clear();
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
        let mut ops = ir.first_op(block);
        let mut moved = 0;
        while let Some(op) = ops {
            ops = ir.next_op(op);
            if ir.num_regions(op) > 0 {
                moved += self.visit_regions(ir, op, floor);
            }
            // Only a remark needs to know which reason comes first.
            let is_stuck = self.note_trap(ir, op) && self.remarks.is_none();
            if is_stuck || floor == self.around.len() || ir.has(op, Traits::TERMINATOR) {
                continue;
            }
            let verdict = self.loop_to_leave(ir, op, floor);
            if let Some(remarks) = &mut self.remarks {
                remarks.push(explain(ir, op, verdict));
            }
            if let Ok(outermost) = verdict {
                ir.insert(op, InsertPoint::Before(outermost));
                moved += 1;
            }
        }
        moved
    }

    /// Tells the op's parent if it may trap, and gives whether an op in it may. This spares a
    /// search of the whole nest at each of its levels.
    fn note_trap(&mut self, ir: &IsolatedOp, op: Op) -> bool {
        let [_, .., parent] = self.around[..] else { return false };
        let has_regions = ir.num_regions(op) > 0;
        let holds_trap = has_regions && self.may_trap[op];
        if !self.may_trap[parent] && (holds_trap || !has_regions && !ir.is_speculatable(op)) {
            self.may_trap[parent] = true;
        }
        holds_trap
    }

    /// The outermost loop that an op in a loop can leave, or why it must stay.
    fn loop_to_leave(&self, ir: &IsolatedOp, op: Op, floor: usize) -> Result<Op, &'static str> {
        const VARIES: &str = "it uses a value that is defined in the loop";
        let depth = self.around.len();
        if ir.has(op, Traits::SYMBOL) {
            return Err("it defines a symbol");
        }
        let mut goal = floor;
        for user in std::iter::once(op).chain(ir.descendants(op)) {
            for operand in ir.operands(user) {
                match self.depths[ir.defining_block(operand).ok_or(VARIES)?] {
                    defined if defined == depth => return Err(VARIES),
                    defined if defined < depth => goal = goal.max(defined),
                    // The op defines the value itself, and takes it along.
                    _ => {}
                }
            }
        }
        if ir.effects(op) != Effects::NONE {
            Err("it may touch memory or have another effect")
        } else if ir.has(op, Traits::PINNED) {
            Err("its results depend on the region that it is in")
        } else if !ir.is_speculatable(op) {
            Err("it may trap or never end, and the loop may not run at all")
        } else {
            Ok(self.around[goal])
        }
    }
}

#[cold]
fn explain(ir: &IsolatedOp, op: Op, verdict: Result<Op, &str>) -> Diagnostic {
    let name = ir.name(op);
    match verdict {
        Ok(outermost) => ir.remark(op, format!("hoisted '{name}' out of '{}'", ir.name(outermost))),
        Err(reason) => ir.remark(op, format!("did not hoist '{name}': {reason}")),
    }
}
