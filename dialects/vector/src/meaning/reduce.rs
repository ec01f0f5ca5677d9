//! Arithmetic within and across lanes.

use ir_core::dialects::arith::FastMath;
use ir_core::ir::{Shape, Type};
use ir_interpreter::num_bigint::BigInt;
use ir_interpreter::{
    Arithmetic, Choice, Compiler, Conversion, Datum, Machine, Meaning, Number, Operator, Result,
    Step, row_major_strides,
};

use super::lanes::{
    for_each_lane, generate, lane_at, lanes_mut, mask_in, outer_operand, require, select,
};
use crate::types::{count, is_vector, shape};
use crate::{CombiningKind, Contract, Fma, MultiReduction, OuterProduct, Reduction, Scan};

/// What a [`CombiningKind`] does on one type.
#[derive(Clone, Copy)]
struct Combiner {
    kind: CombiningKind,
    number: Number,
    arithmetic: Arithmetic,
}

impl Combiner {
    fn new(cx: &Compiler, kind: CombiningKind, ty: Type) -> Result<Self> {
        let number = cx.number(ty)?;
        let is_float = ty.scalar().is_float();
        let operator = match kind {
            CombiningKind::Add if is_float => Operator::AddF,
            CombiningKind::Mul if is_float => Operator::MulF,
            CombiningKind::Add => Operator::AddI,
            CombiningKind::Mul => Operator::MulI,
            CombiningKind::MinUI => Operator::MinUI,
            CombiningKind::MinSI => Operator::MinSI,
            CombiningKind::MinNumF => Operator::MinNumF,
            CombiningKind::MaxUI => Operator::MaxUI,
            CombiningKind::MaxSI => Operator::MaxSI,
            CombiningKind::MaxNumF => Operator::MaxNumF,
            CombiningKind::And => Operator::AndI,
            CombiningKind::Or => Operator::OrI,
            CombiningKind::XOr => Operator::XOrI,
            CombiningKind::MinimumF => Operator::MinimumF,
            CombiningKind::MaximumF => Operator::MaximumF,
        };
        Ok(Self { kind, number, arithmetic: Arithmetic::new(operator, number)? })
    }

    fn with_fast_math(self, flags: FastMath) -> Self {
        Self { arithmetic: self.arithmetic.with_fast_math(flags), ..self }
    }

    fn apply(&self, m: &Machine, a: &Datum, b: &Datum) -> Result<Datum> {
        self.arithmetic.apply(m, a, b)
    }

    /// Combines a value into a total, if its lane of the mask is on.
    fn add(&self, m: &Machine, total: &mut Datum, value: &Datum, lane: &Datum) -> Result<()> {
        *total = select(lane, self.apply(m, total, value)?, total);
        Ok(())
    }

    /// Says that an op may combine in any order, if that changes the rounding.
    fn allow_any_order(&self, m: &Machine) {
        if let (Number::Float(_), CombiningKind::Add | CombiningKind::Mul) =
            (self.number, self.kind)
        {
            m.choose(Choice::Order);
        }
    }

    /// The result for no elements.
    fn neutral(&self) -> Datum {
        match self.number {
            Number::Float(format) => format.encode(match self.kind {
                CombiningKind::Add => 0.0,
                CombiningKind::Mul => 1.0,
                CombiningKind::MinimumF => f64::INFINITY,
                CombiningKind::MaximumF => f64::NEG_INFINITY,
                _ => f64::NAN,
            }),
            Number::Int(format) => {
                let sign_bit = BigInt::from(1) << format.width().saturating_sub(1);
                format.wrap_big(match self.kind {
                    CombiningKind::Mul => 1.into(),
                    CombiningKind::And | CombiningKind::MinUI => (-1).into(),
                    CombiningKind::MinSI => sign_bit - 1,
                    CombiningKind::MaxSI => sign_bit,
                    _ => BigInt::ZERO,
                })
            }
        }
    }
}

/// A scalar or a vector as lanes to combine into.
fn totals<'d>(m: &Machine, acc: &'d mut Datum, ty: Type) -> Result<&'d mut [Datum]> {
    if is_vector(ty) { lanes_mut(m, acc, shape(ty)) } else { Ok(std::slice::from_mut(acc)) }
}

#[ir_core::attach]
impl Meaning for Fma {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.float_format(cx.result_type(0))?;
        Ok(cx.elementwise(move |_, it| Ok(format.fused_multiply_add(&it[0], &it[1], &it[2]))))
    }
}

#[ir_core::attach]
impl Meaning for Reduction {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.operand_type(0);
        let combiner = Combiner::new(cx, self.kind(cx.ir()), ty)?;
        let combiner = combiner.with_fast_math(self.fastmath(cx.ir()));
        let mask = outer_operand(cx, 0);
        // A sum starts at +0.0, as in LLVM, unless there is nothing to add.
        let starts_at_zero = combiner.kind == CombiningKind::Add && count(ty) > 1;
        Ok(cx.evaluate(move |m, operands| {
            m.pay(count(ty))?;
            let mask = mask_in(m, mask);
            let mut total = operands.get(1).cloned().or(starts_at_zero.then(|| combiner.neutral()));
            for lane in 0..count(ty) as usize {
                let value = operands[0].lane(lane);
                match (&mut total, mask.lane(lane).bits()) {
                    (Some(total), _) => combiner.add(m, total, value, mask.lane(lane))?,
                    (None, Some(0)) => {}
                    (None, _) => total = Some(select(mask.lane(lane), value.clone(), value)),
                }
            }
            Ok([total.unwrap_or_else(|| combiner.neutral())])
        }))
    }
}

