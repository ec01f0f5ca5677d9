//! Replacing computations with their results.

use std::collections::HashSet;
use std::mem;

use ir_core::prelude::*;
use naga::{Arena, BinaryOperator, Block, Expression, Handle, Range, Statement};

use super::blocks::for_each_block;
use super::constants::Constants;
use crate::units::Function;

/// Computes scalar operators whose operands are known.
#[derive(Pass)]
#[pass(unit = Function<'_>, anchor = "function")]
struct FoldConstants {
    /// Expressions folded.
    #[statistic]
    folded: Counter,
}

impl Run for FoldConstants {
    fn run(&mut self, function: &mut Function, cx: &mut PassContext) -> PassResult {
        let constants = cx.analysis_before_change::<Constants>(function)?;
        let naga::Function { expressions, body, .. } = &mut *function.ir;
        let checked = checked_operands(expressions);
        let mut folded = 0;
        for (handle, expression) in expressions.iter_mut() {
            if !expression.needs_pre_emit()
                && !checked.contains(&handle)
                && let Some(value) = constants.get(handle)
            {
                *expression = Expression::Literal(value);
                folded += 1;
            }
        }
        if folded == 0 {
            cx.mark_unchanged();
        } else {
            for_each_block(body, &mut |block| stop_emitting_literals(block, expressions));
            self.folded.add(folded);
            cx.preserve::<Constants>();
        }
        Ok(())
    }
}

/// The operands for which some literals are errors. `x / 0` is refused, but a division by a zero
/// that is computed has a result.
fn checked_operands(expressions: &Arena<Expression>) -> HashSet<Handle<Expression>> {
    use BinaryOperator::{Divide, Modulo, ShiftLeft, ShiftRight};
    let mut checked = HashSet::new();
    for (handle, expression) in expressions.iter().rev() {
        match *expression {
            Expression::Binary { op: Divide | Modulo | ShiftLeft | ShiftRight, right, .. } => {
                checked.insert(right);
            }
            Expression::Access { index, .. } => checked.extend([index]),
            Expression::Math { arg, arg1, arg2, arg3, .. } => {
                checked.extend([Some(arg), arg1, arg2, arg3].into_iter().flatten());
            }
            Expression::Splat { value, .. } if checked.contains(&handle) => checked.extend([value]),
            Expression::Compose { ref components, .. } if checked.contains(&handle) => {
                checked.extend(components);
            }
            _ => {}
        }
    }
    checked
}

/// An `Emit` computes a range of expressions, and must not cover a literal.
fn stop_emitting_literals(block: &mut Block, expressions: &Arena<Expression>) {
    for (statement, span) in mem::take(block).span_into_iter() {
        let Statement::Emit(range) = statement else {
            block.push(statement, span);
            continue;
        };
        let handles: Vec<_> = range.collect();
        for run in handles.split(|&handle| expressions[handle].needs_pre_emit()) {
            if let (Some(&first), Some(&last)) = (run.first(), run.last()) {
                block.push(Statement::Emit(Range::new_from_bounds(first, last)), span);
            }
        }
    }
}
