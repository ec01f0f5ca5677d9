//! Promotion of memory slots to values.
//!
//! All slots go together through four steps, of which only the last changes the IR:
//! 1. [`slots`] finds the slots that are only loaded and stored.
//! 2. [`place`] finds the *joins* where different values of a slot may meet, and notes a *phi* for
//!    each: a block argument or a result that may be needed.
//! 3. [`rename`] finds what each slot holds at each point, in one walk.
//! 4. [`rewrite`] makes the phis that a load really depends on, and erases the slots.

mod ancestors;
mod demand;
mod frontier;
mod place;
mod rename;
mod rewrite;
mod slots;

use std::cell::LazyCell;

use ir_core::ir::Dominance;
use ir_core::prelude::*;
use ir_core::rewrite::simplify_regions;

/// Turns memory slots that are only loaded and stored into values.
///
/// Where control flow merges, a slot's value becomes a block argument, or an argument or result of
/// a structured op such as a loop. A load before any store gives an undefined value.
#[derive(Pass)]
#[pass(argument = "mem2reg")]
#[non_exhaustive]
pub struct Mem2Reg {
    /// Where a slot was promoted, also erase unreachable blocks, dead ops and dead block arguments.
    #[option(default = true)]
    region_simplify: bool,
    /// Slots promoted.
    #[statistic]
    promoted_slots: Counter,
    /// Block arguments added.
    #[statistic]
    new_block_args: Counter,
    /// Results added to ops with regions.
    #[statistic]
    new_results: Counter,
    #[scratch]
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    slots: slots::Slots,
    phis: place::Phis,
    contents: rename::Contents,
}

impl Run for Mem2Reg {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let mut scratch = std::mem::take(&mut self.scratch);
        self.promote(ir, &mut scratch);
        self.scratch = scratch;
        Ok(())
    }
}

impl Mem2Reg {
    fn promote(&self, ir: &mut IsolatedOp, scratch: &mut Scratch) {
        ir.for_each_nested(|unit| self.promote(unit, &mut Scratch::default()));
        let before = ir.local_revision();
        while self.promote_once(ir, scratch) {}
        if self.region_simplify && ir.local_revision() != before {
            simplify_regions(ir);
        }
    }

    /// Tells whether that freed another slot, whose address was kept in a promoted one.
    fn promote_once(&self, ir: &mut IsolatedOp, scratch: &mut Scratch) -> bool {
        let Scratch { slots, phis, contents } = scratch;
        slots.find(ir);
        if slots.list.is_empty() {
            return false;
        }
        {
            let ir = &*ir;
            let dominance = LazyCell::new(|| Dominance::new(ir));
            let dominance = || &*dominance;
            phis.place(ir, &dominance, slots);
            contents.trace(ir, &dominance, slots, phis);
        }
        let again = slots.promotable().any(|slot| slot.holds_address(ir));
        self.promoted_slots.add(slots.promotable().count() as u64);
        let added = rewrite::apply(ir, slots, phis, contents);
        self.new_block_args.add(added.arguments);
        self.new_results.add(added.results);
        again
    }
}

/// Gives the dominator trees, which are worked out only if a region with several blocks needs them.
type Trees<'a> = &'a dyn Fn() -> &'a Dominance;
