//! Dense arrays, and dense and sparse elements.

use super::Printer;
use crate::ir::interned::{ElementLayout, string_at};
use crate::ir::{AttributeKind, DataRef, DenseArray, DenseElements, Element, SparseElements, Type};

/// The most numbers that are written as a list, and not in hex, by default.
const MAX_LISTED: u64 = 100;

const ELIDED: &str = "dense_resource<__elided__>";

impl Printer<'_> {
    pub(super) fn dense_array(&mut self, array: &DenseArray) {
        self.text("array<");
        self.ty(array.element());
        if !array.is_empty() {
            self.text(": ");
            self.separated(array.numbers(), Self::element_number);
        }
        self.text(">");
    }

    /// Writes an array that is stored densely, as any other is written.
    pub(super) fn dense_items(&mut self, items: &DenseElements) {
        let ty = items.ty().element().expect("elements have a shaped type");
        self.text("[");
        self.separated(items.values(), |printer, item| {
            let has_default_type = match item {
                Element::Integer(value) if ty == Type::I1 => {
                    return printer.element_number(AttributeKind::Integer(value, ty));
                }
                Element::Integer(value) => {
                    printer.int(&value, ty);
                    ty == Type::I64
                }
                Element::Float(value) => !printer.float(value) && ty == Type::F64,
                Element::String(bytes) => return printer.string(&bytes),
                Element::Complex(_) => unreachable!("a complex number is itself an array"),
            };
            if !has_default_type {
                printer.text(" : ");
                printer.ty(ty);
            }
        });
        self.text("]");
    }

    pub(super) fn dense_elements(&mut self, elements: &'static DenseElements) {
        if self.elides(elements) {
            return self.text(ELIDED);
        }
        self.text("dense<");
        self.elements(elements, true);
        self.text(">");
    }

    pub(super) fn sparse_elements(&mut self, elements: &'static SparseElements) {
        let SparseElements { indices, values, .. } = elements;
        if self.elides(indices) || self.elides(values) {
            return self.text(ELIDED);
        }
        self.text("sparse<");
        if !values.is_empty() {
            self.sparse_indices(elements);
            self.text(", ");
            self.elements(values, true);
        }
        self.text(">");
    }

    /// A lone number reads back as one list of indices, so it cannot stand for several or for none.
    fn sparse_indices(&mut self, SparseElements { ty, indices, values }: &'static SparseElements) {
        if !indices.is_empty() && (values.is_splat() || !indices.is_splat()) {
            return self.elements(indices, false);
        }
        let rank = ty.shape().map_or(0, <[_]>::len);
        self.text("[");
        self.separated(0..values.len(), |printer, _| {
            printer.text("[");
            printer.separated(0..rank, |printer, _| printer.elements(indices, false));
            printer.text("]");
        });
        self.text("]");
    }

    fn elides(&self, elements: &DenseElements) -> bool {
        let limit = self.options.elide_elements_above;
        limit.is_some_and(|limit| elements.len() > limit && !elements.is_splat())
    }

    fn elements(&mut self, elements: &'static DenseElements, allow_hex: bool) {
        let data = elements.data();
        let bytes = &*data;
        match ElementLayout::of(elements.ty()) {
            Some(layout) => {
                let limit = self.options.hex_elements_above.unwrap_or(MAX_LISTED);
                if allow_hex && !elements.is_splat() && elements.len() > limit {
                    return self.hex_elements(data, layout);
                }
                self.nested_lists(elements, |printer, index| {
                    for (part, number) in layout.read(bytes, index).enumerate() {
                        printer.text(if layout.is_complex { ["(", ","][part] } else { "" });
                        printer.element_number(number);
                    }
                    printer.text(if layout.is_complex { ")" } else { "" });
                });
            }
            None => {
                self.nested_lists(elements, |printer, at| printer.string(string_at(bytes, at)));
            }
        }
    }

    fn hex_elements(&mut self, bytes: DataRef<'static, u8>, layout: ElementLayout) {
        self.text("\"0x");
        if layout.is_packed() {
            let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
            self.hex(&bytes.chunks(8).map(pack).collect::<Vec<_>>());
        } else {
            self.bulk_hex(bytes);
        }
        self.text("\"");
    }

    /// Writes the one element of a splat, or else all of them in a list for each dimension.
    fn nested_lists(&mut self, elements: &DenseElements, mut write: impl FnMut(&mut Self, usize)) {
        if elements.is_splat() {
            return write(self, 0);
        }
        let shape = elements.ty().shape().unwrap_or(&[]);
        let lists_that_start_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1, |length, &size| {
                *length *= size as usize;
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        self.separated(0..elements.stored(), |printer, index| {
            (0..lists_that_start_at(index)).for_each(|_| printer.text("["));
            write(printer, index);
            (0..lists_that_start_at(index + 1)).for_each(|_| printer.text("]"));
        });
    }

    fn element_number(&mut self, number: AttributeKind) {
        match number {
            AttributeKind::Integer(value, _) if value.width() == 1 => {
                self.text(if value.is_zero() { "false" } else { "true" });
            }
            AttributeKind::Integer(value, ty) => self.int(&value, ty),
            AttributeKind::Float(value, _) => _ = self.float(value),
            _ => unreachable!("an element is an integer or a float"),
        }
    }
}
