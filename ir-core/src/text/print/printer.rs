//! SEAM: the functions that the op printer calls. To be replaced by the real files.
#![allow(unused, missing_docs)]

use crate::ir::{Attribute, Location, Name, Type};

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PrintOptions {
    pub generic: bool,
    pub local_scope: bool,
    pub debug_info: bool,
    pub elide_elements_above: Option<u64>,
}

pub struct Printer<'a> {
    pub(super) out: String,
    pub(super) options: &'a PrintOptions,
}

impl<'a> Printer<'a> {
    /// A printer that writes everything in full, with no aliases.
    pub(super) fn new(options: &'a PrintOptions) -> Self {
        Self { out: String::new(), options }
    }
    /// An empty printer with the same options and aliases, for another thread.
    pub(super) fn fork(&self) -> Self {
        Self::new(self.options)
    }
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text)
    }
    pub fn integer(&mut self, value: i64) {
        unimplemented!()
    }
    /// In quotes, escaped.
    pub fn string(&mut self, content: &[u8]) {
        unimplemented!()
    }
    pub fn symbol_name(&mut self, name: Name) {
        unimplemented!()
    }
    pub fn ty(&mut self, ty: Type) {
        unimplemented!()
    }
    pub fn attribute(&mut self, attribute: Attribute) {
        unimplemented!()
    }
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        unimplemented!()
    }
    /// `{a = 1, b}`.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = (Name, Attribute)>) {
        unimplemented!()
    }
    /// ` loc(...)` after an op or (`deferrable` false) an argument, if debug info is printed.
    pub(super) fn trailing_location(&mut self, location: Location, deferrable: bool) {
        unimplemented!()
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        unimplemented!()
    }
}
impl std::fmt::Debug for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        unimplemented!()
    }
}
impl std::fmt::Display for Attribute {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        unimplemented!()
    }
}
impl std::fmt::Debug for Attribute {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        unimplemented!()
    }
}
