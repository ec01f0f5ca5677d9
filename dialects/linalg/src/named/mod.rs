//! The named ops: structured ops whose name implies their maps, iterators and body.
//!
//! `ops` is a table with a row for each. All else here is written once, against a `Row`.

mod body;
mod declare;
mod loops;
pub(crate) mod ops;
mod row;
mod scalar;
mod syntax;
mod verify;
