//! Lowering structured ops on buffers to loops.

use std::collections::HashMap;
use std::sync::LazyLock;

use ir_affine as affine;
use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target};
use ir_core::ir::{AffineExpr, AffineMap, DYNAMIC, List, Values};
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
    let mut constants = Constants::default();
    let mut bounds = List::new();
    for source in nest.size_sources() {
        let (operand, dimension) = source.expect("the op is valid");
        let buffer = nest.operands[operand];
        let size = match shape_of(r, buffer)[dimension] {
            DYNAMIC => {
                let dimension = constants.get(r, dimension as i64);
                memref::Dim::build(r, buffer, dimension).result(r)
            }
            size => constants.get(r, size),
        };
        bounds.push([constants.get(r, 0), size, constants.get(r, 1)]);
    }
    for number in nest.maps.iter().flat_map(|map| &map.results).filter_map(|it| it.as_constant()) {
        constants.get(r, number);
    }
    scf::For::nest(r, &bounds, &[], |b, loops, _| {
        step(&nest, b, &mut Indices { loops, constants, computed: HashMap::new() });
        []
    });
    r.erase_op(op);
    Ok(())
}

/// Loads all elements, runs the body, and only then stores, since operands may overlap.
fn step(nest: &LoopNest, b: &mut Builder, indices: &mut Indices) {
    let mut elements = Values::new();
    for (position, &operand) in nest.operands.iter().enumerate() {
        let is_loaded = is_array(b.type_of(operand)) && b.is_used(b.argument(nest.body, position));
        elements.push(match is_loaded {
            true => {
                let place = indices.of(b, nest.maps[position]);
                memref::Load::build(b, operand, &place).result(b)
            }
            false => operand,
        });
    }
    let last = b.last_op(nest.body).expect("the body ends in a yield");
    let queries: List<Index> = b.ops(nest.body).filter_map(|op| b.cast(op)).collect();
    for query in queries {
        b.replace_op(query, &[indices.loops[query.dim(b) as usize]]);
    }
    let point = b.point();
    b.inline_block(nest.body, point, &elements);
    let yielded: Values = b.operands(last).collect();
    b.erase_op(last);
    for (position, value) in (nest.num_inputs..).zip(yielded) {
        let place = indices.of(b, nest.maps[position]);
        memref::Store::build(b, value, nest.operands[position], &place);
    }
}

#[derive(Default)]
struct Constants(HashMap<i64, Value>);

impl Constants {
    fn get(&mut self, b: &mut Builder, number: i64) -> Value {
        *self.0.entry(number).or_insert_with(|| arith::Constant::index(b, number))
    }
}

struct Indices<'a> {
    loops: &'a [Value],
    constants: Constants,
    computed: HashMap<AffineExpr, Value>,
}

impl Indices<'_> {
    fn of(&mut self, b: &mut Builder, map: &AffineMap) -> Values {
        map.results.iter().map(|&index| self.value(b, index)).collect()
    }

    fn value(&mut self, b: &mut Builder, index: AffineExpr) -> Value {
        match (index.as_dimension(), index.as_constant()) {
            (Some(position), _) => self.loops[position],
            (_, Some(number)) => self.constants.get(b, number),
            _ => *self.computed.entry(index).or_insert_with(|| apply(b, index, self.loops)),
        }
    }
}

/// Makes an `affine.apply` of just the loops that the index depends on.
fn apply(b: &mut Builder, index: AffineExpr, loops: &[Value]) -> Value {
    let mut operands = Values::new();
    let mut renumbered = List::new();
    for (position, &value) in (0..).zip(loops) {
        renumbered.push(AffineExpr::dimension(operands.len() as u32));
        if index.any(&mut |kind| kind == ir_core::ir::AffineKind::Dimension(position)) {
            operands.push(value);
        }
    }
    let results = vec![index.substitute(&renumbered, &[])];
    let map = AffineMap { dimensions: operands.len() as u32, symbols: 0, results };
    affine::Apply::build(b, map.intern(), &operands).result(b)
}
