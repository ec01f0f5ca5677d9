//! The named parts of an op's declaration, and how they map to its flat lists.
//!
//! Generated code names these items, so they are public, but hidden.

use std::ops::Range;

use super::{AttributeSyntax, AttributeValue, OpName, TypeConstraint};
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, Builder, Effects, IsolatedOp, List, Op, OpState, Type, Value, Values};

/// How many operands, results, regions or successors a field stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Many,
}

impl Arity {
    pub(crate) fn allows(self, count: usize) -> bool {
        match self {
            Self::One => count == 1,
            Self::Optional => count <= 1,
            Self::Many => true,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub arity: Arity,
}

pub struct ValueField {
    pub field: Field,
    pub constraint: TypeConstraint,
    pub derived: Option<Derivation>,
}

/// Names a field by its kind and its index among the fields of that kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldRef {
    Operand(usize),
    Result(usize),
    Attribute(usize),
    Region(usize),
    Successor(usize),
}

/// Says that a field's type follows from another field's.
#[derive(Clone, Copy)]
pub struct Derivation {
    pub from: FieldRef,
    /// `None` when the two types are the same.
    pub map: Option<fn(Type) -> Option<Type>>,
}

impl Derivation {
    #[inline]
    pub(crate) fn apply(self, source: Type) -> Option<Type> {
        self.map.map_or(Some(source), |map| map(source))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// If it has a default too, the custom form leaves that out, but it is stored as given.
    Optional,
    /// Always there, but not stored while it equals the default.
    Defaulted,
}

pub struct AttributeField {
    pub name: &'static str,
    pub presence: Presence,
    pub default: Option<fn() -> Attribute>,
    pub(crate) description: &'static str,
    pub(crate) syntax: AttributeSyntax,
    pub(crate) accepts: fn(Attribute) -> bool,
}

impl AttributeField {
    pub const fn new<T: AttributeValue>(
        name: &'static str,
        presence: Presence,
        default: Option<fn() -> Attribute>,
    ) -> Self {
        let accepts = |attribute| T::from_attribute(attribute).is_some();
        Self { name, presence, default, description: T::DESCRIPTION, syntax: T::SYNTAX, accepts }
    }

