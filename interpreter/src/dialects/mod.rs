//! The meaning of the core dialects, written with the API that any dialect has.

mod arith;
mod assumptions;
mod casts;
mod control;
mod loops;
mod memref;
mod views;
