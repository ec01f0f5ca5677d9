//! Vectors and tensors.

use ir_core::ir::Shape;

use super::live::add_live_cells;
use super::{Datum, element_count, position};
use crate::Result;

/// A vector or a tensor: its shape at run time, and its elements in row-major order.
///
/// A scalable vector has its least size, as if `vscale` were 1.
#[derive(Debug, PartialEq, Eq)]
pub struct Shaped {
    shape: Shape,
    elements: Vec<Datum>,
}

impl Shaped {
    /// Puts elements in a shape. A step first calls [`reserve`](crate::Machine::reserve).
    ///
    /// # Panics
    ///
    /// If the shape has another number of elements.
    pub fn new(shape: &[i64], elements: Vec<Datum>) -> Self {
        assert_eq!(element_count(shape), Some(elements.len()), "the elements must fill {shape:?}");
        add_live_cells(elements.len() as i64);
        Self { shape: Shape::from_slice(shape), elements }
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The elements in row-major order.
    #[inline]
    pub fn elements(&self) -> &[Datum] {
        &self.elements
    }

    /// The same, to change.
    #[inline]
    pub fn elements_mut(&mut self) -> &mut [Datum] {
        &mut self.elements
    }

    /// Gives the elements another shape.
    ///
    /// # Panics
    ///
    /// If that has another number of elements.
    pub fn reshape(&mut self, shape: &[i64]) {
        assert_eq!(element_count(shape), Some(self.elements.len()), "a reshape keeps the size");
        self.shape = Shape::from_slice(shape);
    }

    /// The element at these indices. Out of bounds is undefined behaviour.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Result<&Datum> {
        Ok(&self.elements[position(&self.shape, indices)?])
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut(&mut self, indices: &[i64]) -> Result<&mut Datum> {
        Ok(&mut self.elements[position(&self.shape, indices)?])
    }
}

impl Clone for Shaped {
    fn clone(&self) -> Self {
        Self::new(&self.shape, self.elements.clone())
    }
}

impl Drop for Shaped {
    fn drop(&mut self) {
        add_live_cells(-(self.elements.len() as i64));
    }
}
