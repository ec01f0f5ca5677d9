//! Replacing calls with the bodies of their callees.
//!
//! Callables go in waves, each after those that it calls. A finished callable is
//! shared, and those of a wave are disjoint, so they copy and simplify in parallel. What to inline
//! is decided between waves, in the order of the module, so no thread's timing has a say.

mod body;
mod policy;
mod remarks;
mod stack;

use ir_core::ir::{CallGraph, Callable, Name};
use ir_core::pass::parallel_map;
use ir_core::pass::{PassList, Plan};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashSet;

use self::body::Body;
use self::policy::Policy;
use self::remarks::{Remarks, Said};
use self::stack::{Chains, frame_bytes};
use crate::dead_symbols::{erase_dead_symbols, is_private, is_symbol_table, names_in_paths};

/// Replaces calls with the bodies of their callees, callees first.
///
/// Each callable is simplified first, and again once it has taken in callees. Private ones that nothing
/// refers to are erased at the end. A recursive callable is never inlined, nor is one that has an
/// unregistered op in it.
///
/// Inlining adds at most 4 KiB of slots to the stack, however often it runs. Slots of up to 256 bytes
/// move to the start of a caller that does not recurse, within that bound. A callee with other stack
/// memory is inlined only where it is the one call of its caller and runs once. A callable that is
/// defined elsewhere is taken not to call back.
///
/// A chain of over 16 private callables is inlined in pieces, which later iterations join, so that no
/// body is copied again at every link.
///
/// The location of a copied op is one chain of call sites, the innermost first. Past 32 frames, it
/// keeps the first 16 and the last 16.
#[derive(Pass)]
#[pass(name = "Inliner", accepts = is_symbol_table)]
#[non_exhaustive]
pub struct Inline {
    /// The passes that simplify a callable for which `op-pipelines` has none.
    #[option(default = "canonicalize")]
    default_pipeline: PassList,
    /// The largest callee to inline, as a percentage of the ops in its caller.
    #[option(default = u32::MAX)]
    inlining_threshold: u32,
    /// How often to look for calls, at most; simplifying can make an indirect call direct.
    #[option(default = 4)]
    max_iterations: u32,
    /// Pipelines for single kinds of callable, such as `func.func(cse)`.
    #[option]
    op_pipelines: Vec<Pipeline>,
    /// How many ops large callees may add between them, as a multiple of the ops in the input.
    #[option(default = 16, omit_default)]
    max_growth: u32,
    /// Calls replaced.
    #[statistic]
    inlined: Counter,
    /// Callables erased.
    #[statistic]
    erased: Counter,
    /// A callable goes through the first of these that matches it.
    plans: Vec<Plan>,
}

/// A callable whose wave has come.
struct Caller<'a> {
    node: usize,
    ir: &'a mut IsolatedOp,
    /// The calls to replace, each with its callee.
    calls: Vec<(Op, Body<'a>)>,
}

impl Run for Inline {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        let pipelines = self.op_pipelines.iter().chain([&*self.default_pipeline]);
        self.plans = pipelines.cloned().map(Plan::new).collect();
        self.plans.iter_mut().try_for_each(|plan| plan.initialize(cx))
    }

    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let mut policy = Policy::new(ir, self.inlining_threshold, self.max_growth);
        let has_inner_tables = ir.isolated_ops().any(|(_, unit)| has_table(unit));
        let reached = if has_inner_tables { names_in_paths(ir) } else { FxHashSet::default() };
        self.run_on_tables(ir, &reached, &mut policy, cx)?;
        if let Some(warning) = policy.warning {
            cx.emit(warning);
        }
        self.erased.add(erase_dead_symbols(ir, &has_body));
        Ok(())
    }
}

impl Inline {
    /// Inlines within each symbol table in `ir`, the inner ones first. The tables around one may
    /// refer to those of its symbols that have a name in `reached`.
    fn run_on_tables(
        &mut self,
        ir: &mut IsolatedOp,
        reached: &FxHashSet<Name>,
        policy: &mut Policy,
        cx: &mut PassContext,
    ) -> PassResult {
        for (_, unit) in ir.isolated_ops_mut() {
            with_room(|| self.run_on_tables(unit, reached, policy, cx))?;
        }
        if !is_symbol_table(ir) {
            return Ok(());
        }
        // Calls in dead code then cost nothing, and copies take the place of what was erased.
        let callables: Vec<Op> = ir.children(ir.root()).filter(|&op| has_body(ir, op)).collect();
        let units = ir.isolated_many_mut(&callables).into_iter().map(|(_, unit)| unit);
        self.simplify(units.collect(), cx)?;

        let mut said = Said::default();
        for iteration in 0..self.max_iterations.max(1) {
            let graph = cx.analysis::<CallGraph>(ir)?;
            policy.is_first_iteration = iteration == 0;
            policy.may_postpone = iteration + 1 < self.max_iterations;
            let has_calls = graph.nodes().iter().any(|it| it.calls_unknown || !it.calls.is_empty());
            if !self.sweep(ir, &graph, policy, &mut said, cx)? || !has_calls {
                break;
            }
            if std::mem::take(&mut policy.has_postponed) {
                let size = ir.size();
                let is_local = |ir: &IsolatedOp, op| {
                    let is_reached = ir.symbol_name(op).is_some_and(|it| reached.contains(&it));
                    has_body(ir, op) && is_private(ir, op) && !is_reached
                };
                self.erased.add(erase_dead_symbols(ir, &is_local));
                policy.refund(size - ir.size());
            }
        }
        Ok(())
    }

