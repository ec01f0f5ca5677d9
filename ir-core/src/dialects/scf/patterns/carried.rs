//! Finding the values that a loop carries around only to feed themselves.
//!
//! A slot is an operand of a terminator, together with the argument that takes it.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Doomed, drop_operands};
use crate::dialects::condition::holder;
use crate::ir::{Block, IsolatedOp, Op};

/// A block of a loop.
pub(super) struct Lap {
    pub block: Block,
    /// How many arguments, and how many operands of the terminator, come before the carried ones.
    pub skip: (usize, usize),
    /// Whether what the terminator passes on also becomes the loop's results.
    pub exits: bool,
}

/// Erases the dead slots of a loop whose blocks follow each other in a ring, and the ops that serve
/// only those. Gives the dead slots of each terminator, for the caller to drop from the loop's
/// operands and results.
pub(super) fn erase_dead_slots<const N: usize>(
    ir: &mut IsolatedOp,
    op: Op,
    laps: [Lap; N],
) -> Option<[Doomed; N]> {
    let ends = laps.each_ref().map(|lap| ir.last_op(lap.block).expect("a block has a terminator"));
    let is_wanted = |lap: usize, slot| laps[lap].exits && ir.is_used(ir.result(op, slot));
    let taker = |lap: usize, slot: usize| {
        let next = (lap + 1) % N;
        (ir.argument(laps[next].block, laps[next].skip.0 + slot), next)
    };
    // Follows a slot forwards, and gives the ops that it reaches unless one of them matters.
    let follow = |lap, slot, doomed: &[Doomed; N]| {
        let (mut slots, mut ops) = (SmallVec::<[_; 4]>::from_slice(&[(lap, slot)]), Vec::new());
        let mut pending = SmallVec::<[_; 8]>::from_slice(&[taker(lap, slot)]);
        let mut seen = FxHashSet::default();
        while let Some((value, lap)) = pending.pop() {
            for usage in ir.uses(value) {
                let user = holder(ir, laps[lap].block, usage.op)?;
                if user == ends[lap] {
                    let slot = usage.index.checked_sub(laps[lap].skip.1);
                    let slot = slot.filter(|&slot| !is_wanted(lap, slot))?;
                    if !doomed[lap][slot] && seen.insert((user, slot)) {
                        slots.push((lap, slot));
                        pending.push(taker(lap, slot));
                    }
                } else if seen.insert((user, 0)) {
                    ir.is_removable(user).then(|| ops.push(user))?;
                    pending.extend(ir.results(user).map(|result| (result, lap)));
                }
            }
        }
        Some((slots, ops))
    };
    let mut doomed: [Doomed; N] = std::array::from_fn(|lap| {
        Doomed::from_elem(false, ir.num_operands(ends[lap]) - laps[lap].skip.1)
    });
    let mut dead = Vec::new();
    for lap in 0..N {
        for slot in 0..doomed[lap].len() {
            if !doomed[lap][slot]
                && !is_wanted(lap, slot)
                && let Some((slots, ops)) = follow(lap, slot, &doomed)
            {
                slots.into_iter().for_each(|(lap, slot)| doomed[lap][slot] = true);
                dead.extend(ops);
            }
        }
    }
    doomed.iter().flatten().find(|&&doomed| doomed)?;
    for (index, lap) in laps.iter().enumerate() {
        drop_operands(ir, ends[index], lap.skip.1, &doomed[index]);
    }
    let mut seen = FxHashSet::default();
    dead.retain(|&op| seen.insert(op));
    ir.erase_ops(&dead);
    for (index, doomed) in doomed.iter().enumerate() {
        let Lap { block, skip: (skip, _), .. } = laps[(index + 1) % N];
        ir.erase_arguments(block, |position| position >= skip && doomed[position - skip]);
    }
    Some(doomed)
}
