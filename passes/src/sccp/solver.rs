//! Finds which blocks of one isolated op can run, and which of their values are constant.
//!
//! Each fact only ever rises, at most twice, and an op is visited again only when the fact of one
//! of its operands has risen.

use std::mem::{replace, take};
use std::ops::Range;

use ir_core::ir::{Branch, Flow, Folded, RegionFlow, SideTable, Target};
use ir_core::prelude::*;
use rustc_hash::FxHashMap;

/// An op that passes on more operands than this is costly to visit again for each of them.
const WIDE: usize = 16;

/// What is known of a value so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Fact {
    /// Nothing that can run gives it a value.
    #[default]
    Unset,
    Constant(Attribute),
    Varying,
}

impl Fact {
    /// Takes another possibility into account, and tells whether that made a difference.
    fn rise(&mut self, other: Self) -> bool {
        let joined = match (*self, other) {
            (Self::Unset, fact) | (fact, Self::Unset) => fact,
            (one, two) if one == two => one,
            _ => Self::Varying,
        };
        replace(self, joined) != joined
    }

    fn constant(self) -> Option<Attribute> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }
}

#[derive(Clone, Copy, Default)]
struct ValueState {
    fact: Fact,
    /// Whether a user has seen the fact while it could still rise.
    watched: bool,
}

#[derive(Clone, Copy, Default)]
struct OpState {
    /// Whether the op has been visited, and is not waiting for another visit.
    settled: bool,
    /// Whether it is a call whose results come from another solver.
    linked: bool,
}

#[derive(Clone, Default)]
pub(super) struct Solver {
    values: SideTable<Value, ValueState>,
    ops: SideTable<Op, OpState>,
    reached: SideTable<Block, bool>,
    /// The ops from which blocks are still to be visited for the first time.
    cursors: Vec<Op>,
    /// Plain ops to visit again.
    stale: Vec<Op>,
    /// Ops that steer control, to visit again. They may have very many operands, so they wait until
    /// the plain ones are done.
    stale_control: Vec<Op>,
    /// Where wide ops have passed each value while it was constant.
    copies: FxHashMap<Value, Vec<Value>>,
    /// The copies of values that vary by now.
    stale_copies: Vec<Value>,
    /// The values that have been constant at some time, less the results of constant ops.
    candidates: Vec<Value>,
    /// The operands of the op that is being visited.
    operands: Vec<Option<Attribute>>,
    /// The linked calls that have been visited since this was last emptied.
    pub(super) calls: Vec<Op>,
    /// What the root returns.
    pub(super) returned: Vec<Fact>,
    /// Whether `returned` has risen since this was last reset.
    pub(super) returned_more: bool,
}

