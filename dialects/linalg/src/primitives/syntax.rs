//! The custom forms of `map`, `reduce`, `transpose` and `broadcast`.
//!
//! A body that applies one op to its arguments is written short: `linalg.map { arith.addf } …`.

use ir_core::dialects::arith::FastMath;
use ir_core::ir::{Dictionary, List, OpName, OpState, Shape, Values};
use ir_core::prelude::*;
use ir_core::text::{Omit, OpParser, OpPrinter, ParseResult};

use crate::Yield;
use crate::destination::result_types;
use crate::structured::syntax::{SEGMENTS, parse_operands, print_attributes, print_operands};

/// Gives the operands of a short body's op, from the body's arguments.
type Arrangement = fn(&[Value]) -> Values;

fn without_init(arguments: &[Value]) -> Values {
    arguments.split_last().map(|(_, inputs)| inputs.into()).unwrap_or_default()
}

fn init_first(arguments: &[Value]) -> Values {
    arguments.last().copied().into_iter().chain(without_init(arguments)).collect()
}

pub(super) fn parse_map(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let payload = parse_payload(p, state)?;
    parse_head(p, state, None)?;
    parse_body(p, state, payload, without_init)
}

pub(super) fn parse_reduce(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let payload = parse_payload(p, state)?;
    parse_head(p, state, Some("dimensions"))?;
    parse_body(p, state, payload, init_first)
}

pub(super) fn parse_copy(p: &mut OpParser, state: &mut OpState, list: &str) -> ParseResult {
    parse_head(p, state, Some(list))?;
    Yield::imply_body(p.ir(), state, |_, arguments| Ok(arguments[0]))
}

/// Takes `{ arith.addf {…} }` if it is next.
fn parse_payload(p: &mut OpParser, state: &OpState) -> ParseResult<Option<OpState>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let offset = p.offset();
    let word = p.eat_keyword().ok_or_else(|| p.expected("the name of an op"))?;
    let name = OpName::new(word);
    if name.has(Traits::ISOLATED) {
        return Err(p.error_at(offset, format!("'{name}' cannot be the op of a short body")));
    }
    let mut payload = OpState::new(name, state.location);
    p.attribute_dictionary(&mut payload)?;
    p.expect("}")?;
    Ok(Some(payload))
}

/// Takes the operands, `list = [0, 1]` and the attributes.
fn parse_head(p: &mut OpParser, state: &mut OpState, list: Option<&str>) -> ParseResult {
    let inputs = parse_operands(p, state)?;
    if inputs == state.operands.len() {
        return Err(p.expected("'outs'"));
    }
    state.results = result_types(p.ir(), &state.operands[inputs..]);
    if let Some(name) = list {
        p.expect(name)?;
        p.expect("=")?;
        let mut numbers = Shape::new();
        p.delimited("[", "]", |p| p.integer().map(|number| numbers.push(number)))?;
        state.set(name, Attribute::dense_array(Type::I64, numbers));
    }
    p.attribute_dictionary(state)
}

fn parse_body(
    p: &mut OpParser,
    state: &mut OpState,
    payload: Option<OpState>,
    arrange: Arrangement,
) -> ParseResult {
    let Some(mut payload) = payload else {
        let mut arguments = List::new();
        if p.is_at("(") {
            p.delimited("(", ")", |p| p.argument().map(|argument| arguments.push(argument)))?;
        }
        return p.region(state, &arguments);
    };
    Yield::imply_body(p.ir(), state, |b, arguments| {
        payload.operands = arrange(arguments);
        payload.results.push(b.type_of(arguments[arguments.len() - 1]));
        let op = b.create(payload);
        Ok(b.result(op, 0))
    })
}

pub(super) fn print_map(op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    let is_short = print_payload(op, ir, without_init, p);
    print_operands(op, ir, ir.num_operands(op) - 1, p);
    p.attribute_dictionary(op, &[]);
    if !is_short {
        print_body(op, ir, p);
    }
}

pub(super) fn print_reduce(op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    let is_short = print_payload(op, ir, init_first, p);
    print_operands(op, ir, ir.num_operands(op) / 2, p);
    print_list(op, ir, "dimensions", p);
    if !is_short {
        print_body(op, ir, p);
    }
}

pub(super) fn print_copy(op: Op, ir: &IsolatedOp, p: &mut OpPrinter, list: &str) {
    print_operands(op, ir, 1, p);
    print_list(op, ir, list, p);
}

fn print_list(op: Op, ir: &IsolatedOp, name: &str, p: &mut OpPrinter) {
    let numbers = ir.attribute(op, name).and_then(|list| list.as_dense_array(Type::I64));
    p.text(" ");
    p.text(name);
    p.text(" = [");
    p.separated(numbers.as_deref().unwrap_or_default(), |p, &number| p.integer(number));
    p.text("] ");
    p.attribute_dictionary(op, &[name]);
}

/// Writes the body short, if reading that gives the same body.
fn print_payload(op: Op, ir: &IsolatedOp, arrange: Arrangement, p: &mut OpPrinter) -> bool {
    let Some(payload) = payload_of(op, ir, arrange) else { return false };
    let attributes = ir.name(payload).with_defaults(ir.attributes(payload));
    let is_strict = attributes.get("fastmath") == Some(FastMath::NONE.to_attribute());
    p.text(" { ");
    p.text(ir.name(payload).as_str());
    print_attributes(attributes, if is_strict { &["fastmath"] } else { &[] }, " ", p);
    p.text(" }");
    true
}

fn payload_of(op: Op, ir: &IsolatedOp, arrange: Arrangement) -> Option<Op> {
    let body = ir.entry_block(ir.region(op, 0))?;
    let payload = ir.first_op(body)?;
    let last = ir.next_op(payload).filter(|&next| ir.is::<Yield>(next))?;
    let operands = arrange(&ir.arguments(body).collect::<Values>());
    let name = ir.name(payload).as_str();
    let is_keyword = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte));
    let fits = is_keyword
        && !operands.is_empty()
        && ir.operands(payload).eq(operands)
        && ir.num_results(payload) == 1
        && ir.operands(last).eq(ir.results(payload))
        && ir.attributes(last).is_empty()
        && ir.num_regions(payload) == 0
        && ir.properties(payload).is_none()
        && ir.attribute(payload, SEGMENTS).is_none();
    fits.then_some(payload)
}

fn print_body(op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    let region = ir.region(op, 0);
    let arguments = ir.entry_block(region).into_iter().flat_map(|body| ir.arguments(body));
    p.indented(|p| {
        p.newline();
        p.text("(");
        p.separated(arguments, |p, argument| p.argument(argument, Dictionary::EMPTY));
        p.text(") ");
        p.region(region, Omit::ARGUMENTS);
    });
}
