//! Isolated ops inside isolated ops.

use super::iter::Descendants;
use super::records::OpData;
use super::table::{NONE, Slot, present};
use super::units::Nested;
use super::{IsolatedOp, OpState, ROOT};
use crate::ir::{Dictionary, List, Location, Op, Traits, Type, Value, parallel};
use crate::pass::budget::Shares;
use crate::pass::parallel::for_each_run;
use crate::stack::with_room;

impl IsolatedOp {
    #[inline]
    pub(super) fn nested_of(&self, op: &OpData) -> Option<&IsolatedOp> {
        if op.extra == NONE {
            return None;
        }
        Some(&self.nested.get(self.extras[op.extra].nested as usize)?.unit)
    }

    pub(super) fn nest(&mut self, op: Slot, mut unit: Box<IsolatedOp>) {
        if let Some(settings) = self.settings {
            unit.inherit(settings);
        }
        self.ops[op].attributes = Dictionary::EMPTY;
        self.ops[op].location = self.repack_location(self.ops[op].location, Location::UNKNOWN);
        self.place_unit(op, unit);
    }

    pub(super) fn place_unit(&mut self, op: Slot, unit: Box<IsolatedOp>) {
        self.extra_mut(op).nested = self.nested.len() as Slot;
        self.nested.push(Nested { op, unit });
    }

    /// Takes the op's own storage away, if it has one.
    pub(super) fn unnest(&mut self, op: Slot) -> Option<Box<IsolatedOp>> {
        let place = present(self.extra(&self.ops[op]).nested)?;
        let removed = self.nested.swap_remove(place as usize)?;
        self.extra_mut(op).nested = NONE;
        if let Some(moved) = self.nested.get(place as usize) {
            self.extra_mut(moved.op).nested = place;
        }
        Some(removed.unit)
    }

    /// The storage of a nested op that is isolated from above, which has that op's regions.
    #[inline]
    pub fn isolated(&self, op: impl Into<Op>) -> Option<&IsolatedOp> {
        self.nested_of(self.op(op))
    }

    /// The same, to change.
    pub fn isolated_mut(&mut self, op: impl Into<Op>) -> Option<&mut IsolatedOp> {
        let slot = present(self.extra(self.op(op)).nested)?;
        Some(&mut self.nested.lend().get_mut(slot as usize)?.unit)
    }

    /// The storage that has the op's regions, and the op's handle there.
    #[inline]
    pub fn enter(&self, op: Op) -> (&IsolatedOp, Op) {
        self.isolated(op).map_or((self, op), |unit| (unit, unit.root()))
    }

    /// The isolated ops in this storage, in order, whether directly in the root or deeper.
    pub fn isolated_ops(&self) -> impl Iterator<Item = (Op, &IsolatedOp)> {
        let next = if self.nested.is_empty() { NONE } else { self.first_child(&self.ops[ROOT], 0) };
        let ops = Descendants { ir: self, top: ROOT, next };
        ops.filter_map(|op| Some((op, self.isolated(op)?)))
    }

    /// The same, as disjoint `&mut` that can go to different threads.
    pub fn isolated_ops_mut(&mut self) -> Vec<(Op, &mut IsolatedOp)> {
        let ops: Vec<Op> = self.isolated_ops().map(|(op, _)| op).collect();
        self.isolated_many_mut(&ops)
    }

    /// The isolated ops directly in the root, in order.
    pub(crate) fn isolated_children(&self) -> Vec<Op> {
        let ops = self.isolated_ops().map(|(op, _)| op);
        let mut children = Vec::with_capacity(self.nested.len());
        children.extend(ops.filter(|&op| self.parent(op) == Some(self.root())));
        children
    }

    /// The storage of one of those, in O(1) until this storage changes.
    pub(crate) fn isolated_child_mut(&mut self, index: usize) -> Option<&mut IsolatedOp> {
        let revision = self.revision;
        if self.rare_mut().listed.as_ref().is_none_or(|listed| listed.0 != revision) {
            self.rare_mut().listed = Some(Box::new((revision, self.isolated_children())));
        }
        let op = *self.rare_mut().listed.as_ref()?.1.get(index)?;
        self.isolated_mut(op)
    }

    /// Runs `work` on each nested isolated op, in parallel where that pays.
    #[inline]
    pub fn for_each_nested(&mut self, work: impl Fn(&mut IsolatedOp) + Sync) {
        if !self.nested.is_empty() {
            self.share_among_nested(&work);
        }
    }

    fn share_among_nested(&mut self, work: &(dyn Fn(&mut IsolatedOp) + Sync)) {
        let min_len = parallel::min_per_task(self.size());
        let mut units: Vec<_> =
            self.isolated_ops_mut().into_iter().map(|(_, unit)| unit).enumerate().collect();
        let shares = Shares::by_data(units.iter().map(|(_, unit)| unit.data_bytes()));
        for_each_run(&mut units, min_len, &|run| {
            for (index, unit) in run {
                shares.run(*index, || with_room(|| work(unit)));
            }
        });
    }

    /// The storage of each of these isolated ops, as disjoint `&mut`.
    #[track_caller]
    pub fn isolated_many_mut(&mut self, ops: &[Op]) -> Vec<(Op, &mut IsolatedOp)> {
        let slots: Vec<Slot> = ops.iter().map(|&op| self.extra(self.op(op)).nested).collect();
        let mut units: Vec<_> =
            self.nested.lend().iter_mut().map(|it| Some(&mut *it.unit)).collect();
        let mut take = |slot: Slot| units.get_mut(slot as usize).and_then(Option::take);
        let units = slots.into_iter().map(|slot| take(slot).expect("each op is isolated, once"));
        ops.iter().copied().zip(units).collect()
    }

    /// Makes a free-standing isolated op a detached op of this storage. It keeps its id and handles.
    #[track_caller]
    pub fn adopt(&mut self, unit: IsolatedOp, operands: &[Value], results: &[Type]) -> Op {
        let root = &unit.ops[ROOT];
        assert!(root.name.has(Traits::ISOLATED), "'{}' is not isolated from above", { root.name });
        let mut state = OpState::new(root.name, unit.location(unit.root()));
        state.operands = List::from_slice(operands);
        state.results = List::from_slice(results);
        state.attributes = root.attributes.iter().collect();
        state.body = Some(Box::new(unit));
        self.create_op(state)
    }

    /// Erases a nested isolated op from here, and gives it back free-standing.
    #[track_caller]
    pub fn extract(&mut self, op: impl Into<Op>) -> IsolatedOp {
        let op = op.into();
        let unit = self.unnest(self.slot(op));
        let unit = unit.unwrap_or_else(|| panic!("'{}' is not isolated from above", self.name(op)));
        self.erase_op(op);
        *unit
    }
}
