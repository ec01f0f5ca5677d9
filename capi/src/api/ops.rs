//! Inspecting, changing, moving and walking operations and modules.

use std::ffi::c_void;

use ir_core::dialects::builtin::Module;
use ir_core::ir::{Name, OpType};

use super::attributes::MlirNamedAttribute;
use super::handles::{
    MlirAttribute, MlirBlock, MlirContext, MlirIdentifier, MlirLocation, MlirModule, MlirOperation,
    MlirRegion, MlirValue,
};
use super::support::{MlirStringRef, array, at};
use crate::external::check_may_change;
use crate::graph::{Block, Op};
use crate::guard::{guard, misuse, require};

/// How a walk goes on after a visit.
#[repr(C)]
#[derive(PartialEq, Eq)]
#[allow(dead_code, clippy::enum_variant_names)]
pub enum MlirWalkResult {
    MlirWalkResultAdvance,
    MlirWalkResultInterrupt,
    /// In pre-order, passes over what is in the operation.
    MlirWalkResultSkip,
}

/// Whether a walk visits an operation before or after those in it.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code)]
pub enum MlirWalkOrder {
    MlirWalkPreOrder,
    MlirWalkPostOrder,
}

/// Visits one operation.
pub type MlirOperationWalkCallback =
    Option<extern "C" fn(MlirOperation, *mut c_void) -> MlirWalkResult>;

impl MlirOperation {
    fn to_change(self) -> Op {
        check_may_change(Some(self.get()));
        self.get()
    }

    /// For a change to the block that it is in.
    pub(super) fn to_move(self) -> Op {
        check_may_change(self.get().parent());
        self.get()
    }
}

fn block_of(op: Op) -> Block {
    op.block.get().unwrap_or_else(|| misuse("the other operation is not in a block"))
}

fn erase(op: Op) {
    check_may_change(op.parent());
    let mut uses = op.node().results.iter().flat_map(|result| result.uses.items());
    require(
        uses.all(|usage| op.contains(usage.owner())),
        "a result of the operation is still used",
    );
    op.detach();
    op.destroy();
}

/// Says whether the walk goes on.
fn walk(op: Op, order: MlirWalkOrder, visit: &impl Fn(Op) -> MlirWalkResult) -> bool {
    let inside = || op.blocks().all(|block| block.ops.items().all(|op| walk(op, order, visit)));
    match order {
        MlirWalkOrder::MlirWalkPostOrder => {
            inside() && visit(op) != MlirWalkResult::MlirWalkResultInterrupt
        }
        MlirWalkOrder::MlirWalkPreOrder => match visit(op) {
            MlirWalkResult::MlirWalkResultAdvance => inside(),
            MlirWalkResult::MlirWalkResultInterrupt => false,
            MlirWalkResult::MlirWalkResultSkip => true,
        },
    }
}

/// The block that holds the module's operations.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetBody(module: MlirModule) -> MlirBlock {
    guard(|| module.get().blocks().next().into())
}

/// The module as an operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation {
    guard(|| module.optional().into())
}

/// The operation as a module, or null if it is none.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleFromOperation(op: MlirOperation) -> MlirModule {
    guard(|| op.optional().filter(|op| op.name.get() == Module::op_name()).into())
}

/// Whether the two are the same module.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleEqual(one: MlirModule, other: MlirModule) -> bool {
    one == other
}

/// Frees the module and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleDestroy(module: MlirModule) {
    guard(|| module.optional().map_or((), erase))
}

/// A detached copy, which the caller owns. It uses the same values and blocks from outside.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationClone(op: MlirOperation) -> MlirOperation {
    guard(|| op.get().copy().into())
}

/// Takes the operation out of any block, and frees it and all that is in it. Its results must be
/// unused.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationDestroy(op: MlirOperation) {
    guard(|| erase(op.get()))
}

/// Takes the operation out of its block. The caller then owns it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationRemoveFromParent(op: MlirOperation) {
    guard(|| op.to_move().detach())
}

/// Whether the two are the same operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationEqual(one: MlirOperation, other: MlirOperation) -> bool {
    one == other
}

/// The context of the operation's location.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetContext(op: MlirOperation) -> MlirContext {
    guard(|| op.get().context().into())
}

/// Where the operation came from.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetLocation(op: MlirOperation) -> MlirLocation {
    guard(|| op.get().context().place(op.get().location.get()).into())
}

/// The operation's name, such as `arith.addi`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetName(op: MlirOperation) -> MlirIdentifier {
    guard(|| Name::new(op.get().name.get().as_str()).into())
}

/// The block that the operation is in, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetBlock(op: MlirOperation) -> MlirBlock {
    guard(|| op.get().block.get().into())
}

/// The operation that this one is directly in, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetParentOperation(op: MlirOperation) -> MlirOperation {
    guard(|| op.get().parent().into())
}

/// The operation after this one in its block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNextInBlock(op: MlirOperation) -> MlirOperation {
    guard(|| op.get().next().into())
}

/// How many regions the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumRegions(op: MlirOperation) -> isize {
    guard(|| op.get().regions.len() as isize)
}

