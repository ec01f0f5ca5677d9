//! Allocating and freeing, within a limit.

use ir_core::ir::Type;

use super::addresses::Addressed;
use super::memref::lanes;
use super::{BufferId, MemRef};
use crate::value::live_cells;
use crate::{Datum, Result, Stop, StopKind, element_count};

/// What an element costs the host, whatever its type.
const CELL_BYTES: u64 = size_of::<Datum>() as u64;

/// Where a buffer lives, which says who may free it and write to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// Until the program frees it.
    Heap,
    /// Until the function or the allocation scope ends.
    Stack,
    /// For the whole run.
    Global,
    /// For the whole run, and to write to it is undefined behaviour.
    Constant,
}

#[derive(Debug)]
pub(super) struct Buffer {
    /// Goes up when the buffer is freed.
    pub(super) generation: u32,
    pub(super) storage: Storage,
    pub(super) cells: Vec<Datum>,
}

impl Buffer {
    /// In cells.
    const OVERHEAD: usize = 4;
}

/// The buffers of one run. Each access is checked.
#[derive(Debug)]
pub struct Memory {
    pub(super) buffers: Vec<Buffer>,
    free_slots: Vec<u32>,
    stack: Vec<BufferId>,
    pub(super) addressed: Addressed,
    /// The cells of buffers and call frames.
    held: u64,
    live_at_start: i64,
    pub(crate) limit: u64,
    pub(crate) is_zeroed: bool,
}

