//! Saying of each call that it was inlined, or why not.

use ir_core::diagnostic::Position;
use ir_core::ir::{Call, CallGraph, CallNode, Callable};
use ir_core::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The refusals made so far, by caller and call, since each iteration comes by the same calls.
pub(super) type Said = FxHashSet<(u64, Op, String)>;

/// The remarks of one sweep up the call graph.
pub(super) struct Remarks<'a> {
    nodes: &'a [CallNode],
    names: Vec<String>,
    /// For each node, what keeps it from being inlined anywhere.
    obstacles: Vec<Option<String>>,
    /// The calls of each caller in the current wave, noted while they are all still there.
    sites: FxHashMap<usize, Vec<Site>>,
    said: &'a mut Said,
}

struct Site {
    call: Op,
    position: Option<Position>,
    callee: String,
    refusal: Option<String>,
}

impl<'a> Remarks<'a> {
    pub(super) fn new(table: &IsolatedOp, graph: &'a CallGraph, said: &'a mut Said) -> Self {
        let nodes = graph.nodes();
        let name = |node: &CallNode| match table.symbol_name(node.op) {
            Some(name) => format!("@{name}"),
            None => format!("'{}'", table.name(node.op)),
        };
        // Any other node has this replaced when it is finished, before its callers' wave.
        let obstacle = |node: &CallNode| {
            Some(if node.is_recursive { "it is recursive" } else { "it has no body here" }.into())
        };
        let names = nodes.iter().map(name).collect();
        let obstacles = nodes.iter().map(obstacle).collect();
        Self { nodes, names, obstacles, sites: FxHashMap::default(), said }
    }

    pub(super) fn note_callee(&mut self, node: usize, callee: &IsolatedOp, is_inlinable: bool) {
        if !self.nodes[node].is_recursive {
            self.obstacles[node] = (!is_inlinable).then(|| obstacle_in(callee));
        }
    }

    /// Notes a caller's calls, of which the policy has refused some.
    pub(super) fn note_choice(&mut self, node: usize, ir: &IsolatedOp, refusals: &[(Op, &str)]) {
        let callees: FxHashMap<Op, usize> = self.nodes[node].calls.iter().copied().collect();
        let refusals: FxHashMap<Op, &str> = refusals.iter().copied().collect();
        let site = |call: Op| {
            let position = ir.location(call).position();
            let Some(&callee) = callees.get(&call) else {
                let refusal = Some("its callee is a value, or is in another symbol table".into());
                return Site { call, position, callee: "a call".into(), refusal };
            };
            let refusal = refusals.get(&call).map(|&reason| reason.to_owned());
            let refusal = refusal.or_else(|| self.obstacles[callee].clone());
            Site { call, position, callee: self.names[callee].clone(), refusal }
        };
        let calls = ir.descendants(ir.root()).filter(|&op| ir.name(op).implements::<dyn Call>());
        let sites = calls.map(site).collect();
        self.sites.insert(node, sites);
    }

    /// Says what became of a caller's calls, once those that were chosen are replaced.
    pub(super) fn say(&mut self, node: usize, ir: &IsolatedOp, cx: &mut PassContext) {
        let caller = &self.names[node];
        let left: FxHashSet<Op> = ir.descendants(ir.root()).collect();
        for Site { call, position, callee, refusal } in self.sites.remove(&node).unwrap_or_default()
        {
            let message = if left.contains(&call) {
                let reason = refusal.as_deref().unwrap_or("the call can never run");
                format!("did not inline {callee} into {caller}: {reason}")
            } else {
                format!("inlined {callee} into {caller}")
            };
            if self.said.insert((ir.id(), call, message.clone())) {
                cx.remark(|| Diagnostic::remark(message).at(position));
            }
        }
    }
}

/// Why a callable that has a body and does not recurse is still never inlined.
fn obstacle_in(callee: &IsolatedOp) -> String {
    let root = callee.root();
    if callee.interface::<dyn Callable>(root).is_some_and(|it| !it.may_inline(callee)) {
        return "it is marked to stay out of line".into();
    }
    match callee.descendants(root).find(|&op| !callee.is_inlinable(op)) {
        Some(op) => format!("it has a '{}', which cannot be inlined", callee.name(op)),
        None => "its blocks cannot be joined to a caller's".into(),
    }
}
