//! Reading and replacing single elements.

use std::iter::{successors, zip};

use ir_core::dialects::arith::IndexCast;
use ir_core::dialects::ub;
use ir_core::ensure;
use ir_core::ir::{
    Attribute, AttributeKind, Builder, Effects, Folded, IsolatedOp, List, Mapping, Op, Speculate,
    Value, VerifyResult,
};

use crate::create::yielded;
use crate::types::{RANKED_TENSOR, element, holds_numbers, shape_of};
use crate::{
    Constants, DestinationStyle, FromElements, Generate, LOOK_BACK, Splat, before_cast,
    before_forgetful_cast, refine_result, replace, result_name,
};

/// The most ops that are copied to compute one element where it is read.
const MAX_COPIED_OPS: usize = 64;

/// The most elements of a sparse constant that are searched for the one that is read.
const MAX_SEARCHED_ELEMENTS: u64 = 1024;

ir_core::op! {
    /// Reads one element.
    pub Extract = "tensor.extract" {
        operand tensor: RANKED_TENSOR;
        operand indices: [INDEX];
        result result = element(tensor);
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$tensor[$indices] attr-dict : type($tensor)";
        result_name: result_name;
        verify: |op: Extract, ir| verify_indices(ir, op.tensor(ir), &op.indices(ir));
        fold: fold_extract;
        patterns: extract_of_cast, extract_of_generate, extract_of_index_cast;
    }

    /// The tensor `dest` with one element replaced.
    pub Insert = "tensor.insert" {
        operand scalar = element(dest);
        operand dest: RANKED_TENSOR;
        operand indices: [INDEX];
        result result = dest;
        traits: NO_EFFECTS;
        implements: Speculate, DestinationStyle;
        syntax: "$scalar into $dest[$indices] attr-dict : type($dest)";
        result_name: result_name;
        verify: |op: Insert, ir| verify_indices(ir, op.dest(ir), &op.indices(ir));
        fold: fold_insert;
        patterns: insert_into_cast, overwrite_insert;
    }
}

fn verify_indices(ir: &IsolatedOp, tensor: Value, indices: &[Value]) -> VerifyResult {
    let given = indices.len();
    let rank = shape_of(ir, tensor).len();
    ensure!(given == rank, "has {given} indices, but '{}' needs {rank}", ir.type_of(tensor));
    Ok(())
}

/// Where an element is in row-major order, if its indices are constants within a static shape.
fn position(shape: &[i64], indices: impl Iterator<Item = Option<i64>>) -> Option<u64> {
    zip(shape, indices).try_fold(0u64, |position, (&size, index)| {
        let index = index.filter(|index| (0..size).contains(index))?;
        position.checked_mul(size as u64)?.checked_add(index as u64)
    })
}

fn is_in_bounds(ir: &IsolatedOp, tensor: Value, indices: &[Value]) -> bool {
    position(shape_of(ir, tensor), indices.iter().map(|&index| ir.constant_of(index)?.as_i64()))
        .is_some()
}

impl Speculate for Extract {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_in_bounds(ir, self.tensor(ir), &self.indices(ir))
    }
}

impl Speculate for Insert {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_in_bounds(ir, self.dest(ir), &self.indices(ir))
    }
}

impl DestinationStyle for Insert {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(self.dest(ir))
    }
}

fn fold_extract(op: Extract, ir: &IsolatedOp, constants: Constants) -> Option<Folded> {
    let indices = op.indices(ir);
    let known = &constants[1..];
    let is_elsewhere = |insert: &Insert| {
        let mut pairs = zip(insert.indices(ir), known);
        pairs.any(|(index, known)| {
            let number = |constant: Option<Attribute>| i32::try_from(constant?.as_i64()?).ok();
            number(ir.constant_of(index)).zip(number(*known)).is_some_and(|(a, b)| a != b)
        })
    };
    let earlier = |&tensor: &Value| Some(ir.defined_by(tensor).filter(is_elsewhere)?.dest(ir));
    let tensor = successors(Some(op.tensor(ir)), earlier).take(LOOK_BACK).last()?;
    let position = position(shape_of(ir, tensor), known.iter().map(|&index| index?.as_i64()));
    if let Some(constant) = constants[0].or_else(|| ir.constant_of(tensor)) {
        return element_of(constant, position).map(Folded::from);
    }
    let value = if let Some(insert) = ir.defined_by::<Insert>(tensor) {
        (insert.indices(ir) == indices).then(|| insert.scalar(ir))?
    } else if let Some(list) = ir.defined_by::<FromElements>(tensor) {
        ir.operand(list, position? as usize)
    } else {
        ir.defined_by::<Splat>(tensor)?.input(ir)
    };
    Some(value.into())
}

