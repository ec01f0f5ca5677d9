//! Lowering structured control flow to branches.

mod branches;
mod nests;

use ir_core::ir::{OpName, VerifyResult};
use ir_core::prelude::*;
use ir_core::stack::with_room;

/// Replaces the ops of `scf` with blocks and the branches of `cf`.
///
/// Parallel loops become sequential ones. Nothing is changed if any op cannot be lowered: one in a
/// region that must stay a single block, as the only block of an unregistered op may have to, or an
/// `scf.forall` that still has shared tensors.
#[derive(Pass)]
#[pass(name = "SCFToControlFlowPass")]
#[non_exhaustive]
pub struct ConvertScfToCf {
    /// MLIR's choice between two conversion drivers. This pass checks before it rewrites and never
    /// has to roll back, so both values give the same result.
    #[option(default = true)]
    allow_pattern_rollback: bool,
    /// Ops lowered.
    #[statistic]
    lowered: Counter,
}

impl Run for ConvertScfToCf {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        check(ir)?;
        lower_all(ir, &self.lowered);
        Ok(())
    }
}

fn is_structured(ir: &IsolatedOp, op: Op) -> bool {
    ir.num_regions(op) > 0 && is_scf(ir.name(op)) && !ir.has(op, Traits::TERMINATOR)
}

fn is_scf(name: OpName) -> bool {
    name.is_registered() && name.dialect() == "scf"
}

fn check(ir: &IsolatedOp) -> VerifyResult {
    for op in ir.descendants(ir.root()).filter(|&op| is_structured(ir, op)) {
        if ir.is::<scf::Forall>(op) && ir.num_results(op) > 0 {
            return Err(
                ir.error(op, "has shared tensors, so it must be bufferized before it is lowered")
            );
        }
        let Some((block, parent)) = ir.block_of(op).zip(ir.parent(op)) else { continue };
        let name = ir.name(parent);
        // An unknown op may need a single block, unless its region has several already.
        let is_alone = ir.previous_block(block).or(ir.next_block(block)).is_none();
        let is_rigid = name.has(Traits::SINGLE_BLOCK)
            || ir.terminator(block).is_none()
            || !name.is_registered() && is_alone;
        if is_rigid && !is_scf(name) {
            let need = if name.is_registered() { "must" } else { "may have to" };
            let problem =
                format!("cannot be lowered in '{name}', whose region {need} stay one block");
            return Err(ir.error(op, problem));
        }
    }
    ir.isolated_ops().try_for_each(|(_, unit)| with_room(|| check(unit)))
}

fn lower_all(ir: &mut IsolatedOp, lowered: &Counter) {
    ir.for_each_nested(|unit| lower_all(unit, lowered));
    let mut ops: Vec<Op> = ir.descendants(ir.root()).filter(|&op| is_structured(ir, op)).collect();
    lowered.add(ops.len() as u64);
    // Outer ops first, so that each finds its regions as they were; among equals the last first, so
    // that splitting a block moves each op once.
    ops.sort_by_cached_key(|&op| std::cmp::Reverse(ir.ancestors(op).count()));
    while let Some(op) = ops.pop() {
        if let Some(op) = ir.cast(op) {
            branches::lower_if(ir, op);
        } else if let Some(op) = ir.cast(op) {
            branches::lower_for(ir, op);
        } else if let Some(op) = ir.cast(op) {
            branches::lower_while(ir, op);
        } else if let Some(op) = ir.cast(op) {
            branches::lower_index_switch(ir, op);
        } else if let Some(op) = ir.cast::<scf::ExecuteRegion>(op) {
            op.inline(ir);
        } else if let Some(op) = ir.cast(op) {
            ops.extend(nests::unfold_parallel(ir, op).into_iter().rev());
        } else if let Some(op) = ir.cast(op) {
            ops.extend(nests::unfold_forall(ir, op).into_iter().rev());
        }
    }
}