/// One region.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetRegion(op: MlirOperation, position: isize) -> MlirRegion {
    guard(|| at(position, "region", |index| op.get().regions.nth(index)).into())
}

/// The first region, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetFirstRegion(op: MlirOperation) -> MlirRegion {
    guard(|| op.get().regions.nth(0).into())
}

/// How many operands the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumOperands(op: MlirOperation) -> isize {
    guard(|| op.get().operands.len() as isize)
}

/// One operand.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetOperand(op: MlirOperation, position: isize) -> MlirValue {
    guard(|| at(position, "operand", |index| op.get().operands.nth(index)).value().into())
}

/// Replaces one operand.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationSetOperand(op: MlirOperation, position: isize, value: MlirValue) {
    guard(|| at(position, "operand", |index| op.to_move().operands.nth(index)).set(value.get()))
}

/// Replaces all operands, with any number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirOperationSetOperands(
    op: MlirOperation,
    count: isize,
    values: *const MlirValue,
) {
    guard(|| {
        // SAFETY: the caller gives `count` values.
        let values = unsafe { array(values, count) };
        op.to_move().set_operands(values.iter().map(|value| value.get()));
    })
}

/// Replaces each of the operation's own operands that is `old_value`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationReplaceUsesOfWith(
    op: MlirOperation,
    old_value: MlirValue,
    new_value: MlirValue,
) {
    guard(|| {
        let (op, old, new) = (op.to_move(), old_value.get(), new_value.get());
        op.operands.iter().filter(|it| old != new && it.value() == old).for_each(|it| it.set(new));
    })
}

/// How many results the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumResults(op: MlirOperation) -> isize {
    guard(|| op.get().results.len() as isize)
}

/// One result.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetResult(op: MlirOperation, position: isize) -> MlirValue {
    guard(|| at(position, "result", |index| op.get().results.nth(index)).into())
}

/// How many successors the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumSuccessors(op: MlirOperation) -> isize {
    guard(|| op.get().successors.len() as isize)
}

/// One successor.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetSuccessor(op: MlirOperation, position: isize) -> MlirBlock {
    guard(|| at(position, "successor", |index| op.get().successors.nth(index)).into())
}

/// Replaces one successor.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationSetSuccessor(op: MlirOperation, position: isize, block: MlirBlock) {
    guard(|| {
        op.to_move()
            .successors
            .update(|all| *at(position, "successor", |index| all.get_mut(index)) = block.get());
    })
}

/// How many attributes the operation has, inherent and discardable.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumAttributes(op: MlirOperation) -> isize {
    guard(|| op.get().all_attributes().iter().len() as isize)
}

/// One attribute, in the order of their names.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetAttribute(
    op: MlirOperation,
    position: isize,
) -> MlirNamedAttribute {
    guard(|| {
        let (name, value) =
            at(position, "attribute", |index| op.get().all_attributes().iter().nth(index));
        MlirNamedAttribute { name: name.into(), attribute: value.into() }
    })
}

/// The attribute of this name, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetAttributeByName(
    op: MlirOperation,
    name: MlirStringRef,
) -> MlirAttribute {
    guard(|| op.get().attribute(Name::new(name.bytes())).into())
}

/// Adds or replaces an attribute.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationSetAttributeByName(
    op: MlirOperation,
    name: MlirStringRef,
    attribute: MlirAttribute,
) {
    guard(|| op.to_change().set_attribute(Name::new(name.bytes()), attribute.optional()))
}

/// Removes an attribute, and says whether it was there.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationRemoveAttributeByName(
    op: MlirOperation,
    name: MlirStringRef,
) -> bool {
    guard(|| {
        let (op, name) = (op.to_change(), Name::new(name.bytes()));
        op.attribute(name).inspect(|_| op.set_attribute(name, None)).is_some()
    })
}

/// Whether the operation and all in it are valid. If not, emits an error.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationVerify(op: MlirOperation) -> bool {
    guard(|| {
        let errors = op.get().errors();
        errors.iter().for_each(|error| op.get().context().report(error));
        errors.is_empty()
    })
}

/// Moves the operation to just after another, which may be anywhere.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationMoveAfter(op: MlirOperation, other: MlirOperation) {
    guard(|| op.to_move().move_to(block_of(other.to_move()), other.get().next()))
}

/// Moves the operation to just before another, which may be anywhere.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationMoveBefore(op: MlirOperation, other: MlirOperation) {
    guard(|| op.to_move().move_to(block_of(other.to_move()), other.optional()))
}

/// Whether the operation comes before another of the same block.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationIsBeforeInBlock(op: MlirOperation, other: MlirOperation) -> bool {
    guard(|| op.get().is_before(other.get()))
}

/// Visits the operation and all in it. A visit may destroy the operation that it is given, if it
/// comes in post-order or then skips.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationWalk(
    op: MlirOperation,
    callback: MlirOperationWalkCallback,
    user_data: *mut c_void,
    order: MlirWalkOrder,
) {
    guard(|| {
        let callback = callback.unwrap_or_else(|| misuse("the callback is null"));
        walk(op.get(), order, &|op| callback(op.into(), user_data));
    })
}
