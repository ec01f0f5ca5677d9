//! Buffers: making and freeing them, reading and writing them, and views that share their memory.
//!
//! Only the result of an op that declares the effect `allocate` is fresh memory. Any other memref
//! may alias any that it was made from.

mod access;
mod allocate;
mod atomic;
mod cast;
mod elements;
mod global;
mod query;
mod ranges;
mod regroup;
mod scope;
mod slice;
mod slots;
mod transfer;
mod types;
mod view;

pub use access::*;
pub use allocate::*;
pub use atomic::*;
pub use cast::*;
pub use global::*;
pub use query::*;
pub use ranges::size_range;
pub use regroup::*;
pub use scope::*;
pub use slice::*;
pub use transfer::*;
pub use types::Alignment;
pub use view::*;

use crate::ir::{IsolatedOp, Op};

crate::dialect!("memref");

/// Names a result as the op is named: `%alloc`, `%subview`.
fn mnemonic(op: Op, ir: &IsolatedOp, _: usize, name: &mut String) {
    name.push_str(&ir.name(op).as_str()["memref.".len()..]);
}
