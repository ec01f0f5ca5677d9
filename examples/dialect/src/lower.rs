//! Lowering to `arith`, where a residue is an `i64` below its modulus.

use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target, TypeConverter};
use ir_core::prelude::*;

use crate::{Add, Constant, Int, Lift, Mul, Reduce, modulus};

/// Replaces the ops of the `modular` dialect with those of `arith`.
///
/// Signatures stay as they are, so a cast remains where a residue enters or leaves a function.
#[derive(Pass)]
#[pass(anchor = func::Func)]
pub struct LowerModular {
    /// Ops lowered.
    #[statistic]
    lowered: Counter,
    conversion: Conversion,
}

impl Run for LowerModular {
    fn initialize(&mut self, _: &mut InitContext) -> PassResult {
        self.conversion = Conversion::new(Target::new().illegal_dialects(["modular"]))
            .with_types(TypeConverter::new().map(|ty| Int::of(ty).map(|_| Type::I64)))
            .keep_signatures()
            .pattern(lower_constant)
            .pattern(|op: Lift, r: &mut Rewriter| r.forward_operands(op))
            .pattern(|op: Reduce, r: &mut Rewriter| replace_with_residue(r, op.op(), op.input(r)))
            .pattern(lower_add)
            .pattern(lower_mul);
        Ok(())
    }

    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.lowered.add(self.conversion.apply_partial(ir)? as u64);
        Ok(())
    }
}

fn lower_constant(op: Constant, r: &mut Rewriter) -> ConversionResult {
    let value = op.value(r).value();
    let number = arith::Constant::integer(r, Type::I64, value);
    r.replace_op(op, &[number]);
    Ok(())
}

fn lower_add(op: Add, r: &mut Rewriter) -> ConversionResult {
    let operands = r.flattened(&[op.lhs(r), op.rhs(r)])?;
    let sum = arith::AddI::build(r, operands[0], operands[1]).result(r);
    replace_with_residue(r, op.op(), sum)
}

fn lower_mul(op: Mul, r: &mut Rewriter) -> ConversionResult {
    let operands = r.flattened(&[op.lhs(r), op.rhs(r)])?;
    let product = arith::MulI::build(r, operands[0], operands[1]).result(r);
    replace_with_residue(r, op.op(), product)
}

/// Replaces an op with what is left of a number by the modulus of its result.
fn replace_with_residue(r: &mut Rewriter, op: Op, number: Value) -> ConversionResult {
    let modulus = modulus(r.type_of(r.result(op, 0))).ok_or("it gives no residue")?;
    let modulus = arith::Constant::integer(r, Type::I64, modulus);
    let residue = arith::RemUI::build(r, number, modulus);
    r.replace_with(op, residue);
    Ok(())
}
