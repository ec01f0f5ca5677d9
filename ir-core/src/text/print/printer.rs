//! The printer's state, and its smallest steps.

use std::fmt;
use std::ops::Range;

use super::aliases::Aliases;
use super::collector::Collector;
use super::hex::PendingList;
use super::numbering::Numbering;
use super::op::Memo;
use crate::ir::interned::Part;
use crate::ir::{Attribute, Location, Name, Type};
use crate::text::parse::KEYWORD;
use crate::text::pool::Pool;

/// How IR is written.
///
/// ```
/// let ir = ir_core::text::parse("%one = arith.constant 1 : i8")?;
/// let constant = ir.children(ir.root()).next().unwrap();
/// let options = ir_core::text::PrintOptions::default();
/// assert_eq!(options.print_value(&ir, ir.result(constant, 0)), "%c1_i8");
/// assert_eq!(options.print_op(&ir, constant), "%c1_i8 = arith.constant 1 : i8");
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Whether every op is written in the generic form.
    pub generic: bool,
    /// Whether types and attributes are written in place. Only one of over a million parts still
    /// gets aliases.
    pub local_scope: bool,
    /// Whether locations are written.
    pub debug_info: bool,
    /// Whether those locations are written for people, in a form that cannot be read back.
    pub pretty_debug_info: bool,
    /// The most elements that an attribute may have before its content is left out.
    pub elide_elements_above: Option<u64>,
    /// The most characters that a resource's text may have before the resource is left out.
    pub elide_resources_above: Option<u64>,
    /// The most elements that are written as a list, and not in hex. `None` stands for 100.
    pub hex_elements_above: Option<u64>,
    /// Whether custom forms are written with no check first. An invalid op may then panic.
    pub assume_verified: bool,
    /// Whether each region is written as `{...}`.
    pub skip_regions: bool,
    /// Whether no two values get the same number, even in different regions. Names that were kept
    /// from the input are then not used.
    pub unique_ids: bool,
    /// Whether a comment lists the users of each value.
    pub value_users: bool,
    /// Whether a value is named after its location, if that has a name.
    pub name_locations_as_prefix: bool,
}

/// Writes punctuation, keywords, numbers, types and attributes.
pub struct Printer<'a> {
    pub(super) out: String,
    /// Present where the text is streamed.
    pub(super) pending_hex: Option<PendingList>,
    pub(super) options: &'a PrintOptions,
    pub(super) aliases: Option<&'a Aliases>,
    /// Present in the dry run that finds what needs an alias.
    pub(super) collector: Option<Box<Collector>>,
    pub(super) numbering: Numbering,
    pub(super) memo: Memo,
    /// For the forks of this printer, once it has any.
    pub(super) spare_memos: Pool<Memo>,
}

impl<'a> Printer<'a> {
    /// A printer that writes everything in full, with no aliases.
    pub(super) fn new(options: &'a PrintOptions) -> Self {
        Self {
            out: String::new(),
            pending_hex: None,
            options,
            aliases: None,
            collector: None,
            numbering: Numbering::default(),
            memo: Memo::default(),
            spare_memos: Pool::default(),
        }
    }

    /// An empty printer with the same options and aliases, for another thread.
    ///
    /// Only for a printer that [can fork](Self::can_fork).
    pub(super) fn fork(&self) -> Self {
        let collector = self.collector.as_ref().map(|_| Box::default());
        let pending_hex = self.pending_hex.as_ref().map(|_| PendingList::new());
        Self { aliases: self.aliases, collector, pending_hex, ..Self::new(self.options) }
    }

    /// How much there is so far: text, or in the dry run what it has found.
    pub(super) fn progress(&self) -> usize {
        self.collector.as_ref().map_or(self.out.len(), |collector| collector.len())
    }

    /// Adds what a fork made between two points of its [progress](Self::progress).
    pub(super) fn join(&mut self, fork: &mut Printer, part: Range<usize>) {
        match self.collector.as_mut().zip(fork.collector.as_ref()) {
            Some((collector, found)) => collector.absorb(found, part),
            None => self.text_of_fork(fork, part),
        }
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Writes items with commas between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T),
    ) {
        separated(self, Self::text, items, write);
    }

    /// Writes a string in quotes, with escapes.
    pub fn string(&mut self, content: &[u8]) {
        self.out.reserve(content.len() + 2);
        self.out.push('"');
        for &byte in content {
            match byte {
                b'\\' => self.text(r"\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(char::from(byte)),
                _ => {
                    self.out.push('\\');
                    self.hex(&[byte]);
                }
            }
        }
        self.out.push('"');
    }

    /// Writes a name bare if it is a keyword, or else as a string.
    pub(super) fn key(&mut self, name: Name) {
        match name.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', rest @ ..]
                if rest.iter().all(|&byte| KEYWORD.contains(byte)) =>
            {
                self.text(name.as_str());
            }
            other => self.string(other),
        }
    }

    /// Writes `@name` or `@"name"`.
    pub fn symbol_name(&mut self, name: Name) {
        self.text("@");
        self.key(name);
    }
}

/// Writes items with commas between them, for any printer whose items need more than the text.
#[inline]
pub(super) fn separated<P, T>(
    printer: &mut P,
    text: fn(&mut P, &str),
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut P, T),
) {
    let mut is_first = true;
    for item in items {
        if !std::mem::take(&mut is_first) {
            text(printer, ", ");
        }
        write(printer, item);
    }
}

/// Shows a value as it is written where there are no aliases.
macro_rules! display {
    ($($value:ty => $write:ident($part:expr)),*) => {$(
        impl fmt::Display for $value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&Printer::text_alone($part(*self), |printer| printer.$write(*self)))
            }
        }
    )*};
}

display! {
    Type => ty(|ty| Some(Part::Type(ty))),
    Attribute => attribute(|attribute| Some(Part::Attribute(attribute))),
    Location => location_in_full(|location: Location| location.interned().map(Part::Attribute))
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
