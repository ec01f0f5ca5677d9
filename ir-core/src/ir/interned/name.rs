//! Interned strings.

use std::borrow::Cow;
use std::fmt;

use super::DataRef;
use super::interner::{by_address, count, interner};
use super::payload::Payload;
use super::scope::Hold;

/// A longer name is a payload, which can be freed.
const MAX_SHORT_BYTES: usize = 1 << 10;

/// An interned string: an attribute's key, a symbol, a file name, a string attribute's content.
///
/// As in MLIR, it may hold any bytes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Name(&'static Node);

by_address!(Name);

enum Node {
    Short(Text),
    /// The content and a zero byte. It goes with the last op that has it, unless someone has asked
    /// for a reference that lasts for ever.
    Long(Payload<u8>),
}

struct Text {
    lossy: &'static str,
    /// The exact content and a zero byte. `lossy` is a part of it, if it is UTF-8.
    terminated: &'static [u8],
}

impl Text {
    fn new(terminated: &'static [u8]) -> Self {
        count(terminated.len());
        let lossy = match String::from_utf8_lossy(without_nul(terminated)) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => text.leak(),
        };
        Self { lossy, terminated }
    }
}

#[inline]
fn without_nul(terminated: &[u8]) -> &[u8] {
    terminated.split_last().map_or(&[], |(_, content)| content)
}

/// The text of a long name, which from now on is never freed.
#[cold]
fn keep(payload: &'static Payload<u8>) -> &'static Text {
    type Kept = (&'static Payload<u8>, Text);
    let make = |payload: &'static Payload<u8>| {
        let data: &'static DataRef<u8> = Box::leak(Box::new(payload.read()));
        (payload, Text::new(data))
    };
    &interner!(Kept).intern(payload, |kept, payload| kept.0 == *payload, make).1
}

impl Name {
    /// Interns a string or bytes.
    pub fn new(content: impl AsRef<[u8]>) -> Self {
        Self::freeable(content.as_ref()).kept()
    }

    /// For the content of a string or of opaque text, which the op that has it holds.
    pub(crate) fn freeable(bytes: &[u8]) -> Self {
        let terminated = |bytes: &[u8]| [bytes, &[0]].concat();
        let names = interner!(Node, MANY_SLOTS);
        Self(if bytes.len() <= MAX_SHORT_BYTES {
            let matches = |node: &Node, bytes: &&[u8]| match node {
                Node::Short(text) => without_nul(text.terminated) == *bytes,
                Node::Long(_) => false,
            };
            names.intern(bytes, matches, |bytes| Node::Short(Text::new(terminated(bytes).leak())))
        } else {
            let matches = |node: &Node, key: &_| matches!(node, Node::Long(own) if own == key);
            names.intern(Payload::new(terminated(bytes).into()), matches, Node::Long)
        })
    }

    /// The same name, fit to be put anywhere.
    #[inline]
    pub(super) fn kept(self) -> Self {
        self.text();
        self
    }

    #[inline]
    fn text(self) -> &'static Text {
        match self.0 {
            Node::Short(text) => text,
            Node::Long(payload) => keep(payload),
        }
    }

    /// The content as text, with U+FFFD for whatever is not UTF-8.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.text().lossy
    }

    /// The exact content.
    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        without_nul(self.text().terminated)
    }

    /// The exact content and a zero byte after it, for C to read.
    pub fn as_bytes_with_nul(self) -> &'static [u8] {
        self.text().terminated
    }

    /// Lends the exact content. Unlike [`as_bytes`](Self::as_bytes), this does not make a long
    /// string stay until the process exits.
    #[inline]
    pub fn with_bytes<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self.0 {
            Node::Short(text) => read(without_nul(text.terminated)),
            Node::Long(payload) => read(without_nul(&payload.read())),
        }
    }

    /// The same for [`as_str`](Self::as_str).
    pub(crate) fn with_str<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match self.0 {
            Node::Short(text) => read(text.lossy),
            Node::Long(_) => self.with_bytes(|bytes| read(&String::from_utf8_lossy(bytes))),
        }
    }

    pub(super) fn is_long(self) -> bool {
        matches!(self.0, Node::Long(_))
    }

    pub(super) fn hold(self) -> Option<Hold> {
        if let Node::Long(payload) = self.0 { payload.hold() } else { None }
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
