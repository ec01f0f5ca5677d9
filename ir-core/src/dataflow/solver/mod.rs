//! What all kinds of analysis share.
//!
//! Each isolated op is a [`Member`] of the program, and has a [`Graph`] of its own. The nodes of a
//! graph hold facts. An op's transfer function connects some nodes, and wherever control flow
//! merely passes something on, a node is copied into another one. An [`Engine`] says how the ops of
//! a member become nodes and copies, and [`solve`] runs the engines to a common fixed point.
//!
//! Widening makes a result depend on the order of the work. So that order follows from the content
//! of the IR alone, never from handles, use lists or threads.

mod control;
mod graph;
mod program;
mod rounds;
mod worklist;

pub(super) use control::{Edge, Place, edges_from, ends_block, has_region_flow};
pub(super) use graph::{Address, Graph, Node};
pub(super) use program::{Member, members};
pub(super) use rounds::{Engine, Solution, solve};

/// The name of an analysis in reports: that of its transfer functions, without the path.
pub(super) fn name_of<A>() -> &'static str {
    let name = std::any::type_name::<A>();
    let path = name.split('<').next().unwrap_or(name);
    path.rsplit("::").next().unwrap_or(path)
}
