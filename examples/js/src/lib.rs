//! A small JavaScript optimizer. It takes only the pass manager from `ir-core`; the IR is oxc's AST,
//! which lives in an arena and is not `Send`.

mod parse;
mod passes;
mod rewrite;
mod units;

pub use parse::parse;
pub use units::{Code, PROGRAM};
