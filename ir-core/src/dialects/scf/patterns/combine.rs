//! Patterns that make one `if` of several.

use rustc_hash::FxHashMap;

use super::{inline, is_bare, replace};
use crate::dialects::arith;
use crate::dialects::condition::negated;
use crate::dialects::scf::{If, Yield, block, terminator};
use crate::ir::{
    Attribute, Block, Builder, Definition, InsertPoint, IsolatedOp, Op, Region, Type, Use, Value,
    Values,
};

/// An `if` with more results than this is costly to make anew.
const MANY_RESULTS: usize = 64;

/// The op's regions for when a condition holds and fails, if it is an `if` on that or its negation.
fn arms_on(ir: &IsolatedOp, op: Op, condition: Value) -> Option<(Op, [Region; 2])> {
    let (own, [yes, no]) = ir.cast::<If>(op).map(|op| (op.condition(ir), op.arms(ir)))?;
    let opposite = || negated(ir, own) == Some(condition) || negated(ir, condition) == Some(own);
    if own == condition { Some((op, [yes, no])) } else { opposite().then_some((op, [no, yes])) }
}

/// Joins the whole run of adjacent `if`s on one condition.
///
/// One with many results is not joined by a smaller one. It takes all its neighbours in at its own
/// turn, which comes late, so that it is not made anew for each of them.
pub(crate) fn merge_adjacent_ifs(op: If, b: &mut Builder) -> Option<()> {
    let most = b.num_results(op).max(MANY_RESULTS);
    let member =
        |other| arms_on(b, other, op.condition(b)).filter(|_| b.num_results(other) <= most);
    let previous = b.previous_op(op).filter(|_| most > MANY_RESULTS);
    b.next_op(op).into_iter().chain(previous).find_map(member)?;
    let earlier = std::iter::successors(Some(op.op()), |&op| b.previous_op(op));
    let (first, _) = earlier.map_while(member).last()?;
    let later = std::iter::successors(Some(first), |&op| b.next_op(op));
    let mut run: Vec<_> = later.map_while(member).collect();
    // Only the first's condition is sure to be defined by then.
    let condition = b.operand(first, 0);
    if condition != op.condition(b) {
        run.iter_mut().for_each(|(_, arms)| arms.reverse());
    }
    bypass_results(b, &run);

    let results: Values = run.iter().flat_map(|&(op, _)| b.results(op)).collect();
    let types: Vec<Type> = results.iter().map(|&result| b.type_of(result)).collect();
    b.move_to(InsertPoint::Before(first));
    let merged = If::build(b, condition, &types);
    for (side, region) in merged.arms(b).into_iter().enumerate() {
        let mut joined = None;
        let mut values = Values::new();
        for (_, arms) in &run {
            let Some(arm) = b.entry_block(arms[side]) else { continue };
            let end = terminator(b, arms[side]);
            values.extend(b.operands(end));
            b.erase_op(end);
            joined = Some(joined.map_or(arm, |earlier| concatenate(b, earlier, arm)));
        }
        if let Some(joined) = joined {
            b.insert_block(joined, region, None);
            b.move_to(InsertPoint::End(joined));
            Yield::build(b, &values);
        }
    }
    results.into_iter().zip(b.results(merged.op())).for_each(|(old, new)| b.replace_uses(old, new));
    run.into_iter().for_each(|(op, _)| b.erase_op(op));
    Some(())
}

/// Joins two blocks by moving the shorter, so that an arm which keeps growing stays where it is.
fn concatenate(ir: &mut IsolatedOp, first: Block, second: Block) -> Block {
    let common = ir.ops(first).zip(ir.ops(second)).count();
    if ir.ops(second).nth(common).is_some() {
        ir.inline_block(first, InsertPoint::Start(second), &[]);
        return second;
    }
    ir.inline_block(second, InsertPoint::End(first), &[]);
    first
}

/// Where an arm uses the result of an earlier `if` of the run, uses what that yields on its side.
fn bypass_results(ir: &mut IsolatedOp, run: &[(Op, [Region; 2])]) {
    let mut sides: FxHashMap<Region, usize> =
        run.iter().flat_map(|&(_, [yes, no])| [(yes, 0), (no, 1)]).collect();
    for &(op, arms) in run {
        // In a graph, an arm may also use its own result or a later one.
        for arm in arms {
            sides.remove(&arm);
        }
        for (position, result) in ir.results(op).enumerate() {
            for Use { op: user, index } in ir.uses(result).collect::<Vec<_>>() {
                let around = std::iter::once(user).chain(ir.ancestors(user));
                let side = around.filter_map(|op| sides.get(&ir.region_of(op)?)).next();
                if let Some(&side) = side {
                    let yielded = ir.operand(terminator(ir, arms[side]), position);
                    ir.replace_use(Use { op: user, index }, yielded);
                }
            }
        }
    }
}

/// `if a { if b {…} }` is `if a && b {…}`, provided that both fail in the same way.
pub(crate) fn merge_nested_ifs(outer: If, b: &mut Builder) -> Option<()> {
    let arm = block(b, outer.then_region(b));
    let inner = b.cast::<If>(b.first_op(arm)?)?;
    let end = b.last_op(arm)?;
    let otherwise = [outer, inner].map(|op| b.entry_block(op.else_region(b)));
    if b.next_op(inner) != Some(end) || !otherwise.into_iter().flatten().all(|arm| is_bare(b, arm))
    {
        return None;
    }
    let fallback = |op: If, index| b.operand(terminator(b, op.else_region(b)), index);
    for (index, value) in b.operands(end).enumerate() {
        let Definition::Result(source, position) = b.definition(value) else { return None };
        if source != inner.op() || fallback(inner, position) != fallback(outer, index) {
            return None;
        }
    }
    // Not `andi`: the inner condition may be poison when the outer one is false.
    let first = outer.condition(b);
    let second = inner.condition(b);
    let never = b.constant(Attribute::bool(false), Type::I1)?;
    let both = arith::Select::build(b, first, second, never).result(b);
    outer.set_condition(b, both);
    b.move_to(InsertPoint::Before(inner.op()));
    let body = block(b, inner.then_region(b));
    let values = inline(b, body, &[]);
    replace(b, inner, &values);
    Some(())
}
