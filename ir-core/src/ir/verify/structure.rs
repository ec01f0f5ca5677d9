//! The rules for blocks, branches and the uses of values, and the walk that applies all rules.

use std::cell::OnceCell;

use super::{VerifyResult, declared, known_valid};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Block, Dominance, Handle, IsolatedOp, Op, OpView, Region, SideTable, Traits, Value,
};
use crate::stack::with_room;

/// Checks `top` and what is in it, but not the inside of nested isolated ops.
pub(super) fn check(ir: &IsolatedOp, top: Op) -> VerifyResult {
    let slots = if top == ir.root() { ir.value_slots() } else { 0 };
    let mut checker = Checker {
        ir,
        top,
        homes: vec![None; slots],
        entry: None,
        current: SideTable::new(),
        trees: OnceCell::new(),
        dominance: OnceCell::new(),
    };
    checker.op_in_full(top)
}

struct Checker<'a> {
    ir: &'a IsolatedOp,
    top: Op,
    /// The block of each value whose definition the walk has passed, by the value's index.
    homes: Vec<Option<Block>>,
    /// Of the region of `top` that the walk is in. Most values from afar are defined there.
    entry: Option<Block>,
    /// The block that the walk is in, for each region that it is in.
    current: SideTable<Region, Option<Block>>,
    /// Dominance of blocks alone, for uses that follow their definition in the text.
    trees: OnceCell<Dominance>,
    /// For all other uses, which are rare.
    dominance: OnceCell<Dominance>,
}

impl Checker<'_> {
    #[inline(always)]
    fn op(&mut self, op: Op, view: OpView, block: Block) -> VerifyResult {
        let ir = self.ir;
        let signature = view.signature(ir);
        let ends_block = view.name().has(Traits::TERMINATOR)
            || (signature.is_none() && ir.num_successors(op) > 0);
        if ends_block && ir.next_op(op).is_some() {
            return Err(ir.error(op, "must be the last op in its block"));
        }
        for (index, value) in view.operand_indices(ir).enumerate() {
            let is_above = |home| home == block || Some(home) == self.entry || self.dominates(home);
            if !self.homes.get(value).copied().flatten().is_some_and(is_above) {
                self.unusual_operand(op, index)?;
            }
        }
        let Some(signature) = &signature else { return self.op_in_full(op) };
        let blame = |error| ir.error(op, error);
        known_valid::check(ir, op, signature).map_err(blame)?;
        view.name().definition().verify.map_or(Ok(()), |verify| verify(op, ir).map_err(blame))
    }

    #[inline(never)]
    fn op_in_full(&mut self, op: Op) -> VerifyResult {
        let ir = self.ir;
        let blame = |error| ir.error(op, error);
        declared::check(ir, op).map_err(blame)?;
        for (index, region) in ir.regions(op).enumerate() {
            with_room(|| self.region(op, index, region))?;
        }
        if let Some(verify) = ir.name(op).definition().verify
            && ir.isolated(op).is_none()
        {
            verify(op, ir).map_err(blame)?;
        }
        self.edges(op).map_err(blame)
    }

    fn region(&mut self, owner: Op, index: usize, region: Region) -> VerifyResult {
        let ir = self.ir;
        if let Some(edge) = ir.entry_block(region).and_then(|entry| ir.incoming_edges(entry).next())
        {
            return Err(ir.error(edge.op, "branches to the entry block of a region"));
        }
        if owner == self.top {
            self.entry = ir.entry_block(region);
        }
        let needs_terminator =
            !(ir.single_block(region).is_some() && ir.name(owner).may_have(Traits::NO_TERMINATOR));
        for block in ir.blocks(region) {
            self.current[region] = Some(block);
            ir.arguments(block).for_each(|argument| self.define(argument.index(), block));
            for op in ir.ops(block) {
                let view = ir.view_op(op);
                self.op(op, view, block)?;
                view.result_indices().for_each(|result| self.define(result, block));
            }
            if needs_terminator && ir.terminator(block).is_none() {
                return Err(match ir.last_op(block) {
                    Some(last) => ir.error(last, "ends its block, but is not a terminator"),
                    None => ir.error(owner, format!("has an empty block in region #{index}")),
                }
                .note("every block must end in a terminator"));
            }
        }
        self.current[region] = None;
        Ok(())
    }

    #[inline]
    fn define(&mut self, value: usize, home: Block) {
        if value >= self.homes.len() {
            self.homes.resize(value + 1, None);
        }
        self.homes[value] = Some(home);
    }

    /// Whether a block dominates the place that the walk is at.
    #[inline(never)]
    fn dominates(&self, home: Block) -> bool {
        let Some(region) = self.ir.parent_region(home) else { return false };
        self.current[region].is_some_and(|block| {
            block == home
                || self.ir.previous_block(home).is_none()
                || self
                    .trees
                    .get_or_init(|| Dominance::of_blocks(self.ir))
                    .block_dominates(home, block)
        })
    }

    fn edges(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        if ir.num_successors(op) == 0 {
            return Ok(());
        }
        for (index, successor) in ir.successors(op).enumerate() {
            let near = ir.parent_region(successor) == ir.region_of(op);
            crate::ensure!(near || op == self.top, "has successor #{index} in another region");
        }
        declared::check_branch(ir, op)
    }

    #[cold]
    fn unusual_operand(&self, op: Op, index: usize) -> VerifyResult {
        let value = self.ir.operand(op, index);
        if self.dominance().is_available(self.ir, value, op) {
            return Ok(());
        }
        self.excuse(op, value).ok_or_else(|| self.unavailable(op, index, value))
    }

    fn dominance(&self) -> &Dominance {
        self.dominance.get_or_init(|| Dominance::within(self.ir, self.top))
    }

    /// Order means nothing in code that never runs, and values from outside `top` are not ours.
    #[cold]
    fn excuse(&self, op: Op, value: Value) -> Option<()> {
        let ir = self.ir;
        let home = ir.defining_block(value);
        let unreachable =
            |block: Block| home == Some(block) && !self.dominance().is_reachable(block);
        let owner = home.and_then(|block| ir.block_owner(block));
        let inside = owner.is_some_and(|o| o == self.top || ir.ancestors(o).any(|a| a == self.top));
        (ir.block_of(op).is_some_and(unreachable) || (self.top != ir.root() && !inside))
            .then_some(())
    }

    #[cold]
    fn unavailable(&self, op: Op, index: usize, value: Value) -> Diagnostic {
        let ir = self.ir;
        let note = match ir.defining_block(value) {
            Some(_) => "the operand is defined here",
            None => "the operand is defined by this op, which is not in any block",
        };
        ir.error(op, format!("operand #{index} does not dominate this use"))
            .note_at(ir.value_location(value).position(), note)
    }
}
