//! MLIR's `affine` dialect: loops, conditionals and memory accesses whose bounds and indices are
//! affine maps of values, and the pass [`LowerAffine`], which turns them into `scf`, `memref`,
//! `vector` and `arith`.
//!
//! A [`ValueMap`] is a map with its operands. The algebra of maps alone is on
//! [`AffineMap`](ir_core::ir::AffineMap).
//!
//! ```
//! use ir_affine as affine;
//! use ir_core::prelude::*;
//!
//! let mut module = ir_core::text::parse("func.func @f(%m: memref<8xindex>) { return }")?;
//! let (_, f) = module.isolated_ops_mut().remove(0);
//! let entry = f.entry_block(f.region(f.root(), 0)).unwrap();
//! let memref = f.argument(entry, 0);
//! let b = &mut Builder::new(f, InsertPoint::Start(entry));
//! affine::For::with_body(b, [0, 8].map(affine::ValueMap::constant), 1, &[], |b, i, _| {
//!     let at = affine::ValueMap::identity(&[i]);
//!     affine::Store::build(b, i, memref, &at.operands, at.map.intern());
//!     []
//! });
//! assert!(module.to_string().contains("affine.store %arg1, %arg0[%arg1] : memref<8xindex>"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Dimensions and symbols
//!
//! The operands of bounds, conditions and accesses must be symbols, which have one value for the
//! whole function, or dimensions, which may also follow from the counts of affine loops. If a pass
//! leaves an op with another operand, the pass manager lowers that op, so the IR stays valid.

mod basis;
mod compute;
mod control;
mod dma;
mod flow;
mod interval;
mod lower;
mod maps;
mod meaning;
mod memory;
mod placement;
mod ranges;
mod simplify;
mod syntax;
mod value_map;

pub use basis::{DelinearizeIndex, Disjoint, LinearizeIndex};
pub use compute::{Apply, Max, Min};
pub use control::{For, Groups, If, Parallel, Step, Yield};
pub use dma::{DmaStart, DmaWait, Transfer};
pub use lower::LowerAffine;
pub use memory::{Load, Prefetch, Store, VectorLoad, VectorStore};
pub use value_map::ValueMap;

ir_core::built_in!();
ir_core::dialect!("affine", placement = placement::RULE);
