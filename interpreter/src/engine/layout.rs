//! Allocating a buffer with the layout that its type asks for.

use ir_core::ir::{AffineExpr, AffineKind, AffineOperator, AttributeKind, DYNAMIC, Shape, Type};
use ir_core::stack::with_room;

use super::Machine;
use crate::{MemRef, Result, Stop, StopKind, Storage, row_major_strides};

impl Machine<'_> {
    /// Allocates a buffer for a memref of this type, with the strides and the offset of its layout.
    ///
    /// `sizes` has all sizes, and `symbols` what the layout leaves open. Without those, and for a
    /// layout that has no strides, the elements are in row-major order.
    pub fn allocate_as(
        &mut self,
        ty: Type,
        sizes: &[i64],
        symbols: &[i64],
        storage: Storage,
    ) -> Result<MemRef> {
        let memref =
            ty.as_memref().ok_or_else(|| Stop::cannot_run(format!("'{ty}' is no memref")))?;
        let Some((layout, (mut strides, mut offset))) =
            memref.layout.zip(memref.strides_and_offset())
        else {
            return self.allocate(memref.element, sizes, storage);
        };
        if let (AttributeKind::AffineMap(map), [_, ..]) = (layout.kind(), symbols) {
            let at = |dimension| linear(map.results[0], dimension, symbols);
            offset = at(None)?;
            for (dimension, stride) in strides.iter_mut().enumerate() {
                *stride = at(Some(dimension as u32))?.wrapping_sub(offset);
            }
        } else {
            let usual = [0].into_iter().chain(row_major_strides(sizes));
            let entries = [&mut offset].into_iter().chain(&mut strides).zip(usual);
            let mut symbols = symbols.iter();
            for (entry, usual) in entries.filter(|(entry, _)| **entry == DYNAMIC) {
                *entry = symbols.next().copied().unwrap_or(usual);
            }
        }
        self.reserve(sizes)?;
        let (lowest, length) = reach(offset, sizes, &strides).ok_or_else(|| {
            Stop::new(StopKind::TooLarge, format!("the strides {strides:?} span too much memory"))
        })?;
        let buffer = self.allocate(memref.element, &[length], storage)?;
        let mut view = buffer.view(-lowest, memref.element, sizes)?;
        view.offset = offset;
        view.strides = strides;
        Ok(view)
    }
}

/// The lowest position that a buffer must have, which is at most 0, and how many it needs.
fn reach(offset: i64, sizes: &[i64], strides: &Shape) -> Option<(i64, i64)> {
    if sizes.contains(&0) {
        return Some((0, 0));
    }
    let mut lowest = offset;
    let mut highest = offset;
    for (size, stride) in sizes.iter().zip(strides) {
        let bound = if *stride < 0 { &mut lowest } else { &mut highest };
        *bound = bound.checked_add((size - 1).checked_mul(*stride)?)?;
    }
    let lowest = lowest.min(0);
    Some((lowest, highest.max(0).checked_sub(lowest)?.checked_add(1)?))
}

/// The value of a linear layout where one dimension, or none, is 1 and the others are 0.
fn linear(expression: AffineExpr, dimension: Option<u32>, symbols: &[i64]) -> Result<i64> {
    let inner = |part| with_room(|| linear(part, dimension, symbols));
    Ok(match expression.kind() {
        AffineKind::Constant(number) => number,
        AffineKind::Dimension(position) => (Some(position) == dimension).into(),
        AffineKind::Symbol(position) if let Some(&value) = symbols.get(position as usize) => value,
        AffineKind::Binary(AffineOperator::Add, a, b) => inner(a)?.wrapping_add(inner(b)?),
        AffineKind::Binary(AffineOperator::Mul, a, b) => inner(a)?.wrapping_mul(inner(b)?),
        _ => return Err(Stop::cannot_run("its layout is not a sum of products")),
    })
}
