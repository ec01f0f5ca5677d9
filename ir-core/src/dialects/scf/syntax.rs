//! The custom syntax of structured control flow.

use super::{Forall, InParallel, IndexSwitch, Reduce, Yield};
use crate::dialects::Extent;
use crate::ir::{
    Attribute, InsertPoint, IsolatedOp, List, Op, OpState, OpType, Region, Shape, Type, Value,
};
use crate::text::{Argument, Omit, OpParser, OpPrinter, Operand, ParseResult};

type Arguments<'a> = List<Argument<'a>>;

/// `: i32`, or nothing for a loop that counts in `index`.
pub(super) struct CountType;

impl CountType {
    pub(super) fn parse(p: &mut OpParser) -> ParseResult<Type> {
        if p.eat(":") { p.ty() } else { Ok(Type::INDEX) }
    }

    pub(super) fn print(p: &mut OpPrinter, ty: Type) {
        if ty != Type::INDEX {
            // MLIR has two spaces here.
            p.text(" : ");
            p.ty(ty);
        }
    }
}

/// `scf.index_switch %i -> i32 case 2 {…} default {…}`
pub(super) fn parse_index_switch(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    parse_operand(p, state, Type::INDEX)?;
    p.attribute_dictionary(state)?;
    if p.eat("->") {
        state.results.extend(p.types()?);
    }
    let mut cases = Shape::new();
    while p.eat("case") {
        cases.push(p.integer()?);
        parse_body::<Yield>(p, state, &[])?;
    }
    state.set("cases", Attribute::dense_array(Type::I64, cases));
    p.expect("default")?;
    parse_body::<Yield>(p, state, &[])?;
    state.regions.rotate_right(1);
    Ok(())
}

pub(super) fn print_index_switch(op: IndexSwitch, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.value(op.index(ir));
    p.attribute_dictionary(op, &["cases"]);
    if ir.num_results(op) > 0 {
        p.text(" -> ");
        p.types(ir.result_types(op.op()));
    }
    p.text(" ");
    for (case, region) in op.cases(ir).into_iter().zip(ir.regions(op.op()).skip(1)) {
        p.newline();
        p.text("case ");
        p.integer(case);
        p.text(" ");
        p.region(region, Omit::NOTHING);
    }
    p.newline();
    p.text("default ");
    p.region(op.default_region(ir), Omit::NOTHING.terminators_if(ir.num_results(op) == 0));
}

/// The body of an `scf.parallel` may leave its terminator out, though that is always printed.
pub(super) fn add_reduce(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    p.ensure_terminator(state.regions[0], OpState::new(Reduce::op_name(), state.location));
    Ok(())
}

const BOUND_LISTS: [&str; 3] = [") = (", ") to (", ") step ("];

const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// `scf.forall (%i) = (1) to (%n) step (2) shared_outs(%x = %y) -> (tensor<4xf32>) {…}`, or
/// `(%i) in (%n)` for counting from 0 by 1.
pub(super) fn parse_forall(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let mut arguments = parse_counts(p)?;
    let rank = arguments.len();
    let words = match p.is_at("in") {
        true => [Err(0), Ok("in"), Err(1)],
        false => ["=", "to", "step"].map(Ok),
    };
    let mut sizes = [0; 4];
    for (list, word) in words.into_iter().enumerate() {
        let before = state.operands.len();
        let bounds = match word {
            Ok(word) => parse_bounds(p, state, word, rank)?,
            Err(implied) => Shape::from_elem(implied, rank),
        };
        state.set(STATIC_BOUNDS[list], Attribute::dense_array(Type::I64, bounds));
        sizes[list] = state.operands.len() - before;
    }
    if p.eat("shared_outs") {
        arguments.extend(parse_carried(p, state)?);
    }
    sizes[3] = state.results.len();
    state.set_operand_segments(sizes);
    p.region(state, &arguments)?;

    let ir = p.ir();
    let region = state.regions[0];
    let body = ir.last_block(region).unwrap_or_else(|| ir.append_block(region, &[]));
    if !ir.last_op(body).is_some_and(|last| ir.is::<InParallel>(last)) {
        let mut end = OpState::new(InParallel::op_name(), state.location);
        end.regions.push(ir.create_region());
        ir.append_block(end.regions[0], &[]);
        let end = ir.create_op(end);
        ir.insert(end, InsertPoint::End(body));
    }
    p.attribute_dictionary(state)
}

