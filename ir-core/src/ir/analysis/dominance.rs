//! Which blocks, ops and values are sure to come before which.

use std::iter::successors;

use super::semi_nca::SemiNca;
use crate::ir::{Block, Definition, IsolatedOp, Op, Region, SideTable, Traits, Value};

/// The dominator trees of all regions in one isolated op's storage. Queries take constant time,
/// plus one step for each level of nesting between their two sides.
///
/// It stays right when ops are erased, but knows nothing of ops inserted or moved since.
///
/// ```
/// use ir_core::ir::Dominance;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%c: i1) { cf.cond_br %c, ^then, ^end  ^then: cf.br ^end  ^end: return }",
/// )?;
/// let (_, func) = module.isolated_ops().next().unwrap();
/// let blocks: Vec<_> = func.blocks(func.region(func.root(), 0)).collect();
/// assert_eq!(Dominance::new(func).immediate_dominator(blocks[2]), Some(blocks[0]));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    /// Each op's place in the text.
    order: SideTable<Op, u32>,
    nodes: SideTable<Block, Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<Block>,
    first_child: Option<Block>,
    next_sibling: Option<Block>,
    /// The place in a pre-order walk of the tree.
    start: u32,
    /// The blocks that this one dominates, itself included; 0 if it is unreachable.
    size: u32,
}

impl Dominance {
    /// Works out the trees.
    pub fn new(ir: &IsolatedOp) -> Self {
        Self::within(ir, ir.root())
    }

    pub(crate) fn within(ir: &IsolatedOp, top: Op) -> Self {
        let mut dominance = Self::of_blocks(ir);
        dominance.order.reserve(ir.op_slots());
        for (place, op) in ir.descendants(top).enumerate() {
            dominance.order[op] = place as u32;
        }
        dominance
    }

    /// The trees alone, which answer questions about blocks but not about ops.
    pub(crate) fn of_blocks(ir: &IsolatedOp) -> Self {
        let mut dominance = Self::default();
        dominance.nodes.reserve(ir.block_slots());
        let mut scratch = SemiNca::default();
        for entry in ir.stored_regions().filter_map(|region| ir.entry_block(region)) {
            match ir.next_block(entry) {
                Some(_) => dominance.add_tree(entry, scratch.run(ir, entry)),
                None => dominance.nodes[entry].size = 1,
            }
        }
        dominance
    }

    fn add_tree(
        &mut self,
        entry: Block,
        edges: impl DoubleEndedIterator<Item = (Block, Block)> + Clone,
    ) {
        let nodes = &mut self.nodes;
        for (block, parent) in edges.clone().rev() {
            nodes[block].size += 1;
            nodes[block].parent = Some(parent);
            nodes[block].next_sibling = nodes[parent].first_child.replace(block);
            nodes[parent].size += nodes[block].size;
            // For now, how far from the end of the parent's range this one starts.
            nodes[block].start = nodes[parent].size;
        }
        nodes[entry].size += 1;
        for (block, parent) in edges {
            nodes[block].start = nodes[parent].start + nodes[parent].size - nodes[block].start;
        }
    }

    /// Whether control can get from the entry of the block's region to the block.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].size > 0
    }

    /// The block's parent in the tree; none for an entry block or an unreachable one.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// The block's children in the tree.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        successors(self.nodes[block].first_child, |&child| self.nodes[child].next_sibling)
    }

    /// Whether every path to `block` goes through `dominator`, both being in one region.
    #[inline]
    pub fn block_dominates(&self, dominator: Block, block: Block) -> bool {
        let outer = &self.nodes[dominator];
        let inner = &self.nodes[block];
        inner.size == 0 || (outer.start..outer.start + outer.size).contains(&inner.start)
    }

    /// Whether `first` comes before `second`, both being in one block.
    #[inline]
    pub fn is_before(&self, first: Op, second: Op) -> bool {
        self.order[first] < self.order[second]
    }

    /// Whether an operand of `op` may take the place of its results, or go into regions at its
    /// place. That fails only in unreachable blocks, where a use may precede its definition.
    pub fn can_forward(&self, ir: &IsolatedOp, operand: Value, op: Op) -> bool {
        ir.defining_block(operand).is_some_and(|home| {
            self.is_reachable(home)
                || (ir.block_of(op) == Some(home) && self.is_available(ir, operand, op))
        })
    }

    /// Whether `user` may have the value as an operand.
    #[inline]
    pub fn is_available(&self, ir: &IsolatedOp, value: Value, user: Op) -> bool {
        let (home, definer) = match ir.definition(value) {
            Definition::Result(op, _) => (ir.block_of(op), Some(op)),
            Definition::Argument(block, _) => (Some(block), None),
        };
        let Some(home) = home else { return false };
        let mut user = Some(user);
        while let Some(op) = user {
            let Some(block) = ir.block_of(op) else { break };
            if block == home {
                return definer.is_none_or(|definer| self.is_before(definer, op))
                    || ir.parent_region(home).is_some_and(|region| ir.may_be_graph(region));
            }
            if ir.parent_region(block) == ir.parent_region(home) {
                return self.block_dominates(home, block);
            }
            user = ir.block_owner(block);
        }
        false
    }
}

impl IsolatedOp {
    /// Whether values in the region may be used before they are defined, as far as is known.
    pub fn may_be_graph(&self, region: Region) -> bool {
        let allows = |op| self.name(op).may_have(Traits::GRAPH_REGIONS);
        self.single_block(region).is_some() && self.region_owner(region).is_some_and(allows)
    }
}
