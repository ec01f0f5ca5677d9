//! Checked loads and stores.

use std::ops::Range;

use ir_core::ir::TypeKind;

use super::bytes::{gather, scatter};
use super::memref::lanes;
use super::{BufferId, MemRef, Memory, Storage};
use crate::{Datum, Indices, Result, Shaped, Stop};

impl Memory {
    /// The element at these indices.
    #[inline]
    pub fn load(&self, memref: &MemRef, indices: &[i64]) -> Result<Datum> {
        self.load_at(memref, memref.position(indices)?)
    }

    /// Replaces the element at these indices.
    #[inline]
    pub fn store(&mut self, memref: &MemRef, indices: &[i64], value: Datum) -> Result<()> {
        self.store_at(memref, memref.position(indices)?, value)
    }

    /// The element at a [position](MemRef), which need only lie within the buffer.
    #[inline]
    pub fn load_at(&self, memref: &MemRef, position: i64) -> Result<Datum> {
        let cells = &self.buffer(memref.buffer)?.cells;
        let cells = &cells[cells_of(memref, position, cells.len())?];
        Ok(if memref.is_plain { cells[0].clone() } else { assemble(memref, cells) })
    }

    /// Replaces the element at a [position](MemRef), which need only lie within the buffer.
    #[inline]
    pub fn store_at(&mut self, memref: &MemRef, position: i64, value: Datum) -> Result<()> {
        if self.buffer(memref.buffer)?.storage == Storage::Constant {
            return Err(Stop::undefined("the buffer is a constant"));
        }
        let cells = &mut self.buffers[memref.buffer.slot as usize].cells;
        let range = cells_of(memref, position, cells.len())?;
        match memref.is_plain {
            true => cells[range.start] = value,
            false => spread(memref, &value, &mut cells[range]),
        }
        Ok(())
    }

    /// The bits in a cell, if it exists and has some.
    #[inline(always)]
    pub(crate) fn bits_in(&self, id: BufferId, cell: usize) -> Option<u64> {
        let buffer = self.buffers.get(id.slot as usize)?;
        buffer.cells.get(cell).filter(|_| buffer.generation == id.generation)?.bits()
    }

    /// The same, to change, if that is allowed.
    #[inline(always)]
    pub(crate) fn bits_in_mut(&mut self, id: BufferId, cell: usize) -> Option<&mut u64> {
        let buffer = self.buffers.get_mut(id.slot as usize)?;
        let is_open = buffer.generation == id.generation && buffer.storage != Storage::Constant;
        match buffer.cells.get_mut(cell)? {
            Datum::Bits(bits) if is_open => Some(bits),
            _ => None,
        }
    }

    /// All elements of a memref. A step first [pays](crate::Meter::pay) for them.
    pub fn read(&self, memref: &MemRef) -> Result<Shaped> {
        self.room_for(&memref.sizes, lanes(memref.element).1 as u64)?;
        let mut elements = Vec::new();
        let mut indices = Indices::new(&memref.sizes);
        while let Some(index) = indices.advance() {
            elements.push(self.load_at(memref, memref.unchecked_position(index))?);
        }
        Ok(Shaped::new(&memref.sizes, elements))
    }

    /// Replaces all elements of a memref. Another shape is undefined behaviour.
    pub fn write(&mut self, memref: &MemRef, value: &Shaped) -> Result<()> {
        if memref.sizes[..] != *value.shape() {
            let message = format!("the sizes {:?} and {:?} differ", value.shape(), memref.sizes);
            return Err(Stop::undefined(message));
        }
        let mut indices = Indices::new(&memref.sizes);
        for element in value.elements() {
            let index = indices.advance().expect("each element has an index");
            self.store_at(memref, memref.unchecked_position(index), element.clone())?;
        }
        Ok(())
    }
}

#[inline]
fn cells_of(memref: &MemRef, position: i64, length: usize) -> Result<Range<usize>> {
    let start = i128::from(memref.base) + i128::from(position) * i128::from(memref.span);
    let end = start + i128::from(memref.span);
    if start < 0 || end > length as i128 {
        return Err(outside_buffer(start, length));
    }
    Ok(start as usize..end as usize)
}

#[cold]
fn outside_buffer(start: i128, length: usize) -> Stop {
    Stop::undefined(format!("an access at {start} is out of bounds for a buffer of size {length}"))
}

/// Whether the scalars are stored as they are, and if not, how many bytes each takes.
fn bytes_per_lane(memref: &MemRef) -> Option<usize> {
    let (scalar, count) = lanes(memref.element);
    (scalar.width() != memref.cell.width()).then(|| (memref.span / count.max(1)).max(1) as usize)
}

fn assemble(memref: &MemRef, cells: &[Datum]) -> Datum {
    let TypeKind::Vector { shape, element, .. } = memref.element.kind() else {
        return gather(cells, memref.element);
    };
    let lanes = match bytes_per_lane(memref) {
        Some(size) => cells.chunks(size).map(|bytes| gather(bytes, *element)).collect(),
        None => cells.to_vec(),
    };
    Shaped::new(shape, lanes).into()
}

fn spread(memref: &MemRef, value: &Datum, cells: &mut [Datum]) {
    let size = bytes_per_lane(memref);
    for (lane, cells) in cells.chunks_mut(size.unwrap_or(1)).enumerate() {
        match size {
            Some(_) => scatter(value.lane(lane), cells),
            None => cells[0] = value.lane(lane).clone(),
        }
    }
}
