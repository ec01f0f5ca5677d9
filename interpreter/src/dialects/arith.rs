//! arith, apart from its casts.

use std::cmp::Ordering;
use std::sync::OnceLock;

use ir_core::dialects::arith::{self, FastMath, FloatPredicate, IntPredicate, Overflow};
use ir_core::ir::{FloatKind, Op};

use crate::number::{self, Promises};
use crate::{Arithmetic, Compiler, Datum, Meaning, Number, Operator, Result, Step};

impl Compiler<'_> {
    /// The flags in the op's attribute `fastmath`.
    pub fn fast_math(&self) -> FastMath {
        let flags = self.ir().attribute(self.op(), "fastmath");
        flags.and_then(FastMath::from_attribute).unwrap_or_default()
    }
}

pub(super) fn promises(cx: &Compiler) -> Promises {
    let attributes = cx.ir().attributes(cx.op());
    let declared =
        |name| attributes.get(name).filter(|_| cx.ir().name(cx.op()).declares_attribute(name));
    let overflow = declared("overflowFlags").and_then(Overflow::from_attribute).unwrap_or_default();
    Promises {
        no_signed_wrap: overflow.contains(Overflow::NSW),
        no_unsigned_wrap: overflow.contains(Overflow::NUW),
        is_exact: declared("isExact").is_some(),
    }
}

struct Binary(Op);

macro_rules! binary_ops {
    ($($name:ident)*) => {
        #[ir_core::attach(ops($(arith::$name),*))]
        impl Meaning for Binary {
            fn compile(&self, cx: &mut Compiler) -> Result<Step> {
                $(if cx.ir().is::<arith::$name>(self.0) {
                    return binary(cx, Operator::$name);
                })*
                unreachable!("it is attached to these ops alone")
            }
        }
    };
}

binary_ops! {
    AddI SubI MulI ShLI ShRSI ShRUI DivSI DivUI CeilDivSI CeilDivUI FloorDivSI RemSI RemUI
    AndI OrI XOrI MaxSI MaxUI MinSI MinUI
    AddF SubF MulF DivF RemF MaximumF MinimumF MaxNumF MinNumF
}

fn binary(cx: &mut Compiler, operator: Operator) -> Result<Step> {
    let number = cx.number(cx.result_type(0))?;
    let promises = promises(cx);
    let flags = cx.fast_math();
    let arithmetic =
        Arithmetic::new(operator, number)?.with_promises(promises).with_fast_math(flags);
    let step = cx.binary(move |m, a, b| arithmetic.apply(m, a, b));
    Ok(match number {
        Number::Int(format) if format.is_narrow() => cx.with_shortcut(step, move |a, b| {
            number::narrow(operator, format, promises, a, b).ok().flatten()
        }),
        Number::Float(format) if flags == FastMath::NONE => match format.kind() {
            FloatKind::F32 => cx.with_shortcut(step, move |a, b| {
                let [x, y] = [a, b].map(|bits| f32::from_bits(bits as u32));
                operator.on_floats(x, y).map(|result| result.to_bits().into())
            }),
            FloatKind::F64 => cx.with_shortcut(step, move |a, b| {
                operator.on_floats(f64::from_bits(a), f64::from_bits(b)).map(f64::to_bits)
            }),
            _ => step,
        },
        _ => step,
    })
}

/// The ops that give the low and the high half of an exact result.
struct Extended(Op);