impl Memory {
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            buffers: Vec::new(),
            free_slots: Vec::new(),
            stack: Vec::new(),
            addressed: Addressed::default(),
            held: 0,
            live_at_start: live_cells(),
            limit,
            is_zeroed: false,
        }
    }

    /// What a scalar holds before it is written: poison, or zero on a machine that is
    /// [zeroed](crate::Machine::with_zeroed_memory).
    pub fn uninitialized(&self, ty: Type) -> Datum {
        if self.is_zeroed { Datum::zero(ty) } else { Datum::Poison }
    }

    /// A new buffer in row-major order, with [`uninitialized`](Self::uninitialized) elements.
    pub fn allocate(&mut self, element: Type, sizes: &[i64], storage: Storage) -> Result<MemRef> {
        let (scalar, lanes) = lanes(element);
        let count = self.room_for(sizes, lanes as u64)?;
        let mut cells = Vec::new();
        if cells.try_reserve_exact(count).is_err() {
            let message = format!("the host has no memory for {count} elements");
            return Err(Stop::new(StopKind::TooLarge, message));
        }
        cells.resize(count, self.uninitialized(scalar));
        self.held += (count + Buffer::OVERHEAD) as u64;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.buffers.push(Buffer { generation: 0, storage, cells: Vec::new() });
            self.buffers.len() as u32 - 1
        });
        let buffer = &mut self.buffers[slot as usize];
        buffer.storage = storage;
        buffer.cells = cells;
        let id = BufferId { slot, generation: buffer.generation };
        if storage == Storage::Stack {
            self.stack.push(id);
        }
        Ok(MemRef::new(id, element, sizes))
    }

    /// Frees a buffer, which must be on the heap.
    pub fn free(&mut self, buffer: BufferId) -> Result<()> {
        match self.storage(buffer) {
            Some(Storage::Heap) => self.release(buffer),
            Some(Storage::Stack) => return Err(Stop::undefined("the buffer is on the stack")),
            Some(_) => return Err(Stop::undefined("the buffer is a global")),
            None => return Err(Stop::undefined("the buffer is already freed")),
        }
        Ok(())
    }

    /// Where a buffer lives; `None` once it is freed.
    pub fn storage(&self, buffer: BufferId) -> Option<Storage> {
        Some(self.buffer(buffer).ok()?.storage)
    }

    pub(crate) fn set_storage(&mut self, buffer: BufferId, storage: Storage) {
        self.buffers[buffer.slot as usize].storage = storage;
    }

    /// All scalars of a buffer; `None` once it is freed.
    pub fn cells(&self, buffer: BufferId) -> Option<&[Datum]> {
        Some(&self.buffer(buffer).ok()?.cells)
    }

    /// The same, to change, even for a constant.
    pub fn cells_mut(&mut self, buffer: BufferId) -> Option<&mut [Datum]> {
        self.buffer(buffer).ok()?;
        Some(&mut self.buffers[buffer.slot as usize].cells)
    }

    /// A view of all scalars of the buffer that a memref looks into.
    pub(crate) fn whole(&self, memref: &MemRef) -> MemRef {
        let count = self.cells(memref.buffer).map_or(0, <[Datum]>::len);
        MemRef::new(memref.buffer, memref.cell, &[count as i64])
    }

    #[inline]
    pub(super) fn buffer(&self, id: BufferId) -> Result<&Buffer> {
        let buffer = self.buffers.get(id.slot as usize).filter(|it| it.generation == id.generation);
        buffer.ok_or_else(|| Stop::undefined("the buffer is used after it was freed"))
    }

    fn release(&mut self, id: BufferId) {
        let buffer = &mut self.buffers[id.slot as usize];
        self.held -= (std::mem::take(&mut buffer.cells).len() + Buffer::OVERHEAD) as u64;
        buffer.generation += 1;
        if buffer.generation < u32::MAX {
            self.free_slots.push(id.slot);
        }
    }

    pub(crate) fn stack_height(&self) -> usize {
        self.stack.len()
    }

    #[inline]
    pub(crate) fn unwind_stack(&mut self, height: usize) {
        while self.stack.len() > height {
            let top = self.stack.pop().expect("the stack is not empty");
            self.release(top);
        }
    }

    /// How many more cells fit under the limit.
    #[inline]
    pub(crate) fn room(&self) -> u64 {
        let in_values = (live_cells() - self.live_at_start).max(0) as u64;
        (self.limit / CELL_BYTES).saturating_sub(self.held + in_values)
    }

    /// The number of cells for a shape whose elements have this many each, if they fit.
    pub(crate) fn room_for(&self, shape: &[i64], lanes: u64) -> Result<usize> {
        if let Some(size) = shape.iter().find(|&&size| size < 0) {
            return Err(Stop::undefined(format!("the size {size} is negative")));
        }
        let count = element_count(shape).and_then(|count| (count as u64).checked_mul(lanes));
        match count.filter(|&count| count < self.room()).map(usize::try_from) {
            Some(Ok(count)) => Ok(count),
            _ => Err(self.too_large(&format!("allocating {shape:?} elements"))),
        }
    }

    /// Passes on a new number, unless it is a wide one that has used up the memory.
    #[inline]
    pub(crate) fn admit(&self, number: Datum) -> Result<Datum> {
        if matches!(number, Datum::Wide(_)) && self.room() == 0 {
            return Err(self.too_large("this wide number"));
        }
        Ok(number)
    }

    /// Counts the cells of a call frame, until [`leave_frame`](Self::leave_frame).
    #[inline]
    pub(crate) fn enter_frame(&mut self, cells: u64) -> Result<()> {
        if cells > self.room() {
            return Err(self.too_large("this call"));
        }
        self.held += cells;
        Ok(())
    }

    #[inline]
    pub(crate) fn leave_frame(&mut self, cells: u64) {
        self.held -= cells;
    }

    #[cold]
    fn too_large(&self, what: &str) -> Stop {
        let limit = match self.limit {
            bytes if bytes.is_multiple_of(1 << 20) => format!("{} MiB", bytes >> 20),
            bytes => format!("{bytes} bytes"),
        };
        let message = format!("{what} would take the run beyond its memory limit of {limit}");
        Stop::new(StopKind::TooLarge, message)
    }
}
