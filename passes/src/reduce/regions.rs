//! Fewer regions, and fewer values that go through them.

use ir_core::ir::{Flow, Target, Values};
use ir_core::pass::Selection;
use ir_core::prelude::*;

use super::stand_in::{Source, erase_op, replace_uses, stand_in};
use super::{edit_places, inner_ops, only};
use crate::dead_values::edit::{erase_operands, erase_results};
use crate::dead_values::flows::flows;

/// Puts the content of one of an op's regions in the op's place.
pub(super) fn inline(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let regions = inner_ops(ir).flat_map(|op| ir.regions(op));
        regions.filter_map(|region| ir.single_block(region)).collect()
    };
    edit_places(ir, selection, places, |ir, block: Block| {
        if ir.is_erased(block) {
            return;
        }
        let op = ir.block_owner(block).expect("the region has an owner");
        let types: Vec<Type> = ir.argument_types(block).collect();
        let arguments = types.iter().map(|&ty| stand_in(ir, op, ty, Source::Parameter));
        let arguments: Values = arguments.collect();
        let end = ir.last_op(block).filter(|_| !ir.has(op, Traits::NO_TERMINATOR));
        ir.inline_block(block, InsertPoint::Before(op), &arguments);
        if let Some(end) = end {
            let pairs: Vec<_> = ir.results(op).rev().zip(ir.operands(end).rev()).collect();
            for (result, yielded) in pairs {
                if ir.type_of(result) == ir.type_of(yielded) {
                    ir.replace_uses(result, yielded);
                }
            }
            erase_op(ir, end, Source::Constant);
        }
        erase_op(ir, op, Source::FirstOperand);
    });
}

/// Empties regions, which only an optional one survives.
pub(super) fn clear(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| inner_ops(ir).flat_map(|op| ir.regions(op)).collect();
    edit_places(ir, selection, places, |ir, region| ir.clear_region(region));
}

/// Erases a value that a loop carries or a conditional yields, everywhere on its way.
pub(super) fn erase_carried_values(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let flows = inner_ops(ir).filter_map(|op| Some((op, flows(ir, op)?)));
        let passed = |(op, flows): (Op, Vec<(Op, Flow)>)| {
            flows.into_iter().enumerate().flat_map(move |(index, (_, flow))| {
                (1..=flow.operands.len()).map(move |from_end| (op, index, from_end))
            })
        };
        flows.flat_map(passed).collect()
    };
    // One change renumbers the other places of its op, so those wait for another candidate.
    let mut last = None;
    edit_places(ir, selection, places, |ir, (op, flow, from_end)| {
        if last.replace(op) != Some(op) {
            erase_carried(ir, op, flow, from_end);
        }
    });
}

fn erase_carried(ir: &mut IsolatedOp, op: Op, flow: usize, from_end: usize) {
    let Some(mut others) = flows(ir, op) else { return };
    // Flows that share a target must lose the operand together.
    let mut group = vec![others.remove(flow)];
    let mut targets = group[0].1.targets.to_vec();
    while let Some(index) =
        others.iter().position(|(_, flow)| flow.targets.iter().any(|it| targets.contains(it)))
    {
        let (from, flow) = others.remove(index);
        targets.retain(|target| !flow.targets.contains(target));
        targets.extend(flow.targets.iter().copied());
        group.push((from, flow));
    }
    if group.iter().any(|(_, flow)| flow.operands.len() < from_end) {
        return;
    }

    for (from, flow) in group {
        erase_operands(ir, from, &only(flow.operands.end - from_end, ir.num_operands(from)));
    }
    // The op is made anew without its result, so that comes last.
    targets.sort_by_key(|&target| target == Target::Results);
    for target in targets {
        let inputs = ir.inputs(op, target);
        let index = inputs.len() - from_end;
        replace_uses(ir, inputs[index], op, Source::Parameter);
        if target == Target::Results {
            erase_results(ir, op, &only(index, inputs.len()));
        } else if let Some(block) = ir.defining_block(inputs[index]) {
            ir.erase_arguments(block, |other| other == index);
        }
    }
}
