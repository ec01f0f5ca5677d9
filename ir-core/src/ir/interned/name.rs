//! Interned strings.

use std::borrow::Cow;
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
    text: &'static str,
    /// The exact content and a zero byte. `text` is a part of it, if it is UTF-8.
    terminated: &'static [u8],
}

impl Node {
    #[inline]
    fn as_bytes(&self) -> &'static [u8] {
        self.terminated.split_last().map_or(&[], |(_, content)| content)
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
            let terminated: &[u8] = [bytes, &[0]].concat().leak();
            let text = match String::from_utf8_lossy(&terminated[..bytes.len()]) {
                Cow::Borrowed(text) => text,
                Cow::Owned(text) => text.leak(),
            };
            Node { text, terminated }
        };
        Self(interner!(Node).intern(bytes, |node, bytes| node.as_bytes() == *bytes, make))
    }

    /// The content as text, with U+FFFD for whatever is not UTF-8.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    /// The exact content.
    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        self.0.as_bytes()
    }

    /// The exact content and a zero byte after it, for C to read.
    pub fn as_bytes_with_nul(self) -> &'static [u8] {
        self.0.terminated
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
