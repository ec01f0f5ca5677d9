//! Values and their uses.

use std::ffi::c_uint;

use super::handles::{MlirBlock, MlirLocation, MlirOpOperand, MlirOperation, MlirType, MlirValue};
use crate::external::check_may_change;
use crate::graph::{Block, Op, Operand, Origin, Value};
use crate::guard::{guard, misuse};

impl MlirValue {
    fn to_change(self) -> Value {
        check_may_change(self.get().holder());
        self.get()
    }

    fn as_argument(self) -> (Block, usize) {
        match self.get().origin() {
            Origin::Argument(block, ..) => (block, self.get().index.get()),
            Origin::Result(_) => misuse("the value is not a block argument"),
        }
    }

    fn as_result(self) -> (Op, usize) {
        match self.get().origin() {
            Origin::Result(op) => (op, self.get().index.get()),
            Origin::Argument(..) => misuse("the value is not the result of an operation"),
        }
    }
}

/// Whether the two are the same value.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueEqual(one: MlirValue, other: MlirValue) -> bool {
    one == other
}

/// Whether the value is a block's argument.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueIsABlockArgument(value: MlirValue) -> bool {
    guard(|| matches!(value.get().origin(), Origin::Argument(..)))
}

/// Whether the value is an operation's result.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueIsAOpResult(value: MlirValue) -> bool {
    guard(|| matches!(value.get().origin(), Origin::Result(_)))
}

/// The block that has the argument.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentGetOwner(value: MlirValue) -> MlirBlock {
    guard(|| value.as_argument().0.into())
}

/// Which of its block's arguments the value is.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentGetArgNumber(value: MlirValue) -> isize {
    guard(|| value.as_argument().1 as isize)
}

/// Changes the argument's type, and nothing else. A result is left as it is.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentSetType(value: MlirValue, ty: MlirType) {
    guard(|| {
        if let Origin::Argument(..) = value.get().origin() {
            value.to_change().ty.set(ty.get());
        }
    })
}

/// The operation that has the result.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpResultGetOwner(value: MlirValue) -> MlirOperation {
    guard(|| value.as_result().0.into())
}

/// Which of its operation's results the value is.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpResultGetResultNumber(value: MlirValue) -> isize {
    guard(|| value.as_result().1 as isize)
}

/// The value's type.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueGetType(value: MlirValue) -> MlirType {
    guard(|| value.get().ty.get().into())
}

/// Changes the value's type, and nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueSetType(value: MlirValue, ty: MlirType) {
    guard(|| value.to_change().ty.set(ty.get()))
}

/// The location of an argument, or of a result's operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueGetLocation(value: MlirValue) -> MlirLocation {
    guard(|| {
        let (context, location) = value.get().location();
        context.place(location).into()
    })
}

/// The latest use, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueGetFirstUse(value: MlirValue) -> MlirOpOperand {
    guard(|| value.get().uses.first().into())
}

/// Makes every use of `old_value` a use of `new_value`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueReplaceAllUsesOfWith(old_value: MlirValue, new_value: MlirValue) {
    guard(|| {
        let (old, new) = (old_value.to_change(), new_value.get());
        if old != new {
            old.uses.items().for_each(|operand| operand.set(new));
        }
    })
}

/// Whether the use is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpOperandIsNull(operand: MlirOpOperand) -> bool {
    operand.ptr.is_null()
}

/// The value that is used.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpOperandGetValue(operand: MlirOpOperand) -> MlirValue {
    guard(|| operand.get().value().into())
}

/// The operation that has the operand.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpOperandGetOwner(operand: MlirOpOperand) -> MlirOperation {
    guard(|| operand.get().owner().into())
}

/// Which of its operation's operands it is.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpOperandGetOperandNumber(operand: MlirOpOperand) -> c_uint {
    guard(|| operand.get().index.get() as c_uint)
}

/// The next older use of the same value, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpOperandGetNextUse(operand: MlirOpOperand) -> MlirOpOperand {
    guard(|| operand.optional().and_then(Operand::next).into())
}
