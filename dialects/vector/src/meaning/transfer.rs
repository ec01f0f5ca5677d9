//! Transfers between a vector and a box of a memref or tensor.

use std::ops::Range;

use ir_core::ir::{List, Shape, Type};
use ir_interpreter::{Compiler, Datum, Machine, Meaning, Register, Result, Shaped, Step};

use super::bits::Recast;
use super::lanes::{for_each_lane, generate, lane_at, mask_in, outer_operand, require};
use crate::ops::{Transfer, axes, masked_dims};
use crate::types::{Dim, count, dims, element, is_vector, row_bits, shape, vector_of};
use crate::{TransferRead, TransferWrite};

/// The box that a transfer goes through. Each of its places is one element of the base.
struct Window {
    /// The vector as the base holds it.
    stored: Type,
    sizes: &'static [i64],
    axes: List<Option<usize>>,
    in_bounds: Vec<bool>,
    mask_order: List<usize>,
    mask_sizes: &'static [i64],
    /// The op's own mask, and that of a `vector.mask` around it.
    masks: [Option<Register>; 2],
    indices: List<Register>,
    /// The shape of an element of the base, if that is a vector.
    element_sizes: Option<&'static [i64]>,
    lanes_per_element: usize,
}

/// What a transfer finds at one place of its box.
enum Place<'a> {
    At(&'a [i64]),
    /// Off in the op's own mask, or past the end of a dimension.
    Padded,
    /// Off in the mask around the op.
    Off,
}

type VisitPlace<'a> = dyn FnMut(&mut Machine, Range<usize>, Place) -> Result<()> + 'a;

impl Window {
    fn new(cx: &mut Compiler, it: Transfer) -> Result<Self> {
        let base = cx.ir().type_of(it.base);
        let unit = element(base);
        let outer_mask = outer_operand(cx, 0);
        let stored = stored_type(it.vector, unit).unwrap_or(it.vector);
        let (sizes, rest) = shape(stored).split_at(it.in_bounds.len());
        require(unit.scalar() == stored.scalar() && shape(unit) == rest, base, it.vector)?;
        if shape(stored) != shape(it.vector) {
            // Masks and repetition go by lanes, which then match no whole elements of the base.
            let is_masked = it.mask.is_some() || outer_mask.is_some();
            let repeats_in_row = rest.is_empty() && axes(it.map).last() == Some(&None);
            require(!is_masked && !repeats_in_row, base, it.vector)?;
        }
        Ok(Self {
            stored,
            sizes,
            axes: axes(it.map),
            mask_order: masked_dims(it.map),
            mask_sizes: shape(it.mask_type()),
            masks: [it.mask.map(|mask| cx.register(mask)), outer_mask],
            indices: it.indices.iter().map(|&index| cx.register(index)).collect(),
            element_sizes: is_vector(unit).then_some(rest),
            lanes_per_element: count(unit) as usize,
            in_bounds: it.in_bounds,
        })
    }

    /// Calls `visit` for each place of the box, with the lanes of the vector that belong to it.
    fn visit(&self, m: &mut Machine, limits: &[i64], visit: &mut VisitPlace) -> Result<()> {
        let start = m.indices(&self.indices)?;
        let [own_mask, outer_mask] = self.masks.map(|mask| mask_in(m, mask));
        let mut at = start.clone();
        for_each_lane(m, self.sizes, &mut |m, number, index| {
            let mut is_past_end = false;
            for ((axis, step), &is_promised) in self.axes.iter().zip(index).zip(&self.in_bounds) {
                let Some(axis) = *axis else { continue };
                at[axis] = start[axis].saturating_add(*step);
                is_past_end |= !is_promised && at[axis] >= limits[axis];
            }
            let lane = lane_at(self.mask_sizes, self.mask_order.iter().map(|&dim| index[dim]));
            let place = if !outer_mask.lane(lane).as_bool()? {
                Place::Off
            } else if !own_mask.lane(lane).as_bool()? || is_past_end {
                Place::Padded
            } else {
                Place::At(&at)
            };
            visit(m, number * self.lanes_per_element..(number + 1) * self.lanes_per_element, place)
        })
    }
}

/// The vector that has the same bits in each row, and the scalars of `unit`.
fn stored_type(vector: Type, unit: Type) -> Option<Type> {
    let scalar = unit.scalar();
    let row = row_bits(vector)?;
    let width = row_bits(scalar)?;
    let size = i64::try_from(row.checked_div(width)?).ok()?;
    let mut dims = dims(vector);
    match dims.last_mut() {
        Some(last) => *last = Dim { size, ..*last },
        None if size == 1 => {}
        None => return None,
    }
    (row % width == 0).then(|| vector_of(&dims, scalar))
}

fn recast_if_needed(from: Type, to: Type) -> Result<Option<Recast>> {
    (from != to).then(|| Recast::new(from, to)).transpose()
}

fn sizes_of(base: &Datum) -> Result<Shape> {
    match base {
        Datum::Shaped(tensor) => Ok(tensor.shape().into()),
        _ => Ok(base.as_memref()?.sizes.clone()),
    }
}

#[ir_core::attach]
impl Meaning for TransferRead {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let window = Window::new(cx, self.transfer(ir))?;
        let sizes = shape(window.stored);
        let recast = recast_if_needed(window.stored, cx.result_type(0))?;
        let base = cx.register(self.base(ir));
        let padding = cx.register(self.padding(ir));
        let passthru = outer_operand(cx, 1);
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let base = m.take(base);
            let mut vector = Vec::with_capacity(m.reserve(sizes)?);
            window.visit(m, &sizes_of(&base)?, &mut |m, lanes, place| {
                let (source, first) = match (place, &base, passthru) {
                    (Place::At(at), Datum::Shaped(tensor), _) => (tensor.get(at)?.clone(), 0),
                    (Place::At(at), ..) => (m.memory().load(base.as_memref()?, at)?, 0),
                    (Place::Off, _, Some(passthru)) => (m.get(passthru).clone(), lanes.start),
                    _ => (m.get(padding).clone(), 0),
                };
                vector.extend((first..first + lanes.len()).map(|lane| source.lane(lane).clone()));
                Ok(())
            })?;
            let mut vector = Datum::from(Shaped::new(sizes, vector));
            if let Some(recast) = &recast {
                vector = recast.apply(m, &vector)?;
            }
            m.set(result, vector);
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for TransferWrite {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let window = Window::new(cx, self.transfer(cx.ir()))?;
        let recast = recast_if_needed(cx.operand_type(0), window.stored)?;
        let vector = cx.operand(0);
        let base = cx.operand(1);
        let results = cx.results();
        Ok(Step::new(move |m| {
            let vector = match &recast {
                Some(recast) => recast.apply(m, m.get(vector))?,
                None => m.get(vector).clone(),
            };
            let mut base = m.take(base);
            window.visit(m, &sizes_of(&base)?, &mut |m, lanes, place| {
                let Place::At(at) = place else { return Ok(()) };
                let value = match window.element_sizes {
                    Some(sizes) => generate(m, sizes, &mut |lane, _| {
                        Ok(vector.lane(lanes.start + lane).clone())
                    })?,
                    None => vector.lane(lanes.start).clone(),
                };
                match &base {
                    Datum::Shaped(_) => *base.as_shaped_mut()?.get_mut(at)? = value,
                    _ => m.memory_mut().store(base.as_memref()?, at, value)?,
                }
                Ok(())
            })?;
            m.set_all(&results, [base]);
            Ok(())
        }))
    }
}
