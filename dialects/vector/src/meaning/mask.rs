//! Making masks, and handing one to the op that runs under it.

use ir_core::ir::Shape;
use ir_interpreter::{Compiler, Datum, Machine, Meaning, Registers, Result, Step};

use super::lanes::{generate, require, select};
use crate::types::shape;
use crate::{ConstantMask, CreateMask, Mask};

fn below(m: &Machine, sizes: &[i64], bounds: &[i64]) -> Result<[Datum; 1]> {
    let is_on = |index: &[i64]| bounds.iter().zip(index.iter().chain(&[0])).all(|(b, i)| i < b);
    Ok([generate(m, sizes, &mut |_, index| Ok(is_on(index).into()))?])
}

#[ir_core::attach]
impl Meaning for ConstantMask {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let sizes = shape(cx.result_type(0));
        let bounds = self.mask_dim_sizes(cx.ir());
        Ok(cx.evaluate(move |m, _| below(m, sizes, &bounds)))
    }
}

#[ir_core::attach]
impl Meaning for CreateMask {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        Ok(cx.evaluate(move |m, operands| {
            match operands.iter().map(Datum::as_index).collect::<Result<Shape>>() {
                Ok(bounds) => below(m, shape(ty), &bounds),
                Err(_) => Ok([m.poison(ty)?]),
            }
        }))
    }
}

#[ir_core::attach]
impl Meaning for Mask {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let sizes = shape(cx.operand_type(0));
        let only_selects = self.masked_op(ir).is_none() && self.passthru(ir).is_some();
        if only_selects {
            require(shape(cx.result_type(0)) == sizes, cx.operand_type(0), cx.result_type(0))?;
        }
        let shared: Registers =
            (0..ir.num_operands(*self)).map(|at| cx.shared_register(self.op(), at)).collect();
        let body = cx.arm(self.body(ir));
        Ok(cx.evaluate(move |m, operands| {
            m.set_all(&shared, operands);
            let mut results = body.call(m, [])?;
            if only_selects {
                let [mask, passthru] = [0, 1].map(|at| m.get(shared[at]));
                results[0] = generate(m, sizes, &mut |lane, _| {
                    Ok(select(mask.lane(lane), results[0].lane(lane).clone(), passthru.lane(lane)))
                })?;
            }
            Ok(results)
        }))
    }
}
