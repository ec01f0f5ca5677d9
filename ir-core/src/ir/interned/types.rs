//! Types.

use super::interner::{by_address, count, interner, spilled_bytes};
use super::{Attribute, DialectValue, Opaque, Part, Summary};
use crate::ir::{FloatKind, Int, List};

/// Stands for `?`: a size, stride or offset that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

/// The sizes of a shaped type's dimensions, each possibly [`DYNAMIC`].
pub type Shape = List<i64>;

/// Whether two lists of sizes or strides may be equal at run time.
pub fn may_equal(one: &[i64], other: &[i64]) -> bool {
    let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
    one.len() == other.len() && one.iter().zip(other).all(agree)
}

/// The type of a value.
///
/// ```
/// use ir_core::ir::Type;
///
/// assert_eq!(Type::integer(32), Type::I32);
/// assert_eq!(Type::function([Type::I32], [Type::I1]).to_string(), "(i32) -> i1");
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Type(&'static Node);

by_address!(Type);

struct Node {
    kind: TypeKind,
    summary: Summary,
}

/// What a [`Type`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `i32`, `si8`, `ui64`: a width in bits, and a signedness.
    Integer(u32, Signedness),
    /// `index`, which is folded as 64 bits wide.
    Index,
    /// `f32`, `bf16`, `f8E5M2`.
    Float(FloatKind),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(Vec<Type>),
    /// `(i32, i32) -> i1`.
    Function(FunctionType),
    /// `vector<2x[4]xf32>`.
    Vector {
        /// The sizes, all static.
        shape: Shape,
        /// For each dimension, whether it is scalable.
        scalable: Vec<bool>,
        /// The type of each element.
        element: Type,
    },
    /// `tensor<?x4xf32>`, `tensor<*xf32>`.
    Tensor {
        /// The sizes, or `None` if the rank is unknown.
        shape: Option<Shape>,
        /// The type of each element.
        element: Type,
        /// Further facts, such as sparsity.
        encoding: Option<Attribute>,
    },
    /// `memref<?x4xf32, strided<[4, 1]>, 1>`, `memref<*xf32>`.
    MemRef(MemRefType),
    /// A type that a linked dialect declares.
    Dialect(DialectValue),
    /// A type of an unknown dialect, kept as text.
    Opaque(Opaque),
}

/// Whether an integer type says how its top bit is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// The signature of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The types of the arguments.
    pub inputs: List<Type>,
    /// The types of the results.
    pub results: List<Type>,
}

/// A reference to memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    /// The sizes, or `None` if the rank is unknown.
    pub shape: Option<Shape>,
    /// The type of each element.
    pub element: Type,
    /// An affine map or a strided layout; `None` for the identity.
    pub layout: Option<Attribute>,
    /// `None` for the default space.
    pub memory_space: Option<Attribute>,
}

