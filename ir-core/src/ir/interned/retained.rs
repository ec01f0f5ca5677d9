//! Keeping the large data of attributes alive.

use std::fmt;

use rustc_hash::FxHashSet;

use super::scope::{self, Holds};
use super::{Attribute, Location, Name, Opaque, Part, Type};

/// Keeps the large dense data and the long text in some attributes alive until it is dropped.
///
/// That data is freed with the last op that has it. Keep one of these beside an attribute that is
/// to outlive its module, such as one that a pass remembers from run to run.
///
/// ```
/// let numbers: Vec<_> = (0..100).collect();
/// let module = ir_core::text::parse(format!(
///     "module attributes {{my.table = dense<{numbers:?}> : tensor<100xi32>}} {{}}"
/// ))?;
/// let table = module.attribute(module.root(), "my.table").unwrap();
/// let _retained = table.retain();
/// drop(module);
/// assert_eq!(table.as_dense_elements().unwrap().values().count(), 100);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Default)]
#[must_use = "the data is kept only until this is dropped"]
pub struct Retained {
    holds: Holds,
    /// Parts may be shared, or added again and again.
    seen: FxHashSet<Part>,
}

impl Retained {
    /// Keeps the data in this attribute too, at any depth. It is free where there is none.
    ///
    /// # Panics
    ///
    /// If that data has been freed.
    #[inline]
    pub fn add(&mut self, attribute: Attribute) {
        self.add_part(Part::Attribute(attribute));
    }

    /// The same for the attributes in a type.
    #[inline]
    pub fn add_type(&mut self, ty: Type) {
        self.add_part(Part::Type(ty));
    }

    /// The same for the attributes in a location.
    #[inline]
    pub fn add_location(&mut self, location: Location) {
        location.interned().into_iter().for_each(|attribute| self.add(attribute));
    }

    /// How much data it keeps.
    pub fn bytes(&self) -> usize {
        self.holds.bytes
    }

    /// The same, and lets go of the data without handing it to the open scope.
    pub(crate) fn into_bytes(mut self) -> usize {
        std::mem::take(&mut self.holds).bytes
    }

    /// All that the open scope has, if that is anything and a product may refer to it.
    pub(crate) fn for_products() -> Option<Self> {
        Some(Self { holds: scope::holds_for_products()?, seen: FxHashSet::default() })
    }

    pub(crate) fn append(&mut self, mut other: Self) {
        other.holds.take().for_each(|hold| self.holds.insert(hold));
    }

    pub(crate) fn keep_in_scope(&self) {
        scope::hold_released(self.holds.clone().take());
    }

    #[inline]
    fn add_part(&mut self, part: Part) {
        if part.summary().has_large_data {
            self.add_tree(part);
        }
    }

    fn add_tree(&mut self, top: Part) {
        let mut pending = vec![top];
        while let Some(part) = pending.pop() {
            if !part.summary().has_large_data || self.seen.contains(&part) {
                continue;
            }
            if let Part::Attribute(attribute) = part {
                attribute.kind().holds().into_iter().flatten().for_each(|it| self.holds.insert(it));
            }
            let texts = part.as_opaque().into_iter().flat_map(Opaque::texts);
            texts.filter_map(Name::hold).for_each(|it| self.holds.insert(it));
            self.seen.insert(part);
            part.for_each_part(&mut |inner| pending.push(inner));
        }
    }
}

impl Drop for Retained {
    fn drop(&mut self) {
        scope::hold_released(self.holds.take());
    }
}

impl fmt::Debug for Retained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retained").field("bytes", &self.bytes()).finish()
    }
}

impl Type {
    /// Whether it refers to data that a [`Retained`] would keep.
    #[inline]
    pub fn has_large_data(self) -> bool {
        self.summary().has_large_data
    }
}

impl Location {
    /// Whether it refers to data that a [`Retained`] would keep.
    #[inline]
    pub fn has_large_data(self) -> bool {
        self.interned().is_some_and(Attribute::has_large_data)
    }
}

impl Attribute {
    /// Whether it refers to data that a [`Retained`] would keep.
    #[inline]
    pub fn has_large_data(self) -> bool {
        self.summary().has_large_data
    }

    /// Keeps the attribute's large data alive until the result is dropped.
    pub fn retain(self) -> Retained {
        let mut retained = Retained::default();
        retained.add(self);
        retained
    }
}
