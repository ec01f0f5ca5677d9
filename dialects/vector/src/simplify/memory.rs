//! Simplifying loads, stores and transfers.

use ir_core::dialects::memref;
use ir_core::ir::{AttributeValue, Builder, IsolatedOp, Op, Speculate, Value, Values};

use super::known::uniform;
use crate::ops::{Transfer, axes, has_unit_stride};
use crate::types::{dims, element, is_scalable, rank, shape};
use crate::{Load, Mask, MaskedLoad, MaskedStore, Step, Store, TransferRead, TransferWrite};

/// How many writes to a tensor a transfer looks past, so that a long chain takes linear time.
const MAX_WRITES_BETWEEN: usize = 32;

/// The most constant indices that a gather or scatter reads, since many may share them.
const MAX_READ_INDICES: u64 = 256;

/// For an op to which only the rank and the elements of the operand at `BASE` matter.
pub(crate) fn skip_cast<const BASE: usize>(op: Op, b: &mut Builder) -> Option<()> {
    let cast = b.defining_op(b.operand(op, BASE))?;
    let source = b.operands(cast).next()?;
    let ty = b.type_of(source);
    // By name, so that this crate needs no other dialect's. A write's result has the base's type.
    let is_read_cast = b.name(cast).as_str() == "tensor.cast" && b.is::<TransferRead>(op);
    let fits =
        is_read_cast && ty.shape().is_some() || b.is::<memref::Cast>(cast) && has_unit_stride(ty);
    fits.then(|| b.set_operand(op, BASE, source))
}

/// The mask and then the data, which are the last operands of a masked load or store.
fn mask_and_data(ir: &IsolatedOp, op: Op) -> (Value, Value) {
    let count = ir.num_operands(op);
    (ir.operand(op, count - 2), ir.operand(op, count - 1))
}

/// With no lane on, a load gives its `pass_thru` and a store does nothing.
pub(crate) fn no_lane_on(op: Op, b: &mut Builder) -> Option<()> {
    let (mask, data) = mask_and_data(b, op);
    if uniform(b, mask)? || Mask::around(b, op).is_some() {
        return None;
    }
    let unchanged = |ty| [b.operand(op, 0), data].into_iter().find(|&it| b.type_of(it) == ty);
    let results: Values = b.result_types(op).map(unchanged).collect::<Option<_>>()?;
    b.replace_op(op, &results);
    Some(())
}

fn replace_keeping_alignment(b: &mut Builder, old: Op, new: Op) {
    let alignment = b.attribute(old, "alignment");
    b.set_attribute(new, "alignment", alignment);
    b.replace_with(old, new);
}

/// With all lanes on, a load or store of consecutive elements is a plain one.
pub(crate) fn all_lanes_on(op: Op, b: &mut Builder) -> Option<()> {
    let (mask, data) = mask_and_data(b, op);
    let base = b.operand(op, 0);
    let indices: Values = b.operands(op).skip(1).take(b.num_operands(op) - 3).collect();
    let ty = b.type_of(data);
    let is_plain = rank(ty) == 1 && !indices.is_empty() && has_unit_stride(b.type_of(base));
    (uniform(b, mask)? && is_plain && dims(b.type_of(mask)) == dims(ty)).then(|| {
        let new = match b.num_results(op) {
            0 => Store::build(b, data, base, &indices).op(),
            _ => Load::build(b, base, &indices, ty).op(),
        };
        replace_keeping_alignment(b, op, new);
    })
}

/// A gather or scatter at the indices 0, 1, 2 and so on is a masked load or store.
pub(crate) fn consecutive_indices(op: Op, b: &mut Builder) -> Option<()> {
    let operands: Values = b.operands(op).collect();
    let [base, ref offsets @ .., indices, mask, data] = operands[..] else { return None };
    let counts_up = b.defined_by::<Step>(indices).is_some() || {
        let elements = b.constant_of(indices)?.as_dense_elements()?;
        !is_scalable(elements.ty())
            && elements.len() <= MAX_READ_INDICES
            && elements.values().zip(0..).all(|(it, at)| it.as_i64() == Some(at))
    };
    let is_line = rank(b.type_of(data)) == 1 && !offsets.is_empty();
    let is_load = b.num_results(op) > 0;
    let fits = is_line && has_unit_stride(b.type_of(base)) && Mask::around(b, op).is_none();
    let is_same = !is_load || b.type_of(b.result(op, 0)) == b.type_of(data);
    (counts_up && fits && is_same).then(|| {
        let new = match is_load {
            true => MaskedLoad::build(b, base, offsets, mask, data).op(),
            false => MaskedStore::build(b, base, offsets, mask, data).op(),
        };
        replace_keeping_alignment(b, op, new);
    })
}

/// Marks the dimensions that constant indices keep within a static shape.
pub(crate) fn infer_in_bounds(op: Op, b: &mut Builder) -> Option<()> {
    let it = Transfer::of(b, op).filter(|it| it.in_bounds.contains(&false))?;
    let base = b.type_of(it.base);
    // With lanes of another width, the vector's shape is not that of the box.
    if element(base).scalar().width() != it.vector.scalar().width() {
        return None;
    }
    let sizes = shape(base);
    let mut in_bounds = it.in_bounds.clone();
    for ((flag, axis), dim) in in_bounds.iter_mut().zip(axes(it.map)).zip(dims(it.vector)) {
        *flag |= axis.is_none_or(|axis| {
            let start = b.constant_of(it.indices[axis]).and_then(|index| index.as_i64());
            let end = start.filter(|&start| start >= 0).and_then(|it| it.checked_add(dim.size));
            !dim.is_scalable && end.is_some_and(|end| end <= sizes[axis])
        });
    }
    (in_bounds != it.in_bounds).then(|| b.set_attribute(op, "in_bounds", in_bounds.to_attribute()))
}

