//! What running an op may do besides giving its results.

use std::ops::BitOr;

use super::definition::fields::values_of;
use super::{IsolatedOp, Op, Speculate, Traits, Value};
use crate::stack::with_room;

/// A set of ways to touch memory.
///
/// ```
/// use ir_core::ir::Effects;
///
/// let ir = ir_core::text::parse("%m = memref.alloc() : memref<i8>  memref.dealloc %m : memref<i8>")?;
/// let dealloc = ir.children(ir.root()).last().unwrap();
/// let mut found = Vec::new();
/// ir.for_each_effect(dealloc, |effects, memory| found.push((effects, memory)));
/// assert_eq!(found, [(Effects::FREE, Some(ir.operand(dealloc, 0)))]);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects(u8);

impl Effects {
    /// Touches nothing.
    pub const NONE: Self = Self(0);
    /// Reads memory.
    pub const READ: Self = Self(1);
    /// Writes memory, or has an effect on the world.
    pub const WRITE: Self = Self(1 << 1);
    /// Allocates memory.
    pub const ALLOCATE: Self = Self(1 << 2);
    /// Frees memory.
    pub const FREE: Self = Self(1 << 3);
    /// May do anything, as an op that declares nothing may.
    pub const ALL: Self = Self(0b1111);

    /// Whether the sets have an effect in common.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Effects {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl IsolatedOp {
    /// What the op may do, the ops in it included.
    #[inline]
    pub fn effects(&self, op: Op) -> Effects {
        let mut effects = self.own_effects(op);
        if self.has(op, Traits::RECURSIVE_EFFECTS) {
            self.all_children(op, |ir, child| {
                effects = effects | ir.effects(child);
                effects != Effects::ALL
            });
        }
        effects
    }

    /// What the op may do, apart from the ops in it if it has [`Traits::RECURSIVE_EFFECTS`].
    #[inline]
    pub fn own_effects(&self, op: Op) -> Effects {
        let name = self.name(op);
        match name.definition().effects {
            [] if name.has(Traits::NO_EFFECTS) || name.has(Traits::RECURSIVE_EFFECTS) => {
                Effects::NONE
            }
            [] => Effects::ALL,
            _ if name.has(Traits::BUFFER_EFFECTS) => self.effects_on_buffers(op),
            declared => declared.iter().fold(Effects::NONE, |all, field| all | field.effects),
        }
    }

    #[inline(never)]
    fn effects_on_buffers(&self, op: Op) -> Effects {
        let mut all = Effects::NONE;
        self.for_each_effect(op, |effects, _| all = all | effects);
        all
    }

    /// Each of the op's [own effects](Self::own_effects), with the value whose memory it touches,
    /// or with `None` if it may touch any.
    pub fn for_each_effect(&self, op: Op, mut visit: impl FnMut(Effects, Option<Value>)) {
        let declared = self.name(op).definition().effects;
        if declared.is_empty() && self.own_effects(op) != Effects::NONE {
            visit(Effects::ALL, None);
        }
        let touches_any_type = !self.has(op, Traits::BUFFER_EFFECTS);
        for field in declared {
            match field.target {
                Some(target) => values_of(self, op, target)
                    .into_iter()
                    .filter(|&value| touches_any_type || self.type_of(value).as_memref().is_some())
                    .for_each(|value| visit(field.effects, Some(value))),
                None => visit(field.effects, None),
            }
        }
    }

    /// Whether the op could be erased if nothing used its results.
    #[inline]
    pub fn is_removable(&self, op: Op) -> bool {
        let name = self.name(op);
        !name.may_have(Traits::TERMINATOR)
            && !name.has(Traits::SYMBOL)
            && self.find_writer(op).is_none()
    }

    /// An op that writes or frees memory: this one, or one in it. An isolated op stands for those in it.
    #[inline]
    fn find_writer(&self, op: Op) -> Option<Op> {
        if self.is_writer(op) {
            return Some(op);
        }
        self.has(op, Traits::RECURSIVE_EFFECTS).then(|| self.find_writer_in(op))?
    }

    /// It first tries the last one found, so that a deep nest is not searched again for each level.
    fn find_writer_in(&self, op: Op) -> Option<Op> {
        if let Some(unit) = self.isolated(op) {
            return unit.find_writer_in(unit.root()).map(|_| op);
        }
        let region = self.regions(op).next()?;
        let still_counts = |&inner: &Op| {
            let passes_effects = |&around: &Op| self.has(around, Traits::RECURSIVE_EFFECTS);
            self.is_writer(inner)
                && self.ancestors(inner).take_while(passes_effects).any(|it| it == op)
        };
        let search = || with_room(|| self.children(op).find_map(|child| self.find_writer(child)));
        let writer = self.witness(region).filter(still_counts).or_else(search)?;
        self.set_witness(region, writer);
        Some(writer)
    }

    #[inline]
    fn is_writer(&self, op: Op) -> bool {
        self.own_effects(op).intersects(Effects::WRITE | Effects::FREE)
    }

    /// Whether nothing uses the op's results and it can be erased.
    #[inline]
    pub fn is_dead(&self, op: Op) -> bool {
        !self.results(op).any(|result| self.is_used(result)) && self.is_removable(op)
    }

    /// Whether the op is sure to end without undefined behaviour, so that it may run where it
    /// would not have. Its effects are a separate matter.
    pub fn is_speculatable(&self, op: Op) -> bool {
        let own = self.has(op, Traits::SPECULATABLE)
            || self.interface::<dyn Speculate>(op).is_some_and(|op| op.is_speculatable(self));
        own && self.all_children(op, Self::is_speculatable)
    }

    fn all_children(&self, op: Op, mut test: impl FnMut(&Self, Op) -> bool) -> bool {
        let (ir, op) = self.enter(op);
        with_room(|| ir.children(op).all(|child| test(ir, child)))
    }
}
