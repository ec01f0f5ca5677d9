//! IR as C sees it: nodes that point at each other freely, valid or not.
//!
//! | File | Job |
//! |---|---|
//! | `edit` | Moves, copies and frees nodes |
//! | `pack`, `unpack`, `binding` | Turn nodes into an `IsolatedOp` and back |
//! | `text` | Parses, prints and verifies by way of those |

mod binding;
mod edit;
mod list;
mod pack;
mod text;
mod unpack;

use std::sync::Arc;

use binding::Binding;
pub(crate) use binding::bound_to;
use ir_core::dialects::builtin::Module;
use ir_core::ir::{
    Attribute, AttributeKind, Dictionary, FileMetadata, Location, Name, OpName, OpType, Traits,
    Type,
};
use list::{Links, Listed};
pub(crate) use pack::pack_for_run;
pub(crate) use text::{parse_module, parse_op};
pub(crate) use unpack::{Afterwards, unpack};

use crate::context::Context;
use crate::pool::{Field, Ids, node};

node! {
    Op => OpNode("operation") {
        context: Field<Option<Context>> = None,
        name: Field<OpName> = Module::op_name(),
        location: Field<Location> = Location::UNKNOWN,
        /// May lack those that equal their default.
        attributes: Field<Dictionary> = Dictionary::EMPTY,
        /// The `<…>` of an unregistered op.
        properties: Field<Option<Attribute>> = None,
        operands: Field<Ids<OperandNode>> = Ids::new(),
        results: Field<Ids<ValueNode>> = Ids::new(),
        regions: Field<Ids<RegionNode>> = Ids::new(),
        successors: Field<Ids<BlockNode>> = Ids::new(),
        block: Field<Option<Block>> = None,
        neighbours: Field<Links<OpNode>> = [None; 2],
        /// Rises along the block, if that `is_ranked`.
        rank: Field<u64> = 0,
        /// The `{-# … #-}` section of the text that the op was the whole of.
        metadata: Field<Option<Arc<FileMetadata>>> = None,
        /// Present while a run has the op's content in a storage, where the passes change it.
        binding: Field<Option<Box<Binding>>> = None,
    }
}

node! {
    Region => RegionNode("region") {
        /// The op that has it, and which of its regions it is.
        owner: Field<Option<(Op, usize)>> = None,
        blocks: Field<Links<BlockNode>> = [None; 2],
    }
}

node! {
    Block => BlockNode("block") {
        region: Field<Option<Region>> = None,
        neighbours: Field<Links<BlockNode>> = [None; 2],
        arguments: Field<Ids<ValueNode>> = Ids::new(),
        ops: Field<Links<OpNode>> = [None; 2],
        is_ranked: Field<bool> = true,
    }
}

node! {
    Value => ValueNode("value") {
        ty: Field<Type> = Type::INDEX,
        origin: Field<Option<Origin>> = None,
        /// Which of its op's results or its block's arguments it is.
        index: Field<usize> = 0,
        /// The latest first.
        uses: Field<Links<OperandNode>> = [None; 2],
    }
}

node! {
    Operand => OperandNode("operand") {
        owner: Field<Option<Op>> = None,
        index: Field<usize> = 0,
        /// Stale if the value was destroyed before its user.
        value: Field<Option<Value>> = None,
        neighbours: Field<Links<OperandNode>> = [None; 2],
    }
}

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
            fn neighbours(&self) -> &Field<Links<Self>> {
                &self.neighbours
            }
        }
    )*};
}

listed!(OpNode, BlockNode, OperandNode);

impl Op {
    pub(crate) fn context(self) -> Context {
        self.context.get().expect("an op is made with a context")
    }

    pub(crate) fn is_isolated(self) -> bool {
        self.name.get().has(Traits::ISOLATED)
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
        let home = value.is_live().then(|| match value.origin() {
            Origin::Result(op) => op.block.get(),
            Origin::Argument(block, ..) => Some(block),
        });
        let home = region_of(home.flatten());
        home.is_some() && self.and_ancestors().any(|op| region_of(op.block.get()) == home)
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = Block> {
        self.node().regions.iter().flat_map(|region| region.blocks.items())
    }

    /// Inherent and discardable attributes, with defaults.
    pub(crate) fn all_attributes(self) -> Dictionary {
        self.name.get().with_defaults(self.attributes.get())
    }

    pub(crate) fn attribute(self, name: Name) -> Option<Attribute> {
        let find = |entries: Dictionary| entries.get(name.as_str());
        (self.properties.get().and_then(Attribute::as_dictionary).and_then(find))
            .or_else(|| find(self.attributes.get()))
            .or_else(|| find(self.name.get().with_defaults(Dictionary::EMPTY)))
    }

    /// Adds or replaces an attribute, or with `None` removes it.
    pub(crate) fn set_attribute(self, name: Name, value: Option<Attribute>) {
        let update = |entries: Dictionary| match value {
            Some(value) => entries.with(name, value),
            None => entries.iter().filter(|&(key, _)| key != name).collect(),
        };
        match self.properties.get().and_then(Attribute::as_dictionary) {
            Some(properties) if properties.get(name.as_str()).is_some() => {
                let properties = AttributeKind::Dictionary(update(properties));
                self.properties.set(Some(Attribute::new(properties)));
            }
            _ => self.attributes.set(update(self.attributes.get())),
        }
    }
}

impl Region {
    pub(crate) fn parent(self) -> Option<Op> {
        self.owner.get().map(|(op, _)| op)
    }
}

impl Block {
    pub(crate) fn parent(self) -> Option<Op> {
        self.region.get()?.parent()
    }
}

impl Value {
    pub(crate) fn origin(self) -> Origin {
        self.origin.get().expect("a value is made with an origin")
    }

    pub(crate) fn location(self) -> (Context, Location) {
        match self.origin() {
            Origin::Result(op) => (op.context(), op.location.get()),
            Origin::Argument(_, context, location) => (context, location),
        }
    }

    /// The op that defines it, or that its block is in.
    pub(crate) fn holder(self) -> Option<Op> {
        match self.origin() {
            Origin::Result(op) => Some(op),
            Origin::Argument(block, ..) => block.parent(),
        }
    }
}

impl Operand {
    pub(crate) fn owner(self) -> Op {
        self.owner.get().expect("an operand is made with an owner")
    }

    pub(crate) fn value(self) -> Value {
        self.value.get().expect("an operand is filled as soon as it is made")
    }
}
