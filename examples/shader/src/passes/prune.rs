//! Removing statements that never run.

use std::mem;

use ir_core::prelude::*;
use ir_core::stack::with_room;
use naga::proc::ExpressionKindTracker;
use naga::{Block, Expression, Handle, Literal, Statement};

use super::blocks::{blocks_in, for_each_block};
use super::constants::Constants;
use crate::units::Function;

/// Replaces an `if` whose condition is known with one branch, and removes what follows a jump.
#[derive(Pass)]
#[pass(unit = Function<'_>, anchor = "function")]
struct PruneBranches {
    /// Branches and statements removed.
    #[statistic]
    pruned: Counter,
}

impl Run for PruneBranches {
    fn run(&mut self, function: &mut Function, cx: &mut PassContext) -> PassResult {
        let constants = cx.analysis_before_change::<Constants>(function)?;
        let mut pruner = Pruner { constants: &constants, dead: Block::new() };
        pruner.prune(&mut function.ir.body, false);
        if pruner.dead.is_empty() {
            cx.mark_unchanged();
        } else {
            self.pruned.add(pruner.dead.len() as u64);
            erase_results(&mut pruner.dead, function.ir);
        }
        Ok(())
    }
}

struct Pruner<'a> {
    constants: &'a Constants,
    dead: Block,
}

impl Pruner<'_> {
    /// The `continuing` part of a loop may use any value of the loop's body, so that body must
    /// `keep_its_end`: nothing in it is cut off by a jump.
    fn prune(&mut self, block: &mut Block, keep_its_end: bool) {
        for (mut statement, span) in mem::take(block).span_into_iter() {
            if !keep_its_end && ends_in_jump(block) {
                self.dead.push(statement, span);
                continue;
            }
            with_room(|| self.prune_inside(&mut statement, keep_its_end));
            if let Statement::If { condition, accept, reject } = &mut statement
                && let Some(Literal::Bool(holds)) = self.constants.get(*condition)
                && let live = if holds { accept } else { reject }
                && !(keep_its_end && ends_in_jump(live))
            {
                block.append(live);
                self.dead.push(statement, span);
            } else {
                block.push(statement, span);
            }
        }
    }

    fn prune_inside(&mut self, statement: &mut Statement, keep_its_end: bool) {
        match statement {
            Statement::Block(block) => self.prune(block, keep_its_end),
            Statement::Loop { body, continuing, break_if } => {
                self.prune(body, !continuing.is_empty() || break_if.is_some());
                self.prune(continuing, false);
            }
            _ => blocks_in(statement).into_iter().for_each(|block| self.prune(block, false)),
        }
    }
}

/// naga's back end makes a jump of `discard` too.
fn ends_in_jump(block: &Block) -> bool {
    match block.last() {
        Some(Statement::Block(inner)) => ends_in_jump(inner),
        Some(
            Statement::Return { .. } | Statement::Break | Statement::Continue | Statement::Kill,
        ) => true,
        _ => false,
    }
}

/// An arena cannot lose an expression, and the result of a call is invalid without the call. So what
/// the dead statements computed becomes a literal that nothing uses.
fn erase_results(dead: &mut Block, function: &mut naga::Function) {
    let kinds = ExpressionKindTracker::from_arena(&function.expressions);
    for_each_block(dead, &mut |block| {
        // A constant may still be the first value of a variable.
        for handle in block.iter().flat_map(results).filter(|&it| !kinds.is_const_or_override(it)) {
            function.expressions[handle] = Expression::Literal(Literal::Bool(false));
            function.named_expressions.swap_remove(&handle);
        }
    });
}

fn results(statement: &Statement) -> Vec<Handle<Expression>> {
    match *statement {
        Statement::Emit(ref range) => range.clone().collect(),
        Statement::Call { result, .. } | Statement::Atomic { result, .. } => Vec::from_iter(result),
        _ => Vec::new(),
    }
}
