//! Arrays of attributes. A long one of numbers or strings is bulk data, and is stored densely.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::OnceLock;

use super::element::append_number;
use super::interner::{count, interner};
use super::scope::Hold;
use super::{Attribute, AttributeKind, DenseElements, Name, Type};
use crate::ir::List;

/// The items of a longer array are interned only on demand, if they are alike.
const MAX_LISTED_ITEMS: usize = 64;

/// An alias can repeat a large item at little cost in text, so such items are shared, not copied.
const MAX_DENSE_ITEM_BYTES: usize = 256;

/// The items of `[1, "two"]`. It derefs to a slice of attributes.
///
/// More than 64 numbers of one type, or as many short strings, are stored as dense data, which is
/// freed with the last op that has it. Taking the slice of such an array interns its items until
/// the process exits; [`as_dense`](Self::as_dense) reads them without that.
///
/// ```
/// use ir_core::ir::{Attribute, AttributeKind, Type};
///
/// let long = Attribute::array((0..100).map(|it| Attribute::integer(Type::I32, it)));
/// let AttributeKind::Array(items) = long.kind() else { unreachable!() };
/// assert_eq!(items.as_dense().unwrap().values().last().unwrap().as_i64(), Some(99));
/// assert_eq!(items[99].as_i64(), Some(99));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Array(Storage);

/// The items alone decide which it is, so equal arrays are stored alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    Listed(Vec<Attribute>),
    Dense(Box<DenseElements>),
}

/// An item of an [`Array`] in the making.
pub(crate) enum ArrayItem<'a> {
    Number(AttributeKind),
    String(Cow<'a, [u8]>),
    Interned(Attribute),
}

impl ArrayItem<'_> {
    fn number(&self) -> Option<(&AttributeKind, Type)> {
        let kind = match self {
            Self::Number(kind) => kind,
            Self::Interned(attribute) => attribute.kind(),
            Self::String(_) => return None,
        };
        match kind {
            AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty) => Some((kind, *ty)),
            _ => None,
        }
    }

    fn short_string(&self) -> Option<&[u8]> {
        let bytes = match self {
            Self::String(bytes) => bytes,
            Self::Interned(attribute) => match attribute.kind() {
                AttributeKind::String(name, None) if !name.is_long() => name.as_bytes(),
                _ => return None,
            },
            Self::Number(_) => return None,
        };
        (bytes.len() <= MAX_DENSE_ITEM_BYTES).then_some(bytes)
    }

    #[inline]
    fn intern(self) -> Attribute {
        match self {
            Self::Number(kind) => Attribute::new(kind),
            Self::String(bytes) => Attribute::string(Name::freeable(&bytes)),
            Self::Interned(attribute) => attribute,
        }
    }
}

fn dense_numbers(items: &[ArrayItem]) -> Option<DenseElements> {
    let (_, ty) = items[0].number()?;
    (ty.width()? as usize <= 8 * MAX_DENSE_ITEM_BYTES).then_some(())?;
    let mut bytes = Vec::new();
    for item in items {
        let (number, _) = item.number().filter(|&(_, own)| own == ty)?;
        append_number(number, &mut bytes);
    }
    DenseElements::from_bytes(Type::tensor(&[items.len() as i64], ty), bytes)
}

fn dense_strings(items: &[ArrayItem]) -> Option<DenseElements> {
    let strings = items.iter().map(ArrayItem::short_string).collect::<Option<_>>()?;
    Some(DenseElements::from_strings(Type::tensor(&[items.len() as i64], Type::NONE), strings))
}

/// The items of a dense array as attributes. They and the data are never freed from now on.
#[cold]
fn keep(dense: &DenseElements) -> &'static [Attribute] {
    struct Kept {
        dense: DenseElements,
        items: OnceLock<(Vec<Attribute>, Option<Hold>)>,
    }
    let make = |dense: &DenseElements| Kept { dense: dense.clone(), items: OnceLock::new() };
    let kept = interner!(Kept).intern(dense, |kept, dense| kept.dense == **dense, make);
    let (items, _) = kept.items.get_or_init(|| {
        let ty = dense.ty().element().expect("elements have a shaped type");
        let items: Vec<_> = dense.values().map(|value| value.into_attribute(ty)).collect();
        count(size_of_val(&items[..]) + dense.data.len());
        (items, dense.data.hold())
    });
    items
}

impl Array {
    #[inline]
    pub(crate) fn new(items: List<ArrayItem>) -> Self {
        if items.len() > MAX_LISTED_ITEMS
            && let Some(dense) = dense_numbers(&items).or_else(|| dense_strings(&items))
        {
            return Self(Storage::Dense(Box::new(dense)));
        }
        Self(Storage::Listed(items.into_iter().map(ArrayItem::intern).collect()))
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Listed(items) => items.len(),
            Storage::Dense(dense) => dense.len() as usize,
        }
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items as a tensor of rank 1, if they are stored so. Strings have the type `none`.
    #[inline]
    pub fn as_dense(&self) -> Option<&DenseElements> {
        if let Storage::Dense(dense) = &self.0 { Some(dense) } else { None }
    }

    /// The items that are attributes of their own: all, or none.
    pub(super) fn listed(&self) -> &[Attribute] {
        if let Storage::Listed(items) = &self.0 { items } else { &[] }
    }
}

impl Deref for Array {
    type Target = [Attribute];

    #[inline]
    fn deref(&self) -> &[Attribute] {
        match &self.0 {
            Storage::Listed(items) => items,
            Storage::Dense(dense) => keep(dense),
        }
    }
}

impl<'a> IntoIterator for &'a Array {
    type Item = &'a Attribute;
    type IntoIter = std::slice::Iter<'a, Attribute>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl FromIterator<Attribute> for Array {
    fn from_iter<I: IntoIterator<Item = Attribute>>(items: I) -> Self {
        Self::new(items.into_iter().map(ArrayItem::Interned).collect())
    }
}
