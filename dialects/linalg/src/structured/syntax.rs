//! The pieces of syntax that structured ops share.

use ir_core::ir::{Definition, Dictionary, IsolatedOp, Op, OpState, Value};
use ir_core::text::{OpParser, OpPrinter, ParseResult};

use super::nest::Structured;

pub(crate) const SEGMENTS: &str = "operandSegmentSizes";

/// Takes `<{…}> {…} ins(…) outs(…)`, each of which may be missing, and gives the number of inputs.
pub(crate) fn parse_operands(p: &mut OpParser, state: &mut OpState) -> ParseResult<usize> {
    if p.eat("<") {
        // The operand lists say this again.
        state.attributes.extend(p.dictionary()?.without(SEGMENTS).iter());
        p.expect(">")?;
    }
    p.attribute_dictionary(state)?;
    parse_group(p, "ins", state)?;
    let inputs = state.operands.len();
    parse_group(p, "outs", state)?;
    Ok(inputs)
}

/// The same for an op with `operandSegmentSizes`, which older files give under another name.
pub(crate) fn parse_segments(p: &mut OpParser, state: &mut OpState) -> ParseResult<usize> {
    let inputs = parse_operands(p, state)?;
    state.attributes.retain(|(key, _)| key.as_str() != "operand_segment_sizes");
    state.set_operand_segments([inputs, state.operands.len() - inputs]);
    Ok(inputs)
}

fn parse_group(p: &mut OpParser, keyword: &str, state: &mut OpState) -> ParseResult {
    if !p.eat(keyword) {
        return Ok(());
    }
    p.expect("(")?;
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    p.resolve_all(&operands, &types, state)
}

/// Writes ` ins(…) outs(…)`.
pub(crate) fn print_operands(op: Op, ir: &IsolatedOp, inputs: usize, p: &mut OpPrinter) {
    for (opening, group) in [(" ins(", 0..inputs), (" outs(", inputs..ir.num_operands(op))] {
        if !group.is_empty() {
            p.text(opening);
            p.operands_of(op, group.clone());
            p.text(" : ");
            p.types_of(group.map(|index| ir.operand(op, index)));
            p.text(")");
        }
    }
}

pub(crate) fn print_results(op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    if ir.num_results(op) > 0 {
        p.arrow_types(ir.result_types(op));
    }
}

/// Writes the prefix and `{…}`, if any attribute is not `written`. Those at their default count too.
pub(crate) fn print_attributes(
    attributes: Dictionary,
    written: &[&str],
    prefix: &str,
    p: &mut OpPrinter,
) {
    let shown = attributes
        .iter()
        .filter(|(key, _)| key.as_str() != SEGMENTS && !written.contains(&key.as_str()));
    if shown.clone().next().is_some() {
        p.text(prefix);
        p.dictionary(shown);
    }
}

/// Whether an argument of the op's body stands for an input.
pub(crate) fn is_input(op: &impl Structured, ir: &IsolatedOp, argument: Value) -> bool {
    matches!(ir.definition(argument), Definition::Argument(_, index) if index < op.num_inputs(ir))
}
