//! Lowering structured ops on buffers to loops.

use std::collections::HashMap;
use std::sync::LazyLock;

use ir_affine::ValueMap;
use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target};
use ir_core::ir::{DYNAMIC, List, Values};
use ir_core::prelude::*;

use crate::destination::{is_array, shape_of};
use crate::{Index, LoopNest, Structured};

/// Replaces each structured op of `linalg` that works on buffers with a nest of `scf.for`.
///
/// Ops on tensors stay as they are, and so do those that are not structured, such as
/// `linalg.softmax`. An index such as `i + j` becomes an `affine.apply`, which `lower-affine` removes.
#[derive(Pass)]
#[pass(name = "ConvertLinalgToLoopsPass")]
#[non_exhaustive]
pub struct ConvertLinalgToLoops {
    /// Ops lowered.
    #[statistic]
    lowered: Counter,
}

impl Run for ConvertLinalgToLoops {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.lowered.add(LOWERING.apply_partial(ir)? as u64);
        Ok(())
    }
}

/// Far more than any real op has, and few enough that the result can be read again.
const MAX_LOOPS: usize = 64;

static LOWERING: LazyLock<Conversion> = LazyLock::new(|| {
    let target = Target::new().others_legal_if(|op, ir, _| {
        !ir.name(op).implements::<dyn Structured>() || ir.operand_types(op).any(Type::is_tensor)
    });
    Conversion::new(target).pattern_for_any(lower)
});

fn lower(op: Op, r: &mut Rewriter) -> ConversionResult {
    let nest = LoopNest::of(r, op).ok_or("it has no body")?;
    ir_core::ensure!(nest.iterators.len() <= MAX_LOOPS, "it has more than {MAX_LOOPS} loops");
    let bounds = bounds(&nest, r);
    scf::For::nest(r, &bounds, &[], |b, loops, _| {
        step(&nest, b, loops);
        []
    });
    r.erase_op(op);
    Ok(())
}

fn bounds(nest: &LoopNest, b: &mut Builder) -> List<[Value; 3]> {
    let mut constants = HashMap::new();
    let mut constant = |b: &mut Builder, number| {
        *constants.entry(number).or_insert_with(|| arith::Constant::index(b, number))
    };
    let mut bounds = List::new();
    for (operand, dimension) in nest.size_sources().into_iter().flatten() {
        let zero = constant(b, 0);
        let one = constant(b, 1);
        let buffer = nest.operands[operand];
        let size = match shape_of(b, buffer)[dimension] {
            DYNAMIC => {
                let dimension = constant(b, dimension as i64);
                memref::Dim::build(b, buffer, dimension).result(b)
            }
            size => constant(b, size),
        };
        bounds.push([zero, size, one]);
    }
    bounds
}

/// Loads all elements, runs the body, and only then stores, since operands may overlap.
fn step(nest: &LoopNest, b: &mut Builder, loops: &[Value]) {
    let mut elements = nest.operands.clone();
    let mut places = Vec::new();
    for (position, element) in elements.iter_mut().enumerate() {
        let is_read = is_array(b.type_of(*element)) && b.is_used(b.argument(nest.body, position));
        let is_written = position >= nest.num_inputs;
        if is_read || is_written {
            let place = ValueMap::new(nest.maps[position], loops).apply(b);
            if is_read {
                *element = memref::Load::build(b, *element, &place).result(b);
            }
            places.extend(is_written.then_some(place));
        }
    }
    let last = b.last_op(nest.body).expect("the body ends in a yield");
    let queries: List<Index> = b.ops(nest.body).filter_map(|op| b.cast(op)).collect();
    for query in queries {
        b.replace_op(query, &[loops[query.dim(b) as usize]]);
    }
    let point = b.point();
    b.inline_block(nest.body, point, &elements);
    let yielded: Values = b.operands(last).collect();
    b.erase_op(last);
    for ((value, &output), place) in yielded.into_iter().zip(nest.outputs()).zip(places) {
        memref::Store::build(b, value, output, &place);
    }
}
