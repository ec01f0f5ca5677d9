//! Attributes that hold many numbers, to and from C's arrays. No element is interned on the way.

use std::sync::Arc;

use ir_core::ir::{
    Attribute, AttributeKind, DataScope, DenseArray, DenseElements, Element, Name, SparseElements,
    Type, TypeKind,
};

use crate::context::{Blob, Scoped};
use crate::guard::{at, expect, misuse, require};

/// A number of C's, as which an element is written or read.
pub(crate) trait Number: Copy {
    /// What a dense array of these holds.
    const TYPE: Type;
    const SIZE: usize = size_of::<Self>();

    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;

    fn read(bytes: &[u8], index: usize) -> Option<Self> {
        let bytes = bytes.chunks_exact(Self::SIZE).nth(index)?;
        Some(Self::from_bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))))
    }
}

macro_rules! numbers {
    ($($($number:ty)|+ = $ty:ident, |$value:ident| $to:expr, |$bits:ident| $from:expr;)*) => {$($(
        #[allow(clippy::unnecessary_cast)]
        impl Number for $number {
            const TYPE: Type = Type::$ty;

            fn to_bits(self) -> u64 {
                let $value = self;
                $to
            }

            fn from_bits($bits: u64) -> Self {
                $from
            }
        }
    )+)*};
}

numbers! {
    bool = I1, |value| value.into(), |bits| bits != 0;
    i8 | u8 = I8, |value| value as u64, |bits| bits as Self;
    i16 | u16 = I16, |value| value as u64, |bits| bits as Self;
    i32 | u32 = I32, |value| value as u64, |bits| bits as Self;
    i64 | u64 = I64, |value| value as u64, |bits| bits as Self;
    f32 = F32, |value| value.to_bits().into(), |bits| Self::from_bits(bits as u32);
    f64 = F64, |value| value.to_bits(), |bits| Self::from_bits(bits);
}

pub(crate) fn to_bytes<T: Number>(values: &[T]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(values));
    values.iter().for_each(|value| bytes.extend(&value.to_bits().to_le_bytes()[..T::SIZE]));
    bytes
}

/// MLIR passes booleans in arrays as `int`.
pub(crate) fn truths(values: &[i32]) -> Vec<bool> {
    values.iter().map(|&value| value != 0).collect()
}

/// Makes an attribute whose large data lasts as long as the context of `beside`, and no longer.
pub(crate) fn make<T>(
    beside: Scoped<T>,
    make: impl FnOnce() -> Option<Attribute>,
) -> Option<Scoped<Attribute>> {
    let _scope = DataScope::open();
    make().map(|attribute| beside.with(attribute)).inspect(Scoped::keep)
}

/// The type of each element, or of its two parts; `None` if the elements are strings.
pub(crate) fn number_type(shaped: Type) -> Option<Type> {
    let element = shaped.element()?;
    let number = if let TypeKind::Complex(part) = element.kind() { *part } else { element };
    number.width().map(|_| number)
}

fn require_size<T: Number>(shaped: Type) {
    let size = shaped.element().and_then(Type::width).map(|width| width.div_ceil(8) as usize);
    if size != Some(T::SIZE) {
        misuse(format!("an element of {shaped} is not a number of {} bits", T::SIZE * 8));
    }
}

pub(crate) fn array<T: Number>(context: Scoped<()>, values: &[T]) -> Scoped<Attribute> {
    let array = || DenseArray::from_bits(T::TYPE, values.iter().map(|value| value.to_bits()));
    make(context, || Some(Attribute::new(AttributeKind::DenseArray(array())))).expect("it was made")
}

pub(crate) fn as_array(attribute: Attribute) -> Option<&'static DenseArray> {
    if let AttributeKind::DenseArray(array) = attribute.kind() { Some(array) } else { None }
}

pub(crate) fn array_of<T: Number>(attribute: Attribute) -> Option<&'static DenseArray> {
    as_array(attribute).filter(|array| array.element() == T::TYPE)
}

pub(crate) fn array_element<T: Number>(attribute: Attribute, position: isize) -> T {
    let array = expect(attribute, "a dense array of that type", array_of::<T>(attribute));
    T::from_bits(at(position, "element", |index| array.bits(index)))
}

