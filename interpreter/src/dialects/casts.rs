//! The casts of arith and builtin.

use ir_core::dialects::arith::{self, Rounding};
use ir_core::dialects::builtin;
use ir_core::ir::{FloatKind, Op, Type};

use super::arith::promises;
use crate::{
    Arithmetic, Choice, Compiler, Conversion, Datum, FloatFormat, Machine, Meaning, Number,
    Operator, Result, Step, Stop,
};

/// The casts that take or give an integer.
struct IntegerCast(Op);

#[ir_core::attach(ops(
    arith::ExtSI,
    arith::ExtUI,
    arith::IndexCast,
    arith::IndexCastUI,
    arith::SIToFP,
    arith::UIToFP,
    arith::FPToSI,
    arith::FPToUI
))]
impl Meaning for IntegerCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let name = cx.ir().name(self.0).as_str();
        let is_signed = !name.ends_with("ui") && name != "arith.uitofp";
        let from = cx.number(cx.operand_type(0))?;
        let to = cx.number(cx.result_type(0))?;
        let conversion = Conversion::new(from, to, is_signed);
        let step = cx.unary(move |_, value| Ok(conversion.apply(value)));
        Ok(match (from, to) {
            (Number::Int(from), Number::Int(to)) if from.is_narrow() && to.is_narrow() => {
                cx.with_shortcut(step, move |bits, _| Some(to.wrap(from.read(bits, is_signed))))
            }
            _ => step,
        })
    }
}

#[ir_core::attach]
impl Meaning for arith::TruncI {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let from = cx.number(cx.operand_type(0))?;
        let to = cx.number(cx.result_type(0))?;
        let promises = promises(cx);
        Ok(cx.unary(move |_, value| {
            let low = Conversion::new(from, to, false).apply(value);
            let wraps = |is_signed| Conversion::new(to, from, is_signed).apply(&low) != *value;
            let is_poison = (promises.no_signed_wrap && wraps(true))
                || (promises.no_unsigned_wrap && wraps(false));
            Ok(if is_poison { Datum::Poison } else { low })
        }))
    }
}

/// The casts between floats, two of which also take a scale.
struct FloatCast(Op);

#[ir_core::attach(ops(arith::ExtF, arith::TruncF, arith::ScalingExtF, arith::ScalingTruncF))]
impl Meaning for FloatCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let from = cx.float_format(cx.operand_type(0))?;
        let to = cx.float_format(cx.result_type(0))?;
        let flags = cx.fast_math();
        let rounding =
            match (ir.cast::<arith::TruncF>(self.0), ir.cast::<arith::ScalingTruncF>(self.0)) {
                (Some(op), _) => op.rounding(ir),
                (_, Some(op)) => op.rounding(ir),
                _ => None,
            };
        let convert = move |m: &Machine, format: FloatFormat, value: &Datum| {
            m.allow(flags);
            let result = match rounding {
                Some(rounding) => format.convert(value, to, rounding),
                None => {
                    Conversion::new(Number::Float(format), Number::Float(to), true).apply(value)
                }
            };
            // Lowerings to this format differ: some round, and some keep the exponent.
            if to.kind() == FloatKind::F8E8M0FNU && to.decode(&result) != format.decode(value) {
                m.choose(Choice::Approximation);
            }
            let is_poison = format.is_excluded(value, flags) || to.is_excluded(&result, flags);
            if is_poison { Datum::Poison } else { result }
        };
        if ir.num_operands(self.0) == 1 {
            return Ok(cx.unary(move |m, value| Ok(convert(m, from, value))));
        }

        // Scaling is exact in the widest format.
        const WIDEST: FloatFormat = FloatFormat::new(FloatKind::F128);
        const POWER: FloatFormat = FloatFormat::new(FloatKind::F8E8M0FNU);
        let scale_format = cx.float_format(cx.operand_type(1))?;
        let widens = ir.is::<arith::ScalingExtF>(self.0);
        let operator = if widens { Operator::MulF } else { Operator::DivF };
        let scale = Arithmetic::new(operator, Number::Float(WIDEST))?;
        Ok(cx.binary(move |m, value, factor| {
            let power = scale_format.convert(factor, POWER, Rounding::TowardZero);
            if POWER.decode(&power) != scale_format.decode(factor) {
                m.choose(Choice::Approximation);
            }
            let value = from.convert(value, WIDEST, Rounding::ToNearestEven);
            let power = POWER.convert(&power, WIDEST, Rounding::ToNearestEven);
            Ok(convert(m, WIDEST, &scale.apply(m, &value, &power)?))
        }))
    }
}

#[ir_core::attach]
impl Meaning for arith::Bitcast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        if let Some(to) = cx.result_type(0).as_memref() {
            return Ok(cx.unary(|_, value| {
                let Datum::MemRef(source) = value else { return Ok(Datum::Poison) };
                let mut view = source.view(0, to.element, &source.sizes)?;
                view.offset = source.offset;
                view.strides.clone_from(&source.strides);
                Ok(view.into())
            }));
        }
        let float = FloatFormat::of(cx.operand_type(0).scalar());
        Ok(cx.unary(move |m, value| {
            if float.is_some_and(|format| format.is_nan(value)) {
                m.choose(Choice::NanBits);
            }
            Ok(value.clone())
        }))
    }
}

/// Passes values on between types that hold them alike. Any other cast has no meaning of its own.
#[ir_core::attach]
impl Meaning for builtin::UnrealizedConversionCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let from: Vec<_> = ir.operand_types(cx.op()).collect();
        let to: Vec<_> = ir.result_types(cx.op()).collect();
        let is_alike = |(&a, &b): (&Type, &Type)| {
            let same_numbers = cx.number(a).is_ok_and(|it| cx.number(b).ok() == Some(it));
            a == b || (same_numbers && a.with_scalar(b.scalar()) == b)
        };
        if from.len() != to.len() || !from.iter().zip(&to).all(is_alike) {
            return Err(Stop::cannot_run(format!("it casts {}", Type::function(from, to))));
        }
        Ok(cx.evaluate(|_, operands| Ok(operands)))
    }
}
