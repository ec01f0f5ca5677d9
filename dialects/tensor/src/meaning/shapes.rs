//! The ops that ask for a tensor's shape, or change only that or its type.

use std::iter::zip;

use ir_core::ir::{Op, Shape};
use ir_interpreter::{
    Choice, Compiler, Datum, FloatFormat, Machine, Meaning, Register, Result, Step, Stop,
    element_count,
};

use super::{signed, step, too_large};
use crate::{Bitcast, Cast, CollapseShape, Dim, ExpandShape, Rank, Reshape};

#[ir_core::attach]
impl Meaning for Rank {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let tensor = cx.operand(0);
        Ok(step(cx, move |m| Ok(Datum::index(m.get(tensor).as_shaped()?.shape().len() as i64))))
    }
}

#[ir_core::attach]
impl Meaning for Dim {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let tensor = cx.operand(0);
        let index = cx.operand(1);
        Ok(step(cx, move |m| {
            let shape = m.get(tensor).as_shaped()?.shape();
            let index = m.get(index).as_index()?;
            let size = usize::try_from(index).ok().and_then(|index| shape.get(index));
            size.copied().map(Datum::index).ok_or_else(|| {
                Stop::undefined(format!("the sizes {shape:?} have no dimension {index}"))
            })
        }))
    }
}

struct Retype(Op);

#[ir_core::attach(ops(Cast, Bitcast))]
impl Meaning for Retype {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let floats = FloatFormat::of(cx.operand_type(0).scalar());
        let shown = floats.filter(|_| cx.ir().is::<Bitcast>(self.0));
        Ok(step(cx, move |m| {
            if let Some(format) = shown {
                let elements = m.get(source).as_shaped()?.elements();
                m.pay(elements.len() as u64)?;
                if elements.iter().any(|element| format.is_nan(element)) {
                    m.choose(Choice::NanBits);
                }
            }
            Ok(m.take(source))
        }))
    }
}

fn reshaped(m: &mut Machine, source: Register, shape: &[i64]) -> Result<Datum> {
    let mut tensor = m.take(source);
    let old = tensor.as_shaped()?;
    if element_count(shape) != Some(old.elements().len()) {
        return Err(no_reshape(old.shape(), shape));
    }
    m.reserve(shape)?;
    tensor.as_shaped_mut()?.reshape(shape);
    Ok(tensor)
}

fn no_reshape(from: &[i64], to: &[i64]) -> Stop {
    Stop::undefined(format!("the sizes {from:?} cannot become {to:?}"))
}

#[ir_core::attach]
impl Meaning for Reshape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let sizes = cx.operand(1);
        let format = cx.int_format(cx.operand_type(1))?;
        Ok(step(cx, move |m| {
            let sizes = m.get(sizes).as_shaped()?.elements();
            let shape: Shape =
                sizes.iter().map(|size| signed(format, size)).collect::<Result<_>>()?;
            reshaped(m, source, &shape)
        }))
    }
}

#[ir_core::attach]
impl Meaning for ExpandShape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let groups = self.reassociation(cx.ir()).0;
        let given = self.sizes(cx.ir());
        let sizes = cx.registers(given.values);
        Ok(step(cx, move |m| {
            let shape = m.mixed(&given.numbers, &sizes)?;
            let old = m.get(source).as_shaped()?.shape();
            let mut pairs = zip(&groups, old);
            if !pairs
                .all(|(group, &size)| element_count(&shape[group.clone()]) == Some(size as usize))
            {
                return Err(no_reshape(old, &shape));
            }
            reshaped(m, source, &shape)
        }))
    }
}

#[ir_core::attach]
impl Meaning for CollapseShape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let groups = self.reassociation(cx.ir()).0;
        Ok(step(cx, move |m| {
            let old = m.get(source).as_shaped()?.shape();
            let sizes = groups.iter().map(|group| Some(element_count(&old[group.clone()])? as i64));
            let shape: Shape = sizes.collect::<Option<_>>().ok_or_else(too_large)?;
            reshaped(m, source, &shape)
        }))
    }
}
