//! Dominance frontiers, found in time that depends on their size and not on the region's.
//!
//! Blocks are numbered in pre-order of the dominator tree, so a block `x` dominates a range of
//! numbers. An edge leads to the frontier of `x` if it starts in that range and the immediate
//! dominator of its end is numbered below `x`. Of several edges to one block only the first in the
//! range matters, so an edge's *key* is the start of the edge before it, or failing that the
//! dominator. The frontier is then the edges in a range with a key below `x`, which a tree of minima
//! finds. Storing each frontier would take quadratic space for nested loops.
//!
//! A search may also ask only for the blocks that some block above `x` strictly dominates. A tree of
//! maxima over the dominators of the edges' ends leaves out the others.

use std::ops::Range;

use ir_core::ir::{Dominance, SideTable};
use ir_core::prelude::*;

use super::ancestors::Ancestors;

#[derive(Clone, Default)]
struct Node {
    /// The places in pre-order, from 1, of this block and the others that it dominates. An
    /// unreachable block has none.
    subtree: Range<u32>,
    /// The edges that start in the blocks that this one dominates.
    edges: Range<u32>,
    /// The number of the block that the latest edge to this one starts in.
    last_source: Option<u32>,
}

/// Asks for those of some edges that leave the subtree of the block `number`, but not that of `top`.
struct Query {
    edges: Range<usize>,
    number: u32,
    top: u32,
}

#[derive(Default)]
pub(super) struct Frontiers {
    nodes: SideTable<Block, Node>,
    ancestors: Ancestors,
    /// Each edge's end and key, in the order of their starts.
    edges: Vec<(Block, u32)>,
    /// A binary heap's layout: the leaves are the keys, and any other node the least below it.
    minima: Vec<u32>,
    /// The same for the greatest number of the immediate dominator of an edge's end.
    maxima: Vec<u32>,
    /// The edges that have been given out since the last `restore`.
    taken: Vec<usize>,
}

impl Frontiers {
    /// Takes in all regions of the unit that have several blocks.
    pub(super) fn build(&mut self, ir: &IsolatedOp, dominance: &Dominance) {
        self.nodes.clear();
        self.ancestors.clear();
        self.edges.clear();
        let mut count = 0;
        let mut dominators = Vec::new();
        let mut ops = vec![ir.root()];
        ops.extend(ir.descendants(ir.root()).filter(|&op| ir.num_regions(op) > 0));
        let regions = ops.into_iter().flat_map(|op| ir.regions(op));
        let entries = regions.filter_map(|region| ir.entry_block(region));
        // A block is on the stack twice: to be entered, and to be left.
        let mut stack: Vec<_> =
            entries.filter(|&entry| ir.next_block(entry).is_some()).map(|b| (b, true)).collect();
        while let Some((block, entering)) = stack.pop() {
            if !entering {
                self.nodes[block].subtree.end = count + 1;
                self.nodes[block].edges.end = self.edges.len() as u32;
                continue;
            }
            count += 1;
            self.ancestors.add(block, dominance.immediate_dominator(block));
            self.nodes[block].subtree.start = count;
            self.nodes[block].edges.start = self.edges.len() as u32;
            for end in ir.last_op(block).into_iter().flat_map(|op| ir.successors(op)) {
                let dominator =
                    dominance.immediate_dominator(end).map(|b| self.nodes[b].subtree.start);
                dominators.push(dominator.unwrap_or(0));
                let key = self.nodes[end].last_source.replace(count).or(dominator);
                self.edges.push((end, key.unwrap_or(u32::MAX)));
            }
            stack.push((block, false));
            stack.extend(dominance.children(block).map(|child| (child, true)));
        }
        let leaves = self.edges.len().next_power_of_two();
        self.minima.clear();
        self.minima.resize(leaves, u32::MAX);
        self.minima.extend(self.edges.iter().map(|&(_, key)| key));
        self.minima.resize(2 * leaves, u32::MAX);
        self.maxima.clear();
        self.maxima.resize(leaves, 0);
        self.maxima.extend(dominators);
        self.maxima.resize(2 * leaves, 0);
        for node in (1..leaves).rev() {
            self.maxima[node] = self.maxima[2 * node].max(self.maxima[2 * node + 1]);
            self.minima[node] = self.minima[2 * node].min(self.minima[2 * node + 1]);
        }
    }

    /// The numbers of the blocks that this one dominates, of which its own is the first.
    pub(super) fn subtree(&self, block: Block) -> Range<u32> {
        self.nodes[block].subtree.clone()
    }

    /// The highest dominator of a block that dominates none with these sorted numbers, or else the
    /// block itself.
    pub(super) fn highest_without(&self, block: Block, numbers: &[u32]) -> Block {
        self.ancestors.highest(block, |above| {
            let subtree = self.subtree(above);
            let next = numbers.partition_point(|&number| number < subtree.start);
            numbers.get(next).is_none_or(|number| !subtree.contains(number))
        })
    }

    /// Whether `join` is in the frontier of `block`.
    pub(super) fn contains(&self, ir: &IsolatedOp, block: Block, join: Block) -> bool {
        let subtree = self.subtree(block);
        let dominates = |other: Block| subtree.contains(&self.nodes[other].subtree.start);
        (join == block || !dominates(join)) && ir.predecessors(join).any(dominates)
    }

    /// Adds to `found` the part of the block's frontier that is strictly below its dominator with
    /// the number `top`, or all for 0. It may leave out what was given since `restore`.
    pub(super) fn take(&mut self, block: Block, top: u32, found: &mut Vec<Block>) {
        let Node { subtree, edges, .. } = self.nodes[block].clone();
        let query =
            Query { edges: edges.start as usize..edges.end as usize, number: subtree.start, top };
        let before = self.taken.len();
        self.search(1, 0..self.minima.len() / 2, &query);
        for index in before..self.taken.len() {
            found.push(self.edges[self.taken[index]].0);
            self.set_key(self.taken[index], u32::MAX);
        }
    }

    /// Makes all frontiers whole again.
    pub(super) fn restore(&mut self) {
        while let Some(edge) = self.taken.pop() {
            self.set_key(edge, self.edges[edge].1);
        }
    }

    fn search(&mut self, node: usize, covered: Range<usize>, query: &Query) {
        let overlaps = covered.start.max(query.edges.start) < covered.end.min(query.edges.end);
        if !overlaps || self.minima[node] >= query.number || self.maxima[node] < query.top {
            return;
        }
        if covered.len() == 1 {
            return self.taken.push(covered.start);
        }
        let middle = covered.start.midpoint(covered.end);
        self.search(2 * node, covered.start..middle, query);
        self.search(2 * node + 1, middle..covered.end, query);
    }

    fn set_key(&mut self, edge: usize, key: u32) {
        let mut node = self.minima.len() / 2 + edge;
        self.minima[node] = key;
        while node > 1 {
            node /= 2;
            self.minima[node] = self.minima[2 * node].min(self.minima[2 * node + 1]);
        }
    }
}