fn element_of(constant: Attribute, position: Option<u64>) -> Option<Attribute> {
    match constant.kind() {
        _ if constant == ub::poison() => Some(constant),
        AttributeKind::DenseElements(dense) if holds_numbers(dense.ty()) => {
            dense.splat_value().or_else(|| dense.get(position?))
        }
        AttributeKind::SparseElements(sparse) if sparse.values.len() <= MAX_SEARCHED_ELEMENTS => {
            let shape = sparse.ty.shape().filter(|_| holds_numbers(sparse.ty))?;
            let position = position?;
            let mut indices = sparse.indices.values();
            let mut places = (0..sparse.values.len()).map(|_| {
                let row: List<_> =
                    indices.by_ref().take(shape.len()).map(|it| it.as_i64()).collect();
                self::position(shape, row.into_iter())
            });
            match (places.position(|place| place == Some(position)), sparse.ty.scalar()) {
                (Some(row), _) => sparse.values.get(row as u64),
                (None, ty) if ty.is_float() => Some(Attribute::float(ty, 0.0)),
                (None, ty) => Some(Attribute::integer(ty, 0)),
            }
        }
        _ => None,
    }
}

fn extract_of_cast(op: Extract, b: &mut Builder) -> Option<()> {
    let source = before_cast(b, op.tensor(b))?;
    op.set_tensor(b, source);
    Some(())
}

/// Computes just the element that is read.
fn extract_of_generate(op: Extract, b: &mut Builder) -> Option<()> {
    let generate = b.defined_by::<Generate>(op.tensor(b))?.op();
    let inside: List<Op> = b.descendants(generate).take(MAX_COPIED_OPS + 1).collect();
    // Copies that read tensors could be expanded in turn, which would double them at each level.
    let is_cheap = inside.len() <= MAX_COPIED_OPS
        && (b.has_one_use(op.tensor(b)) || !inside.iter().any(|&inner| reads_generated(b, inner)));
    let may_move = || b.effects(generate) == Effects::NONE && !inside.contains(&op.op());
    (is_cheap && may_move()).then_some(())?;
    let body = b.entry_block(b.region(generate, 0))?;
    let value = yielded(b, generate)?;
    let mut mapping = Mapping::new();
    zip(b.arguments(body), op.indices(b)).for_each(|(old, new)| mapping.map(old, new));
    let ops: List<Op> = b.ops(body).collect();
    for &inner in &ops[..ops.len() - 1] {
        let copy = b.clone_op(inner, &mut mapping);
        let point = b.point();
        b.insert(copy, point);
    }
    replace(b, op, mapping.value(value).unwrap_or(value))
}

fn reads_generated(ir: &IsolatedOp, op: Op) -> bool {
    let is_computed = |value| ir.type_of(value).is_tensor() && ir.defining_op(value).is_some();
    ir.operands(op).any(|value| is_computed(value) && ir.constant_of(value).is_none())
}

/// Casts just the element that is read.
fn extract_of_index_cast(op: Extract, b: &mut Builder) -> Option<()> {
    let source = b.operand(b.defined_by::<IndexCast>(op.tensor(b))?, 0);
    b.type_of(source).shape()?;
    let indices = op.indices(b);
    let ty = b.type_of(op.result(b));
    let element = Extract::build(b, source, &indices).result(b);
    let cast = IndexCast::build(b, element, ty);
    b.replace_with(op, cast);
    Some(())
}

/// Putting in what is there already changes nothing.
fn fold_insert(op: Insert, ir: &IsolatedOp, constants: Constants) -> Option<Value> {
    let dest = op.dest(ir);
    let is_same_constant = constants[0].is_some()
        && constants[1].and_then(|dest| dest.as_dense_elements()?.splat_value()) == constants[0];
    let was_read_there = ir
        .defined_by::<Extract>(op.scalar(ir))
        .is_some_and(|read| read.tensor(ir) == dest && read.indices(ir) == op.indices(ir));
    (is_same_constant || was_read_there).then_some(dest)
}

fn insert_into_cast(op: Insert, b: &mut Builder) -> Option<()> {
    let dest = before_forgetful_cast(b, op.dest(b))?;
    let result = op.result(b);
    let ty = b.type_of(dest);
    op.set_dest(b, dest);
    refine_result(b, result, ty);
    Some(())
}

fn overwrite_insert(op: Insert, b: &mut Builder) -> Option<()> {
    let earlier = b.defined_by::<Insert>(op.dest(b))?;
    let dest = earlier.dest(b);
    (earlier.indices(b) == op.indices(b) && dest != op.dest(b)).then(|| op.set_dest(b, dest))
}