#[ir_core::attach(ops(arith::AddUIExtended, arith::MulSIExtended, arith::MulUIExtended))]
impl Meaning for Extended {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.int_format(cx.result_type(0))?;
        let is_sum = cx.ir().is::<arith::AddUIExtended>(self.0);
        let is_signed = cx.ir().is::<arith::MulSIExtended>(self.0);
        Ok(cx.lanewise(move |m, operands, halves| {
            m.pay(format.cost())?;
            let read = |index: usize| format.read_big(&operands[index], is_signed);
            if let Some((a, b)) = read(0).zip(read(1)) {
                let exact = if is_sum { a + b } else { a * b };
                halves[1] = format.wrap_big(&exact >> format.width());
                halves[0] = format.wrap_big(exact);
            }
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for arith::Constant {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let attribute = self.value(cx.ir());
        let ty = cx.result_type(0);
        let result = cx.result(0);
        if ty.element().is_none() {
            let value = cx.constant(attribute)?;
            return Ok(Step::new(move |m| {
                match value {
                    Datum::Bits(bits) => m.set_bits(result, bits),
                    _ => m.set(result, value.clone()),
                }
                Ok(())
            }));
        }
        // Elements may be many, so they are made only if a run gets here, and within its limit.
        let made = OnceLock::new();
        Ok(Step::new(move |m| {
            let mut value = match made.get() {
                Some(value) => Datum::clone(value),
                None => m.constant(attribute).map(|value| made.get_or_init(|| value).clone())?,
            };
            if ty.as_memref().is_some() {
                let elements = value.as_shaped()?;
                let memref = m.allocate_as(ty, elements.shape(), &[], crate::Storage::Global)?;
                m.memory_mut().write(&memref, elements)?;
                value = memref.into();
            }
            m.set(result, value);
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for arith::NegF {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.float_format(cx.result_type(0))?;
        let flags = cx.fast_math();
        Ok(cx.unary(move |m, value| {
            m.allow(flags);
            Ok(if format.is_excluded(value, flags) { Datum::Poison } else { format.negate(value) })
        }))
    }
}

/// The outcomes of a comparison, as bits of a set.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

#[inline]
fn is_among(order: Option<Ordering>, outcomes: u8) -> bool {
    outcomes & order.map_or(UNORDERED, |order| 1 << (order as i8 + 1)) != 0
}

#[ir_core::attach]
impl Meaning for arith::CmpI {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        cx.compare_integers(self.predicate(cx.ir()))
    }
}

impl Compiler<'_> {
    /// The step of an op that compares its two operands as `arith.cmpi` does.
    pub fn compare_integers(&mut self, predicate: IntPredicate) -> Result<Step> {
        use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        let format = self.int_format(self.operand_type(0))?;
        let is_signed = matches!(predicate, Slt | Sle | Sgt | Sge);
        let outcomes = match predicate {
            Eq => EQUAL,
            Ne => LESS | GREATER,
            Slt | Ult => LESS,
            Sle | Ule => LESS | EQUAL,
            Sgt | Ugt => GREATER,
            Sge | Uge => GREATER | EQUAL,
        };
        let narrow = move |a, b| {
            let order = format.read(a, is_signed).cmp(&format.read(b, is_signed));
            Some(is_among(Some(order), outcomes).into())
        };
        let step = self.binary(move |_, a, b| {
            Ok(match (a, b) {
                (&Datum::Bits(a), &Datum::Bits(b)) if format.is_narrow() => narrow(a, b).into(),
                (Datum::Poison, _) | (_, Datum::Poison) => Datum::Poison,
                _ => {
                    let order = format.read_big(a, is_signed).cmp(&format.read_big(b, is_signed));
                    is_among(Some(order), outcomes).into()
                }
            })
        });
        Ok(if format.is_narrow() { self.with_shortcut(step, narrow) } else { step })
    }
}

#[ir_core::attach]
impl Meaning for arith::CmpF {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.float_format(cx.operand_type(0))?;
        let flags = cx.fast_math();
        let outcomes = match self.predicate(cx.ir()) {
            FloatPredicate::False => 0,
            FloatPredicate::Oeq => EQUAL,
            FloatPredicate::Ogt => GREATER,
            FloatPredicate::Oge => GREATER | EQUAL,
            FloatPredicate::Olt => LESS,
            FloatPredicate::Ole => LESS | EQUAL,
            FloatPredicate::One => LESS | GREATER,
            FloatPredicate::Ord => LESS | EQUAL | GREATER,
            FloatPredicate::Ueq => UNORDERED | EQUAL,
            FloatPredicate::Ugt => UNORDERED | GREATER,
            FloatPredicate::Uge => UNORDERED | GREATER | EQUAL,
            FloatPredicate::Ult => UNORDERED | LESS,
            FloatPredicate::Ule => UNORDERED | LESS | EQUAL,
            FloatPredicate::Une => UNORDERED | LESS | GREATER,
            FloatPredicate::Uno => UNORDERED,
            FloatPredicate::True => UNORDERED | LESS | EQUAL | GREATER,
        };
        Ok(cx.binary(move |m, a, b| {
            m.allow(flags);
            let is_poison = |value: &Datum| value.is_poison() || format.is_excluded(value, flags);
            if is_poison(a) || is_poison(b) {
                return Ok(Datum::Poison);
            }
            Ok(is_among(format.compare(a, b), outcomes).into())
        }))
    }
}

#[ir_core::attach]
impl Meaning for arith::Select {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        if cx.operand_type(0).element().is_some() {
            return Ok(cx.lanewise(|_, operands, results| {
                if let Some(truth) = operands[0].bits() {
                    results[0] = operands[if truth != 0 { 1 } else { 2 }].clone();
                }
                Ok(())
            }));
        }
        let [condition, if_true, if_false] = [0, 1, 2].map(|index| cx.operand(index));
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            match m.get(condition).bits() {
                Some(truth) => m.pass(&[if truth != 0 { if_true } else { if_false }], &[result]),
                None => m.set(result, m.get(if_true).poisoned()),
            }
            Ok(())
        }))
    }
}
