//! Unfolding a parallel nest into sequential loops.

use ir_core::ir::Values;
use ir_core::prelude::*;

use super::branches::{end_of, keep_hints};

pub(super) fn unfold_parallel(ir: &mut IsolatedOp, op: scf::Parallel) {
    let [lower, upper, steps] = op.bounds(ir);
    let bounds: Vec<_> = (0..lower.len()).map(|it| [lower[it], upper[it], steps[it]]).collect();
    let inits = op.inits(ir);
    unfold(&mut Builder::before(ir, op), op.op(), &bounds, &inits);
}

/// The op has no shared tensors.
pub(super) fn unfold_forall(ir: &mut IsolatedOp, op: scf::Forall) {
    let b = &mut Builder::before(ir, op);
    let dimensions = op.dimensions(b);
    // All lower bounds come first, as in MLIR.
    let lists: [Values; 3] =
        [0, 1, 2].map(|list| dimensions.iter().map(|all| all[list].value(b)).collect());
    let bounds: Vec<_> =
        (0..dimensions.len()).map(|it| lists.each_ref().map(|list| list[it])).collect();
    unfold(b, op.op(), &bounds, &[]);
}

fn unfold(b: &mut Builder, op: Op, bounds: &[[Value; 3]], inits: &[Value]) {
    let results = scf::For::nest(b, bounds, inits, |b, counts, carried| {
        let body = b.region(op, 0);
        let end = splice(b, body, counts);
        let mut next = Values::new();
        for (index, &value) in carried.iter().enumerate() {
            let reduction = b.region(end, index);
            let operand = b.operand(end, index);
            let result = splice(b, reduction, &[value, operand]);
            next.push(b.operand(result, 0));
            b.erase_op(result);
        }
        if let Some(innermost) = b.parent(end).filter(|_| !counts.is_empty()) {
            keep_hints(b, op, innermost);
        }
        b.erase_op(end);
        next
    });
    b.replace_op(op, &results);
}

/// Moves a region's ops before the builder, and gives its terminator, which is among them.
fn splice(b: &mut Builder, region: Region, arguments: &[Value]) -> Op {
    let end = end_of(b, region);
    let point = b.point();
    let block = b.block_of(end).expect("a terminator is in a block");
    b.inline_block(block, point, arguments);
    end
}
