//! One element of dense data, and how it is stored.

use super::{Attribute, AttributeKind, Type, TypeKind};
use crate::ir::{Float, FloatKind, Int};

/// One element of [`DenseElements`](super::DenseElements) or of a [`DenseArray`](super::DenseArray).
///
/// Unlike an [`Attribute`] it is not interned, so reading or building millions leaves nothing behind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element {
    /// An integer or an index.
    Integer(Int),
    /// A float.
    Float(Float),
    /// The real and the imaginary part.
    Complex(Box<[Element; 2]>),
    /// An element of any type that is no number.
    String(Vec<u8>),
}

impl Element {
    /// The value of an integer.
    pub fn as_int(&self) -> Option<&Int> {
        if let Self::Integer(value) = self { Some(value) } else { None }
    }

    /// The value of an integer read as signed, if that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    /// The value of a float.
    pub fn as_float(&self) -> Option<Float> {
        if let Self::Float(value) = self { Some(*value) } else { None }
    }

    /// Interns it as a value of this element type. A complex number is an array of two.
    ///
    /// # Panics
    ///
    /// If a number is not of that type.
    pub fn into_attribute(self, ty: Type) -> Attribute {
        match self {
            Self::Integer(value) => Attribute::new(AttributeKind::Integer(value, ty)),
            Self::Float(value) => Attribute::new(AttributeKind::Float(value, ty)),
            Self::Complex(parts) => {
                Attribute::array(parts.map(|part| part.into_attribute(number_type(ty))))
            }
            Self::String(bytes) => Attribute::string(super::Name::new(bytes)),
        }
    }

    /// The number of another type that has the same bits, if the two are equally wide.
    pub fn bitcast(self, ty: Type) -> Option<Self> {
        let (width, own) = match self {
            Self::Integer(value) => (value.width(), AttributeKind::Integer(value, ty)),
            Self::Float(value) => (value.kind().width(), AttributeKind::Float(value, ty)),
            Self::Complex(_) | Self::String(_) => return None,
        };
        let mut bytes = Vec::new();
        append_number(&own, &mut bytes);
        (ty.width() == Some(width)).then(|| Self::of_number(number(ty, &bytes)))
    }

    pub(super) fn of_number(number: AttributeKind) -> Self {
        match number {
            AttributeKind::Integer(value, _) => Self::Integer(value),
            AttributeKind::Float(value, _) => Self::Float(value),
            _ => unreachable!("a number is an integer or a float"),
        }
    }
}

impl From<Int> for Element {
    fn from(value: Int) -> Self {
        Self::Integer(value)
    }
}

impl From<Float> for Element {
    fn from(value: Float) -> Self {
        Self::Float(value)
    }
}

/// Takes a number, a string or an array of two numbers, and gives any other attribute back.
impl TryFrom<Attribute> for Element {
    type Error = Attribute;

    fn try_from(attribute: Attribute) -> Result<Self, Attribute> {
        let number = |attribute: Attribute| match attribute.kind() {
            AttributeKind::Integer(value, _) => Some(Self::Integer(value.clone())),
            _ => attribute.as_float().map(Self::Float),
        };
        let element = match attribute.as_array() {
            Some(&[real, imaginary]) => {
                let parts = number(real).zip(number(imaginary));
                parts.map(|parts| Self::Complex(Box::new(parts.into())))
            }
            _ => number(attribute)
                .or_else(|| Some(Self::String(attribute.as_string()?.as_bytes().to_vec()))),
        };
        element.ok_or(attribute)
    }
}

/// The type itself, or that of its two parts if it is complex.
fn number_type(element: Type) -> Type {
    if let TypeKind::Complex(part) = element.kind() { *part } else { element }
}

/// The number of this integer, index or float type whose little-endian bytes these are.
pub(super) fn number(ty: Type, bytes: &[u8]) -> AttributeKind {
    if let TypeKind::Float(kind) = ty.kind() {
        return AttributeKind::Float(Float::from_bits(*kind, read_bits(bytes)), ty);
    }
    AttributeKind::Integer(Int::from_le_bytes(ty.width().unwrap_or(0), bytes), ty)
}

