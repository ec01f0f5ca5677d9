//! One op for each constant, at the top of the region in which it may be shared.

use rustc_hash::FxHashMap;

use crate::ir::{
    Attribute, Block, Builder, Dictionary, InsertPoint, IsolatedOp, Op, OpName, SideTable, Type,
    Value,
};

#[derive(Default)]
pub(super) struct Constants {
    ops: FxHashMap<Key, Op>,
    /// The block that each shared constant is at the top of.
    homes: SideTable<Op, Option<Block>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    home: Block,
    value: Attribute,
    ty: Type,
    /// Set where an op of another kind has the plain key, since one must not replace the other.
    kind: Option<(OpName, Dictionary)>,
}

impl Constants {
    pub(super) fn clear(&mut self, ir: &IsolatedOp) {
        let used = self.ops.len();
        self.ops.clear();
        self.ops.shrink_to((used * 8).max(256));
        self.homes.clear();
        self.homes.reserve(ir.op_slots());
    }

    /// Replaces a constant op with an equal one, or else makes it the one to share. Gives whether
    /// it was replaced.
    pub(super) fn share(&mut self, ir: &mut IsolatedOp, op: Op) -> bool {
        if self.is_at_home(ir, op) {
            return false;
        }
        let result = ir.result(op, 0);
        let (Some(home), Some(value)) = (home_of(ir, op), ir.constant_of(result)) else {
            return false;
        };
        let kind = |op| (ir.name(op), ir.attributes(op));
        let mut key = Key { home, value, ty: ir.type_of(result), kind: None };
        let mut equal = self.find(ir, key);
        if equal.is_some_and(|other| kind(other) != kind(op)) {
            key.kind = Some(kind(op));
            equal = self.find(ir, key);
        }
        if let Some(other) = equal {
            ir.replace_op(op, &[ir.result(other, 0)]);
            return true;
        }
        let among_constants = ir.previous_op(op).is_none_or(|before| self.is_at_home(ir, before));
        if !(among_constants && ir.block_of(op) == Some(home)) {
            ir.insert(op, InsertPoint::Start(home));
        }
        self.ops.insert(key, op);
        self.homes[op] = Some(home);
        false
    }

    /// A constant that `user` may use: a shared one, or else a new one just before it.
    pub(super) fn get(
        &self,
        ir: &mut IsolatedOp,
        user: Op,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        match self.find(ir, Key { home: home_of(ir, user)?, value, ty, kind: None }) {
            Some(op) => Some(ir.result(op, 0)),
            None => Builder::before(ir, user).constant(value, ty),
        }
    }

    /// A pattern may have erased, moved or changed the op since it was entered.
    fn find(&self, ir: &IsolatedOp, key: Key) -> Option<Op> {
        self.ops.get(&key).copied().filter(|&op| {
            !ir.is_erased(op)
                && self.homes[op] == Some(key.home)
                && self.is_at_home(ir, op)
                && ir.constant_of(ir.result(op, 0)) == Some(key.value)
        })
    }

    #[inline]
    fn is_at_home(&self, ir: &IsolatedOp, op: Op) -> bool {
        self.homes[op].is_some() && self.homes[op] == ir.block_of(op)
    }
}

fn home_of(ir: &IsolatedOp, op: Op) -> Option<Block> {
    constant_home(ir, ir.block_of(op)?)
}

/// Where the constants that a block uses are shared: the entry block of the outermost region around
/// it that is sure not to be isolated from it.
pub fn constant_home(ir: &IsolatedOp, block: Block) -> Option<Block> {
    let mut region = ir.parent_region(block)?;
    loop {
        let owner = ir.region_owner(region).filter(|&owner| ir.name(owner).is_registered());
        match owner.and_then(|owner| ir.region_of(owner)) {
            Some(outer) => region = outer,
            None => return ir.entry_block(region),
        }
    }
}
