//! Making vectors of their elements, and taking them apart.

use ir_core::ir::{DYNAMIC, Shape};
use ir_interpreter::{Compiler, Datum, Meaning, Result, Shaped, Step};

use super::lanes::{as_type, generate, lane_at, lanes_mut, require};
use crate::ops::part_type;
use crate::types::{count, shape};
use crate::{Broadcast, Extract, FromElements, Insert, ToElements, VScale};

/// The first lane at a position, unless an index is poison or out of bounds.
fn first_lane(sizes: &[i64], position: &[i64], dynamic: &[Datum]) -> Option<usize> {
    let mut dynamic = dynamic.iter();
    let mut index = Shape::from_slice(position);
    for (index, size) in index.iter_mut().zip(sizes) {
        if *index == DYNAMIC {
            *index = dynamic.next()?.bits()? as i64;
        }
        (0..*size).contains(index).then_some(())?;
    }
    Some(lane_at(sizes, index))
}

#[ir_core::attach]
impl Meaning for Broadcast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let from = shape(cx.operand_type(0));
        let to = shape(cx.result_type(0));
        Ok(cx.evaluate(move |m, operands| {
            let source = &operands[0];
            if from.is_empty() {
                return Ok([m.filled(to, source.lane(0).clone())?.into()]);
            }
            Ok([generate(m, to, &mut |_, index| {
                let pairs = index[to.len() - from.len()..].iter().zip(from);
                Ok(source.lane(lane_at(from, pairs.map(|(index, size)| index % size))).clone())
            })?])
        }))
    }
}

#[ir_core::attach]
impl Meaning for Extract {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let sizes = shape(cx.operand_type(0));
        let ty = cx.result_type(0);
        let position = self.static_position(cx.ir());
        Ok(cx.evaluate(move |m, operands| {
            let source = &operands[0];
            let first =
                source.as_shaped().ok().and_then(|_| first_lane(sizes, &position, &operands[1..]));
            let Some(first) = first else { return Ok([m.poison(ty)?]) };
            let part =
                generate(m, shape(ty), &mut |lane, _| Ok(source.lane(first + lane).clone()))?;
            Ok([as_type(part, ty)])
        }))
    }
}

#[ir_core::attach]
impl Meaning for Insert {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let part = cx.operand_type(0);
        let whole = cx.operand_type(1);
        let position = self.static_position(cx.ir());
        require(part == part_type(whole, position.len()), part, whole)?;
        Ok(cx.evaluate(move |m, mut operands| {
            let mut dest = std::mem::take(&mut operands[1]);
            let lanes = lanes_mut(m, &mut dest, shape(whole))?;
            match first_lane(shape(whole), &position, &operands[2..]) {
                Some(first) => (0..count(part) as usize)
                    .for_each(|lane| lanes[first + lane] = operands[0].lane(lane).clone()),
                None => lanes.fill(Datum::Poison),
            }
            Ok([dest])
        }))
    }
}

#[ir_core::attach]
impl Meaning for ToElements {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let lanes = count(cx.operand_type(0));
        Ok(cx.evaluate(move |m, operands| {
            m.pay(lanes)?;
            Ok((0..lanes as usize).map(move |lane| operands[0].lane(lane).clone()))
        }))
    }
}

#[ir_core::attach]
impl Meaning for FromElements {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let sizes = shape(cx.result_type(0));
        Ok(cx.evaluate(move |m, operands| {
            m.reserve(sizes)?;
            Ok([Shaped::new(sizes, operands.into_vec()).into()])
        }))
    }
}

#[ir_core::attach]
impl Meaning for crate::Step {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let sizes = shape(cx.result_type(0));
        Ok(cx.evaluate(move |m, _| Ok([generate(m, sizes, &mut |_, at| Ok(Datum::index(at[0])))?])))
    }
}

#[ir_core::attach]
impl Meaning for VScale {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|_, _| Ok([Datum::index(1)])))
    }
}
