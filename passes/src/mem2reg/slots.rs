//! Finds the slots whose address goes nowhere but into loads and stores.

use ir_core::ir::{Access, AccessSlot, AllocateSlot, Effects, List, SideTable, Use};
use ir_core::prelude::*;

/// An index into [`Slots::list`].
pub(super) type SlotId = u32;

pub(super) struct Slot {
    pub(super) allocation: Op,
    pub(super) ty: Type,
    pub(super) loads: List<Op>,
    /// Each store, with the operand that it stores.
    pub(super) stores: List<Use>,
    /// Set when the slot's value would have to go where it cannot be passed.
    pub(super) refused: bool,
    /// The block of the last store that the search has passed.
    last_stored_in: Option<Block>,
}

/// What an op is to a slot.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// A load that may see what the slot holds at the start of its block.
    ExposedLoad,
    /// A load that follows a store in its own block, and so needs no phis.
    LocalLoad,
    /// It stores the operand with this index.
    Store(u32),
}

#[derive(Default)]
pub(super) struct Slots {
    pub(super) list: Vec<Slot>,
    roles: SideTable<Op, Option<(SlotId, Role)>>,
}

impl Slots {
    pub(super) fn find(&mut self, ir: &IsolatedOp) {
        self.list.clear();
        self.roles.clear();
        self.roles.reserve(ir.op_slots());
        for op in ir.descendants(ir.root()) {
            if let Some((id, role)) = self.roles[op] {
                let slot = &mut self.list[id as usize];
                match role {
                    Role::Store(_) => slot.last_stored_in = ir.block_of(op),
                    _ if slot.last_stored_in == ir.block_of(op) => {
                        self.roles[op] = Some((id, Role::LocalLoad));
                    }
                    _ => {}
                }
            } else if ir.own_effects(op).intersects(Effects::ALLOCATE)
                && let Some(slot) = Slot::of(ir, op)
            {
                let id = self.list.len() as SlotId;
                slot.loads
                    .iter()
                    .for_each(|&load| self.roles[load] = Some((id, Role::ExposedLoad)));
                for store in &slot.stores {
                    self.roles[store.op] = Some((id, Role::Store(store.index as u32)));
                }
                self.list.push(slot);
            }
        }
    }

    pub(super) fn promotable(&self) -> impl Iterator<Item = &Slot> {
        self.list.iter().filter(|slot| !slot.refused)
    }

    pub(super) fn exposed_loads(&self, id: SlotId) -> impl Iterator<Item = Op> {
        let loads = self.list[id as usize].loads.iter().copied();
        loads.filter(|&load| matches!(self.roles[load], Some((_, Role::ExposedLoad))))
    }

    /// The promotable slot that the op loads or stores.
    #[inline]
    pub(super) fn role(&self, op: Op) -> Option<(SlotId, Role)> {
        self.roles[op].filter(|&(id, _)| !self.list[id as usize].refused)
    }
}

impl Slot {
    fn of(ir: &IsolatedOp, allocation: Op) -> Option<Self> {
        let ty = ir.interface::<dyn AllocateSlot>(allocation)?.slot_type(ir)?;
        // In a graph no op comes before another.
        if ir.may_be_graph(ir.region_of(allocation)?) {
            return None;
        }
        let mut loads = List::new();
        let mut stores = List::new();
        for Use { op, index } in ir.uses(ir.result(allocation, 0)) {
            let value = match ir.interface::<dyn AccessSlot>(op)?.access(ir, index)? {
                Access::Load => {
                    loads.push(op);
                    ir.result(op, 0)
                }
                Access::Store(index) => {
                    stores.push(Use { op, index });
                    ir.operand(op, index)
                }
                _ => return None,
            };
            if ir.type_of(value) != ty {
                return None;
            }
        }
        Some(Self { allocation, ty, loads, stores, refused: false, last_stored_in: None })
    }

    /// Whether the address of some slot is stored in this one.
    pub(super) fn holds_address(&self, ir: &IsolatedOp) -> bool {
        let stored = self.stores.iter().map(|store| ir.operand(store.op, store.index));
        let mut sources = stored.filter_map(|value| ir.defining_op(value));
        sources.any(|op| ir.name(op).implements::<dyn AllocateSlot>())
    }
}
