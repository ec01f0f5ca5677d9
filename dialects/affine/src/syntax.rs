//! The parts of the ops' syntax that a format string cannot say.

use ir_core::dialects::memref::AtomicKind;
use ir_core::ir::{AffineExpr, AffineMap, AttributeValue, IntegerSet, List, OpState, Values};
use ir_core::prelude::*;
use ir_core::text::directives::MapOperands;
use ir_core::text::{AffineOperands, Omit, OpParser, OpPrinter, Operand, ParseResult};

use crate::maps::{set_as_map, slots};
use crate::value_map::Numbering;
use crate::{Groups, Parallel, Step, ValueMap, Yield};

type Parsed<'a, T = AffineMap> = ParseResult<(&'static T, List<Operand<'a>>)>;

fn parse_attribute<T: AttributeValue>(p: &mut OpParser) -> ParseResult<T> {
    let offset = p.offset();
    T::from_attribute(p.attribute()?)
        .ok_or_else(|| p.error_at(offset, format!("expected {}", T::DESCRIPTION)))
}

/// `#map(%i)[%n]`
pub(crate) struct Applied;

impl Applied {
    pub(crate) fn parse<'a>(p: &mut OpParser<'a>) -> Parsed<'a> {
        let map = parse_attribute(p)?;
        Ok((map, MapOperands::parse(p, map)?))
    }

    pub(crate) fn print(p: &mut OpPrinter, map: &'static AffineMap, operands: &[Value]) {
        p.attribute(map.to_attribute());
        MapOperands::print(p, map, operands);
    }
}

/// The same, but MLIR reads each operand of a minimum or maximum from either list.
pub(crate) struct LooseMap;

impl LooseMap {
    pub(crate) fn parse<'a>(p: &mut OpParser<'a>) -> Parsed<'a> {
        let map = parse_attribute(p)?;
        let mut operands = List::new();
        p.delimited("(", ")", |p| p.operand().map(|operand| operands.push(operand)))?;
        if p.is_at("[") {
            p.delimited("[", "]", |p| p.operand().map(|operand| operands.push(operand)))?;
        }
        Ok((map, operands))
    }

    pub(crate) fn print(p: &mut OpPrinter, map: &'static AffineMap, operands: &[Value]) {
        Applied::print(p, map, operands);
    }
}

/// `#set(%i)[%n]`
pub(crate) struct Condition;

impl Condition {
    pub(crate) fn parse<'a>(p: &mut OpParser<'a>) -> Parsed<'a, IntegerSet> {
        let set = parse_attribute(p)?;
        Ok((set, MapOperands::parse(p, &set_as_map(set))?))
    }

    pub(crate) fn print(p: &mut OpPrinter, set: &'static IntegerSet, operands: &[Value]) {
        p.attribute(set.to_attribute());
        MapOperands::print(p, &set_as_map(set), operands);
    }
}

/// `4`, `%n` or `#map(%i)`, the last after `max` or `min` if it has several results.
pub(crate) struct Bound<const IS_UPPER: bool>;

pub(crate) type LowerBound = Bound<false>;
pub(crate) type UpperBound = Bound<true>;

/// The word before several lower bounds, and that before several upper ones.
const EXTREMES: [&str; 2] = ["max", "min"];

fn symbol_map() -> AffineMap {
    AffineMap { dimensions: 0, symbols: 1, results: vec![AffineExpr::symbol(0)] }
}

impl<const IS_UPPER: bool> Bound<IS_UPPER> {
    const WORD: &str = EXTREMES[IS_UPPER as usize];

    pub(crate) fn parse<'a>(p: &mut OpParser<'a>) -> Parsed<'a> {
        let offset = p.offset();
        let has_word = p.eat(Self::WORD);
        let (map, operands) = match p.peek() {
            b'%' => (symbol_map().intern(), List::from_elem(p.operand()?, 1)),
            b'-' | b'0'..=b'9' => (AffineMap::constant(p.integer()?).intern(), List::new()),
            _ => Applied::parse(p)?,
        };
        if map.results.len() > 1 && !has_word {
            let message = format!("a bound with several results needs '{}' before it", Self::WORD);
            return Err(p.error_at(offset, message));
        }
        Ok((map, operands))
    }

    pub(crate) fn print(p: &mut OpPrinter, map: &'static AffineMap, operands: &[Value]) {
        match map.as_constant() {
            Some(number) if operands.is_empty() => p.integer(number),
            _ if *map == symbol_map() => p.values(operands.iter().copied()),
            _ => {
                if map.results.len() != 1 {
                    p.text(Self::WORD);
                    p.text(" ");
                }
                Applied::print(p, map, operands);
            }
        }
    }
}

impl Step {
    pub(crate) fn parse(p: &mut OpParser) -> ParseResult<Self> {
        let offset = p.offset();
        match if p.eat("step") { p.integer()? } else { 1 } {
            ..0 => Err(p.error_at(offset, "the step must not be negative")),
            step => Ok(Self(step)),
        }
    }

