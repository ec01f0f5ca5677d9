//! The functions whose signature can change, and what they can lose.

use ir_core::dataflow::{BackwardFacts, DirectCalls, LiveValues, SparseBackward};
use ir_core::ir::{AttributeKind, Call, Callable};
use ir_core::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{erase_items, spare};
use crate::callable;

/// The attribute in which a function keeps its signature.
const FUNCTION_TYPE: &str = "function_type";

/// Which arguments and results of a function are dead.
pub(super) struct Cut {
    pub(super) arguments: Vec<bool>,
    pub(super) results: Vec<bool>,
}

/// The cut of each function that can have one, by its id.
///
/// As an analysis it is liveness, with all that is passed to any other function taken to be live.
pub(super) struct Signatures(FxHashMap<u64, Cut>);

impl Signatures {
    /// Finds the private functions that are called, and only by calls that can change too.
    pub(super) fn new(ir: &IsolatedOp, calls: &DirectCalls) -> Self {
        let units = units(ir);
        let mut called = FxHashSet::default();
        let mut fixed = FxHashSet::default();
        for unit in &units {
            for &(call, callee) in calls.made_by(unit) {
                if passes_last_operands(unit, call) { &mut called } else { &mut fixed }
                    .insert(callee);
            }
        }
        let may_change = |unit: &&IsolatedOp| {
            calls.are_all_known(unit) && called.contains(&unit.id()) && !fixed.contains(&unit.id())
        };
        let cuts = units.into_iter().filter(may_change);
        Self(cuts.filter_map(|unit| Some((unit.id(), Cut::of_everything(unit)?))).collect())
    }

    pub(super) fn find_dead(
        &mut self,
        ir: &IsolatedOp,
        calls: &DirectCalls,
        is_live: &dyn Fn(&IsolatedOp, Value) -> bool,
    ) {
        for unit in units(ir) {
            let keep_live = |dead: &mut [bool], values: &mut dyn Iterator<Item = Value>| {
                dead.iter_mut()
                    .zip(values)
                    .for_each(|(flag, value)| *flag &= !is_live(unit, value));
            };
            if let Some((cut, entry)) = self.0.get_mut(&unit.id()).zip(callable::entry(unit)) {
                keep_live(&mut cut.arguments, &mut unit.arguments(entry));
            }
            for (call, callee) in calls.made_by(unit) {
                if let Some(cut) = self.0.get_mut(callee) {
                    keep_live(&mut cut.results, &mut unit.results(*call));
                }
            }
        }
    }

    /// What the function with this id loses, if anything.
    pub(super) fn cut(&self, function: u64) -> Option<&Cut> {
        self.0
            .get(&function)
            .filter(|it| it.arguments.contains(&true) || it.results.contains(&true))
    }
}

impl Cut {
    /// Marks all as dead, if the function keeps its signature and returns in the usual way.
    fn of_everything(ir: &IsolatedOp) -> Option<Self> {
        let signature = ir.interface::<dyn Callable>(ir.root())?.signature(ir);
        let stated = ir.attribute(ir.root(), FUNCTION_TYPE)?.as_type()?.as_function()?;
        let entry = callable::entry(ir)?;
        let is_usual = |end: Op| match ir.has(end, Traits::RETURN_LIKE) {
            true => ir.num_operands(end) == signature.results.len(),
            false => ir.name(end).is_registered() && ir.num_successors(end) > 0,
        };
        let mut blocks = ir.blocks(ir.parent_region(entry)?);
        let returns_plainly = blocks.all(|block| ir.last_op(block).is_some_and(is_usual));
        (stated == signature && ir.num_arguments(entry) == signature.inputs.len()).then(|| Self {
            arguments: vec![true; signature.inputs.len()],
            results: vec![returns_plainly; signature.results.len()],
        })
    }

    /// Changes the attributes of the function or of a call.
    pub(super) fn edit_attributes(&self, ir: &mut IsolatedOp, op: Op) {
        erase_items(ir, op, "arg_attrs", &self.arguments);
        erase_items(ir, op, "res_attrs", &self.results);
        if op == ir.root()
            && let Some(callable) = ir.interface::<dyn Callable>(op)
        {
            let old = callable.signature(ir);
            let inputs = spare(old.inputs.iter().copied(), &self.arguments);
            let new = Type::function(inputs, spare(old.results.iter().copied(), &self.results));
            ir.set_attribute(op, FUNCTION_TYPE, Attribute::new(AttributeKind::Type(new)));
        }
    }
}

impl SparseBackward for Signatures {
    type Fact = bool;

    fn unknown(&self, ir: &IsolatedOp, value: Value) -> bool {
        LiveValues.unknown(ir, value)
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut BackwardFacts<bool>) {
        LiveValues.transfer(ir, op, facts);
    }

    fn control_operand(
        &self,
        ir: &IsolatedOp,
        op: Op,
        operand: Value,
        facts: &BackwardFacts<bool>,
    ) -> Option<bool> {
        LiveValues.control_operand(ir, op, operand, facts)
    }

    fn follows_calls(&self, function: &IsolatedOp) -> bool {
        self.0.contains_key(&function.id())
    }
}

fn passes_last_operands(ir: &IsolatedOp, call: Op) -> bool {
    ir.interface::<dyn Call>(call).is_some_and(|it| {
        let arguments = it.arguments(ir);
        ir.operands(call).rev().take(arguments.len()).eq(arguments.into_iter().rev())
    })
}

/// The op and all isolated ops in it.
fn units(ir: &IsolatedOp) -> Vec<&IsolatedOp> {
    let mut units = vec![ir];
    let mut next = 0;
    while let Some(&unit) = units.get(next) {
        units.extend(unit.isolated_ops().map(|(_, nested)| nested));
        next += 1;
    }
    units
}
