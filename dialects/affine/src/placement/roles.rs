//! Which values are dimensions and which are symbols.
//!
//! The answer looks through chains of ops of any length. So each op is judged once, after its
//! operands, from a stack of its own.

use ir_core::dialects::Extent;
use ir_core::ir::{DYNAMIC, Definition, Effects, SideTable, Values};
use ir_core::prelude::*;
use ir_core::stack::with_room;

use crate::{Apply, DelinearizeIndex, For, LinearizeIndex, Max, Min, Parallel};

/// What a value may be used as. Each may do all that those before it may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Other,
    Dimension,
    Symbol,
}

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) role: Role,
    /// Whether that rests on the best case for an unregistered op.
    pub(super) is_assumed: bool,
}

impl From<Role> for Known {
    fn from(role: Role) -> Self {
        Self { role, is_assumed: false }
    }
}

/// An op's results have the least role among some values, if that is at least `needed`.
struct Rule {
    sources: Values,
    needed: Role,
}

#[derive(Default)]
pub(super) struct Roles {
    of_results: SideTable<Op, Option<Known>>,
    /// The nearest op that is or may be a scope, among each op and those around it.
    scopes: SideTable<Op, Option<Op>>,
    /// What each memref is a chain of casts of.
    origins: SideTable<Value, Option<Value>>,
}

impl Roles {
    /// What a value is where this op uses it.
    pub(super) fn at(&mut self, ir: &IsolatedOp, value: Value, user: Op) -> Known {
        self.lookup(ir, value, user).unwrap_or_else(|op| self.judge(ir, op))
    }

    /// The same, or else the op that must be judged first.
    fn lookup(&mut self, ir: &IsolatedOp, value: Value, user: Op) -> Result<Known, Op> {
        if ir.type_of(value) != Type::INDEX {
            return Ok(Role::Other.into());
        }
        let Some(owner) = owner(ir, value) else { return Ok(Role::Symbol.into()) };
        let scope = ir.parent(user).map(|parent| self.scope(ir, parent));
        if is_scope(ir, owner) || Some(self.scope(ir, owner)) != scope {
            return Ok(Known { role: Role::Symbol, is_assumed: owner != ir.root() });
        }
        match ir.definition(value) {
            Definition::Result(op, _) => self.of_results[op].ok_or(op),
            Definition::Argument(_, position) => {
                let counts = ir.is::<Parallel>(owner) || (ir.is::<For>(owner) && position == 0);
                Ok(if counts { Role::Dimension } else { Role::Other }.into())
            }
        }
    }

    fn scope(&mut self, ir: &IsolatedOp, op: Op) -> Op {
        let Some(parent) = ir.parent(op).filter(|_| !is_scope(ir, op)) else { return op };
        let scope = self.scopes[op].unwrap_or_else(|| with_room(|| self.scope(ir, parent)));
        self.scopes[op] = Some(scope);
        scope
    }

    fn judge(&mut self, ir: &IsolatedOp, first: Op) -> Known {
        // Each op, with the sources that are still to be asked and what the others came to.
        let mut stack = vec![self.open(ir, first)];
        while let Some((op, rule, known)) = stack.last_mut() {
            let op = *op;
            match rule.sources.last().map(|&source| self.lookup(ir, source, op)) {
                Some(Err(earlier)) => stack.push(self.open(ir, earlier)),
                Some(Ok(source)) => {
                    rule.sources.pop();
                    known.role = known.role.min(source.role);
                    known.is_assumed |= source.is_assumed;
                }
                None => {
                    let holds = known.role >= rule.needed;
                    self.of_results[op] = Some(if holds { *known } else { Role::Other.into() });
                    stack.pop();
                }
            }
        }
        self.of_results[first].unwrap_or(Role::Other.into())
    }

    fn open(&mut self, ir: &IsolatedOp, op: Op) -> (Op, Rule, Known) {
        // This is what an op sees that depends on itself.
        self.of_results[op] = Some(Role::Other.into());
        let rule = self.rule(ir, op);
        let role = if rule.is_some() { Role::Symbol } else { Role::Other };
        let known = Known { role, is_assumed: !ir.name(op).is_registered() };
        (op, rule.unwrap_or(Rule { sources: Values::new(), needed: Role::Symbol }), known)
    }

    fn rule(&mut self, ir: &IsolatedOp, op: Op) -> Option<Rule> {
        let of_operands = |needed| Rule { sources: ir.operands(op).collect(), needed };
        if ir.is::<Apply>(op) || ir.is::<LinearizeIndex>(op) || ir.is::<DelinearizeIndex>(op) {
            return Some(of_operands(Role::Dimension));
        }
        if matches!(ir.name(op).as_str(), "memref.dim" | "tensor.dim") && ir.num_operands(op) == 2 {
            let sources = match self.size(ir, ir.operand(op, 0), ir.operand(op, 1))? {
                Extent::Static(_) => Values::new(),
                Extent::Dynamic(size) => Values::from_elem(size, 1),
            };
            return Some(Rule { sources, needed: Role::Symbol });
        }
        let may_be_pure = ir.is::<Min>(op)
            || ir.is::<Max>(op)
            || !ir.name(op).is_registered()
            || (ir.is_speculatable(op) && ir.effects(op) == Effects::NONE);
        may_be_pure.then(|| of_operands(Role::Symbol))
    }

    /// The value that decides a size of a memref or tensor. It is static if none does.
    fn size(&mut self, ir: &IsolatedOp, shaped: Value, dimension: Value) -> Option<Extent> {
        if owner(ir, shaped).is_none_or(|owner| is_scope(ir, owner)) {
            return Some(Extent::Static(DYNAMIC));
        }
        let dimension = usize::try_from(ir.constant_of(dimension)?.as_i64()?).ok()?;
        let memref = self.origin(ir, shaped);
        let maker = ir.defining_op(memref)?;
        let sizes = match ir.name(maker).as_str() {
            "memref.alloc" => ir.cast::<memref::Alloc>(maker)?.dynamic_sizes(ir),
            "memref.view" => ir.cast::<memref::View>(maker)?.sizes(ir),
            "memref.subview" => ir.cast::<memref::SubView>(maker)?.sizes(ir),
            _ => return None,
        };
        let shape = ir.type_of(memref).shape()?;
        match *shape.get(dimension)? {
            DYNAMIC => {
                let position = shape[..dimension].iter().filter(|&&it| it == DYNAMIC).count();
                sizes.get(position).copied().map(Extent::Dynamic)
            }
            size => Some(Extent::Static(size)),
        }
    }

    fn origin(&mut self, ir: &IsolatedOp, mut memref: Value) -> Value {
        let mut chain = Vec::new();
        while self.origins[memref].is_none() {
            // Marked at once, which ends a cycle.
            self.origins[memref] = Some(memref);
            chain.push(memref);
            let source = ir.defined_by::<memref::Cast>(memref).map(|cast| cast.source(ir));
            memref = source.filter(|&it| ir.type_of(it).shape().is_some()).unwrap_or(memref);
        }
        let origin = self.origins[memref];
        chain.into_iter().for_each(|link| self.origins[link] = origin);
        origin.unwrap_or(memref)
    }
}

/// The op in whose region the value is defined.
fn owner(ir: &IsolatedOp, value: Value) -> Option<Op> {
    ir.block_owner(ir.defining_block(value)?)
}

fn is_scope(ir: &IsolatedOp, op: Op) -> bool {
    op == ir.root() || !ir.name(op).is_registered()
}
