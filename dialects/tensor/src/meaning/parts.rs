//! The ops that read or replace some elements.

use std::collections::HashSet;
use std::iter::zip;

use ir_core::ir::{Op, Shape, Value};
use ir_interpreter::{
    Compiler, Datum, Indices, IntFormat, Machine, Meaning, Register, Registers, Result, Shaped,
    Step, Stop, row_major_strides,
};

use super::{same_sizes, signed, step};
use crate::slice::slice_of;
use crate::types::shape_of;
use crate::{Extract, ExtractSlice, Gather, Insert, InsertSlice, ParallelInsertSlice, Scatter};

#[ir_core::attach]
impl Meaning for Extract {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let tensor = cx.operand(0);
        let indices = cx.registers(self.indices(cx.ir()));
        Ok(step(cx, move |m| m.get(tensor).as_shaped()?.get(&m.indices(&indices)?).cloned()))
    }
}

#[ir_core::attach]
impl Meaning for Insert {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let scalar = cx.operand(0);
        let dest = cx.operand(1);
        let indices = cx.registers(self.indices(cx.ir()));
        Ok(step(cx, move |m| {
            let mut tensor = m.take(dest);
            *tensor.as_shaped_mut()?.get_mut(&m.indices(&indices)?)? = m.take(scalar);
            Ok(tensor)
        }))
    }
}

/// Some elements of a tensor: where each is in it, and the shape that they make.
struct Part {
    positions: Vec<usize>,
    shape: Shape,
}

impl Part {
    fn read(&self, whole: &Shaped) -> Datum {
        let elements = self.positions.iter().map(|&position| whole.elements()[position].clone());
        Shaped::new(&self.shape, elements.collect()).into()
    }

    fn write(&self, source: &Shaped, whole: &mut Shaped) -> Result<()> {
        same_sizes(source.shape(), &self.shape)?;
        for (&position, element) in zip(&self.positions, source.elements()) {
            whole.elements_mut()[position] = element.clone();
        }
        Ok(())
    }
}

/// Appends the position of each element of a box, whose neighbours are `steps` apart.
fn append_box(positions: &mut Vec<usize>, first: i64, sizes: &[i64], steps: &[i64]) {
    let mut indices = Indices::new(sizes);
    while let Some(index) = indices.advance() {
        let distance: i64 = zip(index, steps).map(|(index, step)| index * step).sum();
        positions.push((first + distance) as usize);
    }
}

fn dot(one: &[i64], other: &[i64]) -> i64 {
    zip(one, other).fold(0, |sum, (a, b)| sum.wrapping_add(a.wrapping_mul(*b)))
}

/// The offsets, sizes and strides of an op, and the shape of the smaller of its tensors.
struct Slice {
    lists: [(Shape, Registers); 3],
    shape: &'static [i64],
    is_written: bool,
}

impl Slice {
    fn new(cx: &mut Compiler, part: Value) -> Self {
        let slice = slice_of(cx.ir(), cx.op());
        let lists = [slice.offsets, slice.sizes, slice.strides];
        Self {
            lists: lists.map(|list| (list.numbers, cx.registers(list.values))),
            shape: shape_of(cx.ir(), part),
            is_written: !cx.ir().is::<ExtractSlice>(cx.op()),
        }
    }

    fn locate(&self, m: &Machine, whole: Register) -> Result<Part> {
        let bounds = m.get(whole).as_shaped()?.shape();
        let [offsets, sizes, strides] =
            self.lists.each_ref().map(|(all, values)| m.mixed(all, values));
        let [offsets, sizes, strides] = [offsets?, sizes?, strides?];
        let is_empty = sizes.contains(&0);
        for (dimension, &bound) in bounds.iter().enumerate() {
            let [first, size, stride] =
                [&offsets, &sizes, &strides].map(|list| i128::from(list[dimension]));
            let is_inside = |index| (0..bound.into()).contains(&index);
            if size < 0 || !(is_empty || is_inside(first) && is_inside(first + (size - 1) * stride))
            {
                return Err(Stop::undefined(format!(
                    "the slice {offsets:?} {sizes:?} {strides:?} is out of bounds for the sizes {bounds:?}"
                )));
            }
            if self.is_written && stride == 0 && size > 1 {
                return Err(Stop::undefined("a stride of 0 replaces one element several times"));
            }
        }
        let mut positions = Vec::with_capacity(m.reserve(&sizes)?);
        let units = row_major_strides(bounds);
        let steps: Shape = zip(&strides, &units).map(|(a, b)| a.wrapping_mul(*b)).collect();
        append_box(&mut positions, dot(&offsets, &units), &sizes, &steps);
        Ok(Part { positions, shape: m.mixed(self.shape, &self.lists[1].1)? })
    }
}

