//! Simplifying the ops that split an index into digits and join them.

use ir_core::dialects::Extent::{self, Dynamic, Static};
use ir_core::dialects::Extents;
use ir_core::ir::{DYNAMIC, Definition, Folded, Folds, Values};
use ir_core::prelude::*;

use crate::flow::numbers;
use crate::{DelinearizeIndex, Disjoint, LinearizeIndex};

/// The digits of an index, one more than the basis has sizes.
fn delinearize(b: &mut Builder, index: Value, inner: &[Extent]) -> Values {
    if inner.is_empty() {
        return Values::from_elem(index, 1);
    }
    let Extents { values, numbers } = inner.iter().copied().collect();
    let types = vec![Type::INDEX; inner.len() + 1];
    DelinearizeIndex::build(b, index, &values, numbers, &types).digits(b)
}

fn linearize(b: &mut Builder, digits: &[Value], inner: &[Extent], disjoint: Disjoint) -> Value {
    if let [only] = digits {
        return *only;
    }
    let Extents { values, numbers } = inner.iter().copied().collect();
    let op = LinearizeIndex::build(b, digits, &values, numbers);
    op.set_disjoint(b, disjoint);
    op.linear_index(b)
}

/// The last `count` sizes, given the values of the dynamic ones.
fn known_sizes(basis: &[i64], dynamic: &[Option<Attribute>], count: usize) -> Option<Vec<i64>> {
    let mut dynamic = dynamic.iter().rev();
    let size = |&size| if size == DYNAMIC { (*dynamic.next()?)?.as_i64() } else { Some(size) };
    let mut sizes: Vec<i64> = basis.iter().rev().take(count).map(size).collect::<Option<_>>()?;
    sizes.reverse();
    Some(sizes)
}

