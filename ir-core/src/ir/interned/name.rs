//! Interned strings.

use std::fmt;

use super::interner::{by_address, count, interner};

/// An interned string: an attribute's key, a symbol, a file name, a string attribute's content.
///
/// As in MLIR, it may hold any bytes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Name(&'static Node);

by_address!(Name);

struct Node {
    text: Box<str>,
    /// The exact content, where it is not UTF-8.
    bytes: Option<Box<[u8]>>,
}

impl Node {
    #[inline]
    fn as_bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }
}

impl Name {
    /// Interns a string or bytes.
    pub fn new(content: impl AsRef<[u8]>) -> Self {
        Self::intern(content.as_ref())
    }

    fn intern(bytes: &[u8]) -> Self {
        let make = |bytes: &[u8]| {
            count(bytes.len());
            let text: Box<str> = String::from_utf8_lossy(bytes).into();
            Node { bytes: (text.as_bytes() != bytes).then(|| bytes.into()), text }
        };
        Self(interner!(Node).intern(bytes, |node, bytes| node.as_bytes() == *bytes, make))
    }

    /// The content as text, with U+FFFD for whatever is not UTF-8.
    #[inline]
    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    /// The exact content.
    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        self.0.as_bytes()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
