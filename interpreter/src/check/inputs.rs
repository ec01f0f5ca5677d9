//! Making up values of any type.

use ir_core::ir::{DYNAMIC, Int, MemRefType, Name, Shape, Sign, Type, TypeKind};
use num_bigint::BigUint;

use super::numbers::Numbers;
use crate::{Datum, MemRef, Memory, Meter, Result, Shaped, Stop, Storage, element_count};

/// The function that a parameter of a function type gets. No program can define it.
pub(super) const CALLBACK: &str = "<callback>";

/// The time for one op grows faster than the width.
const WIDEST: u32 = 4096;

/// Two makers with equal numbers make equal values, each in its own memory.
pub(super) struct Maker<'a> {
    pub(super) numbers: Numbers<'a>,
    pub(super) memory: &'a mut Memory,
    /// How many numbers it may still make.
    pub(super) fuel: &'a Meter,
}

impl Maker<'_> {
    pub(super) fn value(&mut self, ty: Type) -> Result<Datum> {
        Ok(match ty.kind() {
            TypeKind::Integer(width, _) if *width > WIDEST => {
                return Err(Stop::cannot_run(format!(
                    "integers of over {WIDEST} bits are not tried"
                )));
            }
            TypeKind::Integer(width, _) => bits_of(&self.numbers.integer(*width)),
            TypeKind::Index => bits_of(&self.numbers.integer(64)),
            TypeKind::Float(kind) => {
                let bits = self.numbers.float(*kind).bits();
                u64::try_from(bits).map_or_else(|_| BigUint::from(bits).into(), Datum::Bits)
            }
            TypeKind::Complex(part) => Datum::complex(self.value(*part)?, self.value(*part)?),
            TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } => {
                let sizes = self.sizes(ty.shape());
                self.elements(&sizes, *element)?.into()
            }
            TypeKind::MemRef(memref) => self.memref(memref)?.view.into(),
            TypeKind::Function(_) => Datum::Function(Name::new(CALLBACK)),
            // It can be passed around, and an op that looks into it cannot run.
            _ => Datum::other(()),
        })
    }

    pub(super) fn memref(&mut self, ty: &MemRefType) -> Result<Buffer> {
        let sizes = self.sizes(ty.shape.as_deref());
        let buffer = match ty.layout {
            None => {
                let whole = self.allocate(ty.element, &sizes)?;
                Buffer { view: whole.clone(), whole }
            }
            Some(_) => self.strided(ty, sizes)?,
        };
        self.overwrite(&buffer.whole)?;
        Ok(buffer)
    }

    /// Gives new elements to those that can be written. What each gets depends only on its position.
    pub(super) fn overwrite_each<'m>(
        &mut self,
        memrefs: impl Iterator<Item = Option<&'m MemRef>>,
    ) -> Result<()> {
        for memref in memrefs {
            let key = self.numbers.rng.u64(..);
            let storage = memref.and_then(|it| self.memory.storage(it.buffer()));
            if let Some(memref) =
                memref.filter(|_| storage.is_some_and(|it| it != Storage::Constant))
            {
                let numbers = self.numbers.fork(key);
                Maker { numbers, memory: self.memory, fuel: self.fuel }.overwrite(memref)?;
            }
        }
        Ok(())
    }

    fn overwrite(&mut self, memref: &MemRef) -> Result<()> {
        let elements = self.elements(&memref.sizes, memref.element())?;
        self.memory.write(memref, &elements)
    }

    fn allocate(&mut self, element: Type, sizes: &[i64]) -> Result<MemRef> {
        // Filling the buffer is paid for later, but must be known to fit before it costs any time.
        let lanes = element.shape().and_then(element_count).unwrap_or(1);
        self.fuel.clone().pay(self.memory.room_for(sizes, lanes as u64)? as u64)?;
        self.memory.allocate(element, sizes, Storage::Heap)
    }

    fn elements(&mut self, sizes: &[i64], element: Type) -> Result<Shaped> {
        let count = self.memory.room_for(sizes, 1)?;
        self.fuel.pay(count as u64)?;
        let elements = (0..count).map(|_| self.value(element)).collect::<Result<_>>()?;
        Ok(Shaped::new(sizes, elements))
    }

    /// `None` stands for any rank.
    fn sizes(&mut self, shape: Option<&[i64]>) -> Shape {
        let shape = shape.unwrap_or_else(|| &[DYNAMIC; 3][..self.numbers.rng.usize(..=3)]);
        shape.iter().map(|&size| if size == DYNAMIC { self.numbers.size() } else { size }).collect()
    }

    /// A view with gaps where the layout leaves a choice, and no element in two places.
    fn strided(&mut self, ty: &MemRefType, mut sizes: Shape) -> Result<Buffer> {
        let unsupported = || Stop::cannot_run("no input can be made for this memref layout");
        let (mut strides, mut offset) = ty.strides_and_offset().ok_or_else(unsupported)?;
        if strides.iter().any(|&stride| stride < 0 && stride != DYNAMIC) {
            return Err(unsupported());
        }
        let shape = ty.shape.as_deref().unwrap_or_default();
        let mut extent: i64 = 1;
        for dimension in (0..sizes.len()).rev() {
            if strides[dimension] == DYNAMIC {
                // A gap between single elements would double a large buffer.
                let gap =
                    i64::from(extent > 1 || element_count(&sizes).is_some_and(|it| it < 1000));
                strides[dimension] = extent.saturating_add(self.numbers.rng.i64(0..=1) * gap);
            }
            let stride = strides[dimension];
            let next = strides.iter().filter(|&&other| other > stride).min();
            if let Some(next) = next.filter(|_| shape[dimension] == DYNAMIC && stride > 0) {
                sizes[dimension] = sizes[dimension].min(next / stride);
            }
            extent = extent.saturating_add(stride.saturating_mul((sizes[dimension] - 1).max(0)));
        }
        if offset == DYNAMIC {
            offset = self.numbers.rng.i64(0..4);
        }
        let length = extent.saturating_add(offset.max(0));
        let whole = self.allocate(ty.element, &[length])?;
        let mut view = whole.clone();
        view.offset = offset;
        view.sizes = sizes;
        view.strides = strides;
        Ok(Buffer { view, whole })
    }
}

/// Memory of the caller's.
#[derive(Clone)]
pub(super) struct Buffer {
    /// What the function gets.
    pub(super) view: MemRef,
    /// That, and the gaps which the function must leave alone.
    pub(super) whole: MemRef,
}

fn bits_of(value: &Int) -> Datum {
    let word = |low: u32| {
        let bits = value.shift_right(low, Sign::Unsigned).resize(64, Sign::Unsigned);
        BigUint::from(bits.to_u64().expect("it has 64 bits")) << low
    };
    match value.to_u64() {
        Some(bits) => Datum::Bits(bits),
        None => (0..value.width()).step_by(64).map(word).sum::<BigUint>().into(),
    }
}