pub(crate) fn dense(attribute: Attribute) -> &'static DenseElements {
    expect(attribute, "dense elements", attribute.as_dense_elements())
}

/// Dense elements that must fit their type.
pub(crate) fn fitted(
    ty: Scoped<Type>,
    elements: impl FnOnce() -> Option<DenseElements>,
) -> Scoped<Attribute> {
    let made = make(ty, || elements().map(Attribute::from));
    made.unwrap_or_else(|| misuse(format!("the elements do not fit {} in type and number", *ty)))
}

/// One value for all elements, or a value for each.
pub(crate) fn from_numbers<T: Number>(ty: Scoped<Type>, values: &[T]) -> Scoped<Attribute> {
    require_size::<T>(*ty);
    fitted(ty, || DenseElements::from_bytes(*ty, to_bytes(values)))
}

pub(crate) fn from_strings<'a>(
    ty: Scoped<Type>,
    strings: impl Iterator<Item = &'a [u8]>,
) -> Scoped<Attribute> {
    fitted(ty, || DenseElements::new(*ty, strings.map(|string| Element::String(string.into()))))
}

/// Whether MLIR's raw form has eight elements in a byte.
fn is_packed(shaped: Type) -> bool {
    shaped.element().and_then(Type::width) == Some(1)
}

pub(crate) fn from_raw(ty: Type, raw: &[u8]) -> Option<DenseElements> {
    let count = ty.element_count()?;
    let bytes = match raw {
        _ if !is_packed(ty) => raw.to_vec(),
        [all @ (0 | 0xFF)] => vec![all & 1],
        _ if raw.len() as u64 != count.div_ceil(8) => return None,
        _ => (0..count as usize).map(|bit| raw[bit / 8] >> (bit % 8) & 1).collect(),
    };
    DenseElements::from_bytes(ty, bytes)
}

/// The raw form, which lasts as long as the context.
pub(crate) fn raw(attribute: Scoped<Attribute>) -> *const u8 {
    let elements = dense(*attribute);
    let bytes = expect(*attribute, "made of numbers", elements.bytes());
    let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
    let copy = match bytes[..] {
        [all] if is_packed(elements.ty()) => vec![all * 0xFF],
        _ if is_packed(elements.ty()) => bytes.chunks(8).map(pack).collect(),
        _ if bytes.as_ptr().cast::<u64>().is_aligned() => return bytes.as_ptr(),
        _ => bytes.to_vec(),
    };
    attribute.context().lend(&copy).cast()
}

pub(crate) fn reshape(attribute: Attribute, ty: Scoped<Type>) -> Scoped<Attribute> {
    let old = dense(attribute);
    let fits = old.ty().element() == ty.element() && ty.element_count() == Some(old.len());
    require(fits, "the new type has other elements, or another number of them");
    fitted(ty, || match old.bytes() {
        Some(bytes) => DenseElements::from_bytes(*ty, bytes.to_vec()),
        None => {
            DenseElements::new(*ty, old.values().take(if old.is_splat() { 1 } else { usize::MAX }))
        }
    })
}

/// Where an element is stored. With no position, that of a splat.
fn stored_index(elements: &DenseElements, position: Option<isize>) -> usize {
    let Some(position) = position else {
        require(elements.is_splat(), "the elements are not a splat");
        return 0;
    };
    let index = at(position, "element", |it| ((it as u64) < elements.len()).then_some(it));
    if elements.is_splat() { 0 } else { index }
}

pub(crate) fn number<T: Number>(attribute: Attribute, position: Option<isize>) -> T {
    let elements = dense(attribute);
    require_size::<T>(elements.ty());
    let index = stored_index(elements, position);
    elements.bytes().and_then(|bytes| T::read(&bytes, index)).expect("the number is there")
}

pub(crate) fn string(attribute: Attribute, position: Option<isize>) -> Vec<u8> {
    let elements = dense(attribute);
    match elements.element(stored_index(elements, position) as u64) {
        Some(Element::String(bytes)) => bytes,
        _ => expect(attribute, "made of strings", None),
    }
}

