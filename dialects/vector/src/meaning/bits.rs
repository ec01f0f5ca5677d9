//! Seeing the bits of a vector as elements of another type.

use ir_core::ir::Type;
use ir_interpreter::num_bigint::BigUint;
use ir_interpreter::{
    Choice, Compiler, Datum, FloatFormat, IntFormat, Machine, Meaning, Result, Step,
};

use super::lanes::{generate, require};
use crate::BitCast;
use crate::types::shape;

/// A cast between two vectors with equally many bits. Earlier lanes hold the lower bits.
pub(super) struct Recast {
    from_width: usize,
    to_width: usize,
    from_float: Option<FloatFormat>,
    sizes: &'static [i64],
}

impl Recast {
    pub(super) fn new(from: Type, to: Type) -> Result<Self> {
        let [from_width, to_width] = [from, to].map(|ty| ty.scalar().width().unwrap_or(0) as usize);
        require(from_width > 0 && to_width > 0, from, to)?;
        let from_float = FloatFormat::of(from.scalar());
        Ok(Self { from_width, to_width, from_float, sizes: shape(to) })
    }

    pub(super) fn apply(&self, m: &Machine, vector: &Datum) -> Result<Datum> {
        let from = self.from_width;
        let to = self.to_width;
        generate(m, self.sizes, &mut |lane, _| {
            let start = lane * to;
            let mut bits = BigUint::ZERO;
            for part in (start / from..(start + to).div_ceil(from)).rev() {
                m.pay(1 + (from.max(to) / 64) as u64)?;
                let part = vector.lane(part);
                if self.from_float.is_some_and(|format| format.is_nan(part)) {
                    m.choose(Choice::NanBits);
                }
                let Some(part) = part.wide_bits() else { return Ok(Datum::Poison) };
                bits = bits << from | part;
            }
            Ok(IntFormat::new(to as u32).wrap_big((bits >> (start % from)).into()))
        })
    }
}

#[ir_core::attach]
impl Meaning for BitCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let recast = Recast::new(cx.operand_type(0), cx.result_type(0))?;
        Ok(cx.evaluate(move |m, operands| Ok([recast.apply(m, &operands[0])?])))
    }
}
