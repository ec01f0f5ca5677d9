//! Builtin types.

use super::Printer;
use super::attributes::TypeSuffix;
use crate::ir::interned::Part;
use crate::ir::{DYNAMIC, MemRefType, Signedness, Type, TypeKind};

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        match ty.kind() {
            _ if self.is_collecting() => self.uncommon_type(ty),
            TypeKind::Integer(1, Signedness::Signless) => self.text("i1"),
            TypeKind::Integer(32, Signedness::Signless) => self.text("i32"),
            TypeKind::Integer(64, Signedness::Signless) => self.text("i64"),
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            _ => self.uncommon_type(ty),
        }
    }

    #[inline(never)]
    fn uncommon_type(&mut self, ty: Type) {
        let part = Part::Type(ty);
        if !self.alias(part) {
            part.step_into(|| self.type_in_full(ty));
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer(width, signedness) => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                return self.unsigned((*width).into());
            }
            TypeKind::Index => return self.text("index"),
            TypeKind::Float(kind) => return self.text(kind.name()),
            TypeKind::None => return self.text("none"),
            TypeKind::Function(function) => {
                return self.signature_of_type(&function.inputs, &function.results);
            }
            TypeKind::Dialect(value) => return self.dialect_value("!", value),
            TypeKind::Opaque(opaque) => return self.opaque("!", opaque),
            TypeKind::Complex(part) => {
                self.text("complex<");
                self.ty(*part);
            }
            TypeKind::Tuple(types) => {
                self.text("tuple<");
                self.separated(types.iter().copied(), Self::ty);
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (index, &size) in shape.iter().enumerate() {
                    let is_scalable = scalable.get(index) == Some(&true);
                    self.text(if is_scalable { "[" } else { "" });
                    self.integer(size);
                    self.text(if is_scalable { "]x" } else { "x" });
                }
                self.ty(*element);
            }
            TypeKind::Tensor { shape, element, encoding } => {
                self.text("tensor<");
                self.shape_and_element(shape.as_deref(), *element);
                if let Some(encoding) = encoding {
                    self.text(", ");
                    self.attribute(*encoding);
                }
            }
            TypeKind::MemRef(MemRefType { shape, element, layout, memory_space }) => {
                self.text("memref<");
                self.shape_and_element(shape.as_deref(), *element);
                for &attribute in layout.iter().chain(memory_space) {
                    self.text(", ");
                    self.attribute_with(attribute, TypeSuffix::UnlessDefault);
                }
            }
        }
        self.text(">");
    }

    fn signature_of_type(&mut self, inputs: &[Type], results: &[Type]) {
        self.text("(");
        self.separated(inputs.iter().copied(), Self::ty);
        self.text(") -> ");
        match results {
            [only] if only.as_function().is_none() => self.ty(*only),
            _ => {
                self.text("(");
                self.separated(results.iter().copied(), Self::ty);
                self.text(")");
            }
        }
    }

    fn shape_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        match shape {
            None => self.text("*x"),
            Some(sizes) => sizes.iter().for_each(|&size| {
                self.integer_or_dynamic(size);
                self.text("x");
            }),
        }
        self.ty(element);
    }

    pub(super) fn integer_or_dynamic(&mut self, value: i64) {
        if value == DYNAMIC { self.text("?") } else { self.integer(value) }
    }
}
