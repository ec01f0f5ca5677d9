//! Attributes that hold many numbers.

use smallvec::SmallVec;

use super::Type;

/// A flat array of integers or floats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    /// Integers sign-extended, floats as their bits.
    values: SmallVec<[i64; 4]>,
}

impl DenseArray {
    pub(crate) fn of_integers(element: Type, values: SmallVec<[i64; 4]>) -> Self {
        Self { element, values }
    }

    /// The type of each value.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The values, if they are integers.
    pub fn integers(&self) -> Option<&[i64]> {
        (!self.element.is_float()).then_some(&self.values)
    }
}

/// The content of a constant vector or tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    data: Box<[u8]>,
}

impl DenseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }
}
