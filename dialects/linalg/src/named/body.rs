//! The bodies of named ops.

use ir_core::prelude::*;

use super::scalar::{Scalar, apply, binary, cast, unary};
use crate::BinaryFn::{self, Add, Mul, Sub};
use crate::TypeFn::{self, CastSigned};
use crate::{ElementwiseKind, Index, UnaryFn};

/// How an op computes the new element of its output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Body {
    /// The input as it is.
    Forward,
    /// The input, converted.
    Convert,
    Unary(UnaryFn),
    Binary(BinaryFn),
    Select,
    /// `out + x * y`.
    MultiplyAdd,
    /// `out + (x - x_zero) * (y - y_zero)`.
    Quantized,
    /// `f(out, x)`. The second input only gives the size of the window.
    Pool(BinaryFn, TypeFn),
    /// A pseudo-random number between two bounds, from a seed and the indices.
    Random,
    /// What the attribute `kind` says.
    OfKind,
}

impl From<ElementwiseKind> for Body {
    fn from(kind: ElementwiseKind) -> Self {
        let unary = UnaryFn::ALL.iter().copied().map(Self::Unary);
        let binary = BinaryFn::ALL.iter().copied().map(Self::Binary);
        unary.chain(binary).nth(kind as usize).unwrap_or(Self::Select)
    }
}

impl Body {
    pub(super) fn num_inputs(self) -> usize {
        match self {
            Self::OfKind => 0,
            Self::Forward | Self::Convert | Self::Unary(_) => 1,
            Self::Binary(_) | Self::MultiplyAdd | Self::Pool(..) => 2,
            Self::Select | Self::Random => 3,
            Self::Quantized => 4,
        }
    }

    /// Makes the ops, given an element of each of the [inputs](Self::num_inputs) and of the output.
    pub(super) fn build(
        self,
        b: &mut Builder,
        sign: TypeFn,
        inputs: &[Value],
        out: Value,
    ) -> Scalar {
        let ty = b.type_of(out);
        match self {
            Self::OfKind => Err("it has no 'kind'".into()),
            Self::Forward => Ok(inputs[0]),
            Self::Convert => cast(b, sign, inputs[0], ty),
            Self::Unary(function) => unary(b, function, inputs[0]),
            Self::Binary(function) => binary(b, function, inputs[0], inputs[1]),
            Self::Select => Ok(apply(b, "arith.select", inputs, b.type_of(inputs[1]))),
            Self::MultiplyAdd => {
                let x = cast(b, sign, inputs[0], ty)?;
                let y = cast(b, sign, inputs[1], ty)?;
                multiply_add(b, out, x, y)
            }
            Self::Quantized => {
                let x = centred(b, inputs[0], inputs[2], ty)?;
                let y = centred(b, inputs[1], inputs[3], ty)?;
                multiply_add(b, out, x, y)
            }
            Self::Pool(function, sign) => {
                let x = cast(b, sign, inputs[0], ty)?;
                binary(b, function, out, x)
            }
            Self::Random => {
                let number = random(b, inputs[0], inputs[1], inputs[2])?;
                cast(b, CastSigned, number, ty)
            }
        }
    }
}

fn multiply_add(b: &mut Builder, sum: Value, x: Value, y: Value) -> Scalar {
    let product = binary(b, Mul, x, y)?;
    binary(b, Add, sum, product)
}

fn centred(b: &mut Builder, x: Value, zero_point: Value, ty: Type) -> Scalar {
    let x = cast(b, CastSigned, x, ty)?;
    let zero_point = cast(b, CastSigned, zero_point, ty)?;
    binary(b, Sub, x, zero_point)
}

/// One step of a linear congruential generator for each index, scaled from 32 bits to the bounds.
fn random(b: &mut Builder, min: Value, max: Value, seed: Value) -> Scalar {
    let half_range = number(b, i32::MAX.into(), Type::F64)?;
    let column = index(b, 1)?;
    let row = index(b, 0)?;
    let mut state = seed;
    for index in [row, column] {
        state = binary(b, Add, index, state)?;
        for (function, operand) in [(Mul, 1_103_515_245), (Add, 12_345)] {
            let operand = number(b, operand, Type::I32)?;
            state = binary(b, function, state, operand)?;
        }
    }
    let state = cast(b, CastSigned, state, Type::F64)?;
    let positive = binary(b, Add, half_range, state)?;
    let width = binary(b, Sub, max, min)?;
    let inverse_range = arith::Constant::float(b, Type::F64, 2.328_306_4e-10);
    let scale = binary(b, Mul, width, inverse_range)?;
    let scaled = binary(b, Mul, positive, scale)?;
    binary(b, Add, scaled, min)
}

fn number(b: &mut Builder, value: i64, ty: Type) -> Scalar {
    let wide = arith::Constant::integer(b, Type::I64, value);
    cast(b, CastSigned, wide, ty)
}

fn index(b: &mut Builder, dim: i64) -> Scalar {
    let index = Index::build(b, dim).result(b);
    cast(b, CastSigned, index, Type::I32)
}