#[ir_core::attach]
impl Meaning for ExtractSlice {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let slice = Slice::new(cx, self.result(cx.ir()));
        Ok(step(cx, move |m| Ok(slice.locate(m, source)?.read(m.get(source).as_shaped()?))))
    }
}

/// The tensor `dest` with a part replaced by `source`.
fn replaced(m: &mut Machine, part: &Part, source: Register, dest: Register) -> Result<Datum> {
    let source = m.get(source).clone();
    let mut tensor = m.take(dest);
    part.write(source.as_shaped()?, tensor.as_shaped_mut()?)?;
    Ok(tensor)
}

#[ir_core::attach]
impl Meaning for InsertSlice {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let dest = cx.operand(1);
        let slice = Slice::new(cx, self.source(cx.ir()));
        Ok(step(cx, move |m| replaced(m, &slice.locate(m, dest)?, source, dest)))
    }
}

/// It changes the shared tensor in its register, from which the loop takes its result.
#[ir_core::attach]
impl Meaning for ParallelInsertSlice {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let dest = cx.operand(1);
        let slice = Slice::new(cx, self.source(cx.ir()));
        Ok(Step::new(move |m| {
            if m.get(dest).is_poison() {
                return Ok(());
            }
            let part = slice.locate(m, dest)?;
            let source = match m.get(source) {
                Datum::Poison => m.filled(&part.shape, Datum::Poison)?.into(),
                source => source.clone(),
            };
            part.write(source.as_shaped()?, m.get_mut(dest).as_shaped_mut()?)
        }))
    }
}

/// The slices that a gather or a scatter picks.
struct Picks {
    indices: Register,
    format: IntFormat,
    dimensions: Shape,
    /// The rank of the tensor of all slices.
    rank: usize,
    is_unique: bool,
}

impl Picks {
    fn new(cx: &mut Compiler, op: Op, dimensions: Shape, slices: Value) -> Result<Self> {
        let last = cx.ir().num_operands(op) - 1;
        Ok(Self {
            indices: cx.operand(last),
            format: cx.int_format(cx.operand_type(last))?,
            dimensions,
            rank: shape_of(cx.ir(), slices).len(),
            is_unique: cx.ir().attribute(op, "unique").is_some(),
        })
    }

    fn locate(&self, m: &Machine, whole: Register) -> Result<Part> {
        let bounds = m.get(whole).as_shaped()?.shape();
        let indices = m.get(self.indices).as_shaped()?;
        let rows = &indices.shape()[..indices.shape().len() - 1];
        let is_picked = |dimension: usize| self.dimensions.contains(&(dimension as i64));
        let keeps_picked = self.rank == rows.len() + bounds.len();
        let sizes: Shape =
            (0..bounds.len()).map(|at| if is_picked(at) { 1 } else { bounds[at] }).collect();
        let kept = (0..bounds.len()).filter(|&at| keeps_picked || !is_picked(at));
        let shape: Shape = rows.iter().copied().chain(kept.map(|at| sizes[at])).collect();
        let mut positions = Vec::with_capacity(m.reserve(&shape)?);
        m.pay(indices.elements().len() as u64)?;
        let units = row_major_strides(bounds);
        let mut seen = HashSet::new();
        for row in indices.elements().chunks(self.dimensions.len()) {
            let mut first = Shape::from_elem(0, bounds.len());
            for (&dimension, coordinate) in zip(&self.dimensions, row) {
                first[dimension as usize] = signed(self.format, coordinate)?;
            }
            if (0..bounds.len()).any(|at| is_picked(at) && !(0..bounds[at]).contains(&first[at])) {
                return Err(Stop::out_of_bounds(&first, bounds));
            }
            if self.is_unique && !seen.insert(first.clone()) {
                return Err(Stop::undefined(format!("the index {first:?} is not unique")));
            }
            append_box(&mut positions, dot(&first, &units), &sizes, &units);
        }
        Ok(Part { positions, shape })
    }
}

#[ir_core::attach]
impl Meaning for Gather {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let picks = Picks::new(cx, self.op(), self.gather_dims(cx.ir()), self.result(cx.ir()))?;
        Ok(step(cx, move |m| Ok(picks.locate(m, source)?.read(m.get(source).as_shaped()?))))
    }
}

#[ir_core::attach]
impl Meaning for Scatter {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let source = cx.operand(0);
        let dest = cx.operand(1);
        let picks = Picks::new(cx, self.op(), self.scatter_dims(cx.ir()), self.source(cx.ir()))?;
        Ok(step(cx, move |m| replaced(m, &picks.locate(m, dest)?, source, dest)))
    }
}
