//! Most ops compute what an `arith` op does, and so have its meaning and its ranges.

use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
use ir_core::prelude::*;
use ir_interpreter::{Arithmetic, Compiler, Conversion, Datum, Meaning, Operator, Result, Step};

use crate::{BoolConstant, CastS, CastU, Cmp, Constant, SizeOf};

struct Binary(Op);

struct LikeArith(Op);

macro_rules! counterparts {
    ($($op:ident = $arith:ident,)*) => {
        #[ir_core::attach(ops($(crate::$op),*))]
        impl Meaning for Binary {
            fn compile(&self, cx: &mut Compiler) -> Result<Step> {
                let operator = match cx.ir().name(self.0).as_str() {
                    $(crate::$op::NAME => Operator::$arith,)*
                    _ => unreachable!("it is attached to these ops alone"),
                };
                let arithmetic = Arithmetic::new(operator, cx.number(Type::INDEX)?)?;
                Ok(cx.binary(move |m, a, b| arithmetic.apply(m, a, b)))
            }
        }

        impl LikeArith {
            fn rule(&self, ir: &IsolatedOp) -> Box<dyn InferIntRange> {
                match ir.name(self.0).as_str() {
                    $(crate::$op::NAME => arith::ranges_like::<arith::$arith>(self.0),)*
                    CastS::NAME => arith::ranges_like::<arith::IndexCast>(self.0),
                    _ => arith::ranges_like::<arith::IndexCastUI>(self.0),
                }
            }
        }

        #[ir_core::attach(ops($(crate::$op,)* CastS, CastU))]
        impl InferIntRange for LikeArith {
            fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
                self.rule(ir).range(ir, value, ranges)
            }

            fn equal_operand(&self, ir: &IsolatedOp, ranges: &OperandRanges) -> Option<Value> {
                self.rule(ir).equal_operand(ir, ranges)
            }
        }
    };
}

counterparts! {
    Add = AddI,
    Sub = SubI,
    Mul = MulI,
    DivS = DivSI,
    DivU = DivUI,
    CeilDivS = CeilDivSI,
    CeilDivU = CeilDivUI,
    FloorDivS = FloorDivSI,
    RemS = RemSI,
    RemU = RemUI,
    MaxS = MaxSI,
    MaxU = MaxUI,
    MinS = MinSI,
    MinU = MinUI,
    Shl = ShLI,
    ShrS = ShRSI,
    ShrU = ShRUI,
    And = AndI,
    Or = OrI,
    XOr = XOrI,
}

#[ir_core::attach]
impl InferIntRange for Cmp {
    fn range(&self, ir: &IsolatedOp, _: Value, ranges: &OperandRanges) -> Option<IntRange> {
        self.predicate(ir).0.range(self.op(), ir, ranges)
    }
}

#[ir_core::attach]
impl InferIntRange for SizeOf {
    fn range(&self, _: &IsolatedOp, size: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let width = ranges.width(size)?;
        Some(IntRange::wrapping(width, width.into(), width.into()))
    }
}

#[ir_core::attach]
impl Meaning for Cmp {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        cx.compare_integers(self.predicate(cx.ir()).0)
    }
}

struct Cast(Op);

#[ir_core::attach(ops(CastS, CastU))]
impl Meaning for Cast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let from = cx.number(cx.operand_type(0))?;
        let to = cx.number(cx.result_type(0))?;
        let conversion = Conversion::new(from, to, cx.ir().is::<CastS>(self.0));
        Ok(cx.unary(move |_, value| Ok(conversion.apply(value))))
    }
}

struct Number(Op);

#[ir_core::attach(ops(Constant, BoolConstant, SizeOf))]
impl Meaning for Number {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let value = match cx.ir().constant_of(cx.ir().result(self.0, 0)) {
            Some(constant) => cx.constant(constant)?,
            None => Datum::index(cx.int_format(Type::INDEX)?.width().into()),
        };
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            m.set(result, value.clone());
            Ok(())
        }))
    }
}