    /// Goes up the graph once. Says whether any callable changed.
    fn sweep(
        &mut self,
        table: &mut IsolatedOp,
        graph: &CallGraph,
        policy: &mut Policy,
        said: &mut Said,
        cx: &mut PassContext,
    ) -> Result<bool, Diagnostic> {
        let nodes = graph.nodes();
        let mut is_called = vec![false; nodes.len()];
        nodes.iter().flat_map(|node| &node.callees).for_each(|&callee| is_called[callee] = true);
        let mut chains = Chains::new(graph);

        let mut remarks = cx.wants_remarks().then(|| Remarks::new(table, graph, said));
        let revision = table.revision();
        let mut waiting = units_of(table, graph);
        let mut bodies: Vec<Option<Body>> = vec![None; nodes.len()];
        for wave in waves(graph) {
            let start = |node: usize| {
                let ir = waiting[node].take()?;
                let calls = nodes[node].calls.iter();
                let calls = calls.filter_map(|&(call, callee)| Some((call, bodies[callee]?)));
                let calls = policy.choose(ir, is_called[node], chains.room(node, ir), calls);
                if let Some(remarks) = &mut remarks {
                    remarks.note_choice(node, ir, &policy.refusals);
                }
                chains.note_calls(node, calls.iter().map(|&(call, _)| call));
                Some(Caller { node, calls, ir })
            };
            let mut callers: Vec<Caller> = wave.into_iter().filter_map(start).collect();

            let inlined = parallel_map(&mut callers, 1, |it| body::inline_all(it.ir, &it.calls));
            self.inlined.add(inlined.iter().sum());
            if let Some(remarks) = &mut remarks {
                callers.iter().for_each(|caller| remarks.say(caller.node, caller.ir, cx));
            }
            let changed = callers.iter_mut().filter(|it| !it.calls.is_empty());
            self.simplify(changed.map(|it| &mut *it.ir).collect(), cx)?;

            callers.retain(|it| is_called[it.node]);
            let finished = parallel_map(callers, 1, |Caller { node, ir, calls }| {
                let ir = &*ir;
                let layers = calls.iter().map(|(_, callee)| callee.layers + 1).max().unwrap_or(0);
                let body = if nodes[node].is_recursive { None } else { Body::of(ir, layers) };
                (node, ir, frame_bytes(ir), body)
            });
            for (node, ir, frame, body) in finished {
                if let Some(remarks) = &mut remarks {
                    remarks.note_callee(node, ir, body.is_some());
                }
                chains.note_frame(node, frame);
                bodies[node] = body;
            }
        }
        Ok(table.revision() != revision)
    }

    fn simplify(&mut self, mut units: Vec<&mut IsolatedOp>, cx: &mut PassContext) -> PassResult {
        for plan in &mut self.plans {
            let taken: Vec<_> = units.extract_if(.., |unit| plan.matches(*unit)).collect();
            if !plan.pipeline().is_empty() {
                cx.run_pipeline_on_each(plan, taken.into_iter().map(|it| it as &mut dyn Unit))?;
            }
        }
        // The default pipeline has a pass that refuses these, and running it says which.
        match (units.first_mut(), self.plans.last_mut()) {
            (Some(unit), Some(default)) => cx.run_pipeline(default, *unit),
            _ => Ok(()),
        }
    }
}

fn has_table(ir: &IsolatedOp) -> bool {
    is_symbol_table(ir) || ir.may_contain(Traits::SYMBOL_TABLE)
}

/// Whether the op is an isolated callable, and is not defined elsewhere.
fn has_body(ir: &IsolatedOp, op: Op) -> bool {
    ir.name(op).implements::<dyn Callable>()
        && ir.isolated(op).and_then(crate::callable::entry).is_some()
}

/// The storage of each node that has a body.
fn units_of<'a>(table: &'a mut IsolatedOp, graph: &CallGraph) -> Vec<Option<&'a mut IsolatedOp>> {
    let ops = graph.nodes().iter().map(|node| node.op);
    let defined: Vec<Op> = ops.clone().filter(|&op| has_body(table, op)).collect();
    let mut units = table.isolated_many_mut(&defined).into_iter().peekable();
    ops.map(|op| units.next_if(|unit| unit.0 == op).map(|unit| unit.1)).collect()
}

/// The nodes in groups, each component in the first group after all that it calls.
fn waves(graph: &CallGraph) -> Vec<Vec<usize>> {
    let nodes = graph.nodes();
    let mut levels = vec![None; nodes.len()];
    for members in graph.components() {
        let callees = members.iter().flat_map(|&node| &nodes[node].callees);
        let level = callees.filter_map(|&callee| levels[callee]).max().map_or(0, |top| top + 1);
        members.iter().for_each(|&node| levels[node] = Some(level));
    }
    let levels: Vec<usize> = levels.into_iter().flatten().collect();
    let mut waves = vec![Vec::new(); levels.iter().max().map_or(0, |top| top + 1)];
    levels.into_iter().enumerate().for_each(|(node, level)| waves[level].push(node));
    waves
}
