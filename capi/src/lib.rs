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
//!   external pass, its unit is unpacked and packed again.
//! - A handle is a slot and a generation (`pool`), so a stale one is always caught.
//!
//! # Safety
//!
//! Every function trusts its caller, as MLIR does, in what it cannot check: pointers and lengths
//! are valid, callbacks suit their user data, and no thread uses an object that another is changing.

// The names are MLIR's.
#![allow(non_snake_case)]

// What is `pub` there is for C, and goes into the header.
#[allow(unreachable_pub)]
mod api;
mod context;
mod external;
mod graph;
mod guard;
mod manager;
mod pool;

// Links the standard passes, which are found by name.
use ir_passes as _;