pub(crate) fn fold_delinearize(
    op: DelinearizeIndex,
    ir: &IsolatedOp,
    constants: &[Option<Attribute>],
) -> Option<Folds> {
    let inner = ir.num_results(op).checked_sub(1)?;
    if inner == 0 {
        return Some(op.linear_index(ir).into());
    }
    let mut rest = constants[0]?.as_i64()?;
    let mut digits = Vec::new();
    for size in known_sizes(&op.static_basis(ir), &constants[1..], inner)?.into_iter().rev() {
        (size > 0).then_some(())?;
        digits.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    digits.push(rest);
    Some(digits.into_iter().rev().map(Static).collect())
}

pub(crate) fn fold_linearize(
    op: LinearizeIndex,
    ir: &IsolatedOp,
    constants: &[Option<Attribute>],
) -> Option<Folded> {
    let count = match op.digits(ir)[..] {
        [] => return Some(Static(0).into()),
        [only] => return Some(only.into()),
        ref digits => digits.len(),
    };
    let digits = numbers(&constants[..count])?;
    let sizes = known_sizes(&op.static_basis(ir), &constants[count..], count - 1)?;
    let mut pairs = sizes.into_iter().zip(&digits[1..]);
    let index =
        pairs.try_fold(digits[0], |sum, (size, &it)| sum.checked_mul(size)?.checked_add(it));
    Some(Static(index?).into())
}

pub(crate) fn make_basis_static(op: Op, b: &mut Builder) -> Option<()> {
    let joining = b.cast::<LinearizeIndex>(op);
    let splitting = b.cast::<DelinearizeIndex>(op);
    let old = joining.map(|op| op.basis(b)).or_else(|| Some(splitting?.basis(b)))?;
    let resolve = |&size| {
        let Dynamic(value) = size else { return size };
        b.constant_of(value).and_then(Attribute::as_i64).filter(|&it| it > 0).map_or(size, Static)
    };
    let new: Vec<Extent> = old.iter().map(resolve).collect();
    let Extents { values, numbers } = (new != old).then(|| new.into_iter().collect())?;
    joining.inspect(|op| op.set_dynamic_basis(b, &values));
    splitting.inspect(|op| op.set_dynamic_basis(b, &values));
    b.set_attribute(op, "static_basis", Attribute::dense_array(Type::I64, numbers));
    Some(())
}

/// A digit of size 1 is zero.
pub(crate) fn drop_unit_digits(op: DelinearizeIndex, b: &mut Builder) -> Option<()> {
    let inner = op.inner_basis(b);
    let kept: Vec<Extent> = inner.iter().copied().filter(|&size| size != Static(1)).collect();
    (kept.len() < inner.len() && !is_own(b, op.op())).then_some(())?;
    let zero = Static(0).value(b);
    let mut rest = delinearize(b, op.linear_index(b), &kept).into_iter();
    let is_zero = [false].into_iter().chain(inner.iter().map(|&size| size == Static(1)));
    let digits: Values =
        is_zero.filter_map(|it| if it { Some(zero) } else { rest.next() }).collect();
    b.replace_op(op, &digits);
    Some(())
}

/// Whether the op uses its own result, as it may in code that never runs.
fn is_own(ir: &IsolatedOp, op: Op) -> bool {
    ir.operands(op).any(|value| ir.defining_op(value) == Some(op))
}

/// Splitting undoes a disjoint join, as far as their last sizes agree.
pub(crate) fn cancel_linearize(op: DelinearizeIndex, b: &mut Builder) -> Option<()> {
    let join = b.defined_by::<LinearizeIndex>(op.linear_index(b)).filter(|it| it.disjoint(b).0)?;
    let joined = join.inner_basis(b);
    let inner = op.inner_basis(b);
    let shared = joined.iter().rev().zip(inner.iter().rev()).take_while(|(x, y)| x == y).count();
    let given = join.digits(b);
    (shared > 0 && given.iter().all(|&it| b.defining_op(it) != Some(op.op()))).then_some(())?;
    let (head, tail) = given.split_at(given.len() - shared);
    let rest = linearize(b, head, &joined[..joined.len() - shared], Disjoint(true));
    let mut digits = delinearize(b, rest, &inner[..inner.len() - shared]);
    digits.extend_from_slice(tail);
    b.replace_op(op, &digits);
    Some(())
}

/// Leading zeros add nothing, nor does a digit of size 1 that is known to be zero.
pub(crate) fn drop_idle_digits(op: LinearizeIndex, b: &mut Builder) -> Option<()> {
    let disjoint = op.disjoint(b);
    let old = op.digits(b);
    let is_zero = |value| b.constant_of(value).and_then(Attribute::as_i64) == Some(0);
    let mut digits = Values::from_slice(old.get(..1)?);
    let mut sizes = Vec::new();
    for (&digit, size) in old[1..].iter().zip(op.inner_basis(b)) {
        if sizes.is_empty() && is_zero(digits[0]) {
            digits[0] = digit;
        } else if size != Static(1) || !(disjoint.0 || is_zero(digit)) {
            digits.push(digit);
            sizes.push(size);
        }
    }
    (digits.len() < old.len() && !is_own(b, op.op())).then_some(())?;
    let index = linearize(b, &digits, &sizes, disjoint);
    b.replace_op(op, &[index]);
    Some(())
}

/// Where a join starts with all the digits of a split, in the same basis, it starts with the index.
pub(crate) fn cancel_delinearize(op: LinearizeIndex, b: &mut Builder) -> Option<()> {
    let mut digits = op.digits(b);
    let Definition::Result(split, 0) = b.definition(*digits.first()?) else { return None };
    let split =
        b.cast::<DelinearizeIndex>(split).filter(|it| b.num_results(*it) <= digits.len())?;
    let shared = split.inner_basis(b);
    let inner = op.inner_basis(b);
    let index = split.linear_index(b);
    let agree = digits.starts_with(&split.digits(b)) && inner.starts_with(&shared);
    (agree && !shared.is_empty() && index != op.linear_index(b) && index != digits[0])
        .then_some(())?;
    digits[shared.len()] = index;
    let index = linearize(b, &digits[shared.len()..], &inner[shared.len()..], op.disjoint(b));
    b.replace_op(op, &[index]);
    Some(())
}
