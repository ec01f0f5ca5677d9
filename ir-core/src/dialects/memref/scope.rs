//! Scopes that bound the life of stack allocations.

use super::Alloc;
use crate::dialects::unwrap::{inline, replace};
use crate::ensure;
use crate::ir::{
    Attribute, Builder, Call, Carry, Effects, Flow, IsolatedOp, Loop, Op, OpName, Order,
    RegionFlow, Target, Traits, VerifyResult, Walk,
};

crate::op! {
    /// Runs its body, and then frees what that allocated on the stack.
    pub AllocaScope = "memref.alloca_scope" {
        result results: [ANY];
        region body;
        traits: ALLOCATION_SCOPE, SINGLE_BLOCK, NO_REGION_ARGUMENTS, RECURSIVE_EFFECTS;
        implements: RegionFlow, Carry;
        syntax: " arrow-list($results) $body attr-dict";
        terminator: AllocaScopeReturn;
        verify: verify;
        patterns: inline_scope;
    }

    /// Ends an [`AllocaScope`] with its results.
    pub AllocaScopeReturn = "memref.alloca_scope.return" {
        operand values: [ANY];
        traits: PURE, RETURN_LIKE;
        parent: AllocaScope;
        syntax: "attr-dict ($values : type($values))?";
    }
}

impl AllocaScope {
    fn end(self, ir: &IsolatedOp) -> Option<AllocaScopeReturn> {
        ir.cast(ir.last_op(ir.entry_block(self.body(ir))?)?)
    }
}

impl RegionFlow for AllocaScope {
    fn enter(&self, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.body(ir))])
    }
}

impl Carry for AllocaScope {}

fn verify(op: AllocaScope, ir: &IsolatedOp) -> VerifyResult {
    let end = op.end(ir).ok_or("needs a body that ends in 'memref.alloca_scope.return'")?;
    let fits = ir.operand_types(end.op()).eq(ir.result_types(op.op()));
    ensure!(fits, "must have the types that its body returns");
    Ok(())
}

/// A scope is not needed if it frees nothing, or if the one around it ends at the same time.
fn inline_scope(op: AllocaScope, b: &mut Builder) -> Option<()> {
    (ends_with_parent(b, op.op()) || !may_allocate(b, op.op())).then_some(())?;
    let body = b.entry_block(op.body(b))?;
    let results = inline(b, body, &[]);
    replace(b, op, &results);
    Some(())
}

/// A loop does not count: once it is lowered to branches, its iterations would fill the stack. Nor
/// does a parent with other calls, which would run on top of a frame that holds the scope's slots.
fn ends_with_parent(ir: &IsolatedOp, op: Op) -> bool {
    let frees = |name: OpName| name.has(Traits::ALLOCATION_SCOPE) && !name.implements::<dyn Loop>();
    ir.parent(op).is_some_and(|parent| frees(ir.name(parent)))
        && ir.next_op(op).is_some_and(|next| ir.has(next, Traits::RETURN_LIKE))
        && !may_call_beside(ir, op)
}

/// Whether the op's parent may have a call that is not in the op.
fn may_call_beside(ir: &IsolatedOp, op: Op) -> bool {
    /// Each of many blocks may end in a scope, and ask.
    const MOST_OPS_AMONG_BLOCKS: usize = 256;
    let Some((parent, region)) = ir.parent(op).zip(ir.region_of(op)) else { return true };
    let has_branches = ir.single_block(region).is_none();
    let mut count = 0;
    let walk = ir.walk(parent, Order::Pre, |other| {
        count += 1;
        match other {
            _ if other == op => Walk::Skip,
            _ if has_branches && count > MOST_OPS_AMONG_BLOCKS => Walk::Stop,
            _ if other != parent && ir.name(other).implements::<dyn Call>() => Walk::Stop,
            _ => Walk::Continue,
        }
    });
    walk == Walk::Stop
}

fn may_allocate(ir: &IsolatedOp, scope: Op) -> bool {
    let walk = ir.walk(scope, Order::Pre, |op| match op {
        _ if op == scope => Walk::Continue,
        _ if ir.is::<AllocaScope>(op) => Walk::Skip,
        _ if ir.is::<Alloc>(op) || !ir.own_effects(op).intersects(Effects::ALLOCATE) => {
            Walk::Continue
        }
        _ => Walk::Stop,
    });
    walk == Walk::Stop
}
