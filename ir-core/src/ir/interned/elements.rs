//! Attributes that hold many numbers.

use smallvec::SmallVec;

use super::{Attribute, AttributeKind, DYNAMIC, Name, Type, TypeKind};
use crate::ir::{Float, Int, List};

/// The number of this integer, index or float type whose little-endian bytes these are.
fn number(ty: Type, bytes: &[u8]) -> AttributeKind {
    if let TypeKind::Float(kind) = ty.kind() {
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        return AttributeKind::Float(Float::from_bits(*kind, bits), ty);
    }
    AttributeKind::Integer(Int::from_le_bytes(ty.width().unwrap_or(0), bytes), ty)
}

/// The bytes that one number of this type takes.
fn size_of_number(ty: Type) -> Option<usize> {
    Some(ty.width()?.div_ceil(8).max(1) as usize)
}

/// Appends the little-endian bytes of an integer or float.
pub(crate) fn append_number(number: &AttributeKind, out: &mut Vec<u8>) {
    match number {
        AttributeKind::Integer(value, _) if value.width() > 0 => value.append_le_bytes(out),
        AttributeKind::Float(value, _) => {
            out.extend(&value.bits().to_le_bytes()[..value.kind().width().div_ceil(8) as usize]);
        }
        _ => out.push(0),
    }
}

/// A flat array of integers or floats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    /// Integers sign-extended, but `true` as 1; floats as their bits. A value beyond 64 bits takes
    /// several words, the lowest first.
    words: List<i64>,
}

impl DenseArray {
    pub(crate) fn new(element: Type) -> Self {
        Self { element, words: SmallVec::new() }
    }

    pub(crate) fn of_integers(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        let width = element.width().expect("a dense array of integers needs an integer type");
        let mut array = Self::new(element);
        for value in values {
            array.push(&AttributeKind::Integer(Int::from_i64(width, value), element));
        }
        array
    }

    fn words_per_value(&self) -> usize {
        self.element.width().map_or(1, |width| width.div_ceil(64).max(1) as usize)
    }

    pub(crate) fn push(&mut self, number: &AttributeKind) {
        match number {
            AttributeKind::Integer(value, _) if value.width() == 1 => {
                self.words.push(value.is_negative().into());
            }
            AttributeKind::Integer(value, _) if value.width() <= 64 => {
                self.words.extend(value.to_i64());
            }
            _ => {
                let mut bytes = Vec::new();
                append_number(number, &mut bytes);
                bytes.resize(self.words_per_value() * 8, 0);
                self.words.extend(bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes));
            }
        }
    }

    /// The type of each value.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The values, if they are integers of at most 64 bits.
    pub fn integers(&self) -> Option<&[i64]> {
        (!self.element.is_float() && self.words_per_value() == 1).then_some(&self.words)
    }

    /// The values, as integer or float attributes.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Attribute> {
        self.numbers().map(Attribute::new)
    }

    /// The values, without the cost of interning them.
    pub(crate) fn numbers(&self) -> impl ExactSizeIterator<Item = AttributeKind> {
        self.words.chunks(self.words_per_value()).map(|words| {
            let bytes = words.iter().flat_map(|word| word.to_le_bytes());
            number(self.element, &bytes.collect::<SmallVec<[u8; 64]>>())
        })
    }
}

/// The content of a constant vector or tensor.
///
/// An element is an integer or float attribute of the element type. A complex number is an array
/// of two of those, and an element of any other type is a string.
///
/// ```
/// use ir_core::ir::{Attribute, DenseElements, Type, TypeKind};
///
/// let shape = Some([2, 3][..].into());
/// let ty = Type::new(TypeKind::Tensor { shape, element: Type::I8, encoding: None });
/// let ones = DenseElements::splat(ty, Attribute::integer(Type::I8, 1)).unwrap();
/// assert_eq!(ones.len(), 6);
/// assert_eq!(Attribute::from(ones).to_string(), "dense<1> : tensor<2x3xi8>");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    /// One element if all are equal, or else all of them in row-major order.
    data: ElementData,
}

/// The storage of [`DenseElements`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ElementData {
    /// Little-endian, each number in a whole number of bytes.
    Numbers(Vec<u8>),
    Strings(Vec<Name>),
}

/// How the elements of a numeric type are stored.
#[derive(Clone, Copy)]
pub(crate) struct ElementLayout {
    /// The element type, or the type of its two parts if it is complex.
    pub(crate) number: Type,
    pub(crate) is_complex: bool,
    /// The bytes in one element.
    pub(crate) size: usize,
}

impl ElementLayout {
    /// The layout for a shaped type, unless its elements are strings.
    pub(crate) fn of(shaped: Type) -> Option<Self> {
        let element = shaped.element()?;
        let number = if let TypeKind::Complex(part) = element.kind() { *part } else { element };
        let is_complex = number != element;
        Some(Self { number, is_complex, size: size_of_number(number)? << u8::from(is_complex) })
    }

