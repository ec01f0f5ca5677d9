//! Who calls whom among the callables of one symbol table.

use rustc_hash::FxHashMap;

use crate::ir::{Call, Callable, Callee, IsolatedOp, Name, Op, Traits, parallel};
use crate::pass::parallel_map;
use crate::stack::with_room;

/// The calls between the [`Callable`] ops directly in a unit, which are known by their index in
/// [`nodes`](Self::nodes). A symbol table nested in the unit has a graph of its own.
///
/// ```
/// use ir_core::ir::CallGraph;
///
/// let module = ir_core::text::parse(
///     "func.func @main() { call @even() : () -> ()  return }
///      func.func @even() { call @odd() : () -> ()  return }
///      func.func @odd() { call @even() : () -> ()  return }",
/// )?;
/// let graph = CallGraph::new(&module);
/// assert_eq!(graph.components().collect::<Vec<_>>(), [&[1, 2][..], &[0]]);
/// assert!(graph.nodes()[1].is_recursive);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct CallGraph {
    nodes: Vec<CallNode>,
    names: FxHashMap<Name, usize>,
    /// The nodes, component by component.
    order: Vec<usize>,
    /// Where each component starts in `order`, and where the last one ends.
    bounds: Vec<usize>,
}

/// One callable in a [`CallGraph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallNode {
    /// The op, in the unit's storage.
    pub op: Op,
    /// Its calls of other nodes, in order: the call, in the storage that has this node's body, and
    /// the callee. Calls inside isolated ops of the body are in `callees` only.
    pub calls: Vec<(Op, usize)>,
    /// The nodes that it calls, in ascending order.
    pub callees: Vec<usize>,
    /// Whether it calls a value, or a symbol that is no node.
    pub calls_unknown: bool,
    /// Whether the graph has a path from it to itself.
    pub is_recursive: bool,
}

impl CallGraph {
    /// Finds the callables in `ir`, and reads their bodies in parallel.
    pub fn new(ir: &IsolatedOp) -> Self {
        let children = ir.children(ir.root());
        let ops: Vec<Op> =
            children.filter(|&op| ir.name(op).implements::<dyn Callable>()).collect();
        let named = |(index, &op): (usize, &Op)| Some((ir.symbol_name(op)?, index));
        let names = ops.iter().enumerate().filter_map(named).collect();

        let read = |&op: &Op| CallNode::read(ir, op, &names);
        let nodes = parallel_map(&ops, parallel::min_per_task(ir.size()), read);
        let mut graph = Self { nodes, names, order: Vec::new(), bounds: vec![0] };
        graph.find_components();
        graph
    }

    /// The callables, in the order of the text.
    pub fn nodes(&self) -> &[CallNode] {
        &self.nodes
    }

    /// The node that defines a symbol.
    pub fn find(&self, name: Name) -> Option<usize> {
        self.names.get(&name).copied()
    }

    /// The strongly connected components, each in ascending order and after all that it calls.
    pub fn components(&self) -> impl DoubleEndedIterator<Item = &[usize]> + ExactSizeIterator {
        self.bounds.array_windows().map(|&[start, end]| &self.order[start..end])
    }

    /// Tarjan's algorithm, with a stack of its own since call chains can be long.
    fn find_components(&mut self) {
        const UNSEEN: usize = usize::MAX - 1;
        const DONE: usize = usize::MAX;
        // The lowest place in `open` that each node is known to reach.
        let mut lowest = vec![UNSEEN; self.nodes.len()];
        let mut open = Vec::new();
        // A node, its place in `open`, and how many of its callees are dealt with.
        let mut path = Vec::new();
        for start in 0..self.nodes.len() {
            if lowest[start] == UNSEEN {
                path.push((start, open.len(), 0));
            }
            while let Some((node, place, next)) = path.pop() {
                if lowest[node] == UNSEEN {
                    lowest[node] = place;
                    open.push(node);
                }
                match self.nodes[node].callees.get(next) {
                    Some(&callee) if lowest[callee] == UNSEEN => {
                        path.extend([(node, place, next), (callee, open.len(), 0)]);
                    }
                    Some(&callee) => {
                        lowest[node] = lowest[node].min(lowest[callee]);
                        path.push((node, place, next + 1));
                    }
                    None if lowest[node] == place => {
                        open[place..].iter().for_each(|&member| lowest[member] = DONE);
                        self.add_component(&mut open[place..]);
                        open.truncate(place);
                    }
                    None => {}
                }
            }
        }
    }

    fn add_component(&mut self, members: &mut [usize]) {
        members.sort_unstable();
        for &member in &*members {
            let node = &mut self.nodes[member];
            node.is_recursive = members.len() > 1 || node.callees.contains(&member);
        }
        self.order.extend_from_slice(members);
        self.bounds.push(self.order.len());
    }
}

impl CallNode {
    fn read(ir: &IsolatedOp, op: Op, names: &FxHashMap<Name, usize>) -> Self {
        let calls = Vec::new();
        let callees = Vec::new();
        let mut node = Self { op, calls, callees, calls_unknown: false, is_recursive: false };
        let (ir, op) = ir.enter(op);
        node.add_calls(ir, op, true, names);
        node.callees.sort_unstable();
        node.callees.dedup();
        node
    }

    fn add_calls(
        &mut self,
        ir: &IsolatedOp,
        top: Op,
        is_own: bool,
        names: &FxHashMap<Name, usize>,
    ) {
        // A scan of the slots is much faster than a walk, and after inlining most bodies have no call.
        let may_call = |op| ir.name(op).implements::<dyn Call>() || ir.isolated(op).is_some();
        if top == ir.root() && !ir.stored_ops().any(may_call) {
            return;
        }
        let is_table = |op: Op| ir.has(op, Traits::SYMBOL_TABLE);
        let is_in_table = |op: Op| ir.ancestors(op).take_while(|&above| above != top).any(is_table);
        for op in ir.descendants(top) {
            if let Some(unit) = ir.isolated(op) {
                if !is_table(op) && !is_in_table(op) {
                    with_room(|| self.add_calls(unit, unit.root(), false, names));
                }
            } else if let Some(call) = ir.interface::<dyn Call>(op)
                && !is_in_table(op)
            {
                let callee = match call.callee(ir) {
                    Callee::Symbol(path) if path.nested.is_empty() => names.get(&path.root),
                    _ => None,
                };
                self.calls_unknown |= callee.is_none();
                self.callees.extend(callee);
                self.calls.extend(callee.filter(|_| is_own).map(|&callee| (op, callee)));
            }
        }
    }
}
