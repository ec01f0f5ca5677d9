//! Fewer symbols, and functions with less to take and to return. Calls change along.

use ir_core::ir::{Call, Callee, Name, Visibility};
use ir_core::pass::Selection;
use ir_core::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stand_in::{Source, erase_op, replace_uses, set_signature, signature};
use super::{edit_places, for_each_unit, inner_ops};
use crate::callable;
use crate::dead_values::edit::{self, erase_items, erase_operands, spare};

/// Erases symbols, and the ops that refer to them.
pub(super) fn erase_symbols(ir: &mut IsolatedOp, selection: &mut Selection) {
    let mut erased = FxHashSet::default();
    let places = |ir: &IsolatedOp| {
        inner_ops(ir).filter_map(|op| Some((op, ir.symbol_name(op)?))).collect::<Vec<_>>()
    };
    edit_places(ir, selection, places, |ir, (op, name)| {
        erased.insert(name);
        erase_op(ir, op, Source::FirstOperand);
    });
    for_each_unit(ir, &mut |unit| {
        for op in inner_ops(unit).collect::<Vec<_>>().into_iter().rev() {
            let mut dangles = false;
            unit.for_each_symbol_ref(op, |path| dangles |= erased.contains(&path.root));
            if dangles {
                erase_op(unit, op, Source::FirstOperand);
            }
        }
    });
}

/// Makes declarations of functions.
pub(super) fn erase_bodies(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| Vec::from_iter(signature(ir).and(callable::entry(ir)));
    edit_places(ir, selection, places, |ir, _| {
        ir.clear_region(ir.region(ir.root(), 0));
        ir.set_visibility(ir.root(), Visibility::Private);
    });
}

/// Erases parameters that are not used.
pub(super) fn erase_parameters(ir: &mut IsolatedOp, selection: &mut Selection) {
    let mut cuts = FxHashMap::default();
    for_each_unit(ir, &mut |function| {
        let Some(mut signature) = signature(function).cloned() else { return };
        let entry = callable::entry(function);
        let is_used =
            |index| entry.is_some_and(|it| function.is_used(function.argument(it, index)));
        let is_taken = |index| !is_used(index) && selection.takes_next();
        let dead: Vec<bool> = (0..signature.inputs.len()).map(is_taken).collect();
        if let Some(entry) = entry {
            function.erase_arguments(entry, |index| dead.get(index) == Some(&true));
        }
        signature.inputs = spare(signature.inputs, &dead).collect();
        set_signature(function, signature);
        erase_items(function, function.root(), "arg_attrs", &dead);
        cuts.extend(function.symbol_name(function.root()).map(|name| (name, dead)));
    });
    for_each_call(ir, &cuts, |ir, call, dead| {
        if ir.num_operands(call) == dead.len() {
            erase_items(ir, call, "arg_attrs", dead);
            erase_operands(ir, call, dead);
        }
    });
}

pub(super) fn erase_results(ir: &mut IsolatedOp, selection: &mut Selection) {
    let mut cuts = FxHashMap::default();
    for_each_unit(ir, &mut |function| {
        let Some(mut signature) = signature(function).cloned() else { return };
        let dead: Vec<bool> = signature.results.iter().map(|_| selection.takes_next()).collect();
        for end in returns(function) {
            erase_operands(function, end, &dead);
        }
        signature.results = spare(signature.results, &dead).collect();
        set_signature(function, signature);
        erase_items(function, function.root(), "res_attrs", &dead);
        cuts.extend(function.symbol_name(function.root()).map(|name| (name, dead)));
    });
    for_each_call(ir, &cuts, |ir, call, dead| {
        if ir.num_results(call) == dead.len() && ir.num_successors(call) == 0 {
            for index in (0..dead.len()).filter(|&index| dead[index]) {
                replace_uses(ir, ir.result(call, index), call, Source::FirstOperand);
            }
            erase_items(ir, call, "res_attrs", dead);
            edit::erase_results(ir, call, dead);
        }
    });
}

/// Returns what a result was computed from, whatever its type.
pub(super) fn return_operands(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let [end] = returns(ir)[..] else { return Vec::new() };
        let sources = |(index, result)| {
            let operands = ir.defining_op(result).into_iter().flat_map(|op| ir.operands(op));
            operands.map(move |operand| (end, index, operand))
        };
        ir.operands(end).enumerate().flat_map(sources).collect()
    };
    edit_places(ir, selection, places, |ir, (end, index, operand)| {
        let mut signature = signature(ir).expect("it has a return").clone();
        signature.results[index] = ir.type_of(operand);
        set_signature(ir, signature);
        ir.set_operand(end, index, operand);
    });
}

/// Uses the first parameter of a type in place of a later one.
pub(super) fn merge_parameters(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let parameters = callable::entry(ir).into_iter().flat_map(|entry| ir.arguments(entry));
        let mut firsts = FxHashMap::default();
        let pairs = parameters.map(|it| (it, *firsts.entry(ir.type_of(it)).or_insert(it)));
        pairs.filter(|(later, first)| later != first).collect()
    };
    edit_places(ir, selection, places, |ir, (later, first)| ir.replace_uses(later, first));
}

/// The ops that return from a function.
pub(super) fn returns(ir: &IsolatedOp) -> Vec<Op> {
    let Some(signature) = signature(ir) else { return Vec::new() };
    let returns = |&op: &Op| {
        ir.has(op, Traits::RETURN_LIKE) && ir.num_operands(op) == signature.results.len()
    };
    ir.children(ir.root()).filter(returns).collect()
}

/// Visits the calls of the functions that lose something, each with the marks of its callee.
fn for_each_call(
    ir: &mut IsolatedOp,
    cuts: &FxHashMap<Name, Vec<bool>>,
    change: impl Fn(&mut IsolatedOp, Op, &[bool]),
) {
    for_each_unit(ir, &mut |unit| {
        for op in inner_ops(unit).collect::<Vec<_>>() {
            let callee = unit.interface::<dyn Call>(op).map(|call| call.callee(unit));
            if let Some(Callee::Symbol(path)) = callee
                && let Some(dead) = cuts.get(&path.root).filter(|dead| dead.contains(&true))
            {
                change(unit, op, dead);
            }
        }
    });
}
