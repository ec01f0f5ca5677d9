//! A callee's body: where it may go, and copying it there.

use std::cell::OnceCell;

use ir_core::ir::{
    Call, Callable, Definition, Dominance, FunctionType, Jump, List, Location, Mapping, Values,
};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

use super::stack::{Stack, frees_stack, scope_entry};
use crate::callable;
use crate::relocate::relocate_region;

/// Inlining nests regions no deeper than this, well within what the parser reads back.
const MAX_DEPTH: usize = 200;

/// An op counts as one more for each time that it has this many operands, results and successors.
const PARTS_PER_OP: usize = 8;

/// A finished callable that may be inlined.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    ir: &'a IsolatedOp,
    entry: Block,
    signature: &'static FunctionType,
    /// `None` if the body is one block that returns.
    jump: Option<Jump>,
    /// The ops that a copy makes, of which a wide one counts as several.
    pub(super) size: usize,
    /// How many times this sweep has copied the innermost of those ops.
    pub(super) layers: usize,
    /// How deep regions nest in it.
    depth: usize,
    pub(super) stack: Stack,
    symbols: Symbols,
}

/// Where the affine symbols of a body come from. A value directly in a function is always one, but
/// in a region it need not be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbols {
    Constants,
    Arguments,
    Ops,
}

/// Replaces each call, given in the order of the text, and says how many it could.
pub(super) fn inline_all(caller: &mut IsolatedOp, calls: &[(Op, Body)]) -> u64 {
    let dominance = OnceCell::new();
    let can_forward = |value, call| {
        caller.defining_block(value).is_some_and(|home| caller.previous_block(home).is_none())
            || dominance.get_or_init(|| Dominance::new(caller)).can_forward(caller, value, call)
    };
    let is_sound = |&&(call, _): &&_| caller.operands(call).all(|value| can_forward(value, call));
    let calls: Vec<_> = calls.iter().filter(is_sound).collect();
    let links = calls.iter().flat_map(|(call, body)| body.returned_arguments(caller, *call));
    let links: Vec<_> = links.collect();
    forward_chains(caller, &links);
    caller.reserve(calls.iter().map(|(_, body)| body.size).sum());
    // From the end, so that no op is moved by more than one split of its block.
    calls.iter().rev().map(|(call, body)| u64::from(body.replace(caller, *call).is_some())).sum()
}

/// Gives the uses of each first value to the second. If that is a first value too, they go straight
/// to the end of the chain, so that none moves twice.
fn forward_chains(ir: &mut IsolatedOp, links: &[(Value, Value)]) {
    let mut ahead: FxHashMap<Value, Value> = links.iter().copied().collect();
    let mut ends = FxHashMap::default();
    for &(start, _) in links {
        let mut chain = Values::new();
        let mut value = start;
        // Each link is followed once, which also ends the cycles of unreachable code.
        while let Some(next) = ahead.remove(&value) {
            chain.push(value);
            value = next;
        }
        let end = ends.get(&value).copied().unwrap_or(value);
        for old in chain {
            ir.replace_uses(old, end);
            ends.insert(old, end);
        }
    }
}

/// Whether the value is no constant, and is defined directly in the callable.
fn is_variable_at_top(ir: &IsolatedOp, value: Value) -> bool {
    let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
    owner == Some(ir.root()) && ir.constant_of(value).is_none()
}

impl<'a> Body<'a> {
    /// The body of a callable, unless it or an op in it must stay where it is.
    pub(super) fn of(ir: &'a IsolatedOp, layers: usize) -> Option<Self> {
        let callable = ir.interface::<dyn Callable>(ir.root()).filter(|it| it.may_inline(ir))?;
        let entry = callable::entry(ir)?;
        let signature = callable.signature(ir);
        let returns = ir.has(ir.terminator(entry)?, Traits::RETURN_LIKE);
        let is_straight = returns && ir.next_block(entry).is_none();
        let jump = if is_straight { None } else { Some(callable.jump()?) };
        let mut body = Self {
            ir,
            entry,
            signature,
            jump,
            size: 0,
            layers,
            depth: 0,
            stack: Stack::Nothing,
            symbols: Symbols::Constants,
        };
        body.measure(ir.parent_region(entry)?, 0, false)?;
        ir.argument_types(entry).eq(signature.inputs.iter().copied()).then_some(body)
    }

