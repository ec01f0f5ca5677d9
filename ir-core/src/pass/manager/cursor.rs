//! The way to the unit that a pipeline runs on.

use crate::pass::budget::Shares;
use crate::pass::{Instrument, Schedule, Unit};

/// Mostly just the unit. But an instrument that looks at the root between passes needs all borrows
/// below it to end, so then each use of the unit walks down from the root again.
pub(super) struct Cursor<'a> {
    root: &'a mut dyn Unit,
    path: &'a [usize],
}

impl<'a> Cursor<'a> {
    pub(super) fn at(unit: &'a mut dyn Unit) -> Self {
        Self { root: unit, path: &[] }
    }

    #[inline]
    pub(super) fn with<R>(&mut self, work: impl FnOnce(&mut dyn Unit) -> R) -> R {
        if self.path.is_empty() { work(self.root) } else { self.walk_down(work) }
    }

    #[cold]
    fn walk_down<R>(&mut self, work: impl FnOnce(&mut dyn Unit) -> R) -> R {
        let mut work = Some(work);
        let mut result = None;
        descend(self.root, self.path, &mut |unit| result = work.take().map(|work| work(unit)));
        result.expect("a pass does not remove the units beside its own")
    }

    /// Calls `look` on the root or on the unit, whichever the instrument asks for.
    pub(super) fn show(&mut self, instrument: &dyn Instrument, look: impl FnOnce(&dyn Unit)) {
        match instrument.schedule() {
            Schedule::FromRoot => look(self.root),
            _ => self.with(|unit| look(unit)),
        }
    }

    /// Calls `work` with a cursor from the same root to each unit directly inside this one.
    pub(super) fn for_each_nested(&mut self, mut work: impl FnMut(&mut Cursor)) {
        let mut sizes = Vec::new();
        self.with(|unit| unit.for_each_unit(|nested| sizes.push(nested.data_bytes())));
        let shares = Shares::by_data(sizes.iter().copied());
        for index in 0..sizes.len() {
            let path = [self.path, &[index]].concat();
            shares.run(index, || work(&mut Cursor { root: self.root, path: &path }));
        }
    }
}

fn descend(unit: &mut dyn Unit, path: &[usize], work: &mut dyn FnMut(&mut dyn Unit)) {
    let Some((&index, rest)) = path.split_first() else { return work(unit) };
    if let Some(nested) = unit.nested_at(index) {
        return descend(nested, rest, work);
    }
    let mut indices = 0..;
    unit.for_each_unit(|nested| {
        if indices.next() == Some(index) {
            descend(nested, rest, work);
        }
    });
}
