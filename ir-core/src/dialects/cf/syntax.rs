//! The custom syntax of `cf.switch`.

use super::switch::describe;
use super::{Edge, Switch};
use crate::ir::{Attribute, Block, IsolatedOp, OpState, Type, TypeKind, Value};
use crate::text::{OpParser, OpPrinter, ParseResult};

/// `^bb1`, or `^bb1(%a, %b : i32, i64)`. Adds both to the state.
fn parse_edge(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    state.successors.push(p.successor()?);
    if !p.eat("(") {
        return Ok(());
    }
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    p.resolve_all(&operands, &types, state)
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

/// `cf.switch %flag : i32, [default: ^bb1, 4: ^bb2(%a : i32)]`
pub(super) fn parse_switch(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let flag = p.operand()?;
    p.expect(":")?;
    let offset = p.offset();
    let ty = p.ty()?;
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
    let default = edge(p)?;
    let mut cases = Vec::new();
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
        p.spend_budget(offset, width.div_ceil(8).into())?;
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
