//! The names that values and blocks had in the input, if the parser was asked to keep them.

use std::sync::Arc;

use super::IsolatedOp;
use crate::ir::{Block, Handle, Traits, Value};

/// A name with its `%` or `^`. The results in a group such as `%r:2` each have the group's.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct KeptName {
    pub(crate) text: Arc<str>,
    /// Set if it was handed on to something new, which gives way to the original in print.
    pub(crate) is_copy: bool,
}

/// By slot. The serial number tells a slot's occupants apart and, unlike a handle, is the same in
/// a clone.
type Table = Vec<Option<(u64, KeptName)>>;

#[derive(Clone, Default)]
pub(super) struct KeptNames {
    values: Table,
    blocks: Table,
}

fn get(table: &Table, handle: impl Handle, unit: u64) -> Option<&KeptName> {
    let (serial, name) = table.get(handle.index())?.as_ref()?;
    (*serial == handle.tag().serial(unit)).then_some(name)
}

fn set(table: &mut Table, handle: impl Handle, unit: u64, name: KeptName) {
    table.resize(table.len().max(handle.index() + 1), None);
    table[handle.index()] = Some((handle.tag().serial(unit), name));
}

impl KeptName {
    pub(crate) fn new(text: &[u8]) -> Self {
        Self { text: String::from_utf8_lossy(text).into(), is_copy: false }
    }

    pub(super) fn copy(&self) -> Self {
        Self { text: self.text.clone(), is_copy: true }
    }
}

impl IsolatedOp {
    #[inline]
    pub(super) fn kept_names(&self) -> Option<&KeptNames> {
        self.rare.as_ref()?.names.as_deref()
    }

    pub(crate) fn value_name(&self, value: Value) -> Option<&KeptName> {
        get(&self.kept_names()?.values, value, self.id)
    }

    pub(crate) fn block_name(&self, block: Block) -> Option<&KeptName> {
        get(&self.kept_names()?.blocks, block, self.id)
    }

    pub(crate) fn set_value_name(&mut self, value: Value, name: KeptName) {
        let unit = self.id;
        set(&mut self.rare_mut().names.get_or_insert_default().values, value, unit, name);
    }

    pub(crate) fn set_block_name(&mut self, block: Block, name: KeptName) {
        let unit = self.id;
        set(&mut self.rare_mut().names.get_or_insert_default().blocks, block, unit, name);
    }

    /// Names a new value after the one that it replaces. A constant is shared, and says what it is.
    #[cold]
    pub(super) fn hand_on_name(&mut self, old: Value, new: Value) {
        let is_constant = self.defining_op(new).is_some_and(|op| self.has(op, Traits::CONSTANT));
        if let Some(name) = self.value_name(old)
            && self.value_name(new).is_none()
            && !is_constant
        {
            self.set_value_name(new, name.copy());
        }
    }
}
