//! MLIR's C API for IR and passes, on top of `ir-core`. `docs/c-api.md` is the manual.
//!
//! # How handles keep their identity
//!
//! C programs treat IR as one graph of pointers. They build it in any order, move ops between
//! functions, and for a while use values that are in another function or in none. An
//! [`IsolatedOp`](ir_core::ir::IsolatedOp) rules all that out, which is what makes Rust passes safe
//! and fast. So neither is bent to the other:
//!
//! - A handle names a *node* of such a graph (`graph`), and goes on naming it wherever it moves.
//!   Building, moving and inspecting touch only nodes, and cost what they cost in MLIR.
//! - To print, verify or run passes, the op is *packed* into an `IsolatedOp`, in time that is linear
//!   like that work's own. A value from elsewhere gets a stand-in, which the verifier reports.
//! - For a run, each packed op keeps a *binding* from its storage to its nodes. *Unpacking* follows
//!   it back: what survived keeps its node, what is new gets one, and the rest are freed. Around an
//!   external pass, each side follows the other only where that has changed.
//! - A handle is a slot and a generation (`pool`), so a stale one is always caught.
//!
//! # Map
//!
//! | Module | Job |
//! |---|---|
//! | `api` | The exported functions, a module for each header |
//! | `abi` | C's types, their conversions, and the macro that exports a function |
//! | `passes` | Pass managers and external passes |
//! | `graph` | Ops, regions, blocks and values |
//! | `builtin`, `affine` | Types, attributes and affine algebra |
//! | `context` | Dialects, diagnostics, and what lives as long as a context |
//! | `pool`, `cell`, `guard` | Nodes, their fields, and stopping on misuse |
//!
//! # Safety
//!
//! Every function trusts its caller, as MLIR does, in what it cannot check: pointers and lengths
//! are valid, handles come from this library, and callbacks suit their user data. All `unsafe` is
//! in `abi`. Threads need no trust: each field of a node is an atomic or is behind a lock.

// The names are MLIR's.
#![allow(non_snake_case)]

mod abi;
mod affine;
mod api;
mod builtin;
mod cell;
mod context;
mod graph;
mod guard;
#[cfg(test)]
mod headers;
mod passes;
mod pool;
mod support;

// Links the standard passes and the further dialects, which are found by name.
use ir_passes as _;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};
