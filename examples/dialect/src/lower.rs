//! Lowering to `arith`, where a residue is an `i64` below its modulus.

use ir_core::prelude::*;

use crate::{Add, Constant, Lift, Mul, Reduce, modulus};

/// Replaces the ops of the `modular` dialect with those of `arith`.
///
/// Each op is lowered by itself, with casts around it. `reconcile-unrealized-casts` then removes
/// all but those at which a residue meets an op of another dialect, such as a call.
#[derive(Pass)]
#[pass(anchor = func::Func)]
pub struct LowerModular {
    /// Ops lowered.
    #[statistic]
    lowered: Counter,
}

impl Run for LowerModular {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let ours = ir.descendants(ir.root()).filter(|&op| ir.name(op).dialect() == "modular");
        for op in ours.collect::<Vec<_>>() {
            let b = &mut Builder::before(ir, op);
            let number = lower(b, op).ok_or_else(|| b.error(op, "cannot be lowered"))?;
            let ty = b.type_of(b.result(op, 0));
            let result = cast(b, number, ty);
            b.replace_op(op, &[result]);
            self.lowered.add(1);
        }
        Ok(())
    }
}

/// Computes the op's result as an `i64`.
fn lower(b: &mut Builder, op: Op) -> Option<Value> {
    if let Some(op) = b.cast::<Constant>(op) {
        let value = op.value(b).value();
        return Some(constant(b, value));
    }
    let operands: Vec<Value> = b.operands(op).collect();
    let numbers: Vec<Value> = operands.into_iter().map(|it| cast(b, it, Type::I64)).collect();
    let unreduced = match numbers[..] {
        [x] if b.is::<Lift>(op) => return Some(x),
        [x] if b.is::<Reduce>(op) => x,
        [x, y] if b.is::<Add>(op) => arith::AddI::build(b, x, y).result(b),
        [x, y] if b.is::<Mul>(op) => arith::MulI::build(b, x, y).result(b),
        _ => return None,
    };
    let modulus = modulus(b.type_of(b.result(op, 0)))?;
    let modulus = constant(b, modulus);
    Some(arith::RemUI::build(b, unreduced, modulus).result(b))
}

fn constant(b: &mut Builder, value: i64) -> Value {
    arith::Constant::build(b, Attribute::integer(Type::I64, value)).result(b)
}

fn cast(b: &mut Builder, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty {
        return value;
    }
    builtin::UnrealizedConversionCast::build(b, &[value], &[ty]).outputs(b)[0]
}
