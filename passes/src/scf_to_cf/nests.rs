//! Unfolding a parallel nest into sequential loops.

use ir_core::ir::Values;
use ir_core::prelude::*;

use super::branches::{end_of, keep_hints};

/// Replaces the op, and gives the new loops, the outermost first.
pub(super) fn unfold_parallel(ir: &mut IsolatedOp, op: scf::Parallel) -> Vec<Op> {
    let (bounds, inits) = (op.bounds(ir), op.inits(ir));
    unfold(&mut Builder::before(ir, op), op.op(), bounds, inits)
}

/// The same, for an op with no shared tensors.
pub(super) fn unfold_forall(ir: &mut IsolatedOp, op: scf::Forall) -> Vec<Op> {
    let b = &mut Builder::before(ir, op);
    let dimensions = op.dimensions(b);
    let bounds = [0, 1, 2].map(|list| dimensions.iter().map(|all| all[list].value(b)).collect());
    unfold(b, op.op(), bounds, Values::new())
}

fn unfold(
    b: &mut Builder,
    op: Op,
    [lower, upper, steps]: [Values; 3],
    mut carried: Values,
) -> Vec<Op> {
    let types: Vec<Type> = b.result_types(op).collect();
    let arguments = [&[Type::INDEX], &types[..]].concat();
    let (mut loops, mut counts) = (Vec::new(), Values::new());
    for ((lower, upper), step) in lower.into_iter().zip(upper).zip(steps) {
        let new = scf::For::build(b, lower, upper, step, &carried, &types);
        if !loops.is_empty() {
            let results = new.results(b);
            scf::Yield::build(b, &results);
        }
        let region = new.region(b);
        let body = b.append_block(region, &arguments);
        b.move_to(InsertPoint::End(body));
        loops.push(new.op());
        counts.push(new.induction_variable(b));
        carried = new.carried(b);
    }
    let body = b.region(op, 0);
    let end = splice(b, body, &counts);
    for (index, value) in carried.iter_mut().enumerate() {
        let (reduction, operand) = (b.region(end, index), b.operand(end, index));
        let result = splice(b, reduction, &[*value, operand]);
        *value = b.operand(result, 0);
        b.erase_op(result);
    }
    b.erase_op(end);
    if let Some(&innermost) = loops.last() {
        scf::Yield::build(b, &carried);
        keep_hints(b, op, innermost);
        carried = b.results(loops[0]).collect();
    }
    b.replace_op(op, &carried);
    loops
}

/// Moves a region's ops before the builder, and gives its terminator, which is among them.
fn splice(b: &mut Builder, region: Region, arguments: &[Value]) -> Op {
    let (end, point) = (end_of(b, region), b.point());
    let block = b.block_of(end).expect("a terminator is in a block");
    b.inline_block(block, point, arguments);
    end
}
