//! Flat arrays of numbers.

use smallvec::SmallVec;

use super::element::{append_number, number};
use super::payload::Payload;
use super::{AttributeKind, DataRef, Element, Type};
use crate::ir::{Int, List};

/// A flat array of integers or floats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    /// Integers sign-extended, but `true` as 1; floats as their bits. A value beyond 64 bits takes
    /// several words, the lowest first.
    pub(super) words: Payload<i64>,
}

fn words_per_value(element: Type) -> usize {
    element.width().map_or(1, |width| width.div_ceil(64).max(1) as usize)
}

/// A [`DenseArray`] in the making.
pub(crate) struct DenseArrayBuilder {
    element: Type,
    words: List<i64>,
}

impl DenseArrayBuilder {
    pub(crate) fn new(element: Type) -> Self {
        Self { element, words: List::new() }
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
                bytes.resize(words_per_value(self.element) * 8, 0);
                self.words.extend(bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes));
            }
        }
    }

    pub(crate) fn finish(self) -> DenseArray {
        DenseArray { element: self.element, words: Payload::new(self.words) }
    }
}

impl DenseArray {
    pub(crate) fn of_integers(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        let width = element.width().expect("a dense array of integers needs an integer type");
        let mut array = DenseArrayBuilder::new(element);
        for value in values {
            array.push(&AttributeKind::Integer(Int::from_i64(width, value), element));
        }
        array.finish()
    }

    /// An array of the numbers that have these bits. Bits beyond the width of `element` are dropped.
    ///
    /// # Panics
    ///
    /// If `element` is no integer or float type.
    pub fn from_bits(element: Type, values: impl IntoIterator<Item = u64>) -> Self {
        let width = element.width().expect("a dense array needs an integer or float type");
        let size = (width.div_ceil(8) as usize).min(size_of::<u64>());
        let mut array = DenseArrayBuilder::new(element);
        for bits in values {
            array.push(&number(element, &bits.to_le_bytes()[..size]));
        }
        array.finish()
    }

    /// The lowest 64 bits of one value. An integer is sign-extended, but `true` is 1.
    pub fn bits(&self, index: usize) -> Option<u64> {
        let place = index.checked_mul(words_per_value(self.element))?;
        self.words.read().get(place).map(|&word| word as u64)
    }

    /// The type of each value.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.words.len() / words_per_value(self.element)
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.words.len() == 0
    }

    /// The values, if they are integers of at most 64 bits.
    #[inline]
    pub fn integers(&self) -> Option<DataRef<'_, i64>> {
        (!self.element.is_float() && words_per_value(self.element) == 1).then(|| self.words.read())
    }

    /// The values, none of which is interned.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Element> {
        self.numbers().map(Element::of_number)
    }

    pub(crate) fn numbers(&self) -> impl ExactSizeIterator<Item = AttributeKind> {
        let words = self.words.read();
        let size = words_per_value(self.element);
        (0..self.len()).map(move |index| {
            let bytes = words[index * size..][..size].iter().flat_map(|word| word.to_le_bytes());
            number(self.element, &bytes.collect::<SmallVec<[u8; 64]>>())
        })
    }
}
