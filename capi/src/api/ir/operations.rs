//! Inspecting, changing, moving and walking operations.

use ir_core::stack::with_room;

use crate::api::prelude::*;
use crate::support::hash;

/// Says whether the walk goes on.
fn walk(op: Op, order: WalkOrder, visit: &impl Fn(Op) -> WalkResult) -> bool {
    let inside = || op.children().all(|op| with_room(|| walk(op, order, visit)));
    match order {
        WalkOrder::After => inside() && visit(op) != WalkResult::Interrupt,
        WalkOrder::Before => match visit(op) {
            WalkResult::Advance => inside(),
            WalkResult::Interrupt => false,
            WalkResult::Skip => true,
        },
    }
}

fn attribute_at(
    op: Op,
    mut all: impl Iterator<Item = (Name, Attribute)>,
    position: isize,
) -> Named {
    named(op.context().with(()), at(position, "attribute", |index| all.nth(index)))
}

export! {
    /// A detached copy, which the caller owns. It uses the same values and blocks from outside.
    fn mlirOperationClone(op: Op) -> Op = op.duplicate();
    /// Takes the operation out of any block, and frees it and all that is in it. Its results must
    /// be unused.
    fn mlirOperationDestroy(op: Op) = op.erase();
    /// Takes the operation out of its block. The caller then owns it.
    fn mlirOperationRemoveFromParent(op: Op) = op.remove();
    /// Whether the two are the same operation.
    fn mlirOperationEqual(one: MlirOperation, other: MlirOperation) -> bool = one == other;
    /// A hash of the operation's identity.
    fn mlirOperationHashValue(op: Op) -> Size = Size(hash(op));
    /// Whether the operation and all in it are valid. If not, emits an error.
    fn mlirOperationVerify(op: Op) -> bool = op.verify();

    /// The context that the operation was made in.
    fn mlirOperationGetContext(op: Op) -> Context = op.context();
    /// Where the operation came from.
    fn mlirOperationGetLocation(op: Op) -> Place = op.place();
    /// Changes where the operation came from.
    fn mlirOperationSetLocation(op: Op, location: Place) = op.change_location(location);
    /// The operation's name, such as `arith.addi`.
    fn mlirOperationGetName(op: Op) -> Identifier =
        op.context().with(Name::new(op.name.get().as_str()));
    /// The id of operations of this name, or null if they are not registered.
    fn mlirOperationGetTypeID(op: Op) -> Option<TypeId> =
        op.name.get().is_registered().then(|| TypeId::of("", ("", op.name.get().as_str())));

    /// The block that the operation is in, or null.
    fn mlirOperationGetBlock(op: Op) -> Option<Block> = op.block.get();
    /// The operation that this one is directly in, or null.
    fn mlirOperationGetParentOperation(op: Op) -> Option<Op> = op.parent();
    /// The operation after this one in its block, or null.
    fn mlirOperationGetNextInBlock(op: Op) -> Option<Op> = op.next();
    /// Whether the operation comes before another of the same block.
    fn mlirOperationIsBeforeInBlock(op: Op, other: Op) -> bool = op.is_before(other);
    /// Moves the operation to just after another, which may be anywhere.
    fn mlirOperationMoveAfter(op: Op, other: Op) = op.move_beside(other, other.next());
    /// Moves the operation to just before another, which may be anywhere.
    fn mlirOperationMoveBefore(op: Op, other: Op) = op.move_beside(other, Some(other));
    /// Visits the operation and all in it. A visit may destroy the operation that it is given, if
    /// it comes in post-order or then skips.
    fn mlirOperationWalk(op: Op, visit: Visitor, data: Data, order: WalkOrder) =
        _ = walk(op, order, &|op| visit.function()(op.into_c(), data.get()).into());

    /// How many regions the operation has.
    fn mlirOperationGetNumRegions(op: Op) -> usize = op.regions.len();
    /// One region.
    fn mlirOperationGetRegion(op: Op, position: isize) -> Region =
        at(position, "region", |it| op.regions.nth(it));
    /// The first region, or null.
    fn mlirOperationGetFirstRegion(op: Op) -> Option<Region> = op.regions.nth(0);
    /// How many results the operation has.
    fn mlirOperationGetNumResults(op: Op) -> usize = op.results.len();
    /// One result.
    fn mlirOperationGetResult(op: Op, position: isize) -> Value =
        at(position, "result", |it| op.results.nth(it));
    /// How many operands the operation has.
    fn mlirOperationGetNumOperands(op: Op) -> usize = op.operands.len();
    /// One operand.
    fn mlirOperationGetOperand(op: Op, position: isize) -> Value =
        at(position, "operand", |it| op.operands.nth(it)).target();
    /// Replaces one operand.
    fn mlirOperationSetOperand(op: Op, position: isize, value: Value) =
        at(position, "operand", |it| op.operands.nth(it)).change(value);
    /// Replaces all operands, with any number.
    fn mlirOperationSetOperands(op: Op, count: usize, values: Array<Value> [count]) =
        op.change_operands(values);
    /// Replaces each of the operation's own operands that is `from`.
    fn mlirOperationReplaceUsesOfWith(op: Op, from: Value, to: Value) =
        op.replace_operand(from, to);
    /// How many successors the operation has.
    fn mlirOperationGetNumSuccessors(op: Op) -> usize = op.edges.len();
    /// One successor.
    fn mlirOperationGetSuccessor(op: Op, position: isize) -> Block =
        at(position, "successor", |it| op.edges.nth(it)).target();
    /// Replaces one successor.
    fn mlirOperationSetSuccessor(op: Op, position: isize, block: Block) =
        at(position, "successor", |it| op.edges.nth(it)).change(block);

    /// How many attributes the operation has, inherent and discardable.
    fn mlirOperationGetNumAttributes(op: Op) -> usize = op.all_attributes().iter().len();
    /// One attribute, in the order of their names.
    fn mlirOperationGetAttribute(op: Op, position: isize) -> Named =
        attribute_at(op, op.all_attributes().iter(), position);
    /// The attribute of this name, or null.
    fn mlirOperationGetAttributeByName(op: Op, name: Text) -> Option<Attr> =
        op.attribute(name.bytes()).map(|it| op.context().with(it));
    /// Adds or replaces an attribute.
    fn mlirOperationSetAttributeByName(op: Op, name: Text, value: Option<Attribute>) =
        _ = op.change_attribute(name.bytes(), value);
    /// Removes an attribute, and says whether it was there.
    fn mlirOperationRemoveAttributeByName(op: Op, name: Text) -> bool =
        op.change_attribute(name.bytes(), None);

    /// Whether the operation declares an attribute of this name, set or not.
    fn mlirOperationHasInherentAttributeByName(op: Op, name: Text) -> bool =
        op.is_inherent(name.bytes());
    /// The declared attribute of this name, or null.
    fn mlirOperationGetInherentAttributeByName(op: Op, name: Text) -> Option<Attr> =
        op.inherent_attribute(name.bytes()).map(|it| op.context().with(it));
    /// Sets a declared attribute, or a property of an unregistered operation. Other names are
    /// ignored.
    fn mlirOperationSetInherentAttributeByName(op: Op, name: Text, value: Option<Attribute>) =
        op.change_inherent(name.bytes(), value);
    /// How many attributes the operation has that it does not declare.
    fn mlirOperationGetNumDiscardableAttributes(op: Op) -> usize =
        op.discardable_attributes().count();
    /// One of those, in the order of their names.
    fn mlirOperationGetDiscardableAttribute(op: Op, position: isize) -> Named =
        attribute_at(op, op.discardable_attributes(), position);
    /// The discardable attribute of this name, or null.
    fn mlirOperationGetDiscardableAttributeByName(op: Op, name: Text) -> Option<Attr> =
        op.discardable_attribute(name.bytes()).map(|it| op.context().with(it));
    /// Adds or replaces a discardable attribute.
    fn mlirOperationSetDiscardableAttributeByName(op: Op, name: Text, value: Option<Attribute>) =
        _ = op.change_discardable(name.bytes(), value);
    /// Removes a discardable attribute, and says whether it was there.
    fn mlirOperationRemoveDiscardableAttributeByName(op: Op, name: Text) -> bool =
        op.change_discardable(name.bytes(), None);
}
