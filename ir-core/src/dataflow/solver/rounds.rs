//! Runs the engines of all members to a common fixed point.
//!
//! It works in rounds: the engines that have work run in parallel, and then their messages are
//! delivered in a fixed order. A round costs nothing for the members that sit it out.

use std::collections::VecDeque;
use std::mem::{swap, take};

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node};
use crate::dataflow::lattice::Lattice;
use crate::ir::{IsolatedOp, Op};
use crate::pass::budget::Shares;
use crate::pass::parallel_map;

/// Fewer than this are not worth waking a thread for.
pub(super) const MEMBERS_PER_TASK: usize = 8;

/// One kind of analysis, at work on one member.
pub(crate) trait Engine: Send {
    type Fact: Lattice;

    fn ir(&self) -> &IsolatedOp;

    fn graph(&mut self) -> &mut Graph<Self::Fact>;

    fn finish(self) -> Graph<Self::Fact>;

    /// Visits at least one op for the first time, unless none is left.
    fn advance(&mut self) -> bool;

    /// Applies an op's transfer function again.
    fn visit(&mut self, op: Op);

    /// Wakes the ops that read a node.
    fn wake_readers(&mut self, node: Node);
}

/// The final graph of each member.
pub(crate) struct Solution<L>(FxHashMap<u64, Graph<L>>);

impl<L: Lattice> Solution<L> {
    pub(crate) fn new(engines: Vec<impl Engine<Fact = L>>) -> Self {
        Self(engines.into_iter().map(|engine| (engine.ir().id(), engine.finish())).collect())
    }

    /// The graphs of all members, in no particular order.
    pub(crate) fn graphs(&self) -> impl Iterator<Item = &Graph<L>> {
        self.0.values()
    }

    /// The graph of the analyzed op, or of an isolated op nested in it.
    #[inline]
    pub(crate) fn of(&self, ir: &IsolatedOp) -> Option<&Graph<L>> {
        self.0.get(&ir.id())
    }

    #[inline]
    pub(crate) fn fact(&self, ir: &IsolatedOp, node: Node) -> Option<&L> {
        self.of(ir)?.fact(node)
    }
}

/// Runs the engines, of which each is at the index of its member, until no fact grows.
pub(crate) fn solve<E: Engine>(engines: &mut [E]) {
    if let [only] = engines
        && settle_alone(only)
    {
        return;
    }
    let mut active: Vec<usize> = (0..engines.len()).collect();
    let mut postponed = Vec::new();
    let data_bytes: Vec<usize> = engines.iter().map(|it| it.ir().local_data_bytes()).collect();
    while !active.is_empty() || !postponed.is_empty() {
        // Wide ops wait for the other members too, whose results may come in one by one.
        let with_wide = active.is_empty();
        let mut round = take(if with_wide { &mut postponed } else { &mut active });
        round.sort_unstable();
        round.dedup();
        let shares = Shares::by_data(round.iter().map(|&index| data_bytes[index]));
        parallel_map(pick(engines, &round).enumerate(), MEMBERS_PER_TASK, |(place, engine)| {
            shares.run(place, || settle(engine, with_wide));
        });
        postponed.extend(round.iter().filter(|&&index| engines[index].graph().worklist.has_wide()));
        deliver(engines, round.into(), &mut active);
    }
}

/// The commonest case needs no rounds. Tells whether that was all.
fn settle_alone(engine: &mut impl Engine) -> bool {
    settle(engine, true);
    engine.graph().outbox.is_empty()
}

/// The items at these ascending indices.
fn pick<'a, T>(items: &'a mut [T], indices: &[usize]) -> impl Iterator<Item = &'a mut T> {
    let mut rest = items.iter_mut();
    let mut passed = 0;
    indices.iter().filter_map(move |&index| {
        let item = rest.nth(index - passed);
        passed = index + 1;
        item
    })
}

/// Does all that one member can do alone. Settling old ops before new ones keeps short-lived facts
/// from spreading.
fn settle(engine: &mut impl Engine, with_wide: bool) {
    loop {
        let graph = engine.graph();
        if let Some(node) = graph.grown.pop() {
            if graph.spread(node) {
                engine.wake_readers(node);
            }
        } else if let Some(op) = graph.worklist.pop_narrow() {
            engine.visit(op);
        } else if !engine.advance() {
            let graph = engine.graph();
            if !graph.grown_returns.is_empty() {
                swap(&mut graph.grown, &mut graph.grown_returns);
            } else if with_wide && let Some(op) = graph.worklist.pop_wide() {
                engine.visit(op);
            } else {
                return;
            }
        }
    }
}

/// Delivers the messages of these members, and the answers. Lists the members that get work.
fn deliver(engines: &mut [impl Engine], mut senders: VecDeque<usize>, active: &mut Vec<usize>) {
    while let Some(sender) = senders.pop_front() {
        for (receiver, message) in take(&mut engines[sender].graph().outbox) {
            let receiver = receiver as usize;
            let graph = engines[receiver].graph();
            let was_silent = graph.outbox.is_empty();
            if graph.receive(message) && active.last() != Some(&receiver) {
                active.push(receiver);
            }
            if was_silent && !graph.outbox.is_empty() {
                senders.push_back(receiver);
            }
        }
    }
}
