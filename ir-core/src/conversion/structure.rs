//! Converting the types of functions, calls, returns, branches and region ops, through their
//! interfaces.
//!
//! The two ends of an edge are converted apart, each by its own types, and so agree in the end.
//! Converting an op again changes nothing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bridge::Bridge;
use super::rebuild::{convert_operands, convert_results, spread_attributes};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Attribute, AttributeValue, Block, Branch, Call, Callable, Callee, InsertPoint, IsolatedOp,
    List, Op, OpName, RegionFlow, Target, Traits, Type, Values,
};

/// Whether anything changed.
type Changed = Result<bool, Diagnostic>;

/// Whether ops of this name get their types converted here.
pub(super) fn follows_interfaces(name: OpName) -> bool {
    name.has(Traits::TERMINATOR)
        || name.implements::<dyn Call>()
        || name.implements::<dyn Callable>()
        || name.implements::<dyn RegionFlow>()
}

/// A quick test that spares most ops a visit.
pub(super) fn may_apply(ir: &IsolatedOp, op: Op) -> bool {
    ir.num_regions(op) > 0 || follows_interfaces(ir.name(op)) || is_function_constant(ir, op)
}

pub(super) struct Structure<'a, 'b> {
    pub(super) ir: &'a mut IsolatedOp,
    pub(super) bridge: &'a mut Bridge<'b>,
    pub(super) keep_signatures: bool,
}

impl Structure<'_, '_> {
    /// Converts the op, which may be replaced with a new one.
    pub(super) fn convert(&mut self, op: Op) -> Changed {
        let mut changed = self.inner_blocks(op)?;
        changed |= self.edges(op)?;
        changed |= self.exit(op)?;
        // An isolated op is converted in its own storage, where it is the root.
        if self.ir.isolated(op).is_some() {
            return Ok(changed);
        }
        if let Some(flow) = self.region_flow(op) {
            changed |= self.region_op(op, &*flow)?;
        } else if self.keep_signatures {
            return Ok(changed);
        } else if let Some(callable) = self.ir.interface::<dyn Callable>(op) {
            changed |= self.signature(op, &*callable)?;
        } else if let Some(call) = self.ir.interface::<dyn Call>(op) {
            changed |= self.call(op, &*call)?;
        } else if is_function_constant(self.ir, op) {
            changed |= convert_results(self.ir, self.bridge, op, 0..1)?.is_some();
        }
        Ok(changed)
    }

    /// The root's operands and results are out of reach, so its regions must stay as they are.
    fn region_flow(&self, op: Op) -> Option<Box<dyn RegionFlow>> {
        self.ir.interface::<dyn RegionFlow>(op).filter(|_| op != self.ir.root())
    }

    /// Converts the arguments of each block that only branches lead to.
    fn inner_blocks(&mut self, op: Op) -> Changed {
        let ir = &*self.ir;
        let is_branch = |op| ir.name(op).implements::<dyn Branch>();
        let blocks: Vec<Block> = (ir.regions(op).flat_map(|region| ir.blocks(region).skip(1)))
            .filter(|&block| ir.incoming_edges(block).all(|edge| is_branch(edge.op)))
            .collect();
        let mut changed = false;
        for block in blocks {
            changed |= self.last_arguments(block, self.ir.num_arguments(block))?;
        }
        Ok(changed)
    }

    fn last_arguments(&mut self, block: Block, count: usize) -> Changed {
        let range = last(count, self.ir.num_arguments(block));
        self.bridge.convert_arguments(self.ir, block, range)
    }

    /// Converts what a branch passes to the blocks that have been converted.
    fn edges(&mut self, op: Op) -> Changed {
        let Some(branch) = self.ir.interface::<dyn Branch>(op) else { return Ok(false) };
        let mut changed = false;
        let mut lists = Vec::new();
        for index in 0..self.ir.num_successors(op) {
            let range = branch.successor_operands(self.ir, index);
            let mut passed: Values = range.map(|index| self.ir.operand(op, index)).collect();
            let types = self.ir.types_of(&passed);
            let taken = self.ir.argument_types(self.ir.successor(op, index));
            if !taken.eq(types.iter().copied()) && !self.bridge.are_legal(types) {
                for value in std::mem::take(&mut passed) {
                    passed.extend(self.bridge.converted(
                        self.ir,
                        value,
                        InsertPoint::Before(op),
                    )?);
                }
                changed = true;
            }
            lists.push(passed);
        }
        if changed {
            branch.set_all_successor_operands(self.ir, &lists);
        }
        Ok(changed)
    }

    /// Converts what a terminator hands to the op around it.
    fn exit(&mut self, op: Op) -> Changed {
        let ir = &*self.ir;
        let Some(parent) = ir.parent(op).filter(|_| is_exit(ir, op)) else { return Ok(false) };
        let returns =
            ir.has(op, Traits::RETURN_LIKE) && ir.name(parent).implements::<dyn Callable>();
        let passed = match self.region_flow(parent) {
            Some(flow) => flow.leave(ir, op, &unknown_operands(ir, op)).operands,
            None if returns && !self.keep_signatures => 0..ir.num_operands(op),
            None => return Ok(false),
        };
        Ok(convert_operands(self.ir, self.bridge, op, |index| passed.contains(&index))?.is_some())
    }

