//! Runs programs, and checks that a pass keeps their meaning.
//!
//! A [`Program`] is a module, or one function, ready to run. A [`Machine`] is one run of it, with its
//! own [`Memory`]. A [`Host`] stands for all that is outside, such as functions without a body.
//!
//! ```
//! use ir_interpreter::{Datum, Machine, NoHost, Program};
//!
//! let module = ir_core::text::parse(
//!     "func.func @square(%x: i32) -> i32 {
//!        %y = arith.muli %x, %x : i32
//!        return %y : i32
//!      }",
//! )?;
//! let program = Program::new(&module);
//! let results = Machine::new(&program, &mut NoHost).call("square", [Datum::Bits(7)])?;
//! assert_eq!(results[..], [Datum::Bits(49)]);
//! # Ok::<(), ir_core::diagnostic::Diagnostic>(())
//! ```
//!
//! An op runs if it has the interface [`Meaning`]. The interpreter knows poison and undefined
//! behaviour, and shares no arithmetic with the folders, so it can judge them.

ir_core::built_in!();

pub mod check;
mod dialects;
mod engine;
pub mod generator;
mod host;
mod memory;
mod number;
mod runner;
mod stop;
mod value;

pub use engine::{Body, Compiler, Limits, Machine, Meaning, Program, Register, Registers, Step};
pub use host::{Host, NoHost};
pub use memory::{BufferId, MemRef, Memory, Storage};
pub use number::{Arithmetic, Choice, Conversion, FloatFormat, IntFormat, Meter, Number, Operator};
pub use runner::Runner;
pub use stop::{Result, Stop, StopKind};
pub use value::{Data, Datum, Indices, Shaped, WideBits, element_count, row_major_strides};

/// The crate of the integers that [`IntFormat`] gives.
pub use num_bigint;
