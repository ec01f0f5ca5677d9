//! Scalar replacement of aggregates.

use std::collections::BTreeMap;

use ir_core::ir::{AccessElement, AllocateAggregate, Use};
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use crate::replace::erase_unused;

/// Splits a stack allocation into one for each element, if every use names its element.
///
/// Elements that nothing uses get none. `mem2reg` can then turn the others into values.
#[derive(Pass)]
#[pass(name = "SROA", argument = "sroa")]
#[non_exhaustive]
pub struct Sroa {
    /// Allocations split.
    #[statistic]
    destructured_slots: Counter,
    /// Allocations made for their elements.
    #[statistic]
    element_slots: Counter,
}

impl Run for Sroa {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.split_all(ir);
        Ok(())
    }
}

impl Sroa {
    fn split_all(&self, ir: &mut IsolatedOp) {
        ir.for_each_nested(|unit| self.split_all(unit));
        let is_aggregate = |&op: &Op| ir.name(op).implements::<dyn AllocateAggregate>();
        let mut pending: Vec<Op> = ir.descendants(ir.root()).filter(is_aggregate).collect();
        let mut indices = Vec::new();
        while let Some(op) = pending.pop() {
            let Some(aggregate) = ir.interface::<dyn AllocateAggregate>(op) else { continue };
            let Some(elements) = aggregate.can_split(ir).then(|| uses_by_element(ir, op)).flatten()
            else {
                continue;
            };
            self.destructured_slots.add(1);
            self.element_slots.add(elements.len() as u64);
            for (element, uses) in elements {
                let address = aggregate.allocate_element(&mut Builder::before(ir, op), element);
                pending.extend(ir.defining_op(address));
                for (usage, access) in uses {
                    let constants =
                        ir.operands(usage.op).filter(|&it| ir.constant_of(it).is_some());
                    indices.extend(constants.filter_map(|value| ir.defining_op(value)));
                    access.redirect(&mut Builder::before(ir, usage.op), usage.index, address);
                }
            }
            ir.erase_op(op);
        }
        erase_unused(ir, indices);
    }
}

type Accesses = Vec<(Use, Box<dyn AccessElement>)>;

/// The uses of an allocation, if each is of one known element.
fn uses_by_element(ir: &IsolatedOp, allocation: Op) -> Option<BTreeMap<u64, Accesses>> {
    let mut elements = BTreeMap::<_, Accesses>::new();
    let mut users = FxHashSet::default();
    for usage in ir.uses(ir.result(allocation, 0)) {
        // Redirecting one use of an op may shift another.
        let access =
            ir.interface::<dyn AccessElement>(usage.op).filter(|_| users.insert(usage.op))?;
        elements.entry(access.element(ir, usage.index)?).or_default().push((usage, access));
    }
    Some(elements)
}
