//! MLIR's `index` dialect: arithmetic on `index`, whose width is 32 or 64 bits as the target decides.
//!
//! A fold is made only if it is right at both widths. The interpreter runs at 64 bits.
//!
//! ```
//! use ir_index as index;
//!
//! let ir = ir_core::text::parse("%0 = index.constant 7  %1 = index.ceildivu %0, %0")?;
//! let quotient = ir.ops_of_type::<index::CeilDivU>().next().unwrap();
//! assert!(ir.defined_by::<index::Constant>(quotient.rhs(&ir)).is_some());
//! # Ok::<(), ir_core::diagnostic::Diagnostic>(())
//! ```

mod fold;
mod like_arith;
mod ops;

pub use ops::*;

ir_core::built_in!();
ir_core::dialect!("index", constants = ops::materialize);