#[ir_core::attach]
impl Meaning for MultiReduction {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let sizes = shape(cx.operand_type(0));
        let ty = cx.result_type(0);
        let combiner = Combiner::new(cx, self.kind(cx.ir()), ty)?;
        let reduced = self.reduced(cx.ir());
        let mask = outer_operand(cx, 0);
        Ok(cx.evaluate(move |m, mut operands| {
            combiner.allow_any_order(m);
            let mask = mask_in(m, mask);
            let mut acc = std::mem::take(&mut operands[1]);
            let totals = totals(m, &mut acc, ty)?;
            for_each_lane(m, sizes, &mut |m, lane, index| {
                let kept = index.iter().zip(&reduced).filter(|it| !it.1).map(|it| *it.0);
                let total = &mut totals[lane_at(shape(ty), kept)];
                combiner.add(m, total, operands[0].lane(lane), mask.lane(lane))
            })?;
            Ok([acc])
        }))
    }
}

#[ir_core::attach]
impl Meaning for Scan {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.operand_type(0);
        let initial = cx.operand_type(1);
        require(ty.scalar() == initial.scalar(), ty, initial)?;
        let combiner = Combiner::new(cx, self.kind(cx.ir()), ty)?;
        let dim = self.reduction_dim(cx.ir()) as usize;
        let step = row_major_strides(shape(ty))[dim] as usize;
        let is_inclusive = self.inclusive(cx.ir());
        Ok(cx.evaluate(move |m, mut operands| {
            let mut last = std::mem::take(&mut operands[1]);
            let totals = lanes_mut(m, &mut last, shape(initial))?;
            let source = &operands[0];
            let running = generate(m, shape(ty), &mut |lane, index| {
                let others = index[..dim].iter().chain(&index[dim + 1..]).copied();
                let total = &mut totals[lane_at(shape(initial), others)];
                match (index[dim], is_inclusive) {
                    (0, true) => *total = source.lane(lane).clone(),
                    (0, false) => {}
                    (_, true) => *total = combiner.apply(m, total, source.lane(lane))?,
                    (_, false) => *total = combiner.apply(m, total, source.lane(lane - step))?,
                }
                Ok(total.clone())
            })?;
            Ok([running, last])
        }))
    }
}

#[ir_core::attach]
impl Meaning for OuterProduct {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        let product = Combiner::new(cx, CombiningKind::Mul, ty)?;
        let combiner = Combiner::new(cx, self.kind(cx.ir()), ty)?;
        let mask = outer_operand(cx, 0);
        Ok(cx.evaluate(move |m, operands| {
            let mask = mask_in(m, mask);
            Ok([generate(m, shape(ty), &mut |lane, index| {
                let lhs = operands[0].lane(index[0] as usize);
                let rhs = operands[1].lane(index.get(1).map_or(0, |&column| column as usize));
                let Some(acc) = operands.get(2).map(|acc| acc.lane(lane)) else {
                    return product.apply(m, lhs, rhs);
                };
                let combined = match (combiner.number, combiner.kind) {
                    (Number::Float(format), CombiningKind::Add) => {
                        format.fused_multiply_add(lhs, rhs, acc)
                    }
                    _ => combiner.apply(m, &product.apply(m, lhs, rhs)?, acc)?,
                };
                Ok(select(mask.lane(lane), combined, acc))
            })?])
        }))
    }
}

#[ir_core::attach]
impl Meaning for Contract {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let types = [0, 1, 2].map(|operand| cx.operand_type(operand));
        let product = Combiner::new(cx, CombiningKind::Mul, types[2])?;
        let combiner = Combiner::new(cx, self.kind(ir), types[2])?;
        let widen = Conversion::new(cx.number(types[0])?, combiner.number, true);
        let extents: Shape = self.extents(ir).iter().map(|dim| dim.size).collect();
        let loops = self.loops(ir);
        let mask = outer_operand(cx, 0);
        Ok(cx.evaluate(move |m, mut operands| {
            combiner.allow_any_order(m);
            let mask = mask_in(m, mask);
            let mut acc = std::mem::take(&mut operands[2]);
            let totals = totals(m, &mut acc, types[2])?;
            for_each_lane(m, &extents, &mut |m, lane, index| {
                let at =
                    |of: usize| lane_at(shape(types[of]), loops[of].iter().map(|&it| index[it]));
                let [lhs, rhs] = [0, 1].map(|of| widen.apply(operands[of].lane(at(of))));
                combiner.add(m, &mut totals[at(2)], &product.apply(m, &lhs, &rhs)?, mask.lane(lane))
            })?;
            Ok([acc])
        }))
    }
}
