//! IR as C sees it: nodes that point at each other freely, valid or not.
//!
//! | File | Job |
//! |---|---|
//! | `edit`, `rank` | Move, copy and free nodes |
//! | `custody` | Says who may change a node, and notes that it has changed |
//! | `change` | The edits that C asks for, each checked first |
//! | `attributes`, `symbols`, `resources` | Read and rewrite what ops hold |
//! | `pack`, `unpack`, `binding` | Turn nodes into an `IsolatedOp` and back |
//! | `build`, `parse`, `print`, `verify` | Work by way of those |

mod attributes;
mod binding;
mod build;
mod change;
mod custody;
mod edit;
mod list;
mod pack;
mod parse;
mod print;
mod rank;
mod resources;
mod symbols;
#[cfg(test)]
mod tests;
mod unpack;
mod verify;

use std::sync::Arc;

use binding::Binding;
pub(crate) use binding::bound_to;
pub(crate) use build::Blueprint;
use custody::Custody;
use ir_core::dialects::builtin::Module;
use ir_core::ir::{Attribute, Dictionary, FileMetadata, Location, OpName, OpType, Traits, Type};
use list::Listed;
pub(crate) use pack::{pack_for_run, repack};
pub(crate) use parse::{parse_file, parse_module, parse_op};
pub(crate) use print::{Flags, PrintState};
pub(crate) use symbols::{Symbols, rename_symbol_uses, walk_symbol_tables};
pub(crate) use unpack::{Afterwards, unpack};

use crate::cell::Pair;
use crate::context::{Context, Place};
use crate::pool::{Ids, node};

node! {
    Op => OpNode("operation") {
        context: Field<Option<Context>> = None,
        name: Field<OpName> = Module::op_name(),
        location: Locked<Location> = Location::UNKNOWN,
        /// May lack those that equal their default.
        attributes: Field<Dictionary> = Dictionary::EMPTY,
        /// The `<…>` of an unregistered op.
        properties: Field<Option<Attribute>> = None,
        operands: Locked<Ids<OperandNode>> = Ids::new(),
        results: Locked<Ids<ValueNode>> = Ids::new(),
        regions: Locked<Ids<RegionNode>> = Ids::new(),
        edges: Locked<Ids<EdgeNode>> = Ids::new(),
        block: Field<Option<Block>> = None,
        neighbours: Pair<Op> = None,
        /// Rises along the block.
        rank: Field<u64> = 0,
        /// The `{-# … #-}` section of the text that the op was the whole of, without its blobs.
        metadata: Locked<Option<Arc<FileMetadata>>> = None,
        /// Present while a run has the op's content in a storage, where the passes change it.
        binding: Locked<Option<Box<Binding>>> = None,
        /// Whether C has changed anything in a bound op since its storage agreed with the nodes.
        is_changed: Field<bool> = false,
        custody: Field<Custody> = Custody::Free,
    }
}

node! {
    Region => RegionNode("region") {
        owner: Field<Option<Op>> = None,
        /// Which of its op's regions it is.
        index: Field<usize> = 0,
        blocks: Pair<Block> = None,
    }
}

node! {
    Block => BlockNode("block") {
        region: Field<Option<Region>> = None,
        neighbours: Pair<Block> = None,
        arguments: Locked<Ids<ValueNode>> = Ids::new(),
        ops: Pair<Op> = None,
        /// The edges that lead here, the latest first.
        uses: Pair<Edge> = None,
        /// Held to change `uses`, which the owners of different ops may do at once.
        relinking: Locked<()> = (),
    }
}

node! {
    Value => ValueNode("value") {
        ty: Field<Type> = Type::INDEX,
        origin: Locked<Option<Origin>> = None,
        /// Which of its op's results or its block's arguments it is.
        index: Field<usize> = 0,
        /// The latest first.
        uses: Pair<Operand> = None,
        /// Held to change `uses`, which the owners of different ops may do at once.
        relinking: Locked<()> = (),
    }
}

