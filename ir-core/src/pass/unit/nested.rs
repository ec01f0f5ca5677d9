//! How a unit lends out the units in it.

use super::Unit;
use super::erase::SendUnit;

/// Takes the units that [`Unit::lend`] hands over. Their output comes in that order.
///
/// A pass on one of them must not remove or reorder the others.
pub struct Nested<'a>(&'a mut dyn Visitor);

/// What is done with each nested unit.
pub(in crate::pass) trait Visitor {
    fn one(&mut self, unit: &mut dyn Unit);

    fn all(&mut self, units: Vec<SendUnit>) {
        for mut unit in units {
            self.one(&mut *unit.erase());
        }
    }
}

impl<F: FnMut(&mut dyn Unit)> Visitor for F {
    fn one(&mut self, unit: &mut dyn Unit) {
        self(unit);
    }
}

impl<'a> Nested<'a> {
    pub(in crate::pass) fn each(visitor: &'a mut dyn Visitor) -> Self {
        Self(visitor)
    }

    /// Lends one unit, on this thread. The work on it is done when this returns, so the next may
    /// borrow the same things.
    pub fn one<Shape>(&mut self, unit: &mut (impl Unit<Shape> + ?Sized)) {
        self.0.one(&mut *unit.__erase_mut());
    }

    /// Lends units that may be worked on in parallel.
    pub fn all<'u, Shape, U>(&mut self, units: impl IntoIterator<Item = &'u mut U>)
    where
        U: Unit<Shape> + Send + 'u,
    {
        self.0.all(units.into_iter().map(U::__to_send).collect());
    }

    /// The same for owned units of mixed types.
    pub fn owned<'u>(&mut self, units: impl IntoIterator<Item = &'u mut dyn Unit>) {
        let mut sendable = Vec::new();
        for unit in units {
            if unit.__try_send().is_some() {
                sendable.extend(unit.__try_send());
            } else {
                self.0.all(std::mem::take(&mut sendable));
                self.0.one(unit);
            }
        }
        self.0.all(sendable);
    }
}

impl dyn Unit + '_ {
    /// Calls `visit` on each unit directly inside this one, whether it is owned or a view.
    pub fn for_each_unit(&mut self, mut visit: impl FnMut(&mut dyn Unit)) {
        self.lend(&mut Nested::each(&mut visit));
    }
}
