//! The state of a run, and what steps do with it.

use std::mem;
use std::ops::Deref;

use ir_core::ir::{Attribute, DYNAMIC, Name, Shape, Type};
use rustc_hash::FxHashMap;

use super::{Program, Register};
use crate::{BufferId, Data, Datum, Host, MemRef, Memory, Meter, Result, Shaped, Storage};

/// What a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many ops may run. An op on many elements counts for each. By default there is no limit.
    pub fuel: u64,
    /// How deep calls may be nested: 100,000 by default.
    pub depth: usize,
    /// The host's bytes for buffers, tensors and calls: 4 GiB by default. An element takes 16.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel: u64::MAX, depth: 100_000, memory: 4 << 30 }
    }
}

/// One run of a [`Program`]. Its memory and its globals last from one [`call`](Self::call) to the next.
///
/// It derefs to its [`Meter`], for `pay` and `choose`.
pub struct Machine<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) host: &'a mut dyn Host,
    pub(super) memory: Memory,
    meter: Meter,
    /// The registers of the function that is running.
    pub(super) frame: Vec<Datum>,
    pub(super) spare_frames: Vec<Vec<Datum>>,
    pub(super) depth: usize,
    pub(super) depth_limit: usize,
    pub(super) globals: FxHashMap<Name, Datum>,
}

impl Deref for Machine<'_> {
    type Target = Meter;

    #[inline]
    fn deref(&self) -> &Meter {
        &self.meter
    }
}

impl<'a> Machine<'a> {
    /// A machine with the default [`Limits`], on which memory is poison until it is written.
    pub fn new(program: &'a Program<'a>, host: &'a mut dyn Host) -> Self {
        let limits = Limits::default();
        Self {
            program,
            host,
            memory: Memory::new(limits.memory),
            meter: Meter::new(limits.fuel),
            frame: Vec::new(),
            spare_frames: Vec::new(),
            depth: 0,
            depth_limit: limits.depth,
            globals: FxHashMap::default(),
        }
    }

    /// The same with other limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter = Meter::new(limits.fuel);
        self.depth_limit = limits.depth;
        self.memory.limit = limits.memory;
        self
    }

    /// The same with new buffers and empty tensors full of zeros, which many real programs count on.
    #[must_use]
    pub fn with_zeroed_memory(mut self) -> Self {
        self.memory.is_zeroed = true;
        self
    }

    /// The buffers.
    #[inline]
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The buffers, to change.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

/// Registers.
impl Machine<'_> {
    /// The value in a register.
    #[inline]
    pub fn get(&self, register: Register) -> &Datum {
        &self.frame[register.index as usize]
    }

    /// The same, to change where it is.
    #[inline]
    pub fn get_mut(&mut self, register: Register) -> &mut Datum {
        &mut self.frame[register.index as usize]
    }

    /// The value of an operand, moved out if this is its last use. The step must not read it again.
    #[inline]
    pub fn take(&mut self, register: Register) -> Datum {
        match self.get_mut(register) {
            Datum::Bits(bits) => Datum::Bits(*bits),
            value if register.is_last_use => mem::take(value),
            value => value.clone(),
        }
    }

    /// The same for several.
    #[inline]
    pub fn take_all(&mut self, registers: &[Register]) -> Data {
        let mut values = Data::new();
        for &register in registers {
            values.push(self.take(register));
        }
        values
    }

    /// Puts a value in a register.
    #[inline]
    pub fn set(&mut self, register: Register, value: Datum) {
        match self.get_mut(register) {
            // This spares most steps a call to drop what was there.
            old @ (Datum::Bits(_) | Datum::Poison) => mem::forget(mem::replace(old, value)),
            old => *old = value,
        }
    }

    /// The same for a [`Datum::Bits`], and faster.
    #[inline(always)]
    pub fn set_bits(&mut self, register: Register, bits: u64) {
        #[inline(never)]
        fn replace(old: &mut Datum, bits: u64) {
            *old = Datum::Bits(bits);
        }
        match self.get_mut(register) {
            Datum::Bits(old) => *old = bits,
            old => replace(old, bits),
        }
    }

    /// The same for several.
    ///
    /// # Panics
    ///
    /// If there are fewer values than registers.
    #[inline]
    pub fn set_all(&mut self, registers: &[Register], values: impl IntoIterator<Item = Datum>) {
        let mut values = values.into_iter();
        for &register in registers {
            self.set(register, values.next().expect("each result or argument needs a value"));
        }
    }

    /// Takes some registers and sets others, all at once, as a branch does.
    #[inline(always)]
    pub fn pass(&mut self, from: &[Register], to: &[Register]) {
        match (from, to) {
            ([], _) => {}
            (&[from], &[to]) if let &Datum::Bits(bits) = self.get(from) => self.set_bits(to, bits),
            _ => self.pass_all(from, to),
        }
    }

    fn pass_all(&mut self, from: &[Register], to: &[Register]) {
        let values = self.take_all(from);
        self.set_all(to, values);
    }

    /// The `index` values in these registers. Poison is undefined behaviour.
    #[inline]
    pub fn indices(&self, registers: &[Register]) -> Result<Shape> {
        let mut indices = Shape::new();
        for &register in registers {
            indices.push(self.get(register).as_index()?);
        }
        Ok(indices)
    }

    /// A list of sizes or offsets, with the next register's value in the place of each [`DYNAMIC`].
    pub fn mixed(&self, numbers: &[i64], dynamic: &[Register]) -> Result<Shape> {
        let mut list = Shape::from_slice(numbers);
        for (entry, &register) in list.iter_mut().filter(|it| **it == DYNAMIC).zip(dynamic) {
            *entry = self.get(register).as_index()?;
        }
        Ok(list)
    }
}

