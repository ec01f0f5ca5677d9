//! The custom syntax of branches.

use std::ops::Range;

use super::switch::describe;
use super::{Br, CondBr, Counts, Edge, Switch};
use crate::ir::{
    Attribute, AttributeValue, Block, Branch, IsolatedOp, OpState, Type, TypeKind, Value,
};
use crate::text::{OpParser, OpPrinter, ParseResult};

/// `^bb1`, or `^bb1(%a, %b : i32, i64)`. Adds both to the state, and gives the number of operands.
fn parse_edge(p: &mut OpParser, state: &mut OpState) -> ParseResult<usize> {
    state.successors.push(p.successor()?);
    if !p.eat("(") {
        return Ok(0);
    }
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    p.resolve_all(&operands, &types, state)?;
    Ok(operands.len())
}

fn print_edge(
    p: &mut OpPrinter,
    block: Block,
    values: impl ExactSizeIterator<Item = Value> + Clone,
) {
    p.successor(block);
    if values.len() > 0 {
        p.text("(");
        p.values(values.clone());
        p.text(" : ");
        p.types_of(values);
        p.text(")");
    }
}

pub(super) fn parse_br(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    parse_edge(p, state)?;
    p.attribute_dictionary(state)
}

pub(super) fn print_br(branch: Br, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    print_edge(p, branch.destination(ir), ir.operands(branch.op()));
    p.attribute_dictionary(branch, &[]);
}

/// `cf.cond_br %c weights([9, 1]), ^bb1(%a : i32), ^bb2`
pub(super) fn parse_cond_br(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let condition = p.operand()?;
    state.operands.push(p.resolve(condition, Type::I1)?);
    if p.eat("weights") {
        let mut weights = Vec::new();
        p.expect("(")?;
        p.delimited("[", "]", |p| {
            let (offset, weight) = (p.offset(), p.attribute_of_type(Type::I32)?);
            let weight = i32::from_attribute(weight);
            weights
                .push(weight.ok_or_else(|| p.error_at(offset, "a weight must be an i32"))?.into());
            Ok(())
        })?;
        p.expect(")")?;
        state.set("branch_weights", Attribute::dense_array(Type::I32, weights));
    }
    let mut sizes = [1; 3];
    for size in &mut sizes[1..] {
        p.expect(",")?;
        *size = parse_edge(p, state)?;
    }
    state.set_operand_segments(sizes);
    p.attribute_dictionary(state)
}

pub(super) fn print_cond_br(branch: CondBr, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.value(branch.condition(ir));
    if let Some(weights) = branch.branch_weights(ir).map(Counts::as_slice) {
        p.text(" weights([");
        p.separated(weights.iter(), |p, &weight| p.integer(weight));
        p.text("])");
    }
    let values = |range: Range<usize>| range.map(|index| ir.operand(branch, index));
    for (index, block) in ir.successors(branch.op()).enumerate() {
        p.text(", ");
        print_edge(p, block, values(branch.successor_operands(ir, index)));
    }
    p.attribute_dictionary(branch, &["branch_weights"]);
}

/// `cf.switch %flag : i32, [default: ^bb1, 4: ^bb2(%a : i32)]`
pub(super) fn parse_switch(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let flag = p.operand()?;
    p.expect(":")?;
    let (offset, ty) = (p.offset(), p.ty()?);
    let &TypeKind::Integer(width, _) = ty.kind() else {
        return Err(p.error_at(offset, format!("the flag must be an integer, but is '{ty}'")));
    };
    let flag = p.resolve(flag, ty)?;
    [",", "[", "default"].into_iter().try_for_each(|token| p.expect(token))?;
    let mut edge = |p: &mut OpParser| -> ParseResult<Edge> {
        p.expect(":")?;
        parse_edge(p, state)?;
        Ok(Edge { block: state.successors.remove(0), values: state.operands.drain(..).collect() })
    };
    let (default, mut cases) = (edge(p)?, Vec::new());
    while p.eat(",") {
        // As in MLIR, a value is read as 64 bits and wraps around.
        let offset = p.offset();
        let value = p.attribute_of_type(if width > 64 { ty } else { Type::I64 })?;
        let value = value.as_i64().map_or(value, |value| Attribute::integer(ty, value));
        if value.as_int().is_none() || value.ty() != Some(ty) {
            return Err(
                p.error_at(offset, format!("a case's value must be an integer that fits '{ty}'"))
            );
        }
        cases.push((value, edge(p)?));
    }
    p.expect("]")?;
    describe(state, flag, ty, &default, &cases);
    p.attribute_dictionary(state)
}

pub(super) fn print_switch(switch: Switch, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.value(switch.flag(ir));
    p.text(" : ");
    p.types_of([switch.flag(ir)]);
    p.text(", [");
    p.newline();
    p.text("  default: ");
    print_edge(p, switch.default_destination(ir), switch.default_operands(ir).iter().copied());
    for (value, edge) in switch.cases(ir) {
        p.text(",");
        p.newline();
        p.text("  ");
        match value.as_int().and_then(|value| value.to_u64()) {
            Some(unsigned) => p.text(itoa::Buffer::new().format(unsigned)),
            None => p.attribute_without_type(value),
        }
        p.text(": ");
        print_edge(p, edge.block, edge.values.iter().copied());
    }
    if ir.num_successors(switch) > 1 {
        p.newline();
    }
    p.text("]");
    p.attribute_dictionary(switch, &["case_values", "case_operand_segments"]);
}
