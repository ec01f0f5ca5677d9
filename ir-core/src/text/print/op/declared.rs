//! Writing an op by following the steps of its declared syntax.

use std::ops::Range;

use super::fitting::{fits, has_implied_regions, is_present, types_of};
use super::{Omit, OpPrinter};
use crate::ir::definition::fields::{self, FieldRef};
use crate::ir::{AttributeSyntax, DYNAMIC, Op, Region, Type};
use crate::text::format::{Arguments, Format, Group, Step, Typed};

impl OpPrinter<'_, '_> {
    /// Whether the syntax can say all that the op has.
    #[inline]
    pub(super) fn can_write(&self, op: Op, format: &Format) -> bool {
        !format.may_not_fit || fits(self.own.ir, op, self.outside(op), format.steps)
    }

    pub(super) fn steps(&mut self, op: Op, steps: &[Step], format: &Format) {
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
                Step::Field(field) => self.field(op, field, format),
                Step::Types(field) => self.types(types_of(self.outside(op), Typed::One(field))),
                Step::Dictionary { keyword: false } => {
                    self.attribute_dictionary(op, format.written)
                }
                Step::Group(ref group) => self.group(op, group, format),
                _ => self.rare_step(op, step, format),
            }
        }
    }

    /// Apart, so that the loop for the commonest ops stays small.
    #[inline(never)]
    fn rare_step(&mut self, op: Op, step: &Step, format: &Format) {
        let ir = self.own.ir;
        let outside = self.outside(op);
        match *step {
            Step::Newline => self.newline(),
            Step::NamedRegion(index) => {
                let region = ir.region(op, fields::region_range(ir, op, index).start);
                self.declared_region(region, Omit::ARGUMENTS, format);
            }
            Step::Qualified(index) => {
                self.declared_attribute(op, index, Some(AttributeSyntax::Full))
            }
            Step::TypeList(typed) => self.types(types_of(outside, typed)),
            Step::Arrow { types, .. } if types_of(outside, types).next().is_none() => {}
            Step::Arrow { types, is_list: false } => self.arrow_types(types_of(outside, types)),
            Step::Arrow { types, is_list: true } => {
                self.text(" -> (");
                self.types(types_of(outside, types));
                self.text(")");
            }
            Step::Signature(inputs, results) => {
                self.signature(types_of(outside, inputs), types_of(outside, results));
            }
            Step::Mixed { operands, numbers } => {
                let name = ir.name(op).definition().attributes[numbers].name;
                let list = ir.attribute(op, name).and_then(|it| it.as_dense_array(Type::I64));
                let operands = fields::operand_range(outside.0, outside.1, operands);
                self.mixed_list(op, operands, list.as_deref().unwrap_or_default());
            }
            Step::BlockArguments(arguments, _) => self.values(arguments.values(ir, op, outside)),
            Step::Assignments { arguments, operands, .. } => {
                self.assignments(op, arguments, operands)
            }
            Step::Dictionary { keyword: true } => self.keyword_dictionary(op, format.written),
            Step::AnyOrder(clauses) => clauses.iter().for_each(|it| self.group(op, it, format)),
            Step::Custom { is_spaced, print, .. } => {
                let space = is_spaced.then(|| self.tentative_space());
                print(op, ir, self);
                space.into_iter().for_each(|end| self.drop_space(end));
            }
            _ => unreachable!("`steps` takes the common ones"),
        }
    }

    #[inline]
    fn group(&mut self, op: Op, group: &Group, format: &Format) {
        if is_present(self.own.ir, op, self.outside(op), group.anchor) {
            self.steps(op, group.then, format);
        } else if !group.otherwise.is_empty() {
            self.steps(op, group.otherwise, format);
        }
    }

    #[inline]
    fn field(&mut self, op: Op, field: FieldRef, format: &Format) {
        let ir = self.own.ir;
        let (view, subject) = self.subject(op);
        match field {
            FieldRef::Operand(index) => {
                self.operands_of(op, fields::operand_range(view.ir, subject, index));
            }
            FieldRef::Attribute(index) => self.declared_attribute(op, index, None),
            FieldRef::Region(index) => {
                self.separated(fields::region_range(ir, op, index), |p, index| {
                    p.declared_region(ir.region(op, index), Omit::NOTHING, format);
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
    fn declared_attribute(&mut self, op: Op, index: usize, syntax: Option<AttributeSyntax>) {
        let declared = &self.own.ir.name(op).definition().attributes[index];
        if let Some(value) = self.own.ir.attribute(op, declared.name) {
            self.attribute_as(value, syntax.unwrap_or(declared.syntax));
        }
    }

    /// Leaves the terminator out if the parser would make the same.
    fn declared_region(&mut self, region: Region, omit: Omit, format: &Format) {
        let ir = self.own.ir;
        let only_block = ir.entry_block(region).filter(|&block| ir.next_block(block).is_none());
        let is_implied = only_block.and_then(|block| ir.last_op(block)).is_some_and(|last| {
            format.terminator.is_some_and(|name| ir.name(last) == name())
                && ir.num_operands(last) == 0
                && (ir.num_regions(last) == 0 || has_implied_regions(ir, last))
        });
        self.region(region, omit.terminators_if(is_implied));
    }

    fn assignments(&mut self, op: Op, arguments: Arguments, field: usize) {
        let outside = self.outside(op);
        let operands = fields::operand_range(outside.0, outside.1, field);
        let names = arguments.values(self.own.ir, op, outside);
        let names = &names[names.len().saturating_sub(operands.len())..];
        self.separated(names.iter().zip(operands), |p, (&name, operand)| {
            p.value(name);
            p.text(" = ");
            p.operands_of(op, operand..operand + 1);
        });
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
}
