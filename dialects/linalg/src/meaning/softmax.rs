//! Running `linalg.softmax`.

use ir_core::ir::Shape;
use ir_interpreter::{Choice, Compiler, Datum, Indices, Meaning, Result, Step};

use super::expect_shape;
use super::structured::{load, shape_of, store};
use crate::Softmax;
use crate::destination::element_of;

#[ir_core::attach]
impl Meaning for Softmax {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.float_format(element_of(cx.ir(), self.output(cx.ir())))?;
        let dimension = self.dimension(cx.ir()) as usize;
        Ok(cx.evaluate(move |m, mut operands| {
            let mut shape = Shape::from_slice(shape_of(&operands[0])?);
            expect_shape("the output", shape_of(&operands[1])?, &shape)?;
            m.reserve(&shape)?;
            m.choose(Choice::Approximation);
            let length = shape[dimension];
            shape[dimension] = length.min(1);
            let mut lines = Indices::new(&shape);
            while let Some(start) = lines.advance() {
                let mut place = Shape::from_slice(start);
                let mut line = Vec::new();
                for index in 0..length {
                    place[dimension] = index;
                    line.push(format.decode(&load(m, &operands[0], &place)?));
                }
                let shares = line.into_iter().collect::<Option<_>>().map(softmax);
                for index in 0..length {
                    place[dimension] = index;
                    let share = shares
                        .as_ref()
                        .map_or(Datum::Poison, |all| format.encode(all[index as usize]));
                    store(m, &mut operands[1], &place, share)?;
                }
            }
            Ok(operands.pop())
        }))
    }
}

fn softmax(mut line: Vec<f64>) -> Vec<f64> {
    let greatest = line.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    line.iter_mut().for_each(|it| *it = (*it - greatest).exp());
    let sum: f64 = line.iter().sum();
    line.iter_mut().for_each(|it| *it /= sum);
    line
}