    /// Converts what flows into, through and out of the regions. Other operands, such as bounds, and
    /// inputs that the op makes up, such as an induction variable, keep their types.
    fn region_op(&mut self, op: Op, flow: &dyn RegionFlow) -> Changed {
        let ir = &*self.ir;
        let entry = flow.enter(ir, &unknown_operands(ir, op));
        let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
        let exits = blocks.filter_map(|block| ir.last_op(block)).filter(|&end| is_exit(ir, end));
        let flows = exits.map(|exit| flow.leave(ir, exit, &unknown_operands(ir, exit)));
        let mut counts: FxHashMap<Target, usize> = FxHashMap::default();
        for flow in flows.chain([entry.clone()]) {
            for &target in &flow.targets {
                let count = counts.entry(target).or_default();
                *count = flow.operands.len().max(*count);
            }
        }
        let count = |target| counts.get(&target).copied().unwrap_or(0);

        let is_passed = |index| entry.operands.contains(&index);
        let mut changed = convert_operands(self.ir, self.bridge, op, is_passed)?.is_some();
        for index in 0..self.ir.num_regions(op) {
            let region = self.ir.region(op, index);
            if let Some(block) = self.ir.entry_block(region) {
                changed |= self.last_arguments(block, count(Target::Region(region)))?;
            }
        }
        let results = last(count(Target::Results), self.ir.num_results(op));
        Ok(convert_results(self.ir, self.bridge, op, results)?.is_some() || changed)
    }

    fn signature(&mut self, op: Op, callable: &dyn Callable) -> Changed {
        let signature = callable.signature(self.ir);
        let inputs = self.bridge.type_lists(signature.inputs.iter().copied())?;
        let results = self.bridge.type_lists(signature.results.iter().copied())?;
        let old = signature.to_attribute();
        let new =
            Type::function(inputs.iter().flatten().copied(), results.iter().flatten().copied());
        let mut changed = new.to_attribute() != old;
        if changed {
            let holders = self.ir.attributes(op).iter().filter(|&(_, value)| value == old);
            let key =
                holders.map(|(key, _)| key.as_str()).max_by_key(|&key| key == "function_type");
            let key = key.ok_or("no attribute holds its signature, so it needs a pattern")?;
            self.ir.set_attribute(op, key, new.to_attribute());
            for (key, lists) in [("arg_attrs", inputs), ("res_attrs", results)] {
                let counts: List<usize> = lists.iter().map(|list| list.len()).collect();
                spread_attributes(self.ir, op, key, &counts);
            }
        }
        let entry = self.ir.regions(op).next().and_then(|body| self.ir.entry_block(body));
        if let Some(entry) = entry {
            changed |= self.last_arguments(entry, self.ir.num_arguments(entry))?;
        }
        Ok(changed)
    }

    fn call(&mut self, op: Op, call: &dyn Call) -> Changed {
        let mut changed = false;
        if !self.bridge.are_legal(self.ir.operand_types(op)) {
            let arguments = argument_range(self.ir, op, call)?;
            let is_callee = |index: &usize| {
                !arguments.contains(index)
                    && call.callee(self.ir) == Callee::Value(self.ir.operand(op, *index))
            };
            let callee = (0..self.ir.num_operands(op)).find(is_callee);
            let is_chosen = |index| arguments.contains(&index) || Some(index) == callee;
            if let Some(counts) = convert_operands(self.ir, self.bridge, op, is_chosen)? {
                spread_attributes(self.ir, op, "arg_attrs", &counts[arguments]);
                changed = true;
            }
        }
        let results = 0..self.ir.num_results(op);
        if let Some((new, counts)) = convert_results(self.ir, self.bridge, op, results)? {
            spread_attributes(self.ir, new, "res_attrs", &counts);
            changed = true;
        }
        Ok(changed)
    }
}

/// Which of a call's operands are its arguments.
fn argument_range(ir: &IsolatedOp, op: Op, call: &dyn Call) -> Result<Range<usize>, Diagnostic> {
    let arguments = call.arguments(ir);
    let operands: Values = ir.operands(op).collect();
    let found = || (0..=operands.len()).rfind(|&start| operands[start..].starts_with(&arguments));
    let start = call.first_argument(ir).or_else(found);
    let start = start.ok_or("its arguments are not one run of operands, so it needs a pattern")?;
    Ok(start..start + arguments.len())
}

/// The last `count` of `total` items.
fn last(count: usize, total: usize) -> Range<usize> {
    total.saturating_sub(count)..total
}

fn is_exit(ir: &IsolatedOp, op: Op) -> bool {
    ir.name(op).may_have(Traits::TERMINATOR)
        && ir.next_op(op).is_none()
        && ir.num_successors(op) == 0
}

fn unknown_operands(ir: &IsolatedOp, op: Op) -> List<Option<Attribute>> {
    ir.operands(op).map(|_| None).collect()
}

/// Whether the op names a function as a value, whose type must follow that function's.
fn is_function_constant(ir: &IsolatedOp, op: Op) -> bool {
    ir.has(op, Traits::CONSTANT)
        && ir.result_types(op).all(|ty| ty.as_function().is_some())
        && ir.refers_to_symbols(op)
}
