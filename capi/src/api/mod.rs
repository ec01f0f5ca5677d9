//! The exported functions and their types. The header is generated from this folder.

mod attributes;
mod blocks;
mod context;
mod external;
mod handles;
mod op_state;
mod ops;
mod passes;
mod printing;
mod support;
mod values;
