//! What the rules of this dialect ask of a term.

use super::evaluate::Numbers;
use super::{Kind, Kinds, Term};
use crate::dialects::arith::{FastMath, FloatPredicate, IntPredicate, Overflow};
use crate::dialects::ub;
use crate::ir::{FloatKind, Int, Sign, Type, TypeKind};

/// The fewest bits that an `index` has on any target.
pub(super) const NARROW_INDEX: u32 = 32;

/// Further methods of [`Term`].
pub(super) trait ArithTerm {
    fn term(&self) -> &Term<'_>;

    #[inline]
    fn kind(&self) -> Kind {
        let term = self.term();
        match term.name() {
            Some(name) => Kind::of(name),
            None if term.constant().is_some() => kind_of_constant(term),
            None => Kind::Other,
        }
    }

    #[inline]
    fn is_in(&self, kinds: Kinds) -> bool {
        kinds.contains(self.kind())
    }

    fn sign(&self) -> Sign {
        self.kind().sign()
    }

    #[inline]
    fn scalar(&self) -> Type {
        self.term().ty().scalar()
    }

    fn is_index(&self) -> bool {
        self.scalar() == Type::INDEX
    }

    /// A few casts take a memref, whose elements no other query here looks at.
    fn is_memref(&self) -> bool {
        self.term().ty().as_memref().is_some()
    }

    fn is_bool(&self) -> bool {
        self.scalar() == Type::I1
    }

    /// Whether the term has a condition for each element of another.
    fn is_mask_of(&self, other: &Term) -> bool {
        self.term().ty() == other.ty().with_scalar(Type::I1)
    }

    /// The most bits that an element has on any target.
    #[inline]
    fn width(&self) -> u32 {
        self.scalar().width().unwrap_or(0)
    }

    /// The fewest bits that an element has on any target.
    fn least_width(&self) -> u32 {
        if self.is_index() { NARROW_INDEX } else { self.width() }
    }

    fn format(&self) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.scalar().kind() { Some(*kind) } else { None }
    }

    /// Whether the term is constant, and each of its elements passes a test.
    fn all_ints(&self, test: impl Fn(&Int) -> bool) -> bool {
        self.term().numbers().and_then(Numbers::of).is_some_and(|numbers| numbers.all_ints(test))
    }

    fn overflow(&self) -> Overflow {
        let flags = self.term().attributes().get("overflowFlags");
        flags.and_then(Overflow::from_attribute).unwrap_or_default()
    }

    /// Whether the result is poison if it wraps when read with this sign.
    fn never_wraps(&self, sign: Sign) -> bool {
        self.overflow().contains(Overflow::of(sign))
    }

    fn assumes(&self, flags: FastMath) -> bool {
        self.term().attribute("fastmath").is_some_and(|set: FastMath| set.contains(flags))
    }

    fn predicate(&self) -> IntPredicate {
        self.term().attribute("predicate").expect("a valid cmpi has a predicate")
    }

    fn float_predicate(&self) -> FloatPredicate {
        self.term().attribute("predicate").expect("a valid cmpf has a predicate")
    }
}

#[inline(never)]
fn kind_of_constant(term: &Term) -> Kind {
    match term.numbers() {
        Some(_) => Kind::Constant,
        None if term.constant() == Some(ub::poison()) => Kind::Poison,
        None => Kind::Other,
    }
}

impl ArithTerm for Term<'_> {
    #[inline]
    fn term(&self) -> &Term<'_> {
        self
    }
}
