//! Loads and stores.
//!
//! They compute addresses as compiled code does: a row of a vector may run on into the next row of
//! a memref, and need only stay within the buffer.

use ir_core::ir::{Op, Shape, Type};
use ir_interpreter::{Compiler, Datum, IntFormat, Machine, Meaning, Result, Step, Stop};

use super::lanes::{for_each_lane, generate, lane_at, mask_in, outer_operand, require};
use crate::types::{element, is_vector, shape};
use crate::{CompressStore, ExpandLoad, Gather, Load, MaskedLoad, MaskedStore, Scatter, Store};

/// How the lanes of a vector lie in memory.
#[derive(Clone, Copy)]
enum Arrangement {
    /// In a box that spans the last dimensions.
    Box,
    /// Those that are on lie side by side.
    Packed,
    /// Each at its own distance, which an operand in this format gives.
    Indexed(IntFormat),
}

/// Where an op has its operands, and how it goes through memory.
#[derive(Clone, Copy)]
struct Access {
    /// The indices follow it.
    base: usize,
    rank: usize,
    /// Any vector of distances precedes it.
    mask: Option<usize>,
    /// What is stored, or what the lanes that are off get.
    data: usize,
    vector: Type,
    arrangement: Arrangement,
}

impl Access {
    fn new(cx: &Compiler, op: Op) -> Result<Self> {
        let ir = cx.ir();
        let base = usize::from(ir.is::<Store>(op));
        let data = if ir.is::<Store>(op) { 0 } else { ir.num_operands(op) - 1 };
        let vector = if ir.is::<Load>(op) { cx.result_type(0) } else { cx.operand_type(data) };
        let mask = (!ir.is::<Load>(op) && !ir.is::<Store>(op)).then(|| data - 1);
        let rank = shape(cx.operand_type(base)).len();
        let arrangement = if ir.is::<Gather>(op) || ir.is::<Scatter>(op) {
            Arrangement::Indexed(cx.int_format(cx.operand_type(data - 2))?)
        } else if ir.is::<ExpandLoad>(op) || ir.is::<CompressStore>(op) {
            Arrangement::Packed
        } else {
            require(shape(vector).len() <= rank.max(1), cx.operand_type(base), vector)?;
            Arrangement::Box
        };
        if let Some(mask) = mask.map(|mask| cx.operand_type(mask)) {
            require(shape(mask) == shape(vector), mask, vector)?;
        }
        Ok(Self { base, rank, mask, data, vector, arrangement })
    }
}

/// One run of an op through its lanes.
struct Cursor<'a> {
    access: &'a Access,
    operands: &'a [Datum],
    outer_mask: Datum,
    start: i64,
    strides: Shape,
    lanes_on: i64,
}

impl<'a> Cursor<'a> {
    fn new(
        access: &'a Access,
        base: &Datum,
        operands: &'a [Datum],
        outer_mask: Datum,
    ) -> Result<Self> {
        let indices = indices(&operands[access.base + 1..][..access.rank])?;
        let (start, mut strides) = match base {
            Datum::Shaped(tensor) => (lane_at(tensor.shape(), indices) as i64, Shape::new()),
            base => {
                let memref = base.as_memref()?;
                (memref.unchecked_position(&indices), memref.strides.clone())
            }
        };
        if strides.is_empty() {
            strides.push(1);
        }
        Ok(Self { access, operands, outer_mask, start, strides, lanes_on: 0 })
    }

    /// The position of the next lane in the buffer or the tensor, unless the lane is off.
    fn position(&mut self, lane: usize, index: &[i64]) -> Result<Option<i64>> {
        if let Some(mask) = self.access.mask
            && !(self.outer_mask.lane(lane).as_bool()?
                && self.operands[mask].lane(lane).as_bool()?)
        {
            return Ok(None);
        }
        let steps = match self.access.arrangement {
            Arrangement::Box => index,
            Arrangement::Packed => &[self.lanes_on],
            Arrangement::Indexed(format) => {
                let distance = self.operands[self.access.data - 2].lane(lane);
                let bits = distance.as_index()? as u64;
                &[if format.is_narrow() { format.signed(bits) } else { bits as i64 }]
            }
        };
        let terms = steps.iter().rev().zip(self.strides.iter().rev());
        let position = terms.map(|(step, stride)| step.wrapping_mul(*stride));
        let position = position.fold(self.start, i64::wrapping_add);
        self.lanes_on += 1;
        Ok(Some(position))
    }
}

fn outside_tensor(position: i64) -> Stop {
    Stop::undefined(format!("an access at {position} is out of bounds for the tensor"))
}

fn load(m: &Machine, base: &Datum, position: i64) -> Result<Datum> {
    let Datum::Shaped(tensor) = base else {
        return m.memory().load_at(base.as_memref()?, position);
    };
    tensor.elements().get(position as usize).cloned().ok_or_else(|| outside_tensor(position))
}

fn store(m: &mut Machine, base: &mut Datum, position: i64, value: Datum) -> Result<()> {
    if let Datum::Shaped(_) = base {
        let element = base.as_shaped_mut()?.elements_mut().get_mut(position as usize);
        *element.ok_or_else(|| outside_tensor(position))? = value;
        return Ok(());
    }
    m.memory_mut().store_at(base.as_memref()?, position, value)
}

fn indices(operands: &[Datum]) -> Result<Shape> {
    operands.iter().map(Datum::as_index).collect()
}

struct Reads(Op);

#[ir_core::attach(ops(Load, MaskedLoad, ExpandLoad, Gather))]
impl Meaning for Reads {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        if is_vector(element(cx.operand_type(0))) {
            return Ok(cx.evaluate(|m, operands| {
                Ok([m.memory().load(operands[0].as_memref()?, &indices(&operands[1..])?)?])
            }));
        }
        let access = Access::new(cx, self.0)?;
        let outer_mask = outer_operand(cx, 0);
        Ok(cx.evaluate(move |m, operands| {
            let mut cursor = Cursor::new(&access, &operands[0], &operands, mask_in(m, outer_mask))?;
            Ok([generate(m, shape(access.vector), &mut |lane, index| match cursor
                .position(lane, index)?
            {
                Some(position) => load(m, &operands[0], position),
                None => Ok(operands[access.data].lane(lane).clone()),
            })?])
        }))
    }
}

struct Writes(Op);

#[ir_core::attach(ops(Store, MaskedStore, CompressStore, Scatter))]
impl Meaning for Writes {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let access = Access::new(cx, self.0)?;
        let base = cx.operand_type(access.base);
        if is_vector(element(base)) {
            return Ok(cx.evaluate(|m, operands| {
                let at = indices(&operands[2..])?;
                m.memory_mut()
                    .store(operands[1].as_memref()?, &at, operands[0].clone())
                    .map(|()| [])
            }));
        }
        cx.ir().result_types(self.0).try_for_each(|ty| require(ty == base, base, ty))?;
        Ok(cx.evaluate(move |m, mut operands| {
            let mut base = std::mem::take(&mut operands[access.base]);
            let mut cursor = Cursor::new(&access, &base, &operands, true.into())?;
            for_each_lane(m, shape(access.vector), &mut |m, lane, index| {
                let Some(position) = cursor.position(lane, index)? else { return Ok(()) };
                store(m, &mut base, position, operands[access.data].lane(lane).clone())
            })?;
            Ok([base])
        }))
    }
}
