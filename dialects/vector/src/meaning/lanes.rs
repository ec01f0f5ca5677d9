//! Going through the lanes of a vector.

use ir_core::ir::Type;
use ir_interpreter::{Compiler, Datum, Indices, Machine, Register, Result, Shaped, Stop};

use crate::Mask;
use crate::types::is_vector;

/// The lane at an index, or the first lane of the part at a shorter one.
pub(super) fn lane_at(shape: &[i64], index: impl IntoIterator<Item = i64>) -> usize {
    let mut index = index.into_iter();
    let next = |lane: i64, &size| lane.wrapping_mul(size).wrapping_add(index.next().unwrap_or(0));
    shape.iter().fold(0, next) as usize
}

type VisitLane<'a> = dyn FnMut(&mut Machine, usize, &[i64]) -> Result<()> + 'a;

/// Calls `visit` with the number and the index of each lane, and pays for them.
pub(super) fn for_each_lane(m: &mut Machine, shape: &[i64], visit: &mut VisitLane) -> Result<()> {
    m.pay(shape.iter().fold(1, |lanes: u64, &size| lanes.saturating_mul(size as u64)))?;
    let mut indices = Indices::new(shape);
    let mut lane = 0;
    while let Some(index) = indices.advance() {
        visit(m, lane, index)?;
        lane += 1;
    }
    Ok(())
}

/// The vector that has in each lane what `make` gives for its number and its index.
pub(super) fn generate(
    m: &Machine,
    shape: &[i64],
    make: &mut dyn FnMut(usize, &[i64]) -> Result<Datum>,
) -> Result<Datum> {
    let mut lanes = Vec::with_capacity(m.reserve(shape)?);
    let mut indices = Indices::new(shape);
    while let Some(index) = indices.advance() {
        lanes.push(make(lanes.len(), index)?);
    }
    Ok(Shaped::new(shape, lanes).into())
}

/// The lanes of a vector to change, even if it was poison as a whole.
pub(super) fn lanes_mut<'d>(
    m: &Machine,
    vector: &'d mut Datum,
    shape: &[i64],
) -> Result<&'d mut [Datum]> {
    if vector.is_poison() {
        *vector = m.filled(shape, Datum::Poison)?.into();
    }
    m.pay(vector.as_shaped()?.elements().len() as u64)?;
    Ok(vector.as_shaped_mut()?.elements_mut())
}

/// Unwraps the one lane of a result whose type is a scalar.
pub(super) fn as_type(vector: Datum, ty: Type) -> Datum {
    if is_vector(ty) { vector } else { vector.lane(0).clone() }
}

/// Refuses types that the verifier lets pass, as MLIR's does, but that mean nothing together.
pub(super) fn require(holds: bool, one: Type, other: Type) -> Result<()> {
    let refusal = || Stop::cannot_run(format!("it has no meaning on '{one}' with '{other}'"));
    holds.then_some(()).ok_or_else(refusal)
}

/// Where a [`Mask`] puts its operand at this place for the op in it.
pub(super) fn outer_operand(cx: &mut Compiler, index: usize) -> Option<Register> {
    let mask = Mask::around(cx.ir(), cx.op()).filter(|&mask| index < cx.ir().num_operands(mask))?;
    Some(cx.shared_register(mask.op(), index))
}

/// The mask in a register, or else one that has all lanes on.
pub(super) fn mask_in(m: &Machine, register: Option<Register>) -> Datum {
    register.map_or(true.into(), |register| m.get(register).clone())
}

/// `on` or `off`, as a lane of a mask says, or poison.
pub(super) fn select(lane: &Datum, on: Datum, off: &Datum) -> Datum {
    match lane.bits() {
        Some(0) => off.clone(),
        Some(_) => on,
        None => Datum::Poison,
    }
}