    fn measure(&mut self, region: Region, depth: usize, is_scoped: bool) -> Option<()> {
        let ir = self.ir;
        self.depth = self.depth.max(depth);
        for op in ir.blocks(region).flat_map(|block| ir.ops(block)) {
            let is_odd_return = depth == 0
                && ir.has(op, Traits::RETURN_LIKE)
                && !ir.operand_types(op).eq(self.signature.results.iter().copied());
            if is_odd_return || !ir.is_inlinable(op) {
                return None;
            }
            let parts = ir.num_operands(op) + ir.num_results(op) + ir.num_successors(op);
            self.size += ir.isolated(op).map_or(1, IsolatedOp::size) + parts / PARTS_PER_OP;
            if ir.has(op, Traits::STACK_ALLOCATION) && !is_scoped {
                self.stack = self.stack.and(ir, op);
            }
            if ir.has(op, Traits::PLACED_OPERANDS) {
                let sources = ir.operands(op).map(|value| self.source(value));
                self.symbols = sources.fold(self.symbols, Symbols::max);
            }
            let is_scoped = is_scoped || frees_stack(ir, op);
            ir.regions(op)
                .try_for_each(|inner| with_room(|| self.measure(inner, depth + 1, is_scoped)))?;
        }
        Some(())
    }

    fn source(&self, value: Value) -> Symbols {
        match self.ir.definition(value) {
            _ if self.ir.type_of(value) != Type::INDEX || !is_variable_at_top(self.ir, value) => {
                Symbols::Constants
            }
            Definition::Argument(block, _) if block == self.entry => Symbols::Arguments,
            _ => Symbols::Ops,
        }
    }

    /// Whether the body's symbols would still be ones in a region.
    fn keeps_symbols(&self, caller: &IsolatedOp, arguments: &[Value]) -> bool {
        let is_symbol = |&value: &Value| {
            caller.type_of(value) != Type::INDEX
                || caller.constant_of(value).is_some()
                || is_variable_at_top(caller, value)
        };
        match self.symbols {
            Symbols::Constants => true,
            Symbols::Arguments => arguments.iter().all(is_symbol),
            Symbols::Ops => false,
        }
    }