impl Solver {
    /// Forgets a solved unit that had no links, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.ops.clear();
        self.reached.clear();
        self.candidates.clear();
        self.copies = FxHashMap::default();
    }

    /// Says that the root's regions may be entered with any arguments.
    pub(super) fn open(&mut self, ir: &IsolatedOp) {
        self.enter_blindly(ir, ir.root());
    }

    /// Says that the results of this call will be given by [`raise`](Self::raise).
    pub(super) fn link(&mut self, call: Op) {
        self.ops[call].linked = true;
    }

    pub(super) fn fact(&self, value: Value) -> Fact {
        self.values[value].fact
    }

    /// The values that are constant, once nothing is left to solve.
    pub(super) fn constants(&self) -> Vec<(Value, Attribute)> {
        let constant = |&value| Some((value, self.fact(value).constant()?));
        self.candidates.iter().filter_map(constant).collect()
    }

    pub(super) fn has_work(&self) -> bool {
        [&self.cursors, &self.stale, &self.stale_control].iter().any(|ops| !ops.is_empty())
            || !self.stale_copies.is_empty()
    }

    pub(super) fn solve(&mut self, ir: &IsolatedOp) {
        loop {
            // Settling old ops first keeps short-lived constants from spreading.
            if let Some(copy) = self.stale_copies.pop() {
                self.raise(ir, copy, Fact::Varying);
            } else if let Some(op) = self.stale.pop().or_else(|| self.stale_control.pop()) {
                self.visit(ir, op);
            } else if let Some(op) = self.cursors.pop() {
                self.scan_from(ir, op);
            } else {
                return;
            }
        }
    }

    /// Says that the block can run.
    pub(super) fn reach(&mut self, ir: &IsolatedOp, block: Block) {
        if !replace(&mut self.reached[block], true) {
            self.cursors.extend(ir.first_op(block));
        }
    }

    /// Says that the value can also be this.
    #[inline]
    pub(super) fn raise(&mut self, ir: &IsolatedOp, value: Value, fact: Fact) {
        let state = &mut self.values[value];
        if !state.fact.rise(fact) {
            return;
        }
        if state.fact != Fact::Varying {
            self.candidates.push(value);
        }
        if take(&mut state.watched) {
            self.wake_users(ir, value);
        }
    }

    fn wake_users(&mut self, ir: &IsolatedOp, value: Value) {
        if !self.copies.is_empty() {
            self.stale_copies.extend(self.copies.remove(&value).into_iter().flatten());
        }
        for user in ir.users(value) {
            if take(&mut self.ops[user].settled) {
                let plain = ir.num_results(user) > 0 && ir.num_regions(user) == 0;
                if plain { &mut self.stale } else { &mut self.stale_control }.push(user);
            }
        }
    }

    /// Visits the rest of a block, but stops after an op with regions so that they come first.
    fn scan_from(&mut self, ir: &IsolatedOp, first: Op) {
        let in_graph = ir.region_of(first).is_some_and(|region| ir.may_be_graph(region));
        let mut ops = Some(first);
        while let Some(op) = ops {
            ops = ir.next_op(op);
            if ir.num_regions(op) > 0 {
                self.cursors.extend(ops.take());
            }
            self.visit(ir, op);
            // In a graph a value may depend on itself, and would wait for ever.
            if in_graph && ir.results(op).any(|result| self.fact(result) == Fact::Unset) {
                self.vary(ir, ir.results(op));
            }
        }
    }

    fn visit(&mut self, ir: &IsolatedOp, op: Op) {
        self.ops[op].settled = true;
        let name = ir.name(op);
        if name.has(Traits::CONSTANT) {
            let result = ir.result(op, 0);
            let state = &mut self.values[result];
            state.fact.rise(ir.constant_of(result).map_or(Fact::Varying, Fact::Constant));
            if take(&mut state.watched) {
                self.wake_users(ir, result);
            }
            return;
        }
        if !self.read_operands(ir, op) {
            return;
        }
        if self.ops[op].linked {
            self.calls.push(op);
        } else if let Some(regions) = region_flow(ir, op) {
            self.follow(ir, op, op, regions.enter(ir, &self.operands));
        } else {
            self.enter_blindly(ir, op);
            self.fold(ir, op);
        }
        if name.may_have(Traits::TERMINATOR) && ir.next_op(op).is_none() {
            self.branch(ir, op);
            self.exit(ir, op);
        }
    }

    /// Fills `operands`, and tells whether all of them have a value.
    fn read_operands(&mut self, ir: &IsolatedOp, op: Op) -> bool {
        self.operands.clear();
        let mut all_set = true;
        for operand in ir.operands(op) {
            let state = &mut self.values[operand];
            state.watched = state.fact != Fact::Varying;
            all_set &= state.fact != Fact::Unset;
            self.operands.push(state.fact.constant());
        }
        all_set
    }

    fn fold(&mut self, ir: &IsolatedOp, op: Op) {
        if ir.results(op).all(|result| self.fact(result) == Fact::Varying) {
            return;
        }
        let Some(folds) = ir.fold(op, &self.operands) else { return self.vary(ir, ir.results(op)) };
        for (result, &folded) in ir.results(op).zip(folds.iter()) {
            let fact = match folded {
                Folded::Constant(value) => Fact::Constant(value),
                Folded::Value(value) if ir.operands(op).any(|v| v == value) => self.fact(value),
                // The op is not visited again when the fact of any other value rises.
                Folded::Value(value) => ir.constant_of(value).map_or(Fact::Varying, Fact::Constant),
                _ => Fact::Varying,
            };
            self.raise(ir, result, fact);
        }
    }

    fn branch(&mut self, ir: &IsolatedOp, op: Op) {
        if ir.num_successors(op) == 0 {
            return;
        }
        let branch = ir.interface::<dyn Branch>(op);
        let taken = branch.as_ref().and_then(|branch| branch.taken_successor(ir, &self.operands));
        for index in taken.map_or(0..ir.num_successors(op), |index| index..index + 1) {
            let block = ir.successor(op, index);
            if ir.num_arguments(block) > 0 {
                let passed = branch.as_ref().map_or(0..0, |op| op.successor_operands(ir, index));
                self.pass(ir, op, passed, ir.arguments(block));
            }
            self.reach(ir, block);
        }
    }

    /// Follows a terminator out of its region, if it may go there.
    fn exit(&mut self, ir: &IsolatedOp, op: Op) {
        let known = ir.name(op).is_registered();
        let Some(parent) = ir.parent(op).filter(|_| !known || ir.num_successors(op) == 0) else {
            return;
        };
        if parent == ir.root() {
            let returns = ir.has(op, Traits::RETURN_LIKE);
            for (index, returned) in self.returned.iter_mut().enumerate() {
                let operand = ir.operands(op).nth(index).filter(|_| returns);
                let fact = operand.map_or(Fact::Varying, |operand| self.values[operand].fact);
                self.returned_more |= returned.rise(fact);
            }
        } else if let Some(regions) = region_flow(ir, parent) {
            if known {
                self.follow(ir, parent, op, regions.leave(ir, op, &self.operands));
            } else {
                self.enter_blindly(ir, parent);
                self.vary(ir, ir.results(parent));
            }
        }
    }

    fn follow(&mut self, ir: &IsolatedOp, owner: Op, from: Op, flow: Flow) {
        for target in flow.targets {
            self.pass(ir, from, flow.operands.clone(), ir.inputs(owner, target).into_iter());
            if let Target::Region(region) = target
                && let Some(entry) = ir.entry_block(region)
            {
                self.reach(ir, entry);
            }
        }
    }

    /// Passes operands to the last of the inputs. The other inputs may be anything.
    fn pass(
        &mut self,
        ir: &IsolatedOp,
        from: Op,
        mut operands: Range<usize>,
        inputs: impl DoubleEndedIterator<Item = Value>,
    ) {
        let is_wide = ir.num_operands(from) > WIDE;
        for input in inputs.rev() {
            let operand = operands.next_back().map(|index| ir.operand(from, index));
            let fact = operand.map_or(Fact::Varying, |operand| self.fact(operand));
            if is_wide && let (Some(source), Fact::Constant(_)) = (operand, fact) {
                self.copies.entry(source).or_default().push(input);
            }
            self.raise(ir, input, fact);
        }
    }

    fn enter_blindly(&mut self, ir: &IsolatedOp, op: Op) {
        for entry in ir.regions(op).filter_map(|region| ir.entry_block(region)) {
            self.vary(ir, ir.arguments(entry));
            self.reach(ir, entry);
        }
    }

    fn vary(&mut self, ir: &IsolatedOp, values: impl Iterator<Item = Value>) {
        values.for_each(|value| self.raise(ir, value, Fact::Varying));
    }
}

/// An isolated op's regions are in another storage, and so are another solver's.
fn region_flow(ir: &IsolatedOp, op: Op) -> Option<Box<dyn RegionFlow>> {
    (ir.num_regions(op) > 0).then(|| ir.interface(op)).flatten()
}
