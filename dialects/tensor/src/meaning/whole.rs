//! The ops that make every element of a tensor.

use std::iter::zip;

use ir_core::ir::{Op, Shape};
use ir_interpreter::{
    Body, Compiler, Datum, Indices, Machine, Meaning, Result, Shaped, Step, Stop,
};

use super::{same_sizes, step, too_large};
use crate::create::given_sizes;
use crate::types::shape_of;
use crate::{Concat, Empty, FromElements, Generate, Pad, Splat};

/// The tensor of what a function gives for each list of indices.
fn tabulate(
    m: &mut Machine,
    shape: &[i64],
    element: &dyn Fn(&mut Machine, &[i64]) -> Result<Datum>,
) -> Result<Datum> {
    let mut elements = Vec::with_capacity(m.reserve(shape)?);
    let mut indices = Indices::new(shape);
    while let Some(index) = indices.advance() {
        elements.push(element(m, index)?);
    }
    Ok(Shaped::new(shape, elements).into())
}

fn yield_at(body: &Body, m: &mut Machine, index: &[i64]) -> Result<Datum> {
    Ok(body.call(m, index.iter().copied().map(Datum::index))?.remove(0))
}

struct OfSizes(Op);

#[ir_core::attach(ops(Empty, Splat, Generate))]
impl Meaning for OfSizes {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let given = given_sizes(ir, self.0);
        let sizes = cx.registers(given.values);
        let ty = cx.result_type(0);
        let input = ir.is::<Splat>(self.0).then(|| cx.operand(0));
        let body = ir.regions(self.0).next().map(|region| cx.body(region));
        Ok(step(cx, move |m| {
            // A size that `tensor.dim` gave may be poison, and yet the op may have been hoisted.
            if sizes.iter().any(|&size| m.get(size).is_poison()) {
                return Ok(Datum::Poison);
            }
            let shape = m.mixed(&given.numbers, &sizes)?;
            let element = match (&body, input) {
                (Some(body), _) => return tabulate(m, &shape, &|m, at| yield_at(body, m, at)),
                (_, Some(input)) => m.get(input).clone(),
                _ => m.uninitialized(ty.scalar())?,
            };
            m.filled(&shape, element).map(Datum::from)
        }))
    }
}

#[ir_core::attach]
impl Meaning for FromElements {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let shape = shape_of(cx.ir(), self.result(cx.ir()));
        Ok(cx.evaluate(move |m, elements| {
            m.reserve(shape)?;
            Ok([Shaped::new(shape, elements.into_vec()).into()])
        }))
    }
}

#[ir_core::attach]
impl Meaning for Pad {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let widths = self.widths(cx.ir()).map(|list| (list.numbers, cx.registers(list.values)));
        let body = cx.body(self.region(cx.ir()));
        Ok(step(cx, move |m| {
            let [low, high] = widths.each_ref().map(|(numbers, values)| m.mixed(numbers, values));
            let [low, high] = [low?, high?];
            if let Some(width) = low.iter().chain(&high).find(|&&width| width < 0) {
                return Err(Stop::undefined(format!("the width {width} is negative")));
            }
            let source = m.get(source).clone();
            let source = source.as_shaped()?;
            let sum = |(size, (low, high)): (&i64, (&i64, &i64))| {
                size.checked_add(*low)?.checked_add(*high)
            };
            let shape: Option<Shape> = zip(source.shape(), zip(&low, &high)).map(sum).collect();
            tabulate(m, &shape.ok_or_else(too_large)?, &|m, index| {
                let inner: Shape = zip(index, &low).map(|(index, low)| index - low).collect();
                match zip(&inner, source.shape()).all(|(index, &size)| (0..size).contains(index)) {
                    true => source.get(&inner).cloned(),
                    false => yield_at(&body, m, index),
                }
            })
        }))
    }
}

#[ir_core::attach]
impl Meaning for Concat {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let inputs = cx.operands();
        let axis = self.dim(cx.ir()) as usize;
        Ok(step(cx, move |m| {
            let inputs = inputs.iter().map(|&input| m.get(input).as_shaped());
            let inputs: Vec<&Shaped> = inputs.collect::<Result<_>>()?;
            let mut shape = Shape::from_slice(inputs[0].shape());
            let mut total = 0i64;
            for input in &inputs {
                shape[axis] = input.shape()[axis];
                same_sizes(input.shape(), &shape)?;
                total = total.checked_add(shape[axis]).ok_or_else(too_large)?;
            }
            shape[axis] = total;
            let count = m.reserve(&shape)?;
            let rows = if count == 0 { 0 } else { shape[..axis].iter().product::<i64>() as usize };
            let mut elements = Vec::with_capacity(count);
            for row in 0..rows {
                for input in &inputs {
                    let length = input.elements().len() / rows;
                    elements.extend_from_slice(&input.elements()[row * length..][..length]);
                }
            }
            Ok(Shaped::new(&shape, elements).into())
        }))
    }
}
