//! Turning affine loops and conditionals into those of `scf`.

use ir_core::dialects::arith::IntPredicate;
use ir_core::dialects::memref::AtomicKind;
use ir_core::ir::{AffineConstraint, AttributeKind, Int, List, Sign, Values};
use ir_core::prelude::*;

use super::expand::{expand, greatest, least};
use crate::maps::value_map;
use crate::{For, If, Parallel};

/// Moves a region's block, if it has one, and puts what `end` makes in the place of its yield.
fn move_body(b: &mut Builder, from: Region, to: Region, end: impl FnOnce(&mut Builder, &[Value])) {
    b.move_blocks(from, to, None);
    if let Some(old) = b.entry_block(to).and_then(|block| b.last_op(block)) {
        let values: Values = b.operands(old).collect();
        end(&mut Builder::before(b, old), &values);
        b.erase_op(old);
    }
}

fn plain_yield(b: &mut Builder, values: &[Value]) {
    scf::Yield::build(b, values);
}

/// Gives the new op the old one's discardable attributes, and gives its results.
fn inherit(b: &mut Builder, old: Op, new: Op) -> Values {
    let names = [b.name(old), b.name(new)];
    for (key, value) in b.attributes(old).iter() {
        if !names.iter().any(|name| name.declares_attribute(key.as_str())) {
            b.set_attribute(new, key.as_str(), value);
        }
    }
    b.results(new).collect()
}

/// A loop with any other step than a positive one is undefined, and `scf` refuses such a constant.
fn step(b: &mut Builder, step: i64) -> Value {
    match step {
        1.. => arith::Constant::index(b, step),
        _ => ub::Poison::build(b, Type::INDEX).result(b),
    }
}

pub(super) fn lower_for(op: For, b: &mut Builder) -> Values {
    let [lower, upper] = op.bounds(b);
    let lower = greatest(b, &lower);
    let upper = least(b, &upper);
    let step = step(b, op.step(b).0);
    let inits = op.inits(b);
    let new = scf::For::build(b, lower, upper, step, &inits, &b.types_of(&inits));
    move_body(b, op.region(b), new.region(b), plain_yield);
    inherit(b, op.op(), new.op())
}

pub(super) fn lower_if(op: If, b: &mut Builder) -> Values {
    let map = value_map(b, op, 0);
    let zero = arith::Constant::index(b, 0);
    let mut all = None;
    for &constraint in &op.condition(b).constraints {
        let predicate = match constraint {
            AffineConstraint::Zero(_) => IntPredicate::Eq,
            AffineConstraint::NotNegative(_) => IntPredicate::Sge,
        };
        let value = expand(b, constraint.expression(), &map);
        let holds = arith::CmpI::build(b, predicate, value, zero).result(b);
        all = Some(all.map_or(holds, |all| arith::AndI::build(b, all, holds).result(b)));
    }
    let condition = all.unwrap_or_else(|| arith::Constant::integer(b, Type::I1, 1));
    let new = scf::If::build(b, condition, &b.types_of(&op.results(b)));
    move_body(b, op.then_region(b), new.then_region(b), plain_yield);
    move_body(b, op.else_region(b), new.else_region(b), plain_yield);
    inherit(b, op.op(), new.op())
}

pub(super) fn lower_parallel(op: Parallel, b: &mut Builder) -> Values {
    let mut lower = Values::new();
    let mut upper = Values::new();
    for [from, to] in op.bounds(b) {
        lower.push(greatest(b, &from));
        upper.push(least(b, &to));
    }
    let mut steps: Values = op.steps(b).into_iter().map(|it| step(b, it)).collect();
    if steps.is_empty() {
        // An `scf.parallel` needs a loop, so it gets one that runs once.
        lower.push(arith::Constant::index(b, 0));
        upper.push(arith::Constant::index(b, 1));
        steps.clone_from(&upper);
        let body = op.body(b);
        let location = b.location(op);
        b.add_argument(body, Type::INDEX, location);
    }
    let kinds = op.reductions(b);
    let types: List<Type> = b.result_types(op.op()).collect();
    let inits: Values =
        kinds.iter().zip(&types).map(|(&kind, &ty)| identity(b, kind, ty)).collect();
    let new = scf::Parallel::build(b, &lower, &upper, &steps, &inits, &types);
    move_body(b, op.region(b), new.region(b), |b, values| {
        let reduce = scf::Reduce::build(b, values, values.len());
        for (index, (&kind, &ty)) in kinds.iter().zip(&types).enumerate() {
            b.build_block(b.region(reduce, index), &[ty, ty], |b, pair| {
                let value = combine(b, kind, pair[0], pair[1]);
                scf::ReduceReturn::build(b, value);
            });
        }
    });
    inherit(b, op.op(), new.op())
}

/// The type in which `arith` computes with this one, which may be a signed or unsigned integer.
fn signless(ty: Type) -> Type {
    if ty.is_float() { ty } else { ty.width().map_or(ty, Type::integer) }
}

fn retype(b: &mut Builder, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty {
        return value;
    }
    let cast = builtin::UnrealizedConversionCast::build(b, &[value], &[ty]);
    b.result(cast, 0)
}

/// What a reduction over no iterations gives.
fn identity(b: &mut Builder, kind: AtomicKind, ty: Type) -> Value {
    use AtomicKind::*;
    let width = ty.width().unwrap_or(0);
    let integer = |value| Attribute::new(AttributeKind::Integer(value, signless(ty)));
    let value = match kind {
        AddF => Attribute::float(ty, 0.0),
        MulF => Attribute::float(ty, 1.0),
        MaximumF => Attribute::float(ty, f64::NEG_INFINITY),
        MinimumF => Attribute::float(ty, f64::INFINITY),
        AddI | OrI | MaxU => integer(Int::from_i64(width, 0)),
        MulI => integer(Int::from_i64(width, 1)),
        AndI | MinU => integer(Int::highest(width, Sign::Unsigned)),
        MaxS => integer(Int::lowest(width, Sign::Signed)),
        MinS => integer(Int::highest(width, Sign::Signed)),
        _ => return ub::Poison::build(b, ty).result(b),
    };
    let value = arith::Constant::build(b, value).result(b);
    retype(b, value, ty)
}

fn combine(b: &mut Builder, kind: AtomicKind, x: Value, y: Value) -> Value {
    use AtomicKind::*;
    let name = match kind {
        AddF => arith::AddF::op_name(),
        MulF => arith::MulF::op_name(),
        MaximumF => arith::MaximumF::op_name(),
        MinimumF => arith::MinimumF::op_name(),
        AddI => arith::AddI::op_name(),
        MulI => arith::MulI::op_name(),
        AndI => arith::AndI::op_name(),
        OrI => arith::OrI::op_name(),
        MaxS => arith::MaxSI::op_name(),
        MinS => arith::MinSI::op_name(),
        MaxU => arith::MaxUI::op_name(),
        MinU => arith::MinUI::op_name(),
        _ => return y,
    };
    let ty = b.type_of(x);
    let mut state = b.state(name);
    state.operands.extend([x, y].map(|value| retype(b, value, signless(ty))));
    state.results.push(signless(ty));
    let op = b.create(state);
    retype(b, b.result(op, 0), ty)
}
