//! The parts of the dialect's syntax that a `syntax` string cannot say.

use super::{Reduce, Yield};
use crate::dialects::extent::{Extent, Extents};
use crate::ir::{List, OpState, OpType, Region, Shape, Type, Value};
use crate::text::{Omit, OpParser, OpPrinter, Operand, ParseResult};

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

/// `-> i32 case 2 {…} case 5 {…} default {…}`
pub(super) struct Cases;

impl Cases {
    pub(super) fn parse(
        p: &mut OpParser,
    ) -> ParseResult<(List<Type>, Shape, Region, List<Region>)> {
        let results = if p.eat("->") { p.types()? } else { List::new() };
        let mut cases = Shape::new();
        let mut regions = List::new();
        while p.eat("case") {
            cases.push(p.integer()?);
            regions.push(p.detached_region(&[])?);
        }
        p.expect("default")?;
        Ok((results, cases, p.detached_region(&[])?, regions))
    }

    pub(super) fn print(
        p: &mut OpPrinter,
        results: &[Type],
        cases: Shape,
        default: Region,
        regions: &[Region],
    ) {
        if !results.is_empty() {
            p.text("-> ");
            p.types(results.iter().copied());
            p.text(" ");
        }
        for (case, &region) in cases.into_iter().zip(regions) {
            p.newline();
            p.text("case ");
            p.integer(case);
            p.text(" ");
            p.region(region, Omit::NOTHING);
        }
        p.newline();
        p.text("default ");
        p.region(default, Omit::NOTHING.terminators_if(results.is_empty()));
    }
}

/// Any region of an `scf.index_switch` may leave its terminator out.
pub(super) fn add_yields(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    for &region in &state.regions {
        p.ensure_terminator(region, OpState::new(Yield::op_name(), state.location));
    }
    Ok(())
}

/// The body of an `scf.parallel` may leave its terminator out, though that is always printed.
pub(super) fn add_reduce(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    p.ensure_terminator(state.regions[0], OpState::new(Reduce::op_name(), state.location));
    Ok(())
}

/// `= (1) to (%n) step (2)`, or `in (%n)` for counting from 0 by 1.
pub(super) struct Grid;

type Operands<'a> = List<Operand<'a>>;

/// The operands and the numbers of the lower bounds, the upper bounds and the steps.
type GridParts<'a> = (Operands<'a>, Shape, Operands<'a>, Shape, Operands<'a>, Shape);

impl Grid {
    pub(super) fn parse<'a>(p: &mut OpParser<'a>) -> ParseResult<GridParts<'a>> {
        if p.is_at("in") {
            let (dynamic_upper, upper) = parse_extents(p, "in")?;
            let zeros = Shape::from_elem(0, upper.len());
            let ones = Shape::from_elem(1, upper.len());
            return Ok((List::new(), zeros, dynamic_upper, upper, List::new(), ones));
        }
        let (dynamic_lower, lower) = parse_extents(p, "=")?;
        let (dynamic_upper, upper) = parse_extents(p, "to")?;
        let (dynamic_steps, steps) = parse_extents(p, "step")?;
        Ok((dynamic_lower, lower, dynamic_upper, upper, dynamic_steps, steps))
    }

    pub(super) fn print(
        p: &mut OpPrinter,
        dynamic_lower: &[Value],
        lower: Shape,
        dynamic_upper: &[Value],
        upper: Shape,
        dynamic_steps: &[Value],
        steps: Shape,
    ) {
        let lower = Extents::new(&lower, dynamic_lower.into());
        let upper = Extents::new(&upper, dynamic_upper.into());
        let steps = Extents::new(&steps, dynamic_steps.into());
        if lower.are_all(0) && steps.are_all(1) {
            return print_extents(p, "in", &upper);
        }
        print_extents(p, "=", &lower);
        print_extents(p, " to", &upper);
        print_extents(p, " step", &steps);
    }
}

fn parse_extents<'a>(p: &mut OpParser<'a>, word: &str) -> ParseResult<(Operands<'a>, Shape)> {
    p.expect(word)?;
    p.expect("(")?;
    let list = p.mixed_list()?;
    p.expect(")")?;
    Ok(list)
}

fn print_extents(p: &mut OpPrinter, word: &str, list: &Extents) {
    p.text(word);
    p.text(" (");
    p.separated(list.iter(), |p, extent| match extent {
        Extent::Static(number) => p.integer(number),
        Extent::Dynamic(value) => p.value(value),
    });
    p.text(")");
}