node! {
    Operand => OperandNode("operand") {
        owner: Field<Option<Op>> = None,
        index: Field<usize> = 0,
        /// Stale if the value was destroyed before its user.
        target: Field<Option<Value>> = None,
        neighbours: Pair<Operand> = None,
    }
}

node! {
    /// From an op to one of its successors.
    Edge => EdgeNode("successor") {
        owner: Field<Option<Op>> = None,
        /// Stale if the block was destroyed before the op.
        target: Field<Option<Block>> = None,
        neighbours: Pair<Edge> = None,
    }
}

/// An op that is a `builtin.module`.
#[derive(Clone, Copy)]
pub(crate) struct ModuleOp(pub(crate) Op);

/// Where a value comes from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Result(Op),
    /// A block has no context, so its arguments keep that of their location.
    Argument(Block, Context, Location),
}

macro_rules! listed {
    ($($node:ty),*) => {$(
        impl Listed for $node {
            fn neighbours(&self) -> &Pair<crate::pool::Id<Self>> {
                &self.neighbours
            }
        }
    )*};
}

listed!(OpNode, BlockNode, OperandNode, EdgeNode);

impl Op {
    pub(crate) fn context(self) -> Context {
        self.context.get().expect("an op is made with a context")
    }

    pub(crate) fn place(self) -> Place {
        self.context().place(self.location.get())
    }

    pub(crate) fn has(self, traits: Traits) -> bool {
        self.name.get().has(traits)
    }

    pub(crate) fn is_isolated(self) -> bool {
        self.has(Traits::ISOLATED)
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.block.get()?.parent()
    }

    /// This op, then those around it.
    pub(crate) fn and_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |op| op.parent())
    }

    /// Whether the value is defined in a region that the op is in.
    fn can_see(self, value: Value) -> bool {
        let region_of = |block: Option<Block>| block?.region.get();
        let home = region_of(value.is_live().then(|| value.block()).flatten());
        home.is_some() && self.and_ancestors().any(|op| region_of(op.block.get()) == home)
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = Block> {
        self.regions.iter().flat_map(|region| region.blocks.items())
    }

    /// The ops directly in this one.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.blocks().flat_map(|block| block.ops.items())
    }

    /// Visits this op, and then all that are in it.
    fn for_each_op(self, visit: &mut dyn FnMut(Self)) {
        visit(self);
        self.children().for_each(|child| ir_core::stack::with_room(|| child.for_each_op(visit)));
    }

    /// Its results, and the arguments of its blocks.
    fn defined_values(self) -> impl Iterator<Item = Value> {
        self.results.iter().chain(self.blocks().flat_map(|block| block.arguments.iter()))
    }

    pub(crate) fn successors(self) -> impl Iterator<Item = Block> {
        self.edges.iter().map(Edge::target)
    }
}

impl Block {
    pub(crate) fn parent(self) -> Option<Op> {
        self.region.get()?.owner.get()
    }

    pub(crate) fn terminator(self) -> Option<Op> {
        self.ops.last().filter(|op| op.has(Traits::TERMINATOR))
    }

    /// The block of each edge that leads here, the latest first.
    pub(crate) fn predecessors(self) -> impl Iterator<Item = Option<Self>> {
        self.uses.items().map(|edge| edge.owner().block.get())
    }
}

impl Value {
    pub(crate) fn origin(self) -> Origin {
        self.origin.get().expect("a value is made with an origin")
    }

    pub(crate) fn context(self) -> Context {
        match self.origin() {
            Origin::Result(op) => op.context(),
            Origin::Argument(_, context, _) => context,
        }
    }

    pub(crate) fn location(self) -> Location {
        match self.origin() {
            Origin::Result(op) => op.location.get(),
            Origin::Argument(.., location) => location,
        }
    }

    /// The block that it is defined in.
    fn block(self) -> Option<Block> {
        match self.origin() {
            Origin::Result(op) => op.block.get(),
            Origin::Argument(block, ..) => Some(block),
        }
    }

    /// The op that it is defined in.
    fn parent(self) -> Option<Op> {
        self.block()?.parent()
    }
}
