//! Finding the values that a loop carries around only to feed themselves.
//!
//! A slot is an operand of a terminator, together with the argument that takes it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Doomed, drop_operands};
use crate::dialects::condition::holder;
use crate::ir::{Block, IsolatedOp, List, Op, Use};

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
    let mut search =
        Search { ir, op, laps: &laps, ends: &ends, nodes: Vec::new(), known: FxHashMap::default() };
    let doomed: [Doomed; N] = std::array::from_fn(|lap| {
        let slots = 0..ir.num_operands(ends[lap]) - laps[lap].skip.1;
        slots.map(|slot| search.is_dead(lap, slot)).collect()
    });
    doomed.iter().flatten().find(|&&doomed| doomed)?;
    let dead: Vec<Op> = search.dead_ops().collect();
    for (index, lap) in laps.iter().enumerate() {
        drop_operands(ir, ends[index], lap.skip.1, &doomed[index]);
    }
    ir.erase_ops(&dead);
    for (index, doomed) in doomed.iter().enumerate() {
        let Lap { block, skip: (skip, _), .. } = laps[(index + 1) % N];
        ir.erase_arguments(block, |position| position >= skip && doomed[position - skip]);
    }
    Some(doomed)
}

/// What a value can flow into, with the lap that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Taker {
    Slot(usize, usize),
    Op(usize, Op),
}

struct Node {
    taker: Taker,
    is_live: bool,
    /// The nodes that flow into this one, and so are live if it is.
    sources: List<usize>,
}

/// Follows slots forwards, depth first, until they reach something that matters. What one slot's
/// search has learnt serves the next, so each use is followed once.
struct Search<'a> {
    ir: &'a IsolatedOp,
    op: Op,
    laps: &'a [Lap],
    ends: &'a [Op],
    nodes: Vec<Node>,
    known: FxHashMap<Taker, usize>,
}

/// Uses to follow, each with the node that it comes from and its lap.
type Pending = SmallVec<[(usize, usize, Use); 8]>;

impl Search<'_> {
    fn is_dead(&mut self, lap: usize, slot: usize) -> bool {
        let mut pending = Pending::new();
        let Some(root) = self.enter(Taker::Slot(lap, slot), &mut pending) else { return false };
        while let Some((source, lap, usage)) = pending.pop().filter(|_| !self.nodes[root].is_live) {
            match self.taker(lap, usage).and_then(|taker| self.enter(taker, &mut pending)) {
                Some(node) => self.nodes[node].sources.push(source),
                None => self.mark_live(source),
            }
        }
        !self.nodes[root].is_live
    }

    /// `None` for a use that steers the loop.
    fn taker(&self, lap: usize, usage: Use) -> Option<Taker> {
        let user = holder(self.ir, self.laps[lap].block, usage.op)?;
        if user != self.ends[lap] {
            return Some(Taker::Op(lap, user));
        }
        Some(Taker::Slot(lap, usage.index.checked_sub(self.laps[lap].skip.1)?))
    }

    /// The node of a taker, unless that is known to matter. A new one's uses become pending.
    fn enter(&mut self, taker: Taker, pending: &mut Pending) -> Option<usize> {
        let ir = self.ir;
        let node = self.nodes.len();
        if let Taker::Slot(lap, slot) = taker
            && self.laps[lap].exits
            && ir.is_used(ir.result(self.op, slot))
        {
            return None;
        }
        if let Some(&known) = self.known.get(&taker) {
            return (!self.nodes[known].is_live).then_some(known);
        }
        let is_live = matches!(taker, Taker::Op(_, op) if !ir.is_removable(op));
        self.known.insert(taker, node);
        self.nodes.push(Node { taker, is_live, sources: SmallVec::new() });
        let mut follow = |lap, value| pending.extend(ir.uses(value).map(|it| (node, lap, it)));
        match taker {
            _ if is_live => return None,
            Taker::Op(lap, op) => ir.results(op).for_each(|result| follow(lap, result)),
            Taker::Slot(lap, slot) => {
                let next = (lap + 1) % self.laps.len();
                follow(next, ir.argument(self.laps[next].block, self.laps[next].skip.0 + slot));
            }
        }
        Some(node)
    }

    /// Every node with pending uses leads to the one being followed, so this settles them all.
    fn mark_live(&mut self, node: usize) {
        let mut stack = List::<usize>::from_elem(node, 1);
        while let Some(node) = stack.pop() {
            self.nodes[node].is_live = true;
            stack.extend(std::mem::take(&mut self.nodes[node].sources));
        }
    }

    fn dead_ops(self) -> impl Iterator<Item = Op> + use<> {
        self.nodes.into_iter().filter_map(|node| match node.taker {
            Taker::Op(_, op) if !node.is_live => Some(op),
            _ => None,
        })
    }
}
