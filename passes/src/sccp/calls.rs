//! Carries facts between the functions of a symbol table.
//!
//! It works in rounds: the solvers that have work run in parallel, and then their arguments and
//! results are handed over in a fixed order. A round costs nothing for the functions that sit it out.

use std::iter::once;
use std::mem::take;

use ir_core::ir::{Call, Callable, Callee, Name, SideTable, SymbolTable, Visibility};
use ir_core::pass::parallel_map;
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

use super::solver::{Fact, Solver};
use crate::callable;

/// Fewer than this are not worth waking a thread for.
pub(super) const FUNCTIONS_PER_TASK: usize = 8;

/// The solved *members* of a symbol table: the table's own storage, then each function with a body.
pub(super) struct Solution {
    /// Which member each op is, if any.
    members: SideTable<Op, Option<usize>>,
    solvers: Vec<Solver>,
}

impl Solution {
    /// The constants of the table's root or of an op in it; none if that is not a member.
    pub(super) fn constants_of(&self, op: Op) -> Option<Vec<(Value, Attribute)>> {
        Some(self.solvers[self.members[op]?].constants())
    }
}

/// How one member refers to the symbols of the table.
#[derive(Default)]
struct References {
    /// Each call of a member, with that member.
    calls: Vec<(Op, usize)>,
    /// The symbols that are referred to in any other way, and so may be called from anywhere.
    escaping: Vec<Name>,
}

pub(super) fn solve(table: &IsolatedOp) -> Solution {
    let mut units = vec![table];
    let mut members = SideTable::new();
    members[table.root()] = Some(0);
    for (op, unit) in table.isolated_ops().filter(|&(op, _)| is_function(table, op)) {
        members[op] = Some(units.len());
        units.push(unit);
    }
    let symbols = SymbolTable::new(table, table.root());
    let member_named = |name| members[symbols.get(name)?];
    let references = parallel_map(&units, FUNCTIONS_PER_TASK, |&ir| {
        let is_member = |op| std::ptr::eq(ir, table) && members[op].is_some();
        References::find(ir, member_named, is_member)
    });

    let mut program = Program::new(units, &references);
    let escaping = references.iter().flat_map(|found| &found.escaping);
    let visible = (0..program.units.len()).filter(|&member| {
        let ir = program.units[member];
        member == 0 || ir.visibility(ir.root()) != Visibility::Private
    });
    for member in visible.chain(escaping.filter_map(|&name| member_named(name))) {
        program.solvers[member].open(program.units[member]);
    }
    Solution { solvers: program.solve(), members }
}

fn is_function(table: &IsolatedOp, op: Op) -> bool {
    let (ir, root) = table.enter(op);
    table.parent(op) == Some(table.root())
        && ir.name(root).implements::<dyn Callable>()
        && !ir.has(root, Traits::SYMBOL_TABLE)
        && callable::entry(ir).is_some()
}

impl References {
    fn find(
        ir: &IsolatedOp,
        member_named: impl Fn(Name) -> Option<usize>,
        is_member: impl Fn(Op) -> bool,
    ) -> Self {
        let mut found = Self::default();
        for op in once(ir.root()).chain(ir.descendants(ir.root())) {
            match ir.isolated(op) {
                Some(_) if is_member(op) => {}
                Some(unit) => found.escape_all(unit),
                None if ir.refers_to_symbols(op) => {
                    let mut called = direct_callee(ir, op)
                        .and_then(|name| Some((name, member_named(name)?)))
                        .inspect(|&(_, member)| found.calls.push((op, member)));
                    ir.for_each_symbol_ref(op, |path| {
                        if called.take_if(|(name, _)| *name == path.root).is_none() {
                            found.escaping.push(path.root);
                        }
                    });
                }
                None => {}
            }
        }
        found
    }

    fn escape_all(&mut self, ir: &IsolatedOp) {
        for op in once(ir.root()).chain(ir.descendants(ir.root())) {
            match ir.isolated(op) {
                Some(unit) => with_room(|| self.escape_all(unit)),
                None => ir.for_each_symbol_ref(op, |path| self.escaping.push(path.root)),
            }
        }
    }
}

/// The symbol that the op calls, if that is sure to be looked up in the table around the unit.
fn direct_callee(ir: &IsolatedOp, op: Op) -> Option<Name> {
    let Callee::Symbol(path) = ir.interface::<dyn Call>(op)?.callee(ir) else { return None };
    let hides = |around| around != ir.root() && ir.name(around).may_have(Traits::SYMBOL_TABLE);
    let plain = op != ir.root() && ir.num_regions(op) == 0 && path.nested.is_empty();
    (plain && !ir.ancestors(op).any(hides)).then_some(path.root)
}

/// Everything here is indexed by member.
struct Program<'a> {
    units: Vec<&'a IsolatedOp>,
    solvers: Vec<Solver>,
    callees: FxHashMap<(usize, Op), usize>,
    callers: Vec<Vec<(usize, Op)>>,
}

impl<'a> Program<'a> {
    fn new(units: Vec<&'a IsolatedOp>, references: &[References]) -> Self {
        let mut solvers = vec![Solver::default(); units.len()];
        let (mut callees, mut callers) = (FxHashMap::default(), vec![Vec::new(); units.len()]);
        for (caller, found) in references.iter().enumerate() {
            for &(call, callee) in &found.calls {
                solvers[caller].link(call);
                solvers[callee].returned.resize(units[caller].num_results(call), Fact::Unset);
                callees.insert((caller, call), callee);
                callers[callee].push((caller, call));
            }
        }
        Self { units, solvers, callees, callers }
    }

    fn solve(mut self) -> Vec<Solver> {
        let mut touched: Vec<usize> = (0..self.units.len()).collect();
        while !touched.is_empty() {
            touched.sort_unstable();
            touched.dedup();
            touched.retain(|&member| self.solvers[member].has_work());
            let round = touched.iter().map(|&member| (member, take(&mut self.solvers[member])));
            let solved = parallel_map(round, FUNCTIONS_PER_TASK, |(member, mut solver)| {
                solver.solve(self.units[member]);
                (member, solver)
            });
            for (member, solver) in solved {
                self.solvers[member] = solver;
            }
            for member in take(&mut touched) {
                self.send_arguments(member, &mut touched);
                self.send_results(member, &mut touched);
            }
        }
        self.solvers
    }

    fn send_arguments(&mut self, caller: usize, touched: &mut Vec<usize>) {
        for call in take(&mut self.solvers[caller].calls) {
            let callee = self.callees[&(caller, call)];
            let (ir, function) = (self.units[caller], self.units[callee]);
            let entry = callable::entry(function).expect("a member that is called has a body");
            let call = ir.interface::<dyn Call>(call).expect("only calls are linked");
            let mut arguments = call.arguments(ir).into_iter();
            for parameter in function.arguments(entry) {
                let fact = arguments.next().map_or(Fact::Varying, |v| self.solvers[caller].fact(v));
                self.solvers[callee].raise(function, parameter, fact);
            }
            self.solvers[callee].reach(function, entry);
            touched.push(callee);
        }
    }

    fn send_results(&mut self, callee: usize, touched: &mut Vec<usize>) {
        if !take(&mut self.solvers[callee].returned_more) {
            return;
        }
        let returned = self.solvers[callee].returned.clone();
        for &(caller, call) in &self.callers[callee] {
            let ir = self.units[caller];
            for (result, &fact) in ir.results(call).zip(&returned) {
                self.solvers[caller].raise(ir, result, fact);
            }
            touched.push(caller);
        }
    }
}
