//! Writing an op by following the steps of its declared syntax.

use std::ops::Range;

use super::{Omit, OpPrinter};
use crate::ir::definition::fields::{self, FieldRef};
use crate::ir::{Attribute, AttributeSyntax, DYNAMIC, IsolatedOp, Op, Type};
use crate::text::format::Step;

impl OpPrinter<'_, '_> {
    pub(super) fn steps(&mut self, op: Op, steps: &[Step], written: &[&str]) {
        let ir = self.own.ir;
        // Then each operand field is the one operand with its index, in this storage.
        let plain = ir.name(op).definition().fixed && op != ir.root();
        for step in steps {
            match *step {
                Step::Text(text, _) => self.text(text),
                Step::Field(FieldRef::Operand(index)) if plain => self.value(ir.operand(op, index)),
                Step::Types(FieldRef::Operand(index)) if plain => {
                    self.ty(ir.type_of(ir.operand(op, index)));
                }
                Step::Field(field) => self.field(op, field),
                Step::Types(field) => self.types(field_types(self.outside(op), field)),
                Step::Signature(inputs, results) => {
                    let op = self.outside(op);
                    self.signature(field_types(op, inputs), field_types(op, results));
                }
                Step::Mixed { operands, numbers } => {
                    let (ir, (outer, subject)) = (self.own.ir, self.outside(op));
                    let name = ir.name(op).definition().attributes[numbers].name;
                    let list = ir.attribute(op, name).and_then(|a| a.as_dense_array(Type::I64));
                    let operands = fields::operand_range(outer, subject, operands);
                    self.mixed_list(op, operands, &list.unwrap_or_default());
                }
                Step::Dictionary { keyword: false } => self.attribute_dictionary(op, written),
                Step::Dictionary { keyword: true } => self.keyword_dictionary(op, written),
                Step::Optional(anchor, inner) => {
                    if self.is_present(op, anchor) {
                        self.steps(op, inner, written);
                    }
                }
            }
        }
    }

    #[inline]
    fn field(&mut self, op: Op, field: FieldRef) {
        let (ir, (view, subject)) = (self.own.ir, self.subject(op));
        match field {
            FieldRef::Operand(index) => {
                self.operands_of(op, fields::operand_range(view.ir, subject, index));
            }
            FieldRef::Attribute(index) => {
                let declared = &ir.name(op).definition().attributes[index];
                if let Some(value) = ir.attribute(op, declared.name) {
                    self.attribute_as(value, declared.syntax);
                }
            }
            FieldRef::Region(index) => {
                self.separated(fields::region_range(ir, op, index), |p, i| {
                    p.region(ir.region(op, i), Omit::NOTHING);
                })
            }
            FieldRef::Successor(index) => {
                self.separated(fields::successor_range(view.ir, subject, index), |p, index| {
                    p.label(view, view.ir.successor(subject, index));
                });
            }
            FieldRef::Result(_) => unreachable!("the macro allows only the types of results"),
        }
    }

    #[inline]
    fn is_present(&self, op: Op, field: FieldRef) -> bool {
        let (ir, (outer, subject)) = (self.own.ir, self.outside(op));
        match field {
            FieldRef::Operand(index) => !fields::operand_range(outer, subject, index).is_empty(),
            FieldRef::Result(index) => !fields::result_range(outer, subject, index).is_empty(),
            FieldRef::Successor(index) => {
                !fields::successor_range(outer, subject, index).is_empty()
            }
            FieldRef::Region(index) => fields::region_range(ir, op, index)
                .any(|index| ir.entry_block(ir.region(op, index)).is_some()),
            FieldRef::Attribute(index) => {
                let declared = &ir.name(op).definition().attributes[index];
                ir.attributes(op)
                    .get(declared.name)
                    .is_some_and(|value| !declared.is_default(value))
            }
        }
    }

    /// Writes numbers with commas, and the next of these operands for each that is [`DYNAMIC`].
    fn mixed_list(&mut self, op: Op, mut operands: Range<usize>, numbers: &[i64]) {
        self.separated(numbers, |p, &number| {
            match (number == DYNAMIC).then(|| operands.next()).flatten() {
                Some(index) => p.operands_of(op, index..index + 1),
                None => p.integer(number),
            }
        });
    }

    /// Writes an attribute in this way, or in full if it is not of the kind that the way is for.
    fn attribute_as(&mut self, value: Attribute, syntax: AttributeSyntax) {
        let keyword = |keywords: &[&'static str]| {
            keywords
                .get(usize::try_from(value.as_bool().map(i64::from).or(value.as_i64())?).ok()?)
                .copied()
        };
        match syntax {
            AttributeSyntax::Flag => {}
            AttributeSyntax::OfType(_) => self.attribute_without_type(value),
            AttributeSyntax::Body(_) => self.attribute_body(value),
            AttributeSyntax::Keyword(_, keywords) if let Some(word) = keyword(keywords) => {
                self.text(word)
            }
            AttributeSyntax::SymbolName if let Some(name) = value.as_string() => {
                self.symbol_name(name)
            }
            AttributeSyntax::IntegerList if let Some(values) = value.as_dense_array(Type::I64) => {
                self.text("[");
                self.separated(values.iter(), |p, &value| p.integer(value));
                self.text("]");
            }
            _ => self.attribute(value),
        }
    }
}

#[inline]
fn field_types((ir, op): (&IsolatedOp, Op), field: FieldRef) -> impl Iterator<Item = Type> {
    let (range, of_operands) = match field {
        FieldRef::Operand(index) => (fields::operand_range(ir, op, index), true),
        FieldRef::Result(index) => (fields::result_range(ir, op, index), false),
        _ => unreachable!("the macro allows types only for operands and results"),
    };
    range.map(move |i| ir.type_of(if of_operands { ir.operand(op, i) } else { ir.result(op, i) }))
}
