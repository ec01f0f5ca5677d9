//! Row-major order.

use ir_core::ir::Shape;

use crate::{Result, Stop};

/// How many elements a shape has, unless a size is negative or the product is vast.
#[inline]
pub fn element_count(shape: &[i64]) -> Option<usize> {
    if shape.iter().any(|&size| size <= 0) {
        return shape.iter().all(|&size| size >= 0).then_some(0);
    }
    usize::try_from(shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size))?).ok()
}

/// The distance between neighbours in each dimension, for elements in row-major order.
pub fn row_major_strides(shape: &[i64]) -> Shape {
    let mut strides = Shape::from_slice(shape);
    let mut running = 1_i64;
    for stride in strides.iter_mut().rev() {
        let size = std::mem::replace(stride, running);
        running = running.wrapping_mul(size);
    }
    strides
}

/// Where an element is in row-major order.
#[inline]
pub(crate) fn position(shape: &[i64], indices: &[i64]) -> Result<usize> {
    let is_inside = |(index, size): (&i64, &i64)| (0..*size).contains(index);
    if indices.len() != shape.len() || !indices.iter().zip(shape).all(is_inside) {
        return Err(Stop::out_of_bounds(indices, shape));
    }
    Ok(indices.iter().zip(shape).fold(0, |position, (index, size)| position * size + index)
        as usize)
}

impl Stop {
    /// The undefined behaviour of an access outside a shape.
    #[cold]
    pub fn out_of_bounds(indices: &[i64], shape: &[i64]) -> Self {
        Self::undefined(format!("the index {indices:?} is out of bounds for the sizes {shape:?}"))
    }
}

/// Visits each index of a shape in row-major order, without allocating for each.
///
/// ```
/// let mut indices = ir_interpreter::Indices::new(&[2, 2]);
/// let mut seen = Vec::new();
/// while let Some(index) = indices.advance() {
///     seen.push(index.to_vec());
/// }
/// assert_eq!(seen, [[0, 0], [0, 1], [1, 0], [1, 1]]);
/// ```
#[derive(Clone, Debug)]
pub struct Indices {
    shape: Shape,
    index: Shape,
    has_started: bool,
    has_ended: bool,
}

impl Indices {
    /// Starts before the first index. A shape of rank 0 has one, which is empty.
    pub fn new(shape: &[i64]) -> Self {
        Self {
            shape: Shape::from_slice(shape),
            index: Shape::from_elem(0, shape.len()),
            has_started: false,
            has_ended: shape.iter().any(|&size| size <= 0),
        }
    }

    /// The next index.
    #[inline]
    pub fn advance(&mut self) -> Option<&[i64]> {
        if self.has_started && !self.has_ended {
            self.has_ended = self.index.iter_mut().zip(&self.shape).rev().all(|(index, &size)| {
                *index = if *index + 1 < size { *index + 1 } else { 0 };
                *index == 0
            });
        }
        self.has_started = true;
        (!self.has_ended).then_some(&self.index)
    }
}
