//! MLIR's `linalg` dialect: loop nests over tensors and buffers, as single ops.
//!
//! Most of its ops are [`Structured`]: they have iterators, a map from those to the indices of each
//! operand, and a body that works on one element of each. [`LoopNest::of`] gives all of that for any
//! of them, so a pass need not know which op it has.
//!
//! | Ops | Are |
//! |---|---|
//! | [`Generic`], with [`Yield`] and [`Index`] | A nest whose maps, iterators and body are written out |
//! | [`Map`], [`Reduce`], [`Transpose`], [`Broadcast`] | Nests whose maps follow from a few numbers |
//! | [`Matmul`], [`Fill`], [`Add`], [`Conv2DNhwcHwcf`] and the other named ops | Nests whose name implies the body |
//! | [`Pack`], [`UnPack`], [`Softmax`], [`WinogradInputTransform`] and its kin | Not structured |
//!
//! The crate also has the pass `convert-linalg-to-loops`, and the few ops of [`complex`] that named
//! ops need for their bodies.
//!
//! ```
//! use ir_core::prelude::*;
//! use ir_linalg as linalg;
//!
//! let mut module = ir_core::text::parse("%0 = memref.alloc() : memref<4x4xf32>")?;
//! let alloc = module.ops_of_type::<memref::Alloc>().next().unwrap().op();
//! let square = module.result(alloc, 0);
//! let b = &mut Builder::new(&mut module, InsertPoint::After(alloc));
//! let product = linalg::Matmul::build(b, &[square, square], square);
//!
//! let nest = linalg::LoopNest::of(&module, product.op()).unwrap();
//! assert_eq!(nest.iterators[2], linalg::IteratorType::Reduction);
//! assert_eq!(nest.static_sizes(&module)[..], [4, 4, 4]);
//! # Ok::<(), Diagnostic>(())
//! ```

mod attributes;
pub mod complex;
mod destination;
mod dimensions;
mod meaning;
mod named;
mod patterns;
mod primitives;
mod relayout;
mod softmax;
mod structured;
mod to_loops;
mod winograd;

pub use attributes::*;
// Named bodies hold its ops.
use ir_math as _;
pub use meaning::structured::compile_structured;
pub use named::ops::*;
pub use primitives::{Broadcast, Map, Reduce, Transpose};
pub use relayout::{Pack, UnPack};
pub use softmax::Softmax;
pub use structured::verify::verify_structured;
pub use structured::{Generic, Index, IndexingMaps, Iterators, LoopNest, Structured, Yield};
pub use to_loops::ConvertLinalgToLoops;
pub use winograd::*;

ir_core::built_in!();
ir_core::dialect!("linalg");
