//! Constant vectors and tensors.

use super::budget::largest_value;
use super::payload::Payload;
use super::{Attribute, AttributeKind, DYNAMIC, DataRef, Element, ElementLayout, Type};

/// The content of a constant vector or tensor.
///
/// Data of more than 256 bytes is freed with the last op that has it; see
/// [`Retained`](super::Retained).
///
/// ```
/// use ir_core::ir::{Attribute, DenseElements, Int};
///
/// let ty = "tensor<3xi8>".parse()?;
/// let squares = DenseElements::new(ty, (1..=3).map(|x| Int::from_i64(8, x * x))).unwrap();
/// assert_eq!(squares.values().filter_map(|value| value.as_i64()).sum::<i64>(), 14);
/// assert_eq!(Attribute::from(squares).to_string(), "dense<[1, 4, 9]> : tensor<3xi8>");
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    /// One if all elements are equal, or else their number.
    stored: usize,
    /// In row-major order. Numbers are little-endian, each in a whole number of bytes. Strings
    /// follow a table of where each starts and the last one ends.
    pub(super) data: Payload<u8>,
}

const OFFSET_BYTES: usize = size_of::<usize>();

/// One string in the data of [`DenseElements`].
pub(crate) fn string_at(data: &[u8], index: usize) -> &[u8] {
    let (offsets, _) = data.as_chunks::<OFFSET_BYTES>();
    &data[usize::from_ne_bytes(offsets[index])..usize::from_ne_bytes(offsets[index + 1])]
}

fn keep_one_if_equal<T: PartialEq>(items: &mut Vec<T>, size: usize) {
    if items.len() > size && items[size..] == items[..items.len() - size] {
        items.truncate(size);
    }
}

fn collect_numbers(
    layout: ElementLayout,
    count: u64,
    elements: impl Iterator<Item = Option<Element>>,
    most_bytes: u64,
) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut room = 0;
    for element in elements {
        if bytes.len() == room {
            // The first element may stand for all, so the others get room only when a second comes.
            let wanted = if room == 0 { 1 } else { count }.checked_mul(layout.size as u64)?;
            if wanted > most_bytes {
                return None;
            }
            room = usize::try_from(wanted).ok().filter(|&wanted| wanted > room)?;
            bytes.try_reserve_exact(room - bytes.len()).ok()?;
        }
        layout.append(&element?, &mut bytes)?;
    }
    Some(bytes)
}

