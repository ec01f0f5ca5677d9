//! Running Winograd's transforms. The matrices are scaled as MLIR's are, so that the tensors
//! between two transforms agree too.

use ir_core::ir::{Op, Shape};
use ir_interpreter::{Choice, Compiler, Datum, Indices, Meaning, Result, Step, Stop};

use super::expect_shape;
use crate::{
    WinogradFilterTransform, WinogradFmr, WinogradInputTransform, WinogradOutputTransform,
};

/// Rows of whole numbers, and what they are all divided by.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], f64);

const IDENTITY: Matrix = Matrix(&[&[1]], 1.0);

/// `G`, `Bᵀ` and `Aᵀ`.
#[rustfmt::skip]
fn matrices(fmr: WinogradFmr) -> [Matrix; 3] {
    match fmr {
        WinogradFmr::F2R3 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        WinogradFmr::F4R3 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
            Matrix(&[
                &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
            ], 16.0),
            Matrix(&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1.0),
        ],
        WinogradFmr::F2R5 => [
            Matrix(&[
                &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
            ], 60.0),
            Matrix(&[
                &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
            ], 16.0),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1.0),
        ],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Filter,
    Input,
    Output,
}

/// One transform, with a matrix for the height and one for the width.
struct Plan {
    stage: Stage,
    matrices: [Matrix; 2],
    /// How far apart the tiles of an image are.
    steps: [i64; 2],
}

impl Plan {
    fn new(stage: Stage, fmr: WinogradFmr, input: &[i64], output: &[i64]) -> Self {
        let transformed = if stage == Stage::Output { input } else { output };
        let is_flat = [0, 1].map(|axis| transformed[axis] == 1);
        Self {
            stage,
            matrices: is_flat
                .map(|is_flat| if is_flat { IDENTITY } else { matrices(fmr)[stage as usize] }),
            steps: is_flat.map(|is_flat| if is_flat { 1 } else { fmr.m() }),
        }
    }

    fn check_shapes(&self, input: &[i64], output: &[i64]) -> Result<()> {
        let [height, width] = self.matrices.map(|matrix| matrix.0.len() as i64);
        let taken = self.matrices.map(|matrix| matrix.0[0].len() as i64);
        let tiles =
            |axis: usize| (input[1 + axis] - taken[axis] + self.steps[axis]) / self.steps[axis];
        let (window, wanted): (&[i64], &[i64]) = match self.stage {
            Stage::Filter => (&input[1..3], &[height, width, input[3], input[0]]),
            Stage::Input => (&taken, &[height, width, tiles(0), tiles(1), input[0], input[3]]),
            Stage::Output => (
                &input[..2],
                &[
                    input[4],
                    input[2].saturating_mul(height),
                    input[3].saturating_mul(width),
                    input[5],
                ],
            ),
        };
        expect_shape("a tile of the input", window, &taken)?;
        expect_shape("the output", output, wanted)
    }

    /// The row of each matrix that gives an element of the output.
    fn rows(&self, at: &[i64]) -> [&'static [i8]; 2] {
        [0, 1].map(|axis| {
            let row = if self.stage == Stage::Output {
                at[1 + axis] % self.steps[axis]
            } else {
                at[axis]
            };
            self.matrices[axis].0[row as usize]
        })
    }

    /// The element of the input that lies at `y` and `x` in the tile for an element of the output.
    fn source(&self, at: &[i64], y: i64, x: i64) -> Shape {
        let [down, right] = self.steps;
        match self.stage {
            Stage::Filter => Shape::from_slice(&[at[3], y, x, at[2]]),
            Stage::Input => Shape::from_slice(&[at[4], at[2] * down + y, at[3] * right + x, at[5]]),
            Stage::Output => Shape::from_slice(&[y, x, at[1] / down, at[2] / right, at[0], at[3]]),
        }
    }
}

struct Transform(Op);

#[ir_core::attach(ops(WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform))]
impl Meaning for Transform {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let filter =
            ir.cast::<WinogradFilterTransform>(self.0).map(|op| (Stage::Filter, op.fmr(ir)));
        let input = ir.cast::<WinogradInputTransform>(self.0).map(|op| (Stage::Input, op.fmr(ir)));
        let output =
            ir.cast::<WinogradOutputTransform>(self.0).map(|op| (Stage::Output, op.fmr(ir)));
        let (stage, fmr) =
            filter.or(input).or(output).ok_or_else(|| Stop::cannot_run("it is no transform"))?;
        let format = cx.float_format(cx.result_type(0))?;
        Ok(cx.evaluate(move |m, mut operands| {
            let mut result = std::mem::take(&mut operands[1]);
            let input = operands[0].as_shaped()?;
            m.reserve(result.as_shaped()?.shape())?;
            m.choose(Choice::Approximation);
            let output = result.as_shaped_mut()?;
            let plan = Plan::new(stage, fmr, input.shape(), output.shape());
            plan.check_shapes(input.shape(), output.shape())?;
            let divisor = plan.matrices[0].1 * plan.matrices[1].1;
            let mut indices = Indices::new(output.shape());
            while let Some(at) = indices.advance() {
                let element = output.get_mut(at)?;
                let mut sum =
                    if stage == Stage::Output { format.decode(element) } else { Some(0.0) };
                let [vertical, horizontal] = plan.rows(at);
                for (y, &left) in (0..).zip(vertical) {
                    for (x, &right) in (0..).zip(horizontal) {
                        let weight = f64::from(left) * f64::from(right) / divisor;
                        let term = format.decode(input.get(&plan.source(at, y, x))?);
                        sum = sum.zip(term).map(|(sum, term)| sum + weight * term);
                    }
                }
                *element = sum.map_or(Datum::Poison, |sum| format.encode(sum));
            }
            Ok([result])
        }))
    }
}
