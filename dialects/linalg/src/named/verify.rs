//! The rules of named ops, beyond those of every structured op.

use ir_core::ensure;
use ir_core::ir::{AffineMap, Block, Effects, IsolatedOp, List, Op, Value, VerifyResult};

use super::body::Body;
use super::row::Row;
use crate::IteratorType;
use crate::destination::is_array;
use crate::structured::{self, LoopNest};

pub(super) fn named(row: &Row, op: Op, ir: &IsolatedOp) -> VerifyResult {
    let wanted = row.body_of(ir.attribute(op, "kind")).num_inputs();
    let inputs = ir.operand_group_range(op, 0).len();
    let outputs = ir.num_operands(op) - inputs;
    ensure!(
        inputs == wanted && outputs == 1,
        "needs {wanted} inputs and 1 output, but has {inputs} and {outputs}"
    );
    if row.is_windowed() {
        for name in ["strides", "dilations"] {
            let steps = ir.attribute(op, name).and_then(|steps| steps.as_dense_elements());
            let has_zero = steps.is_some_and(|it| it.values().any(|step| step.as_i64() == Some(0)));
            ensure!(!has_zero, "cannot have 0 among its '{name}'");
        }
    }
    let nest = structured::verify::nest(op, ir)?;
    match row.body {
        Body::Forward => {
            let ty = ir.type_of(nest.operands[0]);
            ensure!(!is_array(ty), "needs a single element as its input, but has '{ty}'");
            Ok(())
        }
        Body::MultiplyAdd if !row.is_windowed() => products(row, &nest, ir),
        _ => Ok(()),
    }
}

fn products(row: &Row, nest: &LoopNest, ir: &IsolatedOp) -> VerifyResult {
    let are_projections = nest.maps.iter().all(|map| map.is_projected_permutation());
    if !row.takes_maps() && !are_projections {
        // A convolution without strides.
        return Ok(());
    }
    ensure!(are_projections, "needs indexing maps that give only loop indices, each at most once");
    ensure!(multiplies_and_adds(nest, ir), "body must add the product of the inputs to the output");
    match row.needs_maps() {
        true => contraction(nest),
        false => transposed_or_broadcast(row.loops.unit_maps(), nest),
    }
}

fn loops_of(map: &AffineMap) -> List<usize> {
    map.results.iter().filter_map(|&index| index.as_dimension()).collect()
}

fn contraction(nest: &LoopNest) -> VerifyResult {
    let mut uses = vec![0; nest.iterators.len()];
    nest.maps[..2].iter().flat_map(|map| loops_of(map)).for_each(|position| uses[position] += 1);
    for (position, (uses, &iterator)) in uses.into_iter().zip(&nest.iterators).enumerate() {
        let is_lopsided = uses == 1 && iterator == IteratorType::Reduction;
        ensure!(!is_lopsided, "sums over loop #{position}, so both inputs must be indexed by it");
    }
    ensure!(nest.iterators.contains(&IteratorType::Reduction), "must sum over at least one loop");
    Ok(())
}

/// An input of a product of matrices may reorder its usual indices, or leave out some.
fn transposed_or_broadcast(usual: &[&AffineMap], nest: &LoopNest) -> VerifyResult {
    let summed = nest.iterators.len() - 1;
    for input in 0..2 {
        let usual = loops_of(usual[input]);
        let given = loops_of(nest.maps[input]);
        ensure!(
            given.iter().all(|position| usual.contains(position)),
            "cannot index input #{input} by a loop that belongs to the other input"
        );
        let keeps_order = || given.iter().eq(usual.iter().filter(|it| given.contains(it)));
        ensure!(
            given.len() == usual.len() || (given.contains(&summed) && keeps_order()),
            "can broadcast input #{input} only if that keeps 'd{summed}' and the order of its indices"
        );
    }
    let is_batched = nest.iterators.len() > 3;
    ensure!(!is_batched || nest.maps[2] == usual[2], "cannot reorder or broadcast its output");
    Ok(())
}

fn multiplies_and_adds(nest: &LoopNest, ir: &IsolatedOp) -> bool {
    const PAIRS: [(&str, &str); 4] = [
        ("arith.mulf", "arith.addf"),
        ("arith.muli", "arith.addi"),
        ("arith.andi", "arith.ori"),
        ("complex.mul", "complex.add"),
    ];
    let source = |value| before_casts(ir, nest.body, value);
    let binary = |value| {
        let op = ir.defining_op(value).filter(|&op| ir.num_operands(op) == 2)?;
        Some((ir.name(op).as_str(), [0, 1].map(|it| source(ir.operand(op, it)))))
    };
    let [x, y, out] = [0, 1, 2].map(|index| ir.argument(nest.body, index));
    let Some((add, terms)) = binary(source(nest.yielded(ir)[0])) else { return false };
    let product = if terms[0] == out { terms[1] } else { terms[0] };
    let Some((multiply, factors)) = binary(product) else { return false };
    terms.contains(&out)
        && PAIRS.contains(&(multiply, add))
        && (factors == [x, y] || factors == [y, x])
}

/// Looks through ops of one operand and no effects, as far as the start of the body.
fn before_casts(ir: &IsolatedOp, body: Block, mut value: Value) -> Value {
    while let Some(op) = ir.defining_op(value)
        && ir.block_of(op) == Some(body)
        && ir.num_operands(op) == 1
        && ir.effects(op) == Effects::NONE
    {
        value = ir.operand(op, 0);
    }
    value
}
