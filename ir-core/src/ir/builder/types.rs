//! Short ways to name the types that hold others.

use crate::ir::{MemRefType, Shape, Type, TypeKind};

/// Shaped types and tuples. A size is a number that is not negative, or
/// [`DYNAMIC`](crate::ir::DYNAMIC); as [`Type::new`] does, these panic on any other.
impl Type {
    /// A tensor of known rank.
    ///
    /// ```
    /// use ir_core::ir::{DYNAMIC, Type};
    ///
    /// assert_eq!(Type::tensor(&[DYNAMIC, 4], Type::F32).to_string(), "tensor<?x4xf32>");
    /// assert_eq!(Type::memref(&[], Type::I8).to_string(), "memref<i8>");
    /// ```
    pub fn tensor(shape: &[i64], element: Type) -> Self {
        tensor(Some(shape.into()), element)
    }

    /// A tensor of unknown rank: `tensor<*xf32>`.
    pub fn unranked_tensor(element: Type) -> Self {
        tensor(None, element)
    }

    /// A memref of known rank, with the identity layout, in the default memory space.
    pub fn memref(shape: &[i64], element: Type) -> Self {
        memref(Some(shape.into()), element)
    }

    /// A memref of unknown rank, in the default memory space: `memref<*xf32>`.
    pub fn unranked_memref(element: Type) -> Self {
        memref(None, element)
    }

    /// A vector whose sizes are static and not scalable.
    pub fn vector(shape: &[i64], element: Type) -> Self {
        let scalable = vec![false; shape.len()];
        Self::new(TypeKind::Vector { shape: shape.into(), scalable, element })
    }

    /// A tuple of these types.
    pub fn tuple(types: impl IntoIterator<Item = Type>) -> Self {
        Self::new(TypeKind::Tuple(types.into_iter().collect()))
    }

    /// Whether it is a tensor, ranked or not.
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    /// The types in it, if it is a tuple.
    pub fn as_tuple(self) -> Option<&'static [Type]> {
        if let TypeKind::Tuple(types) = self.kind() { Some(types) } else { None }
    }

    /// The sizes of a vector, tensor or memref, if its rank and all of them are known.
    pub fn static_shape(self) -> Option<&'static [i64]> {
        self.shape().filter(|shape| !shape.contains(&crate::ir::DYNAMIC))
    }
}

fn tensor(shape: Option<Shape>, element: Type) -> Type {
    Type::new(TypeKind::Tensor { shape, element, encoding: None })
}

fn memref(shape: Option<Shape>, element: Type) -> Type {
    Type::new(TypeKind::MemRef(MemRefType { shape, element, layout: None, memory_space: None }))
}
