//! What the steps of a declared syntax stand for in an op, and whether they can say all of it.
//!
//! The code that `op!` generates for a directive names these items, so they are public, but hidden.

use std::ops::Range;

use crate::ir::definition::fields::{self, Arity, FieldRef};
use crate::ir::{Attribute, Dictionary, IsolatedOp, List, Name, Op, OpName, Type, Values};
use crate::text::format::{Arguments, Form, Group, Step, Syntax, Typed};

/// The op in the storage that has its operands and results.
pub(super) type Outside<'a> = (&'a IsolatedOp, Op);

#[inline]
pub(super) fn types_of((ir, op): Outside, typed: Typed) -> impl Iterator<Item = Type> + Clone {
    let (range, of_operands): (Range<usize>, bool) = match typed {
        Typed::Operands => (0..ir.num_operands(op), true),
        Typed::Results => (0..ir.num_results(op), false),
        Typed::One(field) | Typed::Both(field, _) => match field {
            FieldRef::Operand(index) => (fields::operand_range(ir, op, index), true),
            FieldRef::Result(index) => (fields::result_range(ir, op, index), false),
            _ => unreachable!("the macro allows types only for operands and results"),
        },
    };
    range.map(move |i| ir.type_of(if of_operands { ir.operand(op, i) } else { ir.result(op, i) }))
}

pub fn field_types(outside: Outside, field: FieldRef) -> List<Type> {
    types_of(outside, Typed::One(field)).collect()
}

/// What `attr-dict` stands for.
pub fn unwritten(ir: &IsolatedOp, op: Op) -> Dictionary {
    let name = ir.name(op);
    let written = match name.extension::<Syntax>().map(|syntax| &syntax.form) {
        Some(Form::Declared(format)) => format.written,
        _ => &[],
    };
    ir.attributes(op).iter().filter(|&entry| is_unwritten(name, written, entry)).collect()
}

/// Whether an attribute is neither among the `written` ones nor implied.
#[inline]
pub(super) fn is_unwritten(op: OpName, written: &[&str], (key, value): (Name, Attribute)) -> bool {
    let key = key.as_str();
    !(written.contains(&key)
        || (op.definition().segmented && key == OpName::SEGMENTS)
        || op.attribute_field(key).is_some_and(|field| field.is_default(value)))
}

impl Arguments {
    pub fn values(self, ir: &IsolatedOp, op: Op, (outer, subject): Outside) -> Values {
        let region = ir.region(op, fields::region_range(ir, op, self.region).start);
        let Some(entry) = ir.entry_block(region) else { return Values::new() };
        let sizes =
            self.later.iter().map(|&field| fields::operand_range(outer, subject, field).len());
        ir.arguments(entry).take(ir.num_arguments(entry).saturating_sub(sizes.sum())).collect()
    }
}

#[inline]
pub(super) fn is_present(
    ir: &IsolatedOp,
    op: Op,
    (outer, subject): Outside,
    field: FieldRef,
) -> bool {
    match field {
        FieldRef::Operand(index) => !fields::operand_range(outer, subject, index).is_empty(),
        FieldRef::Result(index) => !fields::result_range(outer, subject, index).is_empty(),
        FieldRef::Successor(index) => !fields::successor_range(outer, subject, index).is_empty(),
        FieldRef::Region(index) => fields::region_range(ir, op, index)
            .any(|index| ir.entry_block(ir.region(op, index)).is_some()),
        FieldRef::Attribute(index) => {
            let declared = &ir.name(op).definition().attributes[index];
            ir.attributes(op).get(declared.name).is_some_and(|value| !declared.is_default(value))
        }
    }
}

/// Whether a terminator's regions are as the parser would make them: one empty block each. As in
/// MLIR, such a terminator is still written in an op that has results.
pub(super) fn has_implied_regions(ir: &IsolatedOp, terminator: Op) -> bool {
    let is_blank = |block| ir.num_arguments(block) == 0 && ir.first_op(block).is_none();
    let is_implied = |region| ir.blocks(region).map(is_blank).eq([true]);
    ir.name(terminator).definition().regions.iter().all(|field| field.arity == Arity::One)
        && ir.regions(terminator).all(is_implied)
        && ir.parent(terminator).is_some_and(|parent| ir.num_results(parent) == 0)
}

/// Whether reading back what the steps write gives the same op.
pub(super) fn fits(ir: &IsolatedOp, op: Op, outside: Outside, steps: &[Step]) -> bool {
    let types = |field| types_of(outside, Typed::One(field));
    let group_fits = |group: &Group| {
        let (taken, lost) = match is_present(ir, op, outside, group.anchor) {
            true => (group.then, group.only_otherwise),
            false => (group.otherwise, group.only_then),
        };
        let has_arguments = |step: &Step| match *step {
            Step::Assignments { arguments, is_first: true, .. } => {
                !arguments.values(ir, op, outside).is_empty()
            }
            _ => false,
        };
        let loses_arguments =
            !std::ptr::eq(taken, group.then) && group.then.iter().any(has_arguments);
        !lost.iter().any(|&field| is_present(ir, op, outside, field))
            && !loses_arguments
            && fits(ir, op, outside, taken)
    };
    steps.iter().all(|step| match *step {
        Step::TypeList(Typed::Both(one, other))
        | Step::Arrow { types: Typed::Both(one, other), .. } => types(one).eq(types(other)),
        Step::BlockArguments(arguments, like) => {
            let wanted = like.map_or(Some(Type::INDEX), |field| types(field).next());
            arguments.values(ir, op, outside).iter().all(|&it| Some(ir.type_of(it)) == wanted)
        }
        Step::Assignments { arguments, operands, is_first } => {
            let values = arguments.values(ir, op, outside);
            let wanted = types(FieldRef::Operand(operands));
            let skipped =
                if is_first { 0 } else { values.len().saturating_sub(wanted.clone().count()) };
            values[skipped..].iter().map(|&it| ir.type_of(it)).eq(wanted)
        }
        Step::Group(ref group) => group_fits(group),
        Step::AnyOrder(clauses) => clauses.iter().all(group_fits),
        _ => true,
    })
}
