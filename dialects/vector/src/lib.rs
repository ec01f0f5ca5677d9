//! MLIR's `vector` dialect: ops on vectors of any rank, fixed or scalable.
//!
//! | To | Use |
//! |---|---|
//! | Make vectors and take them apart | [`Broadcast`], [`Extract`], [`Insert`], [`FromElements`], [`ExtractStridedSlice`] |
//! | Rearrange elements | [`Shuffle`], [`Transpose`], [`ShapeCast`], [`BitCast`], [`Interleave`] |
//! | Compute | [`Fma`], [`Reduction`], [`MultiReduction`], [`Scan`], [`OuterProduct`], [`Contract`] |
//! | Read and write memory | [`Load`], [`Store`], [`Gather`], [`Scatter`], [`TransferRead`], [`TransferWrite`] |
//! | Switch lanes off | [`CreateMask`], [`ConstantMask`], [`Mask`] |
//!
//! The op in a [`Mask`] computes something other than it would outside, and must stay alone in
//! there. A pattern for such ops asks [`Mask::around`] first.
//!
//! The interpreter runs every op, with a `vscale` of 1. An index outside a vector gives poison, and
//! an access outside a buffer or a tensor is undefined behaviour.
//!
//! ```
//! use ir_core::prelude::*;
//! use ir_vector as vector;
//!
//! let ir = ir_core::text::parse(
//!     "%0 = vector.step : vector<4xindex>
//!      %1 = vector.reduction <add>, %0 : vector<4xindex> into index",
//! )?;
//! let sum = ir.ops_of_type::<vector::Reduction>().next().unwrap();
//! assert_eq!(sum.kind(&ir), vector::CombiningKind::Add);
//! # Ok::<(), Diagnostic>(())
//! ```

mod meaning;
mod ops;
mod simplify;
mod types;

pub use ops::*;

ir_core::built_in!();
ir_core::dialect!("vector");
