//! A strided view of a buffer.

use ir_core::ir::{Shape, Type, TypeKind};

use super::byte_size;
use crate::{Result, Stop, element_count, row_major_strides};

/// Names a buffer within one run. A buffer that takes the place of a freed one has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

/// A memref at run time. Clone it and change its fields to get another view of the same buffer.
///
/// The *position* of an element is the offset plus the sum of each index times its stride.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemRef {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Shape,
    /// The distance between neighbours in each dimension.
    pub strides: Shape,
    pub(super) buffer: BufferId,
    pub(super) element: Type,
    /// The type of the buffer's cells.
    pub(super) cell: Type,
    /// The cell of position 0.
    pub(super) base: i64,
    /// How many cells an element takes.
    pub(super) span: i64,
    /// Whether an element is a cell as it stands.
    pub(super) is_plain: bool,
}

/// The scalar type of an element, and how many scalars it has.
pub(super) fn lanes(element: Type) -> (Type, i64) {
    match element.kind() {
        TypeKind::Vector { shape, element, .. } => {
            (*element, element_count(shape).map_or(i64::MAX, |count| count as i64))
        }
        _ => (element, 1),
    }
}

impl MemRef {
    pub(super) fn new(buffer: BufferId, element: Type, sizes: &[i64]) -> Self {
        let (cell, span) = lanes(element);
        Self {
            offset: 0,
            sizes: Shape::from_slice(sizes),
            strides: row_major_strides(sizes),
            buffer,
            element,
            cell,
            base: 0,
            span,
            is_plain: cell == element,
        }
    }

    /// The buffer that it looks into.
    pub fn buffer(&self) -> BufferId {
        self.buffer
    }

    /// The type of its elements.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The position of the element at these indices. Out of bounds is undefined behaviour.
    #[inline]
    pub fn position(&self, indices: &[i64]) -> Result<i64> {
        let is_inside = |(index, size): (&i64, &i64)| (0..*size).contains(index);
        if indices.len() != self.sizes.len() || !indices.iter().zip(&self.sizes).all(is_inside) {
            return Err(Stop::out_of_bounds(indices, &self.sizes));
        }
        Ok(self.unchecked_position(indices))
    }

    /// The short way to an element that is one cell. The long way says what is wrong.
    #[inline(always)]
    pub(crate) fn cell(
        &self,
        indices: impl Iterator<Item = Option<u64>>,
    ) -> Option<(BufferId, usize)> {
        let mut cell = self.base.wrapping_add(self.offset);
        for ((&size, &stride), index) in self.sizes.iter().zip(&self.strides).zip(indices) {
            let index = index.filter(|&index| index < size as u64)?;
            cell = cell.wrapping_add((index as i64).wrapping_mul(stride));
        }
        self.is_plain.then_some((self.buffer, usize::try_from(cell).ok()?))
    }

    /// The position that any indices lead to.
    #[inline]
    pub fn unchecked_position(&self, indices: &[i64]) -> i64 {
        let terms =
            indices.iter().zip(&self.strides).map(|(index, stride)| index.wrapping_mul(*stride));
        terms.fold(self.offset, i64::wrapping_add)
    }

    /// The memory from a position on, seen as other elements in row-major order.
    ///
    /// Vectors and their scalars can be seen as each other, and bytes as any numbers.
    pub fn view(&self, position: i64, element: Type, sizes: &[i64]) -> Result<Self> {
        let mut view = Self::new(self.buffer, element, sizes);
        view.base = self.cell_at(position);
        let scalar = std::mem::replace(&mut view.cell, self.cell);
        let has_same_bits = scalar.width().is_some() && scalar.width() == self.cell.width();
        if scalar != self.cell && !has_same_bits {
            let Some(size) = byte_size(scalar).filter(|_| self.cell.width() == Some(8)) else {
                let cell = self.cell;
                return Err(Stop::cannot_run(format!(
                    "a buffer of '{cell}' is seen as '{element}'"
                )));
            };
            view.span = view.span.saturating_mul(size as i64);
            view.is_plain = false;
        }
        Ok(view)
    }

    /// The index in the buffer of the first cell at a position.
    pub(crate) fn cell_at(&self, position: i64) -> i64 {
        self.base.wrapping_add(position.wrapping_mul(self.span))
    }
}
