//! MLIR's `tensor` dialect: ops that make, read, slice, pad and reshape tensors.
//!
//! A tensor is a value, so no op changes one, and none touches memory. An index out of bounds, a
//! negative size or a cast to a shape that the tensor does not have is undefined behaviour. So an
//! op is hoisted out of a loop only if its types and constants rule that out.
//!
//! | To | Use |
//! |---|---|
//! | Make a tensor | [`Empty`], [`Splat`], [`FromElements`], [`Generate`], [`Concat`], [`Pad`] |
//! | Read or replace parts | [`Extract`], [`Insert`], [`ExtractSlice`], [`InsertSlice`], [`ParallelInsertSlice`], [`Gather`], [`Scatter`] |
//! | Change its type | [`Cast`], [`Bitcast`], [`Reshape`], [`ExpandShape`], [`CollapseShape`] |
//! | Ask for its shape | [`Rank`], [`Dim`], [`size`]; implement [`DestinationStyle`] for your own ops |
//!
//! ```
//! use ir_core::dialects::Extent;
//! use ir_core::prelude::*;
//! use ir_tensor as tensor;
//!
//! let ir = ir_core::text::parse(
//!     "%n = arith.constant 3 : index  %t = tensor.empty(%n) : tensor<2x?xf32>",
//! )?;
//! let empty = ir.ops_of_type::<tensor::Empty>().next().unwrap();
//! let columns = tensor::size(&ir, empty.result(&ir), 1);
//! assert_eq!(columns, Some(Extent::Dynamic(empty.dynamic_sizes(&ir)[0])));
//! # Ok::<(), Diagnostic>(())
//! ```

mod access;
mod cast;
mod compose;
mod concat;
mod create;
mod gather;
mod loops;
mod meaning;
mod pad;
mod query;
mod reshape;
mod slice;
mod types;

pub use access::*;
pub use cast::*;
pub use concat::*;
pub use create::*;
pub use gather::*;
pub use pad::*;
pub use query::*;
pub use reshape::*;
pub use slice::*;
pub use types::{RANKED_TENSOR, TENSOR, shapes_agree};

use ir_core::ir::{Attribute, Builder, IsolatedOp, Op, Value};

ir_core::built_in!();
ir_core::dialect!("tensor");

/// The operands of an op that is folded, where they are constant.
type Constants<'a> = &'a [Option<Attribute>];

/// How many ops a rule looks back through, so that a long chain does not take quadratic time.
const LOOK_BACK: usize = 32;

/// Names a result as the op is named, or after what the op did: `%dim`, `%extracted_slice`.
fn result_name(op: Op, ir: &IsolatedOp, _: usize, name: &mut String) {
    name.push_str(match &ir.name(op).as_str()["tensor.".len()..] {
        "collapse_shape" => "collapsed",
        "expand_shape" => "expanded",
        "extract" => "extracted",
        "extract_slice" => "extracted_slice",
        "generate" => "generated",
        "insert" => "inserted",
        "insert_slice" => "inserted_slice",
        "pad" => "padded",
        mnemonic => mnemonic,
    });
}

/// Replaces an op with a value, unless that is its own result, as it can be in a graph.
fn replace(b: &mut Builder, op: impl Into<Op>, value: Value) -> Option<()> {
    let op = op.into();
    (b.result(op, 0) != value).then(|| b.replace_op(op, &[value]))
}
