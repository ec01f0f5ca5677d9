//! The values that an op with regions carries, and which of them it can do without.

use std::mem::take;

use ir_core::ir::{Carry, Flow, RegionFlow, Target};
use ir_core::prelude::*;
use rustc_hash::FxHashMap;

/// The flow from the op and from each exit of its regions, if it can carry any values.
pub(crate) fn flows(ir: &IsolatedOp, op: Op) -> Option<Vec<(Op, Flow)>> {
    ir.interface::<dyn Carry>(op).filter(|carry| carry.can_carry(ir))?;
    let regions = ir.interface::<dyn RegionFlow>(op)?;
    let unknown = |op| vec![None; ir.num_operands(op)];
    let mut flows = vec![(op, regions.enter(ir, &unknown(op)))];
    for block in ir.regions(op).flat_map(|region| ir.blocks(region)) {
        let end = ir.last_op(block).filter(|&end| ir.name(end).is_registered())?;
        if ir.num_successors(end) == 0 {
            flows.push((end, regions.leave(ir, end, &unknown(end))));
        }
    }
    Some(flows)
}

/// Targets that get the same operands, and so lose an input only together.
#[derive(Default)]
struct Group {
    targets: Vec<Target>,
    /// How many of their last inputs every flow to them passes.
    passed: usize,
}

/// The inputs of the op's targets that can go, along with the operands that are passed to them.
pub(super) fn dead_inputs(
    ir: &IsolatedOp,
    op: Op,
    flows: &[(Op, Flow)],
    is_live: impl Fn(Value) -> bool,
) -> Vec<Value> {
    let mut dead = Vec::new();
    for group in groups(flows) {
        let lists: Vec<_> = group.targets.iter().map(|&target| ir.inputs(op, target)).collect();
        let count = lists.iter().map(|list| list.len()).fold(group.passed, usize::min);
        for from_end in 1..=count {
            let inputs = lists.iter().map(|list| list[list.len() - from_end]);
            if !inputs.clone().any(&is_live) {
                dead.extend(inputs);
            }
        }
    }
    dead
}

fn groups(flows: &[(Op, Flow)]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut group_of = FxHashMap::<Target, usize>::default();
    for (_, flow) in flows.iter().filter(|(_, flow)| !flow.targets.is_empty()) {
        let mut merged = Group { targets: Vec::new(), passed: flow.operands.len() };
        for &target in &flow.targets {
            match group_of.get(&target) {
                None => merged.targets.push(target),
                Some(&index) if groups[index].targets.is_empty() => {}
                Some(&index) => {
                    let group = take(&mut groups[index]);
                    merged.passed = merged.passed.min(group.passed);
                    merged.targets.extend(group.targets);
                }
            }
        }
        group_of.extend(merged.targets.iter().map(|&target| (target, groups.len())));
        groups.push(merged);
    }
    groups
}
