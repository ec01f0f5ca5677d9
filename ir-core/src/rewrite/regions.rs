//! Simplifications that need a view of all blocks: unreachable code, needless arguments, dead cycles.

use rustc_hash::FxHashSet;

use super::identical_blocks;
use super::liveness::Liveness;
use super::order::FlowOrder;
use crate::ir::{Block, Branch, IsolatedOp, List, Op, Region, Traits, Use, Value};
use crate::pass::OptionValue;

/// How far blocks are simplified.
#[derive(OptionValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplify {
    /// Not at all.
    Disabled,
    /// Erase unreachable blocks, and block arguments that are dead or always the same value.
    #[default]
    Normal,
    /// Also merge blocks that differ only in their operands.
    Aggressive,
}

/// Erases unreachable blocks, dead ops, and block arguments that are dead or always the same value,
/// in `ir` but not in the isolated ops nested in it.
pub fn simplify_regions(ir: &mut IsolatedOp) {
    Simplifier { is_alone: true, ..Simplifier::default() }.run(ir, RegionSimplify::Normal);
}

#[derive(Default)]
pub(super) struct Simplifier {
    order: FlowOrder,
    liveness: Liveness,
    /// Whether no driver erases unused ops beside it.
    is_alone: bool,
}

impl Simplifier {
    /// Gives how many ops were erased as dead.
    pub(super) fn run(&mut self, ir: &mut IsolatedOp, level: RegionSimplify) -> u64 {
        if level == RegionSimplify::Disabled {
            return 0;
        }
        self.order.clear();
        let branching = |&region: &Region| ir.entry_block(region) != ir.last_block(region);
        let mut regions: Vec<Region> = ir.stored_regions().filter(branching).collect();
        if regions.len() > 1 {
            // The order of slots depends on the IR's history.
            regions =
                ir.root_and_descendants().flat_map(|op| ir.regions(op)).filter(branching).collect();
        }
        let mut joins = Vec::new();
        for &region in &regions {
            if !ir.is_erased(region) {
                let (reached, lost) = self.order.blocks(ir, region);
                ir.erase_blocks(&lost);
                reached[1..].iter().for_each(|&block| forward_uniform_arguments(ir, block));
                joins.extend(reached[1..].iter().filter(|&&block| ir.num_arguments(block) > 0));
            }
        }
        // Without a cycle, all that is dead has no uses at some point, and a driver erases it then.
        let mut suspects: Vec<Op> = ops_in_graphs(ir).collect();
        if self.is_alone {
            suspects.extend(ir.stored_ops().filter(|&op| is_unused(ir, op)));
        }
        let erased = self.liveness.erase_dead(ir, &joins, &suspects);
        if level == RegionSimplify::Aggressive {
            for &region in &regions {
                if !ir.is_erased(region) {
                    identical_blocks::merge(ir, region);
                }
            }
        }
        erased
    }
}

#[inline]
fn is_unused(ir: &IsolatedOp, op: Op) -> bool {
    !ir.results(op).any(|result| ir.is_used(result)) && !ir.has(op, Traits::TERMINATOR)
}

fn ops_in_graphs(ir: &IsolatedOp) -> impl Iterator<Item = Op> {
    let graphs = ir.stored_regions().filter(|&region| ir.may_be_graph(region));
    graphs.flat_map(|region| ir.blocks(region)).flat_map(|block| ir.ops(block))
}

/// Replaces the uses of each argument that gets the same value on every edge.
fn forward_uniform_arguments(ir: &mut IsolatedOp, block: Block) {
    let Some(edges) = (ir.num_arguments(block) > 0).then(|| passing_edges(ir, block)).flatten()
    else {
        return;
    };
    for index in 0..ir.num_arguments(block) {
        let argument = ir.argument(block, index);
        if let Some(value) = uniform_value(ir, &edges, index, argument) {
            ir.replace_uses(argument, value);
        }
    }
}

fn uniform_value(
    ir: &IsolatedOp,
    edges: &[(Use, usize)],
    index: usize,
    argument: Value,
) -> Option<Value> {
    let passed = edges.iter().map(|&(edge, first)| ir.operand(edge.op, first + index));
    let mut others = passed.filter(|&value| value != argument);
    others.next().filter(|&first| others.all(|value| value == first))
}

/// The edges into a block, each with the index of the first operand that it passes; `None` if some
/// branch does not say which those are.
pub(super) fn passing_edges(ir: &IsolatedOp, block: Block) -> Option<List<(Use, usize)>> {
    let first = |edge: Use| {
        Some(ir.interface::<dyn Branch>(edge.op)?.successor_operands(ir, edge.index).start)
    };
    ir.incoming_edges(block).map(|edge| Some((edge, first(edge)?))).collect()
}

/// The ops that have an edge to any of the blocks, each once, in the order of the edges.
pub(super) fn branches_to(ir: &IsolatedOp, blocks: &[Block]) -> Vec<Op> {
    let edges = blocks.iter().flat_map(|&block| ir.incoming_edges(block));
    let mut seen = FxHashSet::default();
    edges.map(|edge| edge.op).filter(|&op| seen.insert(op)).collect()
}
