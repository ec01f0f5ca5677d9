//! The rules that follow from an op's declaration.
//!
//! They come in parts because an isolated op is seen twice: its parent has its place, operands and
//! results, and its own storage has its attributes and regions.

use super::VerifyResult;
use crate::diagnostic::Diagnostic;
use crate::ensure;
use crate::ir::definition::fields::{
    self, Arity, AttributeField, Derivation, Field, FieldRef, Presence, ValueField,
};
use crate::ir::interned::may_equal;
use crate::ir::{Branch, IsolatedOp, Op, OpName, Traits, Type, TypeKind, Value, Visibility};

/// All of the parts that this storage has of the op.
#[inline(never)]
pub(super) fn check(ir: &IsolatedOp, op: Op) -> VerifyResult {
    if !ir.name(op).is_registered() || is_plainly_valid(ir, op) {
        return Ok(());
    }
    if op != ir.root() {
        check_outside(ir, op)?;
    }
    if ir.isolated(op).is_none() {
        check_inside(ir, op)?;
    }
    if op != ir.root() {
        check_types(ir, op)?;
    }
    Ok(())
}

/// Accepts the commonest ops at a glance: those on scalars, with no lists, regions or successors.
/// If it does not, the checks below decide and explain.
#[inline]
fn is_plainly_valid(ir: &IsolatedOp, op: Op) -> bool {
    let definition = ir.name(op).definition();
    let operands = ir.operand_types(op);
    let results = ir.result_types(op);
    let plain = definition.fixed
        && (operands.len(), results.len()) == (definition.operands.len(), definition.results.len())
        && ir.num_regions(op) + ir.num_successors(op) == 0
        && definition.regions.len() + definition.successors.len() + definition.parents.len() == 0
        && !definition.traits.contains(Traits::SYMBOL)
        && !definition.traits.contains(Traits::ISOLATED);
    if !plain {
        return false;
    }
    let fits = |(field, ty): (&ValueField, Type)| {
        ty.scalar() == ty
            && field.constraint.accepts(ty)
            && field.derived.is_none_or(|rule| derive(ir, op, rule) == Some(ty))
    };
    let attributes = ir.attributes(op);
    let allowed = |field: &AttributeField| {
        attributes.get(field.name).map_or(field.presence != Presence::Required, field.accepts)
    };
    definition.operands.iter().zip(operands).all(fits)
        && definition.results.iter().zip(results).all(fits)
        && definition.attributes.iter().all(allowed)
}

/// The op's place, and how many operands, results and successors it has.
fn check_outside(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let name = ir.name(op);
    let definition = name.definition();
    if definition.segmented {
        check_segments(ir, op)?;
    } else {
        check_count(definition.operands, ir.num_operands(op), "operand")?;
    }
    check_count(definition.results, ir.num_results(op), "result")?;
    check_count(definition.successors, ir.num_successors(op), "successor")?;
    check_parent(ir, op)?;
    if name.has(Traits::SYMBOL) {
        let fits = ir.parent(op).is_none_or(|p| ir.name(p).may_have(Traits::SYMBOL_TABLE))
            || ir.symbol_name(op).is_none();
        ensure!(fits, "defines a symbol, so it must be directly inside a symbol table");
    }
    if let Some(unit) = ir.isolated(op) {
        ensure!(unit.name(unit.root()) == name, "was replaced by '{}'", unit.name(unit.root()));
    }
    Ok(())
}

pub(super) fn check_parent(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let parents = ir.name(op).definition().parents;
    let fits = |parent| parents.contains(&ir.name(parent).as_str());
    ensure!(
        parents.is_empty() || ir.parent(op).is_some_and(fits),
        "must be directly inside '{}'",
        parents.join("' or '")
    );
    Ok(())
}

/// The op's attributes and regions.
fn check_inside(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let name = ir.name(op);
    let attributes = ir.attributes(op);
    for field in name.definition().attributes {
        let key = field.name;
        let wanted = field.description;
        if let Some(value) = attributes.get(key) {
            ensure!((field.accepts)(value), "attribute '{key}' must be {wanted}, but is {value}");
        } else {
            ensure!(field.presence != Presence::Required, "requires attribute '{key}'");
        }
    }
    check_count(name.definition().regions, ir.num_regions(op), "region")?;
    for (index, region) in ir.regions(op).enumerate() {
        let Some(entry) = ir.entry_block(region) else { continue };
        if name.has(Traits::SINGLE_BLOCK) {
            ensure!(ir.next_block(entry).is_none(), "region #{index} must have at most one block");
        }
        if name.has(Traits::NO_REGION_ARGUMENTS) {
            ensure!(ir.num_arguments(entry) == 0, "region #{index} must have no arguments");
        }
    }
    if name.has(Traits::SYMBOL)
        && let Some(value) = attributes.get("sym_visibility")
        && ir.symbol_name(op).is_some()
    {
        let known = value.as_string().and_then(|word| Visibility::from_keyword(word.as_str()));
        ensure!(known.is_some(), "visibility must be public, private or nested, but is {value}");
    }
    Ok(())
}

/// The types of the op's operands and results.
fn check_types(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let definition = ir.name(op).definition();
    for (index, field) in definition.operands.iter().enumerate() {
        for position in fields::operand_range(ir, op, index) {
            check_value(ir, op, field, ir.operand(op, position), "operand")?;
        }
    }
    for (index, field) in definition.results.iter().enumerate() {
        for position in fields::result_range(ir, op, index) {
            check_value(ir, op, field, ir.result(op, position), "result")?;
        }
    }
    if definition.traits.contains(Traits::ELEMENTWISE) {
        check_elementwise(ir, op)?;
    }
    Ok(())
}