    pub(crate) fn is_default(&self, value: Attribute) -> bool {
        self.default.is_some_and(|default| default() == value)
    }
}

pub struct EffectField {
    pub effects: Effects,
    /// The operand or result whose memory is affected; any memory, if `None`.
    pub target: Option<FieldRef>,
}

impl AsRef<Field> for Field {
    fn as_ref(&self) -> &Field {
        self
    }
}

impl AsRef<Field> for ValueField {
    fn as_ref(&self) -> &Field {
        &self.field
    }
}

/// Which of `count` items belong to a field, when the fields of varying size share evenly what the
/// others leave.
pub fn even_range(fields: &[impl AsRef<Field>], count: usize, index: usize) -> Range<usize> {
    let varies = |field: &&_| AsRef::<Field>::as_ref(*field).arity != Arity::One;
    if let [only] = fields {
        return 0..if varies(&only) { count } else { 1 };
    }
    let varying = fields.iter().filter(varies).count();
    if varying == 0 {
        return index..index + 1;
    }
    let share = (count + varying).saturating_sub(fields.len()) / varying;
    let before = fields[..index].iter().filter(varies).count();
    let start = index - before + before * share;
    start..start + if varies(&&fields[index]) { share } else { 1 }
}

pub(crate) fn segment_sizes(ir: &IsolatedOp, op: Op) -> Option<crate::ir::DataRef<'static, i64>> {
    ir.attributes(op).get(OpName::SEGMENTS)?.as_dense_array(Type::I32)
}

/// Which operands belong to a field.
#[inline]
pub fn operand_range(ir: &IsolatedOp, op: Op, index: usize) -> Range<usize> {
    if ir.name(op).definition().fixed { index..index + 1 } else { varying_operands(ir, op, index) }
}

impl IsolatedOp {
    /// Which of a registered op's operands belong to the operand field with this index in its
    /// declaration.
    #[inline]
    pub fn operand_group_range(&self, op: impl Into<Op>, field: usize) -> Range<usize> {
        operand_range(self, op.into(), field)
    }
}

fn varying_operands(ir: &IsolatedOp, op: Op, index: usize) -> Range<usize> {
    let definition = ir.name(op).definition();
    if !definition.segmented {
        return even_range(definition.operands, ir.num_operands(op), index);
    }
    let sizes = segment_sizes(ir, op).expect("the op has no valid 'operandSegmentSizes'");
    let start = sizes[..index].iter().sum::<i64>() as usize;
    start..start + sizes[index] as usize
}

#[inline]
pub fn operand_group(ir: &IsolatedOp, op: Op, index: usize) -> Values {
    operand_range(ir, op, index).map(|index| ir.operand(op, index)).collect()
}

#[inline]
pub fn result_range(ir: &IsolatedOp, op: Op, index: usize) -> Range<usize> {
    let definition = ir.name(op).definition();
    if definition.fixed {
        index..index + 1
    } else {
        even_range(definition.results, ir.num_results(op), index)
    }
}

#[inline]
pub fn region_range(ir: &IsolatedOp, op: Op, index: usize) -> Range<usize> {
    even_range(ir.name(op).definition().regions, ir.num_regions(op), index)
}

#[inline]
pub fn successor_range(ir: &IsolatedOp, op: Op, index: usize) -> Range<usize> {
    even_range(ir.name(op).definition().successors, ir.num_successors(op), index)
}

/// The values of an operand or result field.
pub(crate) fn values_of(ir: &IsolatedOp, op: Op, field: FieldRef) -> Values {
    match field {
        FieldRef::Operand(index) => operand_group(ir, op, index),
        FieldRef::Result(index) => result_range(ir, op, index).map(|i| ir.result(op, i)).collect(),
        _ => Values::new(),
    }
}

/// The type of a field, or of its first value.
#[inline]
pub(crate) fn type_of(ir: &IsolatedOp, op: Op, field: FieldRef) -> Option<Type> {
    match field {
        FieldRef::Operand(index) => {
            operand_range(ir, op, index).next().map(|index| ir.type_of(ir.operand(op, index)))
        }
        FieldRef::Result(index) => {
            result_range(ir, op, index).next().map(|index| ir.type_of(ir.result(op, index)))
        }
        FieldRef::Attribute(index) => {
            ir.attribute(op, ir.name(op).definition().attributes[index].name)?.ty()
        }
        FieldRef::Region(_) | FieldRef::Successor(_) => None,
    }
}

pub fn set_operand_group(ir: &mut IsolatedOp, op: Op, index: usize, values: &[Value]) {
    let range = operand_range(ir, op, index);
    let before = ir.operands(op).take(range.start);
    let after = ir.operands(op).skip(range.end);
    let operands: Values = before.chain(values.iter().copied()).chain(after).collect();
    if let Some(sizes) = segment_sizes(ir, op).filter(|_| ir.name(op).definition().segmented) {
        let mut sizes: List<usize> = sizes.iter().map(|&size| size as usize).collect();
        sizes[index] = values.len();
        ir.set_attribute(op, OpName::SEGMENTS, OpName::segments(sizes));
    }
    ir.set_operands(op, &operands);
}

#[inline]
pub fn optional_attribute<T: AttributeValue>(ir: &IsolatedOp, op: Op, name: &str) -> Option<T> {
    T::from_attribute(ir.attributes(op).get(name)?)
}

#[inline]
#[track_caller]
pub fn required_attribute<T: AttributeValue>(ir: &IsolatedOp, op: Op, name: &str) -> T {
    optional_attribute(ir, op, name)
        .unwrap_or_else(|| panic!("'{}' has no valid attribute '{name}'", ir.name(op)))
}

/// What a typed builder does with its parameters. A result's types are `None` if they are inferred.
#[track_caller]
pub fn build(
    builder: &mut Builder,
    state: &mut OpState,
    operands: &[&[Value]],
    results: &[Option<&[Type]>],
) -> Op {
    let definition = state.name.definition();
    operands.iter().for_each(|group| state.operands.extend_from_slice(group));
    if definition.segmented {
        state.set_operand_segments(operands.iter().map(|group| group.len()));
    }
    if definition.infer.is_some() {
        let inferred = infer_results(builder, state);
        state.results = inferred.unwrap_or_else(|error| panic!("{}", error.message()));
        return insert(builder, state);
    }
    let mut firsts: List<Option<Type>> =
        results.iter().map(|types| types.and_then(|types| types.first().copied())).collect();
    for (index, field) in definition.results.iter().enumerate() {
        if let Some(types) = results[index] {
            state.results.extend_from_slice(types);
            continue;
        }
        let derived = field.derived.and_then(|derivation| {
            derivation.apply(match derivation.from {
                FieldRef::Operand(from) => builder.type_of(*operands[from].first()?),
                FieldRef::Result(from) => firsts[from]?,
                FieldRef::Attribute(from) => attribute_type(state, from)?,
                FieldRef::Region(_) | FieldRef::Successor(_) => return None,
            })
        });
        let Some(ty) = derived.or(field.constraint.exact()) else {
            panic!("the type of '{}' of '{}' cannot be inferred", field.field.name, state.name)
        };
        firsts[index] = Some(ty);
        state.results.push(ty);
    }
    insert(builder, state)
}

/// The types of the results of an op that is being made.
pub(crate) fn infer_results(ir: &IsolatedOp, state: &OpState) -> Result<List<Type>, Diagnostic> {
    let types: List<Type> = state.operands.iter().map(|&operand| ir.type_of(operand)).collect();
    state.name.infer_result_types(&types, state.attributes.iter().copied().collect())
}

#[track_caller]
fn insert(builder: &mut Builder, state: &mut OpState) -> Op {
    let op = builder.create_from(state);
    let point = builder.point();
    builder.insert(op, point);
    op
}

/// The type of a declared attribute, in an op that is being made.
pub(crate) fn attribute_type(state: &OpState, index: usize) -> Option<Type> {
    let name = state.name.definition().attributes[index].name;
    state.attributes.iter().rfind(|(key, _)| key.as_str() == name)?.1.ty()
}
