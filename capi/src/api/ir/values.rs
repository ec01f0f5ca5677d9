//! Values and their uses.

use crate::api::prelude::*;
use crate::graph::{Operand, Origin};

fn argument(value: Value) -> (Block, usize) {
    match value.origin() {
        Origin::Argument(block, ..) => (block, value.index.get()),
        Origin::Result(_) => misuse("the value is not a block argument"),
    }
}

fn result(value: Value) -> (Op, usize) {
    match value.origin() {
        Origin::Result(op) => (op, value.index.get()),
        Origin::Argument(..) => misuse("the value is not the result of an operation"),
    }
}

fn is_argument(value: Value) -> bool {
    matches!(value.origin(), Origin::Argument(..))
}

export! {
    /// Whether the two are the same value.
    fn mlirValueEqual(one: MlirValue, other: MlirValue) -> bool = one == other;
    /// The context of the value's location.
    fn mlirValueGetContext(value: Value) -> Context = value.context();
    /// The location of an argument, or of a result's operation.
    fn mlirValueGetLocation(value: Value) -> Place = value.context().place(value.location());
    /// The value's type.
    fn mlirValueGetType(value: Value) -> Ty = value.context().with(value.ty.get());
    /// Changes the value's type, and nothing else.
    fn mlirValueSetType(value: Value, ty: Type) = value.change_type(ty);

    /// Whether the value is a block's argument.
    fn mlirValueIsABlockArgument(value: Value) -> bool = is_argument(value);
    /// The block that has the argument.
    fn mlirBlockArgumentGetOwner(value: Value) -> Block = argument(value).0;
    /// Which of its block's arguments the value is.
    fn mlirBlockArgumentGetArgNumber(value: Value) -> usize = argument(value).1;
    /// Changes the argument's type, and nothing else. A result is left as it is.
    fn mlirBlockArgumentSetType(value: Value, ty: Type) =
        if is_argument(value) { value.change_type(ty) };
    /// Changes the argument's location. A result is left as it is.
    fn mlirBlockArgumentSetLocation(value: Value, location: Place) =
        value.change_argument_location(location);
    /// Whether the value is an operation's result.
    fn mlirValueIsAOpResult(value: Value) -> bool = !is_argument(value);
    /// The operation that has the result.
    fn mlirOpResultGetOwner(value: Value) -> Op = result(value).0;
    /// Which of its operation's results the value is.
    fn mlirOpResultGetResultNumber(value: Value) -> usize = result(value).1;

    /// The latest use, or null.
    fn mlirValueGetFirstUse(value: Value) -> Option<Operand> = value.uses.first();
    /// Makes every use of `from` a use of `to`.
    fn mlirValueReplaceAllUsesOfWith(from: Value, to: Value) = from.replace_uses(to, &[]);
    /// The same, except for the uses that these operations have.
    fn mlirValueReplaceAllUsesExcept(
        from: Value, to: Value, count: usize, except: ArrayMut<Op> [count],
    ) =
        from.replace_uses(to, &except);
    /// Whether the use is null.
    fn mlirOpOperandIsNull(operand: MlirOpOperand) -> bool = operand == None::<Operand>.into_c();
    /// The value that is used.
    fn mlirOpOperandGetValue(operand: Operand) -> Value = operand.target();
    /// The operation that has the operand.
    fn mlirOpOperandGetOwner(operand: Operand) -> Op = operand.owner();
    /// Which of its operation's operands it is.
    fn mlirOpOperandGetOperandNumber(operand: Operand) -> u32 = operand.index.get() as u32;
    /// The next older use of the same value, or null.
    fn mlirOpOperandGetNextUse(operand: Option<Operand>) -> Option<Operand> =
        operand.and_then(Operand::next);
}
