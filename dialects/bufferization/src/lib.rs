//! MLIR's `bufferization` dialect: the ops that stand between tensors and buffers while a program
//! is moved from the one to the other. The passes that move it are not here.
//!
//! [`ToTensor`] takes the elements that a buffer has at that moment, and [`ToBuffer`] gives a buffer
//! that may be written without changing the tensor. So one undoes the other only where nothing
//! writes to the buffer in between.
//!
//! ```
//! use ir_bufferization as bufferization;
//! use ir_core::prelude::*;
//!
//! let ir = ir_core::text::parse(
//!     "%m = memref.alloc() : memref<4xf32>
//!      %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>",
//! )?;
//! let read = ir.ops_of_type::<bufferization::ToTensor>().next().unwrap();
//! assert!(read.restrict(&ir) && !read.writable(&ir));
//! # Ok::<(), Diagnostic>(())
//! ```

mod allocate;
mod convert;
mod dealloc;
mod meaning;
mod memory;

pub use allocate::*;
pub use convert::*;
pub use dealloc::*;

ir_core::built_in!();
ir_core::dialect!("bufferization");