/// Declares the commonest types as constants, which are found without hashing.
macro_rules! predefined {
    ($($(#[$doc:meta])* $name:ident = $variant:ident $(($($field:tt)*))?;)*) => {
        impl Type {
            $($(#[$doc])* pub const $name: Self = {
                static NODE: Node =
                    Node { kind: TypeKind::$variant $(($($field)*))?, summary: Summary::LEAF };
                Self(&NODE)
            };)*

            #[inline]
            fn predefined(kind: &TypeKind) -> Option<Self> {
                match kind {
                    $(TypeKind::$variant $(($($field)*))? => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

predefined! {
    /// `i1`, the type of conditions.
    I1 = Integer(1, Signedness::Signless);
    /// `i8`.
    I8 = Integer(8, Signedness::Signless);
    /// `i16`.
    I16 = Integer(16, Signedness::Signless);
    /// `i32`.
    I32 = Integer(32, Signedness::Signless);
    /// `i64`.
    I64 = Integer(64, Signedness::Signless);
    /// `index`.
    INDEX = Index;
    /// `f32`.
    F32 = Float(FloatKind::F32);
    /// `f64`.
    F64 = Float(FloatKind::F64);
    /// `none`.
    NONE = None;
}

impl Type {
    /// Interns a type.
    ///
    /// # Panics
    ///
    /// If an integer is wider than [`Int::MAX_WIDTH`], a size is negative and not [`DYNAMIC`], or a
    /// vector's sizes are not all static or are not as many as its `scalable` flags.
    #[inline]
    pub fn new(kind: TypeKind) -> Self {
        Self::predefined(&kind).unwrap_or_else(|| Self::intern(kind))
    }

    fn intern(mut kind: TypeKind) -> Self {
        assert!(kind.is_well_formed(), "there is no such type: {kind:?}");
        if let TypeKind::MemRef(memref) = &mut kind {
            memref.normalize();
        }
        let make = |kind: TypeKind| {
            count(kind.heap_bytes());
            Node { summary: kind.summarize(), kind }
        };
        Self(interner!(Node, MANY_SLOTS).intern(kind, |node, kind| node.kind == *kind, make))
    }

    /// The signless integer type of this width.
    pub fn integer(width: u32) -> Self {
        Self::new(TypeKind::Integer(width, Signedness::Signless))
    }

    /// The type of a function.
    pub fn function(
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> Self {
        let inputs = inputs.into_iter().collect();
        let results = results.into_iter().collect();
        Self::new(TypeKind::Function(FunctionType { inputs, results }))
    }

    /// What the type is made of.
    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        &self.0.kind
    }

    /// Whether it is an integer type such as `i32`, and not `si32` or `index`.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer(_, Signedness::Signless))
    }

    /// Whether it is a floating-point type.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.kind(), TypeKind::Float(_))
    }

    /// The bits in an integer or float; 64 for `index`.
    #[inline]
    pub fn width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer(width, _) => Some(*width),
            TypeKind::Index => Some(64),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The signature, if it is a function type.
    pub fn as_function(self) -> Option<&'static FunctionType> {
        if let TypeKind::Function(function) = self.kind() { Some(function) } else { None }
    }

    /// The details, if it is a memref, ranked or not.
    pub fn as_memref(self) -> Option<&'static MemRefType> {
        if let TypeKind::MemRef(memref) = self.kind() { Some(memref) } else { None }
    }

    /// The sizes of a vector, or of a ranked tensor or memref.
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef(MemRefType { shape, .. }) => {
                shape.as_deref()
            }
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref.
    #[inline]
    pub fn element(self) -> Option<Type> {
        match self.kind() {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef(MemRefType { element, .. }) => Some(*element),
            _ => None,
        }
    }

    /// The element type of a vector or tensor, or else the type itself: what an elementwise op
    /// works on.
    #[inline]
    pub fn scalar(self) -> Type {
        match self.kind() {
            TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } => *element,
            _ => self,
        }
    }

    /// The same vector or tensor with other elements, or else `scalar` itself.
    pub fn with_scalar(self, scalar: Type) -> Type {
        if self.scalar() == self {
            return scalar;
        }
        let mut kind = self.kind().clone();
        if let TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } = &mut kind {
            *element = scalar;
        }
        Self::new(kind)
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }
}

impl TypeKind {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Tuple(types) => size_of_val(&types[..]),
            Self::Function(ty) => spilled_bytes(&ty.inputs) + spilled_bytes(&ty.results),
            Self::Vector { shape, scalable, .. } => spilled_bytes(shape) + scalable.len(),
            Self::Tensor { shape, .. } | Self::MemRef(MemRefType { shape, .. }) => {
                shape.as_ref().map_or(0, spilled_bytes)
            }
            Self::Dialect(value) => size_of_val(&value.parameters[..]),
            Self::Opaque(opaque) => size_of_val(&opaque.pieces[..]),
            _ => 0,
        }
    }

    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Integer(..) | Self::Index | Self::Float(_) | Self::None => {}
            Self::Complex(element) | Self::Vector { element, .. } => visit(Part::Type(*element)),
            Self::Tuple(types) => types.iter().copied().map(Part::Type).for_each(visit),
            Self::Function(FunctionType { inputs, results }) => {
                inputs.iter().chain(results).copied().map(Part::Type).for_each(visit);
            }
            Self::Tensor { element, encoding, .. } => {
                visit(Part::Type(*element));
                encoding.map(Part::Attribute).into_iter().for_each(visit);
            }
            Self::MemRef(MemRefType { element, layout, memory_space, .. }) => {
                visit(Part::Type(*element));
                layout.iter().chain(memory_space).copied().map(Part::Attribute).for_each(visit);
            }
            Self::Dialect(value) => value.for_each_part(visit),
            Self::Opaque(opaque) => opaque.for_each_part(visit),
        }
    }

    fn is_well_formed(&self) -> bool {
        match self {
            Self::Integer(width, _) => *width <= Int::MAX_WIDTH,
            Self::Vector { shape, scalable, .. } => {
                shape.len() == scalable.len() && shape.iter().all(|&size| size >= 0)
            }
            Self::Tensor { shape: Some(shape), .. }
            | Self::MemRef(MemRefType { shape: Some(shape), .. }) => {
                shape.iter().all(|&size| size >= 0 || size == DYNAMIC)
            }
            _ => true,
        }
    }

    /// Whether it is a tuple that is printed as an alias.
    pub(crate) fn is_long_tuple(&self) -> bool {
        matches!(self, Self::Tuple(types) if types.len() > 16)
    }

    fn summarize(&self) -> Summary {
        if let Self::Opaque(opaque) = self {
            return opaque.summarize();
        }
        let mut summary = Summary { needs_definition: self.is_long_tuple(), ..Summary::LEAF };
        self.for_each_part(&mut |part| summary.include(part));
        summary
    }
}
