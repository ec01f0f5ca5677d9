//! Attributes: the constant data on ops.

use std::sync::atomic::{AtomicU64, Ordering};

use super::interner::{by_address, count, interner, spilled_bytes};
use super::scope::Hold;
use super::{
    AffineMap, Array, DataRef, DenseArray, DenseElements, DialectValue, Dictionary, IntegerSet,
    LocationKind, Name, Opaque, Part, Shape, SparseElements, Summary, Type, TypeKind,
};
use crate::ir::{Float, Int};

/// Constant data, such as a number, a string or an array of other attributes.
///
/// ```
/// use ir_core::ir::{Attribute, Type};
///
/// let answer = Attribute::integer(Type::I32, 42);
/// assert_eq!(answer.as_i64(), Some(42));
/// assert_eq!(answer.to_string(), "42 : i32");
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Attribute(&'static Node);

by_address!(Attribute);

struct Node {
    kind: AttributeKind,
    summary: Summary,
}

/// What an [`Attribute`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeKind {
    /// `unit`, which means something by being there.
    Unit,
    /// `7 : i32`, `true`. The value is as wide as the type.
    Integer(Int, Type),
    /// `1.5 : f32`.
    Float(Float, Type),
    /// `"text"`, and rarely `"text" : i32`.
    String(Name, Option<Type>),
    /// A type as data.
    Type(Type),
    /// `[1, "two"]`.
    Array(Array),
    /// `{key = 1}`.
    Dictionary(Dictionary),
    /// `@outer::@inner`.
    SymbolRef(SymbolRef),
    /// `array<i32: 1, 2>`.
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    DenseElements(DenseElements),
    /// `sparse<[[0, 1]], [7]> : tensor<2x2xi32>`.
    SparseElements(Box<SparseElements>),
    /// `dense_resource<key> : tensor<2xi32>`, whose bytes are in the file's
    /// [metadata](crate::ir::FileMetadata).
    DenseResource(Name, Type),
    /// `distinct[0]<"x">`, which equals no attribute with another id.
    Distinct(DistinctId, Attribute),
    /// `affine_map<(d0) -> (d0 + 1)>`.
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`.
    Strided {
        /// The distance in elements between neighbours in each dimension.
        strides: Shape,
        /// The distance in elements to the first one.
        offset: i64,
    },
    /// `loc("file":1:2)`.
    Location(LocationKind),
    /// An attribute that a linked dialect declares.
    Dialect(DialectValue),
    /// An attribute of an unknown dialect, kept as text, and the type that follows it.
    Opaque(Opaque, Option<Type>),
}

/// A path to a symbol, through nested symbol tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    /// The name in the nearest table.
    pub root: Name,
    /// The names in the tables below that.
    pub nested: Vec<Name>,
}

/// What tells one `distinct` attribute from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DistinctId {
    /// Shared by the ids of one file. It never reaches output.
    pub(crate) scope: u64,
    /// The number that was written in the file.
    pub(crate) number: u64,
}

impl DistinctId {
    /// An id that equals no earlier one.
    pub fn fresh() -> Self {
        static SCOPES: AtomicU64 = AtomicU64::new(0);
        Self { scope: SCOPES.fetch_add(1, Ordering::Relaxed), number: 0 }
    }
}

impl Attribute {
    /// Interns an attribute.
    ///
    /// # Panics
    ///
    /// If a number is not of the width or the format that its type has.
    pub fn new(kind: AttributeKind) -> Self {
        assert!(kind.fits_its_type(), "the number is not of its type: {kind:?}");
        let make = |kind: AttributeKind| {
            count(kind.heap_bytes());
            Node { summary: kind.summarize(), kind }
        };
        Self(interner!(Node, MANY_SLOTS).intern(kind, |node, kind| node.kind == *kind, make))
    }

    /// `unit`.
    pub fn unit() -> Self {
        Self::new(AttributeKind::Unit)
    }

    /// `true` or `false`.
    pub fn bool(value: bool) -> Self {
        Self::integer(Type::I1, value.into())
    }

    /// An integer, wrapped to the width of an integer or index type.
    pub fn integer(ty: Type, value: i64) -> Self {
        let width = ty.width().expect("an integer attribute needs an integer or index type");
        Self::new(AttributeKind::Integer(Int::from_i64(width, value), ty))
    }

    /// The nearest value of a float type.
    pub fn float(ty: Type, value: f64) -> Self {
        let TypeKind::Float(kind) = ty.kind() else {
            panic!("a float attribute needs a float type");
        };
        Self::new(AttributeKind::Float(Float::from_f64(*kind, value), ty))
    }

    /// A string.
    pub fn string(content: impl Into<Name>) -> Self {
        Self::new(AttributeKind::String(content.into(), None))
    }

    /// A reference to a symbol in the nearest symbol table.
    pub fn symbol_ref(name: impl Into<Name>) -> Self {
        Self::new(AttributeKind::SymbolRef(SymbolRef { root: name.into(), nested: Vec::new() }))
    }

    /// An array of attributes.
    pub fn array(items: impl IntoIterator<Item = Attribute>) -> Self {
        Self::new(AttributeKind::Array(items.into_iter().collect()))
    }

    /// A dense array of integers, such as `array<i64: 1, 2>`.
    pub fn dense_array(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        Self::new(AttributeKind::DenseArray(DenseArray::of_integers(element, values)))
    }

    /// What the attribute is made of.
    #[inline]
    pub fn kind(self) -> &'static AttributeKind {
        &self.0.kind
    }

    /// The type of the value that it stands for, if it has one.
    pub fn ty(self) -> Option<Type> {
        match self.kind() {
            AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty) => Some(*ty),
            AttributeKind::String(_, ty) | AttributeKind::Opaque(_, ty) => *ty,
            AttributeKind::DenseElements(elements) => Some(elements.ty()),
            AttributeKind::SparseElements(elements) => Some(elements.ty),
            AttributeKind::DenseResource(_, ty) => Some(*ty),
            _ => None,
        }
    }

    /// The value of an integer.
    #[inline]
    pub fn as_int(self) -> Option<&'static Int> {
        if let AttributeKind::Integer(value, _) = self.kind() { Some(value) } else { None }
    }

    /// The value of an integer read as signed, if that fits.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    /// The value of an `i1`.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().filter(|value| value.width() == 1).map(|value| !value.is_zero())
    }

    /// The value of a float.
    pub fn as_float(self) -> Option<Float> {
        if let AttributeKind::Float(value, _) = self.kind() { Some(*value) } else { None }
    }

    /// The content of a string, which from now on stays until the process exits. To let a long one
    /// go with its module, take it from [`kind`](Self::kind) and use [`Name::with_bytes`].
    pub fn as_string(self) -> Option<Name> {
        if let AttributeKind::String(name, _) = self.kind() { Some(name.kept()) } else { None }
    }

    /// The type that a type attribute holds.
    pub fn as_type(self) -> Option<Type> {
        if let AttributeKind::Type(ty) = self.kind() { Some(*ty) } else { None }
    }

    /// The items of an array, which from now on stay until the process exits. To let a long one go
    /// with its module, take it from [`kind`](Self::kind) and use [`Array::as_dense`].
    pub fn as_array(self) -> Option<&'static [Attribute]> {
        if let AttributeKind::Array(items) = self.kind() { Some(items) } else { None }
    }

    /// The entries of a dictionary.
    pub fn as_dictionary(self) -> Option<Dictionary> {
        if let AttributeKind::Dictionary(entries) = self.kind() { Some(*entries) } else { None }
    }

    /// The path of a symbol reference.
    pub fn as_symbol_ref(self) -> Option<&'static SymbolRef> {
        if let AttributeKind::SymbolRef(path) = self.kind() { Some(path) } else { None }
    }

    /// The content of a dense vector or tensor.
    pub fn as_dense_elements(self) -> Option<&'static DenseElements> {
        if let AttributeKind::DenseElements(elements) = self.kind() { Some(elements) } else { None }
    }

    /// The map that an `affine_map` holds.
    pub fn as_affine_map(self) -> Option<&'static AffineMap> {
        if let AttributeKind::AffineMap(map) = self.kind() { Some(map) } else { None }
    }

    /// The values of a dense array whose elements have this integer type.
    #[inline]
    pub fn as_dense_array(self, element: Type) -> Option<DataRef<'static, i64>> {
        match self.kind() {
            AttributeKind::DenseArray(array) if array.element() == element => array.integers(),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }
}

impl AttributeKind {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Unit
            | Self::SymbolRef(_)
            | Self::DenseArray(_)
            | Self::AffineMap(_)
            | Self::IntegerSet(_)
            | Self::Strided { .. } => {}
            Self::Integer(_, ty) | Self::Float(_, ty) | Self::Type(ty) => visit(Part::Type(*ty)),
            Self::String(_, ty) => ty.map(Part::Type).into_iter().for_each(visit),
            Self::Array(items) => {
                items.listed().iter().copied().map(Part::Attribute).for_each(visit)
            }
            Self::Dictionary(entries) => {
                entries.iter().for_each(|(_, value)| visit(Part::Attribute(value)));
            }
            Self::DenseElements(elements) => visit(Part::Type(elements.ty())),
            Self::SparseElements(elements) => visit(Part::Type(elements.ty)),
            Self::DenseResource(_, ty) => visit(Part::Type(*ty)),
            Self::Distinct(_, inner) => visit(Part::Attribute(*inner)),
            Self::Location(location) => location.for_each_part(visit),
            Self::Dialect(value) => value.for_each_part(visit),
            Self::Opaque(opaque, ty) => {
                opaque.for_each_part(visit);
                ty.map(Part::Type).into_iter().for_each(visit);
            }
        }
    }

    /// Holds on the large data of this attribute itself, without that of its parts.
    pub(super) fn holds(&self) -> [Option<Hold>; 2] {
        match self {
            Self::String(name, _) => [name.hold(), None],
            Self::Array(items) => [items.as_dense().and_then(|it| it.data.hold()), None],
            Self::DenseArray(array) => [array.words.hold(), None],
            Self::DenseElements(elements) => [elements.data.hold(), None],
            Self::SparseElements(sparse) => [sparse.indices.data.hold(), sparse.values.data.hold()],
            _ => [None, None],
        }
    }

    fn has_large_data(&self) -> bool {
        match self {
            Self::String(name, _) => name.is_long(),
            Self::Array(items) => items.as_dense().is_some_and(|it| it.data.is_large()),
            Self::DenseArray(array) => array.words.is_large(),
            Self::DenseElements(elements) => elements.data.is_large(),
            Self::SparseElements(it) => it.indices.data.is_large() || it.values.data.is_large(),
            _ => false,
        }
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Integer(value, _) if value.width() > 64 && value.to_i64().is_none() => {
                value.width() as usize / 8
            }
            Self::Array(items) => match items.as_dense() {
                Some(dense) => size_of_val(dense) + dense.data.interned_bytes(),
                None => size_of_val(items.listed()),
            },
            Self::SymbolRef(path) => size_of_val(&path.nested[..]),
            Self::DenseArray(array) => array.words.interned_bytes(),
            Self::DenseElements(elements) => elements.data.interned_bytes(),
            Self::SparseElements(it) => {
                size_of_val(&**it)
                    + it.indices.data.interned_bytes()
                    + it.values.data.interned_bytes()
            }
            Self::AffineMap(map) => size_of_val(&map.results[..]),
            Self::IntegerSet(set) => size_of_val(&set.constraints[..]),
            Self::Strided { strides, .. } => spilled_bytes(strides),
            Self::Location(LocationKind::Fused(parts, _)) => size_of_val(&parts[..]),
            Self::Dialect(value) => size_of_val(&value.parameters[..]),
            Self::Opaque(opaque, _) => size_of_val(&opaque.pieces[..]),
            _ => 0,
        }
    }

    pub(super) fn fits_its_type(&self) -> bool {
        match self {
            Self::Integer(value, ty) => !ty.is_float() && ty.width() == Some(value.width()),
            Self::Float(value, ty) => *ty.kind() == TypeKind::Float(value.kind()),
            _ => true,
        }
    }

    /// About the least length of the text, without that of the parts.
    fn own_bytes(&self) -> usize {
        match self {
            Self::Integer(value, _) if value.to_i64().is_none() => {
                value.to_signed_big().bits() as usize / 4
            }
            Self::String(name, _) | Self::DenseResource(name, _) => name.with_bytes(<[_]>::len),
            Self::SymbolRef(path) => path.root.as_bytes().len() + path.nested.len(),
            // Each item counts as a part, however the array is stored.
            Self::Array(items) if items.as_dense().is_some() => items.len() * Summary::PART_BYTES,
            Self::DenseArray(array) => array.len(),
            Self::DenseElements(elements) => elements.data.len(),
            Self::SparseElements(elements) => {
                elements.indices.stored() + elements.values.data.len()
            }
            Self::AffineMap(map) => map.results.len(),
            Self::IntegerSet(set) => set.constraints.len(),
            Self::Strided { strides, .. } => strides.len(),
            _ => 0,
        }
    }

    fn summarize(&self) -> Summary {
        let mut summary = Summary {
            has_large_data: self.has_large_data(),
            has_symbol_ref: matches!(self, Self::SymbolRef(_)),
            ..Summary::leaf_of(self.own_bytes())
        };
        summary.needs_definition |= matches!(
            self,
            Self::AffineMap(_)
                | Self::IntegerSet(_)
                | Self::Location(_)
                | Self::DenseResource(..)
                | Self::Distinct(..)
        );
        if let Self::Opaque(opaque, ty) = self {
            summary = opaque.summarize();
            ty.iter().for_each(|&ty| summary.include(Part::Type(ty)));
        } else {
            self.for_each_part(&mut |part| summary.include(part));
        }
        summary
    }
}