fn collect_strings(
    count: u64,
    elements: impl Iterator<Item = Option<Element>>,
    most_bytes: u64,
) -> Option<Vec<Vec<u8>>> {
    let mut strings = Vec::new();
    let mut bytes = 0u64;
    for element in elements {
        let Element::String(string) = element? else { return None };
        if strings.len() == 1 {
            bytes = bytes.saturating_add(count.saturating_mul(size_of_val(&string) as u64));
        }
        bytes = bytes.saturating_add(string.len() as u64);
        if bytes > most_bytes {
            return None;
        }
        strings.push(string);
    }
    [1, count].contains(&(strings.len() as u64)).then_some(strings)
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
    pub(crate) fn from_numbers(ty: Type, mut bytes: Vec<u8>) -> Self {
        let size = ElementLayout::of(ty).expect("numbers have a numeric type").size;
        keep_one_if_equal(&mut bytes, size);
        Self { ty, stored: bytes.len() / size, data: Payload::new(bytes.into()) }
    }

    /// Takes one element or all of them.
    pub(crate) fn from_strings(ty: Type, mut strings: Vec<impl AsRef<[u8]> + PartialEq>) -> Self {
        keep_one_if_equal(&mut strings, 1);
        let mut offset = (strings.len() + 1) * OFFSET_BYTES;
        let mut data = offset.to_ne_bytes().to_vec();
        for string in &strings {
            offset += string.as_ref().len();
            data.extend(offset.to_ne_bytes());
        }
        strings.iter().for_each(|string| data.extend(string.as_ref()));
        Self { ty, stored: strings.len(), data: Payload::new(data.into()) }
    }

    /// The elements in row-major order, or one that stands for all of them. Each is an [`Element`],
    /// an `Int`, a `Float` or an attribute.
    ///
    /// Gives `None` unless `ty` has a static shape, and the elements fit it in type and number.
    /// In a pass it also gives `None`, by the second element, for data that does not
    /// [fit the budget](Self::fits_budget). So a fold passes a lazy iterator, and gives up with `?`.
    pub fn new(ty: Type, elements: impl IntoIterator<Item: TryInto<Element>>) -> Option<Self> {
        Self::collect(ty, elements, largest_value())
    }

    /// The same as [`new`](Self::new), but with no regard to the budget. It is for data that an op
    /// cannot do without, and whose size the caller knows to be sound.
    pub fn new_unlimited(
        ty: Type,
        elements: impl IntoIterator<Item: TryInto<Element>>,
    ) -> Option<Self> {
        Self::collect(ty, elements, u64::MAX)
    }

    /// Whether the running pipeline may still make a value of this type that is no splat.
    ///
    /// A run may make 256 MiB, plus eight times the data of its input. Sibling units each get a
    /// share of that, so the answer is the same on any number of threads. Outside a run there is
    /// no limit.
    pub fn fits_budget(ty: Type) -> bool {
        let size = ElementLayout::of(ty).map_or(OFFSET_BYTES, |layout| layout.size);
        let bytes = ty.element_count().map(|count| count.saturating_mul(size as u64));
        bytes.is_some_and(|bytes| bytes <= largest_value())
    }

    fn collect(
        ty: Type,
        elements: impl IntoIterator<Item: TryInto<Element>>,
        most_bytes: u64,
    ) -> Option<Self> {
        let count = ty.element_count()?;
        let elements = elements.into_iter().map(|element| element.try_into().ok());
        match ElementLayout::of(ty) {
            Some(layout) => {
                Self::from_bytes(ty, collect_numbers(layout, count, elements, most_bytes)?)
            }
            None => Some(Self::from_strings(ty, collect_strings(count, elements, most_bytes)?)),
        }
    }

    /// Numbers as [`bytes`](Self::bytes) gives them, which are not copied. A fold asks
    /// [`fits_budget`](Self::fits_budget) before it makes them.
    ///
    /// Gives `None` unless `ty` has a static shape of numbers, and the bytes are those of one
    /// element or of all.
    pub fn from_bytes(ty: Type, mut bytes: Vec<u8>) -> Option<Self> {
        let layout = ElementLayout::of(ty)?;
        let size = layout.size as u64;
        [size, size.saturating_mul(ty.element_count()?)].contains(&(bytes.len() as u64)).then(
            || {
                layout.clear_padding(&mut bytes);
                Self::from_numbers(ty, bytes)
            },
        )
    }

    /// The same value in every element; `None` as for [`new`](Self::new).
    pub fn splat(ty: Type, value: impl TryInto<Element>) -> Option<Self> {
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

    /// The element at this place in row-major order. It is interned, so read many with
    /// [`values`](Self::values).
    pub fn get(&self, index: u64) -> Option<Attribute> {
        Some(self.element(index)?.into_attribute(self.ty.element()?))
    }

    /// The element at this place in row-major order, which is not interned.
    pub fn element(&self, index: u64) -> Option<Element> {
        let place = if self.is_splat() { 0 } else { index as usize };
        (index < self.len()).then(|| element_at(ElementLayout::of(self.ty), &self.data(), place))
    }

    /// All elements in row-major order, even those of a splat. None of them is interned.
    pub fn values(&self) -> impl Iterator<Item = Element> {
        let data = self.data();
        let layout = ElementLayout::of(self.ty);
        let step = u64::from(!self.is_splat());
        (0..self.len()).map(move |index| element_at(layout, &data, (index * step) as usize))
    }

    /// The numbers in row-major order, or one element for a splat; `None` for strings. Each number
    /// is little-endian and takes a whole number of bytes, so an `i1` takes one.
    pub fn bytes(&self) -> Option<DataRef<'_, u8>> {
        ElementLayout::of(self.ty).map(|_| self.data())
    }

    pub(crate) fn data(&self) -> DataRef<'_, u8> {
        self.data.read()
    }

    pub(crate) fn stored(&self) -> usize {
        self.stored
    }

    fn stored_value(&self, index: usize) -> Attribute {
        let element = element_at(ElementLayout::of(self.ty), &self.data(), index);
        element.into_attribute(self.ty.element().expect("elements have a shaped type"))
    }
}

#[inline]
fn element_at(layout: Option<ElementLayout>, data: &[u8], index: usize) -> Element {
    match layout {
        Some(layout) => layout.element(data, index),
        None => Element::String(string_at(data, index).to_vec()),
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

impl SparseElements {
    /// Elements that are zero except at the rows of `indices`, or what is wrong with the parts.
    pub fn new(ty: Type, indices: DenseElements, values: DenseElements) -> Result<Self, String> {
        let sizes = ty.static_shape().ok_or_else(|| format!("'{ty}' has no static shape"))?;
        let rank = sizes.len() as i64;
        let fits = match (indices.ty.shape(), values.ty.shape()) {
            (Some(&[rows, columns]), Some(&[count])) => rows == count && columns == rank,
            (Some(&[rows]), Some(&[count])) => rows == count && rank == 1,
            _ => false,
        };
        if !fits || values.ty.element() != ty.element() {
            return Err(format!("expected one value for each list of {rank} indices into '{ty}'"));
        }
        let is_outside = |(index, &size): (Element, &i64)| {
            !index.as_i64().is_some_and(|index| (0..size).contains(&index))
        };
        if indices.values().zip(sizes.iter().cycle()).any(is_outside) {
            return Err(format!("a sparse index lies outside '{ty}'"));
        }
        Ok(Self { ty, indices, values })
    }
}