fn parse_bounds(
    p: &mut OpParser,
    state: &mut OpState,
    word: &str,
    rank: usize,
) -> ParseResult<Shape> {
    p.expect(word)?;
    p.expect("(")?;
    let (operands, bounds) = p.mixed_list()?;
    p.expect(")")?;
    for operand in operands {
        state.operands.push(p.resolve(operand, Type::INDEX)?);
    }
    if bounds.len() == rank { Ok(bounds) } else { Err(uneven(p, rank, word)) }
}

pub(super) fn print_forall(op: Forall, ir: &IsolatedOp, p: &mut OpPrinter) {
    let dimensions = op.dimensions(ir);
    let arguments = ir.arguments(op.body(ir));
    p.text(" (");
    p.values(arguments.clone().take(dimensions.len()));
    let normalized =
        dimensions.iter().all(|d| matches!(d, [Extent::Static(0), _, Extent::Static(1)]));
    for list in if normalized { 1..2 } else { 0..3 } {
        p.text(if normalized { ") in (" } else { BOUND_LISTS[list] });
        p.separated(&dimensions, |p, dimension| match dimension[list] {
            Extent::Static(bound) => p.integer(bound),
            Extent::Dynamic(bound) => p.value(bound),
        });
    }
    p.text(")");
    print_assignments(p, " shared_outs(", arguments.skip(dimensions.len()).zip(op.outputs(ir)));
    print_result_list(p, ir, op.op());
    print_body(p, ir, op.op(), op.region(ir));
    p.attribute_dictionary(op, &STATIC_BOUNDS);
}

fn parse_operand(p: &mut OpParser, state: &mut OpState, ty: Type) -> ParseResult {
    let operand = p.operand()?;
    state.operands.push(p.resolve(operand, ty)?);
    Ok(())
}

/// `(%i, %j)`, the induction variables of a nest.
fn parse_counts<'a>(p: &mut OpParser<'a>) -> ParseResult<Arguments<'a>> {
    let mut counts = Arguments::new();
    p.delimited("(", ")", |p| {
        p.located_name().map(|name| counts.push(name.with_type(Type::INDEX)))
    })?;
    Ok(counts)
}

fn uneven(p: &OpParser, rank: usize, word: &str) -> crate::diagnostic::Diagnostic {
    p.error(format!("expected a value after '{word}' for each of {rank} induction variables"))
}

/// `(%x = %a, %y = %b)`
fn parse_assignments<'a>(p: &mut OpParser<'a>) -> ParseResult<(Arguments<'a>, List<Operand<'a>>)> {
    let mut names = Arguments::new();
    let mut values = List::new();
    p.delimited("(", ")", |p| {
        names.push(p.located_name()?);
        p.expect("=")?;
        p.operand().map(|value| values.push(value))
    })?;
    Ok((names, values))
}

fn print_assignments(
    p: &mut OpPrinter,
    opening: &str,
    pairs: impl ExactSizeIterator<Item = (Value, Value)>,
) {
    if pairs.len() > 0 {
        p.text(opening);
        p.separated(pairs, |p, (name, value)| {
            p.value(name);
            p.text(" = ");
            p.value(value);
        });
        p.text(")");
    }
}

/// `(%x = %a) -> (i32)`, which gives the op an operand and a result for each argument.
fn parse_carried<'a>(p: &mut OpParser<'a>, state: &mut OpState) -> ParseResult<Arguments<'a>> {
    let (names, inits) = parse_assignments(p)?;
    if !p.is_at("->") {
        return Err(p.expected("'->'"));
    }
    let types = p.arrow_types()?;
    p.resolve_all(&inits, &types, state)?;
    state.results.extend_from_slice(&types);
    Ok(with_types(names, types))
}

fn with_types(names: Arguments, types: List<Type>) -> Arguments {
    names.into_iter().zip(types).map(|(name, ty)| name.with_type(ty)).collect()
}

/// ` -> (i32)`, in parentheses even for one result.
fn print_result_list(p: &mut OpPrinter, ir: &IsolatedOp, op: Op) {
    if ir.num_results(op) > 0 {
        p.text(" -> (");
        p.types(ir.result_types(op));
        p.text(")");
    }
}

/// A region that may leave out its terminator, a `T` with no operands.
fn parse_body<'a, T: OpType>(
    p: &mut OpParser<'a>,
    state: &mut OpState,
    arguments: &[Argument<'a>],
) -> ParseResult {
    p.region(state, arguments)?;
    let region = state.regions[state.regions.len() - 1];
    p.ensure_terminator(region, OpState::new(T::op_name(), state.location));
    Ok(())
}

/// A region whose terminator is left out if the op has no results.
fn print_body(p: &mut OpPrinter, ir: &IsolatedOp, op: Op, region: Region) {
    p.text(" ");
    p.region(region, Omit::ARGUMENTS.terminators_if(ir.num_results(op) == 0));
}
