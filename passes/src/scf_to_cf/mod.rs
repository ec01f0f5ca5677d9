//! Lowering structured control flow to branches.

mod branches;
mod nests;
mod overflow;

use std::sync::LazyLock;

use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target};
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
        self.lowered.add(LOWERING.apply_partial(ir)? as u64);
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

/// Outer ops come first, so each finds its regions as they were.
static LOWERING: LazyLock<Conversion> = LazyLock::new(|| {
    Conversion::new(Target::new())
        .last_op_first()
        .pattern(always(branches::lower_if))
        .pattern(always(branches::lower_for))
        .pattern(always(branches::lower_while))
        .pattern(always(branches::lower_index_switch))
        .pattern(always(|ir, op: scf::ExecuteRegion| op.inline(ir)))
        .pattern(always(nests::unfold_parallel))
        .pattern(always(nests::unfold_forall))
});

/// After the check, no lowering declines.
fn always<T>(lower: fn(&mut IsolatedOp, T)) -> impl Fn(T, &mut Rewriter) -> ConversionResult {
    move |op, r| {
        lower(r, op);
        Ok(())
    }
}