pub(crate) fn drop_full_mask(op: Op, b: &mut Builder) -> Option<()> {
    uniform(b, Transfer::of(b, op)?.mask?)?.then(|| match b.cast::<TransferRead>(op) {
        Some(read) => read.set_mask(b, None),
        None => b.cast::<TransferWrite>(op).into_iter().for_each(|write| write.set_mask(b, None)),
    })
}

/// A transfer on a tensor of the vector's own elements, with no mask of either kind.
fn on_tensor(ir: &IsolatedOp, op: impl Into<Op> + Copy) -> Option<Transfer> {
    let it = Transfer::of(ir, op.into())?;
    let base = ir.type_of(it.base);
    let is_plain = base.is_tensor() && element(base) == it.vector.scalar() && it.mask.is_none();
    (is_plain && Mask::around(ir, op).is_none()).then_some(it)
}

fn same_box(one: &Transfer, other: &Transfer) -> bool {
    one.indices == other.indices && one.map == other.map && one.vector == other.vector
}

/// Whether constant indices keep two boxes of one shape apart.
fn are_apart(ir: &IsolatedOp, one: &Transfer, other: &Transfer) -> bool {
    let number = |index: &Value| ir.constant_of(*index)?.as_i64();
    let axes = axes(one.map);
    let is_apart = |(axis, (a, b))| {
        let dim = axes.iter().position(|&it| it == Some(axis));
        let extent = dim.map_or(1, |dim| shape(one.vector)[dim] as u64);
        number(a).zip(number(b)).is_some_and(|(a, b)| a.abs_diff(b) >= extent)
    };
    one.map == other.map
        && one.vector == other.vector
        && !is_scalable(one.vector)
        && one.indices.iter().zip(&other.indices).enumerate().any(is_apart)
}

/// The latest write to the same box of a tensor, if those since then were elsewhere.
fn last_write(ir: &IsolatedOp, of: &Transfer, only_if_unshared: bool) -> Option<TransferWrite> {
    let mut tensor = of.base;
    for _ in 0..MAX_WRITES_BETWEEN {
        let write = ir.defined_by::<TransferWrite>(tensor)?;
        let written =
            on_tensor(ir, write).filter(|_| !only_if_unshared || ir.has_one_use(tensor))?;
        if same_box(of, &written) {
            return Some(write);
        }
        tensor = are_apart(ir, of, &written).then_some(written.base)?;
    }
    None
}

pub(crate) fn read_after_write(op: TransferRead, b: &mut Builder) -> Option<()> {
    let read = on_tensor(b, op).filter(|read| !read.in_bounds.contains(&false))?;
    let value = last_write(b, &read, false)?.value(b);
    b.replace_op(op, &[value]);
    Some(())
}

pub(crate) fn write_after_write(op: TransferWrite, b: &mut Builder) -> Option<()> {
    let earlier = last_write(b, &on_tensor(b, op)?, true)?;
    let base = earlier.base(b);
    b.replace_op(earlier, &[base]);
    Some(())
}

/// Writing back what was read changes nothing, and writing all of a tensor over another gives it.
pub(crate) fn write_after_read(op: TransferWrite, b: &mut Builder) -> Option<()> {
    let write = on_tensor(b, op)?;
    let read = on_tensor(b, b.defined_by::<TransferRead>(op.value(b))?)?;
    let ty = b.type_of(write.base);
    let is_zero = |&index: &Value| b.constant_of(index).and_then(|it| it.as_i64()) == Some(0);
    let is_whole = ty == b.type_of(read.base)
        && write.map.is_identity()
        && shape(ty) == shape(write.vector)
        && write.indices.iter().all(is_zero);
    let is_idle = same_box(&read, &write) && (read.base == write.base || is_whole);
    is_idle.then(|| b.replace_op(op, &[read.base]))
}

/// A transfer, which may run where it would not have if it is sure to stay within a tensor.
struct Moves(Op);

#[ir_core::attach(ops(TransferRead, TransferWrite))]
impl Speculate for Moves {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let Some(it) = on_tensor(ir, self.0) else { return false };
        let Some(sizes) = ir.type_of(it.base).static_shape() else { return false };
        let mut promised = vec![1; sizes.len()];
        for ((axis, &size), &flag) in axes(it.map).iter().zip(shape(it.vector)).zip(&it.in_bounds) {
            if let (Some(axis), true) = (*axis, flag) {
                promised[axis] = size;
            }
        }
        let fits = |((&index, size), promised): ((&Value, &i64), i64)| {
            let start = ir.constant_of(index).and_then(|index| index.as_i64());
            start.is_some_and(|start| (0..=size - promised).contains(&start))
        };
        !is_scalable(it.vector) && it.indices.iter().zip(sizes).zip(promised).all(fits)
    }
}
