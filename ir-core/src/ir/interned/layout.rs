//! Where the elements of a memref lie.

use smallvec::smallvec;

use super::{AffineExpr, AffineKind, AffineOperator, AttributeKind, DYNAMIC, MemRefType, Shape};
use crate::stack::with_room;

impl MemRefType {
    /// Drops a layout or memory space that is the default, so that equal types have one form.
    pub(super) fn normalize(&mut self) {
        self.layout.take_if(
            |layout| matches!(layout.kind(), AttributeKind::AffineMap(map) if map.is_identity()),
        );
        self.memory_space.take_if(|space| space.as_i64() == Some(0));
    }

    /// The distance in elements between neighbours in each dimension, and to the first element.
    ///
    /// Each may be [`DYNAMIC`]. An unranked memref has none, nor has one whose layout is not linear.
    pub fn strides_and_offset(&self) -> Option<(Shape, i64)> {
        let shape = self.shape.as_ref()?;
        let mut strides: Shape = smallvec![0; shape.len()];
        let mut offset = 0;
        match self.layout.map(|layout| layout.kind()) {
            None => {
                let mut running = 1;
                for (stride, &size) in strides.iter_mut().zip(shape).rev() {
                    *stride = running;
                    running = if size > 0 { product(running, size) } else { DYNAMIC };
                }
            }
            Some(AttributeKind::Strided { strides, offset }) => {
                return Some((strides.clone(), *offset));
            }
            Some(AttributeKind::AffineMap(map)) => {
                let [result] = map.results[..] else { return None };
                add_terms(result, 1, &mut strides, &mut offset)?;
            }
            Some(_) => return None,
        }
        Some((strides, offset))
    }
}

fn product(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_mul(b).unwrap_or(DYNAMIC) }
}

/// Adds `expression * factor` to the strides and the offset, unless it is not linear.
fn add_terms(
    expression: AffineExpr,
    factor: i64,
    strides: &mut [i64],
    offset: &mut i64,
) -> Option<()> {
    let value = |expression: AffineExpr| expression.as_constant().unwrap_or(DYNAMIC);
    let (total, term) = match expression.kind() {
        AffineKind::Dimension(position) => (strides.get_mut(position as usize)?, factor),
        AffineKind::Symbol(_) | AffineKind::Constant(_) => {
            (offset, product(value(expression), factor))
        }
        AffineKind::Binary(AffineOperator::Add, lhs, rhs) => {
            with_room(|| add_terms(lhs, factor, strides, offset))?;
            return with_room(|| add_terms(rhs, factor, strides, offset));
        }
        AffineKind::Binary(AffineOperator::Mul, lhs, rhs) if !rhs.has_dimension() => {
            return with_room(|| add_terms(lhs, product(factor, value(rhs)), strides, offset));
        }
        AffineKind::Binary(..) => return None,
    };
    let is_known = *total != DYNAMIC && term != DYNAMIC;
    *total = total.checked_add(term).filter(|_| is_known).unwrap_or(DYNAMIC);
    Some(())
}