    /// The one or two numbers in the element at `index`.
    pub(crate) fn read(self, data: &[u8], index: usize) -> impl Iterator<Item = AttributeKind> {
        let parts =
            data[index * self.size..][..self.size].chunks(self.size >> u8::from(self.is_complex));
        parts.map(move |bytes| number(self.number, bytes))
    }
}

impl Type {
    /// The number of elements in a shaped type whose sizes are all static. Saturates.
    pub fn element_count(self) -> Option<u64> {
        let times =
            |count: u64, &size| (size != DYNAMIC).then(|| count.saturating_mul(size as u64));
        self.shape()?.iter().try_fold(1, times)
    }
}

impl DenseElements {
    /// Takes one element or all of them.
    pub(crate) fn from_data(ty: Type, mut data: ElementData) -> Self {
        fn keep_one_if_equal<T: PartialEq>(items: &mut Vec<T>, size: usize) {
            if items.len() > size && items[size..] == items[..items.len() - size] {
                items.truncate(size);
            }
            items.shrink_to_fit();
        }
        match &mut data {
            ElementData::Numbers(bytes) => {
                keep_one_if_equal(bytes, ElementLayout::of(ty).map_or(1, |layout| layout.size));
            }
            ElementData::Strings(strings) => keep_one_if_equal(strings, 1),
        }
        Self { ty, data }
    }

    /// The elements in row-major order, or one that stands for all of them.
    ///
    /// Gives `None` unless `ty` has a static shape, and the elements fit it in type and number.
    pub fn new(ty: Type, elements: impl IntoIterator<Item = Attribute>) -> Option<Self> {
        let data = if let Some(layout) = ElementLayout::of(ty) {
            let mut bytes = Vec::new();
            for element in elements {
                let parts = match layout.is_complex {
                    true => element.as_array().filter(|parts| parts.len() == 2)?,
                    false => &[element],
                };
                for part in parts {
                    let (AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty)) = part.kind()
                    else {
                        return None;
                    };
                    (*ty == layout.number).then(|| append_number(part.kind(), &mut bytes))?;
                }
            }
            ElementData::Numbers(bytes)
        } else {
            ElementData::Strings(
                elements.into_iter().map(Attribute::as_string).collect::<Option<_>>()?,
            )
        };
        let whole = Self { ty, data };
        let fits = [1, ty.element_count()?].contains(&(whole.stored() as u64));
        fits.then(|| Self::from_data(ty, whole.data))
    }

    /// The same value in every element; `None` as for [`new`](Self::new).
    pub fn splat(ty: Type, value: Attribute) -> Option<Self> {
        Self::new(ty, [value])
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements, which for a splat may be vast.
    pub fn len(&self) -> u64 {
        self.ty.element_count().unwrap_or(0)
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether one value stands for all elements.
    pub fn is_splat(&self) -> bool {
        self.stored() == 1
    }

    /// The value of every element, if all are equal.
    pub fn splat_value(&self) -> Option<Attribute> {
        self.is_splat().then(|| self.stored_value(0))
    }

    /// The element at this place in row-major order.
    pub fn get(&self, index: u64) -> Option<Attribute> {
        let place = if self.is_splat() { 0 } else { index as usize };
        (index < self.len()).then(|| self.stored_value(place))
    }

    /// All elements in row-major order, even those of a splat.
    pub fn values(&self) -> impl Iterator<Item = Attribute> {
        (0..).map_while(|index| self.get(index))
    }

    pub(crate) fn data(&self) -> &ElementData {
        &self.data
    }

    pub(crate) fn stored(&self) -> usize {
        match &self.data {
            ElementData::Numbers(bytes) => {
                ElementLayout::of(self.ty).map_or(0, |layout| bytes.len() / layout.size)
            }
            ElementData::Strings(strings) => strings.len(),
        }
    }

    fn stored_value(&self, index: usize) -> Attribute {
        match &self.data {
            ElementData::Strings(strings) => Attribute::string(strings[index]),
            ElementData::Numbers(bytes) => {
                let layout = ElementLayout::of(self.ty).expect("numbers have a numeric type");
                let parts: Vec<_> = layout.read(bytes, index).map(Attribute::new).collect();
                if layout.is_complex { Attribute::array(parts) } else { parts[0] }
            }
        }
    }
}

impl From<DenseElements> for Attribute {
    fn from(elements: DenseElements) -> Self {
        Self::new(AttributeKind::DenseElements(elements))
    }
}

/// The content of a constant tensor that is zero in all but a few places.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SparseElements {
    /// The shaped type.
    pub ty: Type,
    /// The coordinates of each place, as `i64`.
    pub indices: DenseElements,
    /// The value at each place.
    pub values: DenseElements,
}