#[inline]
fn check_count(fields: &[impl AsRef<Field>], count: usize, what: &str) -> VerifyResult {
    let having = |arity| fields.iter().filter(|field| field.as_ref().arity == arity).count();
    let least = having(Arity::One);
    if count == least {
        return Ok(());
    }
    let optional = having(Arity::Optional);
    let many = having(Arity::Many);
    let wanted = |bound: &str, number: usize| {
        let plural = if number == 1 { "" } else { "s" };
        Err(format!("requires {bound}{number} {what}{plural}, but has {count}").into())
    };
    match (optional + many, count.checked_sub(least)) {
        (0, _) => wanted("", least),
        (_, None) => wanted("at least ", least),
        (_, Some(extra)) if many == 0 && extra > optional => wanted("at most ", least + optional),
        (groups, Some(extra)) => {
            ensure!(extra % groups == 0, "requires its lists of {what}s to have one length");
            Ok(())
        }
    }
}

fn check_segments(ir: &IsolatedOp, op: Op) -> VerifyResult {
    const KEY: &str = OpName::SEGMENTS;
    let groups = ir.name(op).definition().operands;
    let sizes = fields::segment_sizes(ir, op).filter(|sizes| sizes.len() == groups.len());
    let Some(sizes) = sizes else {
        return Err(format!("requires attribute '{KEY}', an array of {} i32", groups.len()).into());
    };
    for (&size, ValueField { field, .. }) in sizes.iter().zip(groups) {
        let fits = match field.arity {
            Arity::One => size == 1,
            Arity::Optional => size == 0 || size == 1,
            Arity::Many => size >= 0,
        };
        ensure!(fits, "cannot have {size} operands for '{}', as '{KEY}' says", field.name);
    }
    let total = sizes.iter().sum::<i64>();
    let count = ir.num_operands(op);
    ensure!(total as usize == count, "has {count} operands, but '{KEY}' adds up to {total}");
    Ok(())
}

#[inline]
fn check_value(
    ir: &IsolatedOp,
    op: Op,
    field: &ValueField,
    value: Value,
    what: &str,
) -> VerifyResult {
    let ty = ir.type_of(value);
    let name = field.field.name;
    let wanted = field.constraint.description;
    ensure!(field.constraint.accepts(ty), "{what} '{name}' must be {wanted}, but is '{ty}'");
    match field.derived {
        Some(rule) if derive(ir, op, rule) != Some(ty) => Err(mismatch(ir, op, rule, value, name)),
        _ => Ok(()),
    }
}

#[inline]
fn derive(ir: &IsolatedOp, op: Op, rule: Derivation) -> Option<Type> {
    rule.apply(fields::type_of(ir, op, rule.from)?)
}

#[cold]
fn mismatch(ir: &IsolatedOp, op: Op, rule: Derivation, value: Value, name: &str) -> Diagnostic {
    let definition = ir.name(op).definition();
    let source = match rule.from {
        FieldRef::Operand(index) => definition.operands[index].field.name,
        FieldRef::Result(index) => definition.results[index].field.name,
        FieldRef::Attribute(index) => definition.attributes[index].name,
        FieldRef::Region(_) | FieldRef::Successor(_) => "",
    };
    let ty = ir.type_of(value);
    let error = Diagnostic::error(match derive(ir, op, rule) {
        Some(wanted) => format!("'{name}' must be '{wanted}' to match '{source}', but is '{ty}'"),
        None => format!("'{source}' does not have a type from which that of '{name}' follows"),
    });
    match ir.defining_op(value) {
        Some(definer) if definer == op => error,
        _ => {
            error.note_at(ir.value_location(value).position(), format!("'{name}' is defined here"))
        }
    }
}

fn check_elementwise(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let is_shaped = |ty: &Type| ty.scalar() != *ty;
    let all = ir.operand_types(op).chain(ir.result_types(op));
    let Some(model) = all.clone().find(is_shaped) else { return Ok(()) };
    let mixed = !ir.operand_types(op).any(|ty| is_shaped(&ty))
        || !ir.result_types(op).all(|ty| is_shaped(&ty));
    ensure!(!mixed, "must have a vector or tensor result exactly if it has such an operand");
    for ty in all.filter(is_shaped) {
        ensure!(
            shapes_agree(model, ty),
            "needs one shape throughout, but has '{model}' and '{ty}'"
        );
    }
    Ok(())
}

fn shapes_agree(one: Type, other: Type) -> bool {
    match (one.kind(), other.kind()) {
        (TypeKind::Vector { .. }, TypeKind::Vector { .. }) => {
            one.with_scalar(other.scalar()) == other
        }
        (
            TypeKind::Tensor { shape: Some(one), .. },
            TypeKind::Tensor { shape: Some(other), .. },
        ) => may_equal(one, other),
        (TypeKind::Tensor { .. }, TypeKind::Tensor { .. }) => true,
        _ => false,
    }
}

pub(super) fn check_branch(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let Some(branch) = ir.interface::<dyn Branch>(op) else { return Ok(()) };
    for (index, successor) in ir.successors(op).enumerate() {
        let passed = branch.successor_operands(ir, index);
        let given = passed.len();
        let taken = ir.num_arguments(successor);
        ensure!(given == taken, "passes {given} values to successor #{index}, which takes {taken}");
        for (operand, argument) in passed.zip(ir.arguments(successor)) {
            let given = ir.type_of(ir.operand(op, operand));
            let taken = ir.type_of(argument);
            if given != taken {
                let error =
                    format!("passes '{given}' to successor #{index}, which takes '{taken}'");
                let place = ir.value_location(argument).position();
                return Err(Diagnostic::error(error).note_at(place, "the argument is defined here"));
            }
        }
    }
    Ok(())
}
