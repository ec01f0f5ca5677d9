//! The ops that move elements: slices, shuffles, transposes and casts.

use ir_core::ir::Shape;
use ir_interpreter::{Compiler, Data, Datum, Meaning, Result, Step, row_major_strides};

use super::lanes::{generate, lane_at};
use crate::types::{element, shape};
use crate::{
    Deinterleave, ExtractStridedSlice, InsertStridedSlice, Interleave, ScalableExtract,
    ScalableInsert, ShapeCast, Shuffle, Transpose, TypeCast,
};

/// A lane of one of an op's results.
struct Lane<'a> {
    result: usize,
    number: usize,
    index: &'a [i64],
}

/// An operand and a lane of it, or `None` for poison.
type Origin = Option<(usize, usize)>;

/// The step of an op whose results have one shape, and only copy lanes of its operands.
fn copying(cx: &mut Compiler, origin: Box<dyn Fn(Lane) -> Origin + Send + Sync>) -> Result<Step> {
    let sizes = shape(cx.result_type(0));
    let results = cx.ir().num_results(cx.op());
    Ok(cx.evaluate(move |m, operands| {
        let make = |result| {
            generate(m, sizes, &mut |number, index| {
                let origin = origin(Lane { result, number, index });
                Ok(origin.map_or(Datum::Poison, |(operand, at)| operands[operand].lane(at).clone()))
            })
        };
        (0..results).map(make).collect::<Result<Data>>()
    }))
}

/// The lane at an index less some offsets, if that is inside the shape.
fn lane_inside(sizes: &[i64], index: &[i64], offsets: &[i64]) -> Option<usize> {
    let inner = index.iter().zip(offsets).map(|(index, offset)| index.wrapping_sub(*offset));
    let is_inside = inner.clone().zip(sizes).all(|(index, &size)| (0..size).contains(&index));
    is_inside.then(|| lane_at(sizes, inner))
}

fn extracting(cx: &mut Compiler, mut offsets: Vec<i64>) -> Result<Step> {
    let whole = shape(cx.operand_type(0));
    offsets.resize(whole.len(), 0);
    offsets.iter_mut().for_each(|offset| *offset = offset.wrapping_neg());
    copying(cx, Box::new(move |lane| Some((0, lane_inside(whole, lane.index, &offsets)?))))
}

fn inserting(cx: &mut Compiler, offsets: Vec<i64>) -> Result<Step> {
    let mut part = Shape::from_slice(shape(cx.operand_type(0)));
    part.insert_many(0, std::iter::repeat_n(1, offsets.len() - part.len()));
    let origin = move |lane: Lane| match lane_inside(&part, lane.index, &offsets) {
        Some(inner) => Some((0, inner)),
        None => Some((1, lane.number)),
    };
    copying(cx, Box::new(origin))
}

#[ir_core::attach]
impl Meaning for ExtractStridedSlice {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        extracting(cx, self.offsets(cx.ir()))
    }
}

#[ir_core::attach]
impl Meaning for InsertStridedSlice {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        inserting(cx, self.offsets(cx.ir()))
    }
}

#[ir_core::attach]
impl Meaning for ScalableExtract {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        extracting(cx, vec![self.pos(cx.ir())])
    }
}

#[ir_core::attach]
impl Meaning for ScalableInsert {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let position = self.pos(cx.ir());
        let room = shape(cx.operand_type(1))[0] - shape(cx.operand_type(0))[0];
        match (0..=room).contains(&position) {
            true => inserting(cx, vec![position]),
            false => copying(cx, Box::new(|_| None)),
        }
    }
}

#[ir_core::attach]
impl Meaning for Shuffle {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let mask = self.mask(cx.ir());
        let first_rows = shape(cx.operand_type(0)).first().map_or(1, |&rows| rows as usize);
        let row = &shape(cx.result_type(0))[1..];
        let origin = move |lane: Lane| {
            let length = row.iter().product::<i64>() as usize;
            let picked = usize::try_from(mask[lane.index[0] as usize]).ok()?;
            let operand = usize::from(picked >= first_rows);
            Some((operand, (picked - operand * first_rows) * length + lane.number % length))
        };
        copying(cx, Box::new(origin))
    }
}

#[ir_core::attach]
impl Meaning for Interleave {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        copying(cx, Box::new(|lane| Some((lane.number % 2, lane.number / 2))))
    }
}

#[ir_core::attach]
impl Meaning for Deinterleave {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        copying(cx, Box::new(|lane| Some((0, lane.number * 2 + lane.result))))
    }
}

#[ir_core::attach]
impl Meaning for Transpose {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let strides = row_major_strides(shape(cx.operand_type(0)));
        let steps: Shape =
            self.permutation(cx.ir()).iter().map(|&dim| strides[dim as usize]).collect();
        let origin = move |lane: Lane| {
            let terms = lane.index.iter().zip(&steps).map(|(index, step)| index * step);
            Some((0, terms.sum::<i64>() as usize))
        };
        copying(cx, Box::new(origin))
    }
}

#[ir_core::attach]
impl Meaning for ShapeCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        copying(cx, Box::new(|lane| Some((0, lane.number))))
    }
}

#[ir_core::attach]
impl Meaning for TypeCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        Ok(cx.evaluate(move |_, operands| {
            if operands[0].is_poison() {
                return Ok([Datum::Poison]);
            }
            let memref = operands[0].as_memref()?;
            Ok([memref.view(memref.offset, element(ty), shape(ty))?.into()])
        }))
    }
}
