//! What a run uses up, and the choices that it makes.

use std::cell::Cell;

use ir_core::dialects::arith::FastMath;

use crate::{Result, Stop, StopKind};

/// A reason why another correct run may give another result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// A fast-math flag allows other values.
    FastMath,
    /// A function is only approximated, as `math.sin` is.
    Approximation,
    /// The sign or the payload of a NaN was looked at.
    NanBits,
    /// Either zero would be right, as for `minnumf` of both.
    ZeroSign,
    /// An address was looked at.
    Address,
    /// The order of a reduction or of parallel work is not fixed.
    Order,
}

/// Counts a run's fuel and remembers its choices. A [`Machine`](crate::Machine) derefs to one.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: u64,
    fuel: Cell<u64>,
    choices: Cell<u8>,
    choice_count: Cell<u64>,
}

impl Meter {
    /// A meter with this much fuel.
    pub fn new(fuel: u64) -> Self {
        Self {
            limit: fuel,
            fuel: Cell::new(fuel),
            choices: Cell::new(0),
            choice_count: Cell::new(0),
        }
    }

    /// Uses up fuel. Each op costs one unit unasked; one that does more pays for each element.
    #[inline]
    pub fn pay(&self, units: u64) -> Result<()> {
        self.fuel.set(self.fuel.get().checked_sub(units).ok_or_else(|| self.out_of_fuel())?);
        Ok(())
    }

    #[cold]
    fn out_of_fuel(&self) -> Stop {
        Stop::new(StopKind::OutOfFuel, format!("the run takes more than {} steps", self.limit))
    }

    /// The fuel that has been used.
    pub fn fuel_used(&self) -> u64 {
        self.limit - self.fuel.get()
    }

    /// Says that a result is only one of several that are right.
    #[inline]
    pub fn choose(&self, choice: Choice) {
        self.choices.set(self.choices.get() | 1 << choice as u8);
        self.choice_count.set(self.choice_count.get() + 1);
    }

    /// Says so if these flags allow other results. `nnan` and `ninf` do not: they give poison.
    #[inline]
    pub fn allow(&self, flags: FastMath) {
        use FastMath as Flag;
        let loose = [Flag::REASSOC, Flag::NSZ, Flag::ARCP, Flag::CONTRACT, Flag::AFN];
        if loose.into_iter().any(|flag| flags.contains(flag)) {
            self.choose(Choice::FastMath);
        }
    }

    /// Whether the run has made a choice of this kind.
    pub fn has_chosen(&self, choice: Choice) -> bool {
        self.choices.get() >> choice as u8 & 1 == 1
    }

    /// How many results the run has approximated, if it has made no other kind of choice.
    pub(crate) fn approximations(&self) -> Option<u64> {
        self.has_only_chosen(Choice::Approximation).then(|| self.choice_count.get())
    }

    /// Whether the run has made choices of this kind, and of no other.
    pub(crate) fn has_only_chosen(&self, choice: Choice) -> bool {
        self.choices.get() == 1 << choice as u8
    }

    /// Whether the run has made no choice at all.
    pub fn is_unique(&self) -> bool {
        self.choices.get() == 0
    }
}
