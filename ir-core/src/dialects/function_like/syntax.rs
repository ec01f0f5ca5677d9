//! The syntax of a function.

use super::function_type;
use crate::ir::{
    Attribute, AttributeValue, Dictionary, DictionaryArray, IsolatedOp, List, Op, OpState, Type,
};
use crate::text::{Argument, Omit, OpParser, OpPrinter, ParseResult};

/// The inputs or the results of a signature, each with its attributes.
type Items = List<(Type, Dictionary)>;

/// Takes `private @f(%a: i32 {x.y}) -> (i32 {x.z}) attributes {…} {…}`.
pub fn parse_function(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    if let Some(visibility) = ["private", "public", "nested"].into_iter().find(|word| p.eat(word)) {
        state.set("sym_visibility", Attribute::string(visibility));
    }
    state.set("sym_name", Attribute::string(p.symbol_name()?));
    let arguments = Signature::parse(p, state)?;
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

/// Writes what [`parse_function`] takes.
pub fn print_function(function: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    if let Some(visibility) =
        ir.attribute(function, "sym_visibility").and_then(Attribute::as_string)
    {
        p.text(visibility.as_str());
        p.text(" ");
    }
    p.symbol_name(ir.symbol_name(function).expect("a valid function has a name"));
    Signature::print(function, ir, p);
    let written = ["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"];
    p.keyword_dictionary(function, &written);
    let body = ir.region(function, 0);
    if ir.entry_block(body).is_some() {
        p.text(" ");
        p.region(body, Omit::ARGUMENTS);
    }
}

/// `(%a: i32 {x.y}) -> (i32 {x.z})`, for a function that has more in its syntax.
pub struct Signature;

impl Signature {
    /// Sets `function_type`, `arg_attrs` and `res_attrs`, and gives the arguments if they are named.
    pub fn parse<'a>(p: &mut OpParser<'a>, state: &mut OpState) -> ParseResult<List<Argument<'a>>> {
        let (arguments, inputs) = parse_inputs(p)?;
        let results = parse_results(p)?;
        let ty = Type::function(inputs.iter().map(|it| it.0), results.iter().map(|it| it.0));
        state.set("function_type", ty.to_attribute());
        for (key, items) in [("arg_attrs", inputs), ("res_attrs", results)] {
            if items.iter().any(|(_, attributes)| !attributes.is_empty()) {
                let all = DictionaryArray(items.iter().map(|item| item.1).collect());
                state.set(key, all.to_attribute());
            }
        }
        Ok(arguments)
    }

    /// Writes those three attributes, with the arguments of the first region if it has a block.
    pub fn print(function: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
        let signature = function_type(function, ir);
        let entry = ir.entry_block(ir.region(function, 0));
        let of_inputs = item_attributes(function, ir, "arg_attrs").unwrap_or_default();
        let of_results = item_attributes(function, ir, "res_attrs").unwrap_or_default();
        p.text("(");
        p.separated(signature.inputs.iter().enumerate(), |p, (index, &ty)| {
            let attributes = of_inputs.get(index).copied().unwrap_or_default();
            match entry {
                Some(entry) => p.argument(ir.argument(entry, index), attributes),
                None => print_item(p, ty, attributes),
            }
        });
        p.text(")");
        if of_results.iter().any(|entries| !entries.is_empty()) {
            p.text(" -> (");
            p.separated(signature.results.iter().zip(of_results), |p, (&ty, attributes)| {
                print_item(p, ty, attributes);
            });
            p.text(")");
        } else if !signature.results.is_empty() {
            p.arrow_types(signature.results.iter().copied());
        }
    }
}

pub(super) fn item_attributes(function: Op, ir: &IsolatedOp, key: &str) -> Option<Vec<Dictionary>> {
    DictionaryArray::from_attribute(ir.attribute(function, key)?).map(|array| array.0)
}

fn parse_inputs<'a>(p: &mut OpParser<'a>) -> ParseResult<(List<Argument<'a>>, Items)> {
    let mut arguments = List::new();
    let mut inputs = Items::new();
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

fn print_item(p: &mut OpPrinter, ty: Type, attributes: Dictionary) {
    p.ty(ty);
    if !attributes.is_empty() {
        p.text(" ");
        p.dictionary(attributes.iter());
    }
}