    /// Says why not, unless a copy in the place of `call` would be valid and mean the same.
    pub(super) fn check_fit(&self, caller: &IsolatedOp, call: Op) -> Result<(), &'static str> {
        let Some((site, parent)) = caller.interface::<dyn Call>(call).zip(caller.parent(call))
        else {
            return Err("the op is not a call");
        };
        let FunctionType { inputs, results } = self.signature;
        let arguments = site.arguments(caller);
        let passed = arguments.iter().map(|&it| caller.type_of(it)).zip(inputs.iter().copied());
        let returned = results.iter().copied().zip(caller.result_types(call));
        let can_pass =
            |(from, to): (Type, Type)| from == to || site.cast(caller, from, to).is_some();
        let is_hidden = |above: Op| caller.name(above).may_have(Traits::SYMBOL_TABLE);
        if !site.may_inline(caller) {
            Err("the call is marked to stay")
        } else if caller.has(call, Traits::TERMINATOR) {
            Err("the call ends its block")
        } else if arguments.len() != inputs.len()
            || caller.num_results(call) != results.len()
            || !passed.chain(returned).all(can_pass)
        {
            Err("the call's types are not the callee's")
        } else if caller.has(parent, Traits::GRAPH_REGIONS) {
            Err("the call is in a graph region")
        } else if self.jump.is_some() && caller.has(parent, Traits::SINGLE_BLOCK) {
            Err("it has branches, and the region around the call takes only one block")
        } else if parent != caller.root() && !self.keeps_symbols(caller, &arguments) {
            Err("its affine symbols would not be valid in the region around the call")
        } else if caller.ancestors(call).any(is_hidden) {
            Err("an op around the call may be a symbol table")
        } else if self.depth > 0 && caller.ancestors(call).count() + self.depth > MAX_DEPTH {
            Err("regions would nest too deeply")
        } else {
            Ok(())
        }
    }

    /// Each result of the call that is just one of its arguments, with that argument.
    fn returned_arguments(&self, caller: &IsolatedOp, call: Op) -> Vec<(Value, Value)> {
        let end = self.ir.last_op(self.entry).filter(|_| self.jump.is_none());
        let Some((end, site)) = end.zip(caller.interface::<dyn Call>(call)) else {
            return Vec::new();
        };
        let arguments = site.arguments(caller);
        let link = |(result, returned)| match self.ir.definition(returned) {
            Definition::Argument(_, index) => Some((result, arguments[index])).filter(|_| {
                let ty = self.ir.type_of(returned);
                caller.type_of(result) == ty && caller.type_of(arguments[index]) == ty
            }),
            Definition::Result(..) => None,
        };
        caller.results(call).zip(self.ir.operands(end)).filter_map(link).collect()
    }

    fn replace(&self, caller: &mut IsolatedOp, call: Op) -> Option<()> {
        let site = caller.interface::<dyn Call>(call)?;
        let mut arguments = site.arguments(caller);
        // In code that never runs a call may take its own result, which then nothing could replace.
        if arguments.iter().any(|&value| caller.defining_op(value) == Some(call)) {
            return None;
        }
        let region = caller.region_of(call)?;
        let blocks = self.copy(caller, caller.location(call))?;

        cast_all(
            caller,
            InsertPoint::Before(call),
            call,
            &*site,
            &mut arguments,
            &self.signature.inputs,
        );
        for (index, &argument) in arguments.iter().enumerate() {
            caller.replace_uses(caller.argument(blocks[0], index), argument);
        }
        if let Stack::Slots(_) = self.stack {
            let start = InsertPoint::Start(scope_entry(caller, call)?);
            let allocates = |&op: &Op| caller.has(op, Traits::STACK_ALLOCATION);
            let slots: Vec<Op> = caller.ops(blocks[0]).filter(allocates).collect();
            slots.into_iter().rev().for_each(|slot| caller.insert(slot, start));
        }

        let mut after = InsertPoint::After(call);
        let mut results = match self.jump {
            None => take_return(caller, blocks[0])?.0,
            Some(jump) => {
                let rest = caller.split_block(InsertPoint::After(call));
                for &block in &blocks {
                    caller.insert_block(block, region, Some(rest));
                    if let Some((values, location)) = take_return(caller, block) {
                        let mut builder = Builder::new(caller, InsertPoint::End(block));
                        builder.use_location(location);
                        jump(&mut builder, rest, &values);
                    }
                }
                after = InsertPoint::Start(rest);
                let location = caller.location(call);
                let types = self.signature.results.iter();
                types.map(|&ty| caller.add_argument(rest, ty, location)).collect()
            }
        };
        caller.inline_block(blocks[0], InsertPoint::Before(call), &arguments);
        let types: List<Type> = caller.result_types(call).collect();
        cast_all(caller, after, call, &*site, &mut results, &types);
        caller.replace_op(call, &results);
        Some(())
    }

    /// Copies the blocks into a region that no op has, with locations that say where they were called.
    fn copy(&self, caller: &mut IsolatedOp, call: Location) -> Option<Vec<Block>> {
        let mut mapping = Mapping::new();
        let copy = caller.create_region();
        caller.clone_region_from(self.ir, self.ir.parent_region(self.entry)?, copy, &mut mapping);
        relocate_region(caller, copy, &Location::inlined_at(call));
        Some(caller.blocks(copy).collect())
    }
}

/// Gives each value the type beside it, where it differs by the cast that the call's dialect has.
fn cast_all(
    caller: &mut IsolatedOp,
    point: InsertPoint,
    call: Op,
    site: &dyn Call,
    values: &mut [Value],
    types: &[Type],
) {
    let location = caller.location(call);
    let mut builder = Builder::new(caller, point);
    builder.use_location(location);
    for (value, &to) in values.iter_mut().zip(types) {
        let from = builder.type_of(*value);
        if from != to {
            let cast = site.cast(&builder, from, to).expect("the body fits the call");
            *value = cast(&mut builder, *value, to);
        }
    }
}

/// Erases the block's terminator if that is a return, and gives its operands and location.
fn take_return(ir: &mut IsolatedOp, block: Block) -> Option<(Values, Location)> {
    let op = ir.last_op(block).filter(|&op| ir.has(op, Traits::RETURN_LIKE))?;
    let taken = (ir.operands(op).collect(), ir.location(op));
    ir.erase_op(op);
    Some(taken)
}
