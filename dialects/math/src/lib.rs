//! MLIR's `math` dialect: functions beyond arithmetic, on scalars and elementwise on vectors and
//! tensors.
//!
//! Each op folds when its operands are constant, to the same bits on every machine. Rounding, signs,
//! [`Sqrt`] and [`Fma`] are exact. The other functions are computed in `f64` and then rounded, so
//! they are left in place for `f80` and `f128`.
//!
//! ```
//! use ir_core::prelude::*;
//! use ir_math as math;
//!
//! let ir = ir_core::text::parse("%0 = arith.constant 9.0 : f32  %1 = math.sqrt %0 : f32")?;
//! let root = ir.ops_of_type::<math::Sqrt>().next().unwrap();
//! let folded = ir.fold(root.op(), &[ir.constant_of(root.operand(&ir))]);
//! assert_eq!(folded, Some(Attribute::float(Type::F32, 3.0).into()));
//! # Ok::<(), Diagnostic>(())
//! ```

mod fold;
mod meaning;
mod ops;

pub use ops::*;

use ir_core::ir::{IsolatedOp, Op};

ir_core::built_in!();
ir_core::dialect!("math");

/// The name of an op without the dialect's, which is that of its function.
fn mnemonic(op: Op, ir: &IsolatedOp) -> &'static str {
    &ir.name(op).as_str()["math.".len()..]
}
