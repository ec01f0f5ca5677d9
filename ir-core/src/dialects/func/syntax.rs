//! The custom syntax of functions and indirect calls.

use super::{CallIndirect, Func};
use crate::ir::{
    Attribute, AttributeValue, Dictionary, DictionaryArray, IsolatedOp, List, OpState, Type,
};
use crate::text::{Argument, Omit, OpParser, OpPrinter, ParseResult};

/// The inputs or the results of a signature, each with its attributes.
type Items = List<(Type, Dictionary)>;

/// `func.func private @f(%a: i32 {x.y}) -> (i32 {x.z}) attributes {…} {…}`
pub(super) fn parse_func(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    if let Some(visibility) = ["private", "public", "nested"].into_iter().find(|word| p.eat(word)) {
        state.set("sym_visibility", Attribute::string(visibility));
    }
    state.set("sym_name", Attribute::string(p.symbol_name()?));
    let (arguments, inputs) = parse_inputs(p)?;
    let results = parse_results(p)?;
    let [input_types, result_types] =
        [&inputs, &results].map(|items| items.iter().map(|item| item.0));
    state.set("function_type", Type::function(input_types, result_types).to_attribute());
    for (key, items) in [("arg_attrs", inputs), ("res_attrs", results)] {
        if items.iter().any(|(_, attributes)| !attributes.is_empty()) {
            state.set(
                key,
                DictionaryArray(items.iter().map(|item| item.1).collect()).to_attribute(),
            );
        }
    }
    p.keyword_dictionary(state)?;
    if p.peek() != b'{' || p.is_at("{-#") {
        p.empty_region(state);
        return Ok(());
    }
    if arguments.is_empty() && p.is_at_empty_region() {
        return Err(p.error("a function's body cannot be empty; a declaration has no braces"));
    }
    p.region(state, &arguments)
}

fn parse_inputs<'a>(p: &mut OpParser<'a>) -> ParseResult<(List<Argument<'a>>, Items)> {
    let (mut arguments, mut inputs) = (List::new(), Items::new());
    p.delimited("(", ")", |p| {
        let named = if inputs.is_empty() { p.peek() == b'%' } else { !arguments.is_empty() };
        let argument = named.then(|| p.argument_name()).transpose()?;
        if named {
            p.expect(":")?;
        }
        let ty = p.ty()?;
        inputs.push((ty, p.optional_dictionary()?));
        let location = p.optional_location()?;
        arguments.extend(argument.map(|argument| argument.with_type(ty).located(location)));
        Ok(())
    })?;
    Ok((arguments, inputs))
}

fn parse_results(p: &mut OpParser) -> ParseResult<Items> {
    let mut results = Items::new();
    if !p.eat("->") {
        return Ok(results);
    }
    if p.peek() == b'(' {
        p.delimited("(", ")", |p| {
            results.push((p.ty()?, p.optional_dictionary()?));
            Ok(())
        })?;
    } else {
        results.push((p.ty()?, Dictionary::EMPTY));
    }
    Ok(results)
}

pub(super) fn print_func(func: Func, ir: &IsolatedOp, p: &mut OpPrinter) {
    let (signature, entry) = (func.function_type(ir), ir.entry_block(func.body(ir)));
    let (input_attributes, result_attributes) = (func.arg_attrs(ir), func.res_attrs(ir));
    let at = |all: &Option<DictionaryArray>, i: usize| {
        all.as_ref().map_or(Dictionary::EMPTY, |a| a.0[i])
    };
    p.text(" ");
    if let Some(visibility) = func.sym_visibility(ir) {
        p.text(visibility.as_str());
        p.text(" ");
    }
    p.symbol_name(func.sym_name(ir).0);
    p.text("(");
    p.separated(signature.inputs.iter().enumerate(), |p, (index, &ty)| match entry {
        Some(entry) => p.argument(ir.argument(entry, index), at(&input_attributes, index)),
        None => print_item(p, ty, at(&input_attributes, index)),
    });
    p.text(")");
    if result_attributes.iter().flat_map(|all| &all.0).any(|entries| !entries.is_empty()) {
        p.text(" -> (");
        p.separated(signature.results.iter().enumerate(), |p, (index, &ty)| {
            print_item(p, ty, at(&result_attributes, index));
        });
        p.text(")");
    } else if !signature.results.is_empty() {
        p.arrow_types(signature.results.iter().copied());
    }
    p.keyword_dictionary(
        func,
        &["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"],
    );
    if entry.is_some() {
        p.text(" ");
        p.region(func.body(ir), Omit::ARGUMENTS);
    }
}

fn print_item(p: &mut OpPrinter, ty: Type, attributes: Dictionary) {
    p.ty(ty);
    if !attributes.is_empty() {
        p.text(" ");
        p.dictionary(attributes.iter());
    }
}

/// `func.call_indirect %f(%a) : (i32) -> i32`
pub(super) fn parse_call_indirect(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let callee = p.operand()?;
    p.expect("(")?;
    let operands = p.operands()?;
    p.expect(")")?;
    p.attribute_dictionary(state)?;
    p.expect(":")?;
    let (inputs, results) = p.signature()?;
    state.results.extend_from_slice(&results);
    state.operands.push(p.resolve(callee, Type::function(inputs.iter().copied(), results))?);
    p.resolve_all(&operands, &inputs, state)
}

pub(super) fn print_call_indirect(call: CallIndirect, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.value(call.callee(ir));
    p.text("(");
    p.values(call.operands(ir));
    p.text(")");
    p.attribute_dictionary(call, &[]);
    p.text(" : ");
    p.types_of([call.callee(ir)]);
}
