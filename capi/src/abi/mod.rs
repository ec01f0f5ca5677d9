//! The border with C: its types, the conversions to and from ours, and [`export!`].
//!
//! All the trust that the library puts in its caller is here.

mod arrays;
mod convert;
#[cfg(test)]
pub(crate) mod declaration;
mod export;
mod handles;
mod state;
mod structs;

pub(crate) use arrays::{
    Array, ArrayMut, Bytes, CText, Char, Out, OutOne, Unmanaged, UnmanagedBytes,
};
pub(crate) use convert::{FromC, IntoC, Size};
pub(crate) use export::export;
pub(crate) use handles::*;
pub(crate) use state::State;
pub(crate) use structs::*;