/// The shaped type of dense, sparse or resource elements.
pub(crate) fn shaped_type(attribute: Attribute) -> Option<Type> {
    use AttributeKind::{DenseElements, DenseResource, SparseElements};
    let is_elements =
        matches!(attribute.kind(), DenseElements(_) | SparseElements(_) | DenseResource(..));
    attribute.ty().filter(|_| is_elements)
}

/// The place in row-major order, if the coordinates are inside the shape.
pub(crate) fn flat_index(attribute: Attribute, coordinates: &[u64]) -> Option<u64> {
    let shape = expect(attribute, "elements", shaped_type(attribute)).shape()?;
    if shape.is_empty() && coordinates == [0] {
        return Some(0);
    }
    (shape.len() == coordinates.len()).then_some(())?;
    shape.iter().zip(coordinates).try_fold(0u64, |index, (&size, &coordinate)| {
        let size = u64::try_from(size).ok().filter(|&size| coordinate < size)?;
        index.checked_mul(size)?.checked_add(coordinate)
    })
}

pub(crate) fn value_at(attribute: Attribute, coordinates: &[u64]) -> Attribute {
    let index = flat_index(attribute, coordinates);
    let index = index.unwrap_or_else(|| misuse(format!("there is no element {coordinates:?}")));
    let AttributeKind::SparseElements(sparse) = attribute.kind() else {
        return dense(attribute).get(index).expect("the index is inside the shape");
    };
    let rank = sparse.ty.shape().map_or(0, <[_]>::len) as u64;
    let coordinate = |index| sparse.indices.element(index)?.as_i64().map(|it| it as u64);
    let is_here = |&row: &u64| {
        (0..rank).all(|it| coordinate(row * rank + it) == Some(coordinates[it as usize]))
    };
    let found = (0..sparse.values.len()).find(is_here).and_then(|row| sparse.values.get(row));
    found.unwrap_or_else(|| zero(sparse.ty.element().expect("elements have a shaped type")))
}

fn zero(ty: Type) -> Attribute {
    match ty.kind() {
        TypeKind::Float(_) => Attribute::float(ty, 0.0),
        TypeKind::Integer(..) | TypeKind::Index => Attribute::integer(ty, 0),
        TypeKind::Complex(part) => Attribute::array([zero(*part); 2]),
        _ => Attribute::string(""),
    }
}

pub(crate) fn sparse(attribute: Attribute) -> &'static SparseElements {
    let found =
        if let AttributeKind::SparseElements(it) = attribute.kind() { Some(&**it) } else { None };
    expect(attribute, "sparse elements", found)
}

pub(crate) fn from_sparse(ty: Type, indices: Attribute, values: Attribute) -> Attribute {
    let sparse = SparseElements::new(ty, dense(indices).clone(), dense(values).clone());
    Attribute::new(AttributeKind::SparseElements(Box::new(
        sparse.unwrap_or_else(|error| misuse(error)),
    )))
}

/// A `dense_resource` whose key is `wanted`, or else made from that.
pub(crate) fn resource(
    ty: Scoped<Type>,
    wanted: Name,
    alignment: usize,
    data: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Scoped<Attribute> {
    expect(*ty, "a shaped type", ty.element());
    let alignment = u32::try_from(alignment).ok().filter(|it| it.is_power_of_two());
    let alignment = alignment.unwrap_or_else(|| misuse("the alignment is not a power of two"));
    let key =
        ty.context().add_blob(wanted, Some(Blob::Borrowed { alignment, data: Arc::new(data) }));
    ty.with(Attribute::new(AttributeKind::DenseResource(key, *ty)))
}

pub(crate) fn resource_element<T: Number>(attribute: Scoped<Attribute>, position: isize) -> T {
    let AttributeKind::DenseResource(key, ty) = attribute.kind() else {
        return expect(*attribute, "a dense resource", None);
    };
    require_size::<T>(*ty);
    let blob = attribute.context().blob(*key);
    let bytes = blob.as_ref().and_then(Blob::bytes);
    let bytes = bytes.unwrap_or_else(|| misuse(format!("the resource '{key}' has no data")));
    at(position, "element", |index| T::read(bytes, index))
}
