//! Moving all of an op's regions into another op.

use super::{IsolatedOp, Mapping, ROOT};
use crate::ir::Op;

impl IsolatedOp {
    /// Moves the blocks of each region of `from` into the same region of `to`, which must be empty.
    ///
    /// Nothing is copied, and handles into the body stay good; between two isolated ops it takes
    /// constant time. Only if just one of the two is isolated does the body change its storage, and
    /// so its handles.
    ///
    /// ```
    /// use ir_core::prelude::*;
    ///
    /// let mut module = ir_core::text::parse("func.func @a() { return }  func.func private @b()")?;
    /// let functions: Vec<func::Func> = module.ops_of_type().collect();
    /// module.move_body(functions[0], functions[1]);
    /// module.erase_op(functions[0]);
    /// assert!(module.to_string().contains("@b() {\n    return"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the ops differ in their number of regions, if `to` has a block, or if `to` is isolated
    /// and the body uses a value from outside.
    #[track_caller]
    pub fn move_body(&mut self, from: impl Into<Op>, to: impl Into<Op>) {
        let from = from.into();
        let to = to.into();
        let (source, old) = self.enter(from);
        let (target, new) = self.enter(to);
        let count = source.num_regions(old);
        assert!(count == target.num_regions(new), "the two ops must have equally many regions");
        let is_empty = target.regions(new).all(|region| target.entry_block(region).is_none());
        assert!(is_empty, "'{}' has a body already", self.name(to));
        let is_inside = from == to || self.ancestors(to).any(|op| op == from);
        assert!(!is_inside, "a body cannot be moved into itself");

        if self.isolated(from).is_none() && self.isolated(to).is_none() {
            for index in 0..count {
                self.move_blocks(self.region(from, index), self.region(to, index), None);
            }
            return;
        }
        let mut source = self.unnest(self.slot(from)).map(|unit| *unit);
        let mut target = self.unnest(self.slot(to)).map(|unit| *unit);
        match (&mut source, &mut target) {
            (Some(source), Some(target)) => source.swap_bodies(target),
            (Some(source), None) => self.take_regions(source, source.root(), to),
            (None, Some(target)) => target.take_regions(self, from, target.root()),
            (None, None) => unreachable!("one of the two is isolated"),
        }
        for (op, unit) in [(from, source), (to, target)] {
            if let Some(unit) = unit {
                self.nest(self.slot(op), Box::new(unit));
            }
        }
        self.revision += 1;
    }

    /// Exchanges the two storages, and then gives each root its own description back.
    fn swap_bodies(&mut self, other: &mut Self) {
        let describe = |unit: &Self| {
            let root = unit.root();
            (unit.name(root), unit.attributes(root), unit.location(root))
        };
        let descriptions = [describe(self), describe(other)];
        std::mem::swap(self, other);
        for (unit, (name, attributes, location)) in [self, other].into_iter().zip(descriptions) {
            unit.ops[ROOT].name = name;
            unit.contents.note_op(name);
            unit.revision += 1;
            unit.set_attributes(unit.root(), attributes);
            unit.set_location(unit.root(), location);
        }
    }

    fn take_regions(&mut self, source: &mut Self, from: Op, to: Op) {
        for index in 0..source.num_regions(from) {
            let region = source.region(from, index);
            self.clone_region_from(source, region, self.region(to, index), &mut Mapping::new());
            source.clear_region(region);
        }
    }
}
