//! Compiling functions to steps over registers, and running those.

mod body;
mod calls;
mod compiler;
mod constant;
mod easy;
mod last_use;
mod layout;
mod machine;
mod program;
mod step;

pub use body::Body;
pub use compiler::{Compiler, Meaning};
pub use machine::{Limits, Machine};
pub use program::Program;
pub use step::{Register, Registers, Step};
