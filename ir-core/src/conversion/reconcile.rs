//! Removing casts that cancel out.

use crate::dialects::builtin::UnrealizedConversionCast as Cast;
use crate::ir::{Dominance, IsolatedOp, Op, SideTable, Values};
use crate::rewrite::ops_in_flow_order;

/// How far up a chain to look for the types that a cast makes. Casts that come back to a type are
/// cut out as they are met, so only a chain through this many different types can be longer.
const MAX_CHAIN: usize = 64;

/// Removes the chains of `unrealized_conversion_cast` in this storage that end in the types they
/// began with, and the casts that nothing else uses. Gives how many casts it erased.
pub fn reconcile_casts(ir: &mut IsolatedOp) -> usize {
    if ir.ops_of_type::<Cast>().next().is_none() {
        return 0;
    }
    let mut casts = ops_in_flow_order(ir);
    casts.retain(|&op| ir.is::<Cast>(op));
    let dominance = Dominance::new(ir);
    for &cast in &casts {
        let chain = std::iter::successors(Some(cast), |&cast| feeder(ir, cast));
        let undone =
            chain.take(MAX_CHAIN).find(|&it| ir.operand_types(it).eq(ir.result_types(cast)));
        let originals: Values = undone.into_iter().flat_map(|it| ir.operands(it)).collect();
        if originals.iter().all(|&value| dominance.can_forward(ir, value, cast)) {
            ir.results(cast).zip(originals).for_each(|(old, new)| ir.replace_uses(old, new));
        }
    }
    let dead = unused(ir, casts);
    ir.erase_ops(&dead);
    dead.len()
}

/// The cast whose results are all of this one's operands, in order.
fn feeder(ir: &IsolatedOp, cast: Op) -> Option<Op> {
    let feeder = ir.defined_by::<Cast>(ir.operands(cast).next()?)?.into();
    ir.operands(cast).eq(ir.results(feeder)).then_some(feeder)
}

/// The casts on which no other kind of op depends. In a graph region they may form cycles.
fn unused(ir: &IsolatedOp, mut casts: Vec<Op>) -> Vec<Op> {
    let is_needed =
        |&cast: &Op| ir.results(cast).flat_map(|it| ir.users(it)).any(|user| !ir.is::<Cast>(user));
    let mut pending: Vec<Op> = casts.iter().copied().filter(is_needed).collect();
    let mut is_live = SideTable::<Op, bool>::new();
    while let Some(cast) = pending.pop() {
        if !std::mem::replace(&mut is_live[cast], true) {
            pending
                .extend(ir.operands(cast).filter_map(|it| ir.defined_by::<Cast>(it)).map(Op::from));
        }
    }
    casts.retain(|&cast| !is_live[cast]);
    casts
}