/// The value of at most sixteen little-endian bytes.
#[inline]
fn read_bits(bytes: &[u8]) -> u128 {
    match *bytes {
        [a] => a.into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(),
        _ => bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
    }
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

/// How the elements of a numeric type are stored.
#[derive(Clone, Copy)]
pub(crate) struct ElementLayout {
    /// The element type, or the type of its two parts if it is complex.
    pub(crate) number: Type,
    pub(crate) is_complex: bool,
    /// The bytes in one element.
    pub(crate) size: usize,
    /// The bits in one number.
    width: u32,
    /// `None` for integers.
    format: Option<FloatKind>,
}

impl ElementLayout {
    /// The layout for a shaped type, unless its elements are strings.
    pub(crate) fn of(shaped: Type) -> Option<Self> {
        let element = shaped.element()?;
        let number = number_type(element);
        let is_complex = number != element;
        let width = number.width()?;
        let size = (width.div_ceil(8).max(1) as usize) << u8::from(is_complex);
        let format = if let TypeKind::Float(kind) = number.kind() { Some(*kind) } else { None };
        Some(Self { number, is_complex, size, width, format })
    }

    /// The bytes in one number, of which a complex element has two.
    pub(crate) fn number_size(self) -> usize {
        self.size >> u8::from(self.is_complex)
    }

    /// Whether hex gives each element one bit.
    pub(crate) fn is_packed(self) -> bool {
        self.width == 1 && !self.is_complex
    }

    /// The one or two numbers in the element at `index`.
    pub(crate) fn read(self, data: &[u8], index: usize) -> impl Iterator<Item = AttributeKind> {
        let parts = data[index * self.size..][..self.size].chunks(self.number_size());
        parts.map(move |bytes| number(self.number, bytes))
    }

    #[inline]
    pub(super) fn element(self, data: &[u8], index: usize) -> Element {
        let bytes = &data[index * self.size..][..self.size];
        if !self.is_complex {
            return self.part(bytes);
        }
        let (real, imaginary) = bytes.split_at(self.number_size());
        Element::Complex(Box::new([self.part(real), self.part(imaginary)]))
    }

    #[inline(always)]
    fn part(self, bytes: &[u8]) -> Element {
        match self.format {
            Some(format) => Float::from_bits(format, read_bits(bytes)).into(),
            None if self.width <= 64 => Int::from_u64(self.width, read_bits(bytes) as u64).into(),
            None => Int::from_le_bytes(self.width, bytes).into(),
        }
    }

    /// Appends an element, if it is of this layout's type.
    #[inline]
    pub(super) fn append(self, element: &Element, out: &mut Vec<u8>) -> Option<()> {
        match element {
            Element::Complex(parts) if self.is_complex => {
                parts.iter().try_for_each(|part| self.append_part(part, out))
            }
            _ if self.is_complex => None,
            number => self.append_part(number, out),
        }
    }

    #[inline]
    fn append_part(self, number: &Element, out: &mut Vec<u8>) -> Option<()> {
        match number {
            Element::Float(value) if self.format == Some(value.kind()) => {
                out.extend_from_slice(&value.bits().to_le_bytes()[..self.number_size()]);
            }
            Element::Integer(value) if self.format.is_none() && value.width() == self.width => {
                match value.to_u64().filter(|_| self.width <= 64) {
                    Some(bits) => out.extend_from_slice(&bits.to_le_bytes()[..self.number_size()]),
                    None => value.append_le_bytes(out),
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Clears the bits that fill each number up to a whole byte.
    pub(super) fn clear_padding(self, data: &mut [u8]) {
        let size = self.number_size();
        let spare = size as u32 * 8 - self.width;
        if spare > 0 {
            data.chunks_mut(size).for_each(|bytes| bytes[size - 1] &= u8::MAX.unbounded_shr(spare));
        }
    }
}