/// Memory, large values and output.
impl Machine<'_> {
    /// The element of the memref in a register, at the indices in others.
    #[inline]
    pub fn load(&self, memref: Register, indices: &[Register]) -> Result<Datum> {
        self.memory.load(self.get(memref).as_memref()?, &self.indices(indices)?)
    }

    /// The buffer and the cell of a scalar element, if nothing is wrong with the memref or the indices.
    #[inline(always)]
    pub(crate) fn cell(&self, memref: Register, indices: &[Register]) -> Option<(BufferId, usize)> {
        let Datum::MemRef(memref) = self.get(memref) else { return None };
        memref.cell(indices.iter().map(|&index| self.get(index).bits()))
    }

    /// Replaces an element of the memref in a register.
    #[inline]
    pub fn store(&mut self, memref: Register, indices: &[i64], value: Datum) -> Result<()> {
        self.memory.store(self.frame[memref.index as usize].as_memref()?, indices, value)
    }

    /// Allocates a buffer, and pays for it.
    pub fn allocate(&mut self, element: Type, sizes: &[i64], storage: Storage) -> Result<MemRef> {
        self.reserve(sizes)?;
        self.memory.allocate(element, sizes, storage)
    }

    /// Pays for a new vector or tensor, checks that it fits, and gives the number of its elements.
    /// A negative size is undefined behaviour.
    #[inline]
    pub fn reserve(&self, shape: &[i64]) -> Result<usize> {
        let count = self.memory.room_for(shape, 1)?;
        self.pay(count as u64)?;
        Ok(count)
    }

    /// A new vector or tensor with one value in each element.
    pub fn filled(&self, shape: &[i64], value: Datum) -> Result<Shaped> {
        Ok(Shaped::new(shape, vec![value; self.reserve(shape)?]))
    }

    /// What an element holds before it is written, as in `tensor.empty`.
    pub fn uninitialized(&self, element: Type) -> Result<Datum> {
        self.splat(element, self.memory.uninitialized(element.scalar()))
    }

    /// Poison of this type: in each element, if the type has a static shape.
    pub fn poison(&self, ty: Type) -> Result<Datum> {
        self.splat(ty, Datum::Poison)
    }

    fn splat(&self, ty: Type, value: Datum) -> Result<Datum> {
        match ty.shape().filter(|shape| ty.as_memref().is_none() && !shape.contains(&DYNAMIC)) {
            Some(shape) => self.filled(shape, value).map(Datum::from),
            None => Ok(value),
        }
    }

    /// A number or elements as a value.
    pub fn constant(&self, attribute: Attribute) -> Result<Datum> {
        self.program.constant(attribute, &self.memory)
    }

    /// Writes to the program's output.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.host.print(text)
    }

    /// Prints an integer or a float as `vector.print` does, with no line break.
    pub fn print_number(&mut self, value: &Datum, ty: Type) -> Result<()> {
        self.host.print_number(value, ty)
    }
}