    pub(crate) fn print(p: &mut OpPrinter, step: Self) {
        if step.0 != 1 {
            p.text("step ");
            p.integer(step.0);
        }
    }
}

/// The names of the map and of the groups, for the lower bounds and for the upper ones.
const BOUNDS: [[&str; 2]; 2] =
    [["lowerBoundsMap", "lowerBoundsGroups"], ["upperBoundsMap", "upperBoundsGroups"]];

/// `affine.parallel (%i) = (max(%a, 0)) to (%b) step (2) reduce ("addf") -> f32 {…}`
pub(crate) fn parse_parallel(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let mut counts = Vec::new();
    p.delimited("(", ")", |p| p.located_name().map(|it| counts.push(it.with_type(Type::INDEX))))?;
    p.expect("=")?;
    parse_bounds(p, state, 0)?;
    p.expect("to")?;
    parse_bounds(p, state, 1)?;

    let mut steps = vec![1; counts.len()];
    if p.eat("step") {
        steps.clear();
        p.delimited("(", ")", |p| {
            let offset = p.offset();
            let step = p.affine_expr(&mut AffineOperands::default())?.as_constant();
            steps.push(step.ok_or_else(|| p.error_at(offset, "a step must be a constant"))?);
            Ok(())
        })?;
    }
    state.set("steps", steps.to_attribute());

    let mut reductions = Vec::new();
    if p.eat("reduce") {
        p.expect("(")?;
        p.separated(|p| parse_reduction(p).map(|kind| reductions.push(kind)))?;
        p.expect(")")?;
    }
    state.set("reductions", reductions.to_attribute());
    state.results.extend(p.arrow_types()?);
    p.region(state, &counts)?;
    p.ensure_terminator(state.regions[0], OpState::new(Yield::op_name(), state.location));
    p.attribute_dictionary(state)
}

fn parse_reduction(p: &mut OpParser) -> ParseResult<AtomicKind> {
    let offset = p.offset();
    let word = p.string()?;
    let mut kinds = (0..).map_while(|it: i64| AtomicKind::from_attribute(it.to_attribute()));
    kinds
        .find(|kind| kind.keyword().as_bytes() == &*word)
        .ok_or_else(|| p.error_at(offset, "expected a kind of reduction, such as \"addf\""))
}

/// Takes the bounds of one side. A value may be a dimension in one and a symbol in the next.
fn parse_bounds(p: &mut OpParser, state: &mut OpState, side: usize) -> ParseResult {
    let mut numbering = Numbering::default();
    let mut results = Vec::new();
    let mut sizes = Vec::new();
    p.delimited("(", ")", |p| {
        let mut named = AffineOperands::default();
        let mut group = Vec::new();
        let mut take = |p: &mut _| OpParser::affine_expr(p, &mut named).map(|it| group.push(it));
        if p.eat(EXTREMES[side]) { p.delimited("(", ")", take) } else { take(p) }?;
        sizes.push(group.len());
        let (operands, map) = p.affine_map_of(named, group)?;
        let operands = operands.into_iter().map(|operand| p.resolve(operand, Type::INDEX));
        let bound = ValueMap { map, operands: operands.collect::<ParseResult<_>>()? };
        results.extend(bound.results_with(|value, is_symbol| numbering.input(value, is_symbol)));
        Ok(())
    })?;
    let ValueMap { map, operands } = numbering.finish(results);
    state.operands.extend(operands);
    state.set(BOUNDS[side][0], map.intern().to_attribute());
    state.set(BOUNDS[side][1], Groups::new(&sizes).to_attribute());
    Ok(())
}

pub(crate) fn print_parallel(op: Parallel, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" (");
    p.values(ir.arguments(op.body(ir)).collect::<Values>());
    let groups = [op.lower_groups(ir), op.upper_groups(ir)];
    for (side, slot) in slots(ir, op).iter().enumerate() {
        p.text([") = (", ") to ("][side]);
        let all = slot.get(ir, op.op());
        let (dimensions, symbols) = all.inputs();
        let mut results = all.map.results.iter();
        p.separated(groups[side].sizes(), |p, size| {
            if size > 1 {
                p.text(EXTREMES[side]);
                p.text("(");
            }
            let group = results.by_ref().take(size);
            p.separated(group, |p, &result| p.affine_expr_of(result, dimensions, symbols));
            p.text(if size > 1 { ")" } else { "" });
        });
    }
    let steps = op.steps(ir);
    if steps.iter().any(|&step| step != 1) {
        p.text(") step (");
        p.separated(steps, |p, step| p.integer(step));
    }
    let has_results = ir.num_results(op) > 0;
    if has_results {
        p.text(") reduce (");
        p.separated(op.reductions(ir), |p, kind| p.string(kind.keyword().as_bytes()));
        p.text(") -> (");
        p.types(ir.result_types(op.op()));
    }
    p.text(") ");
    p.region(op.region(ir), Omit::ARGUMENTS.terminators_if(!has_results));
    p.attribute_dictionary(op, &[BOUNDS.as_flattened(), &["steps", "reductions"]].concat());
}
