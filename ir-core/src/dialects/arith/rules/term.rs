//! Values as rules see them.

use std::cell::OnceCell;
use std::ops::Deref;

use super::evaluate::{MAX_WIDTH, Numbers};
use super::{Facts, Kind, Kinds};
use crate::dialects::arith::{FastMath, FloatPredicate, IntPredicate, Overflow};
use crate::dialects::ub;
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, Dictionary, Float, FloatKind, Int, IsolatedOp, Op,
    Sign, Traits, Type, TypeKind, Value,
};

/// The fewest bits that an `index` has on any target.
pub(super) const NARROW_INDEX: u32 = 32;

/// A value, with the op that defines it.
pub(super) struct Term<'a> {
    ir: &'a IsolatedOp,
    pub(super) value: Value,
    pub(super) kind: Kind,
    op: Option<Op>,
    /// Set just if the kind is `Constant`.
    pub(super) constant: Option<Attribute>,
    pub(super) facts: OnceCell<Facts>,
}

/// The op that rules are tried on. Its operands are looked up once for all of them.
pub(super) struct Site<'a> {
    root: Term<'a>,
    operands: [Option<Term<'a>>; 3],
}

impl<'a> Site<'a> {
    /// `constants` may tell of operands that are constant though no constant op defines them.
    #[inline]
    pub(super) fn new(ir: &'a IsolatedOp, op: Op, constants: &[Option<Attribute>]) -> Self {
        let mut values = ir.operands(op);
        let mut next = |index: usize| {
            let value = values.next()?;
            Some(match constants.get(index) {
                Some(&Some(constant)) => Term::of_constant(ir, value, constant),
                _ => Term::new(ir, value),
            })
        };
        let operands = [next(0), next(1), next(2)];
        Self { root: Term::of_op(ir, ir.result(op, 0), Some(op), Kind::of(ir.name(op))), operands }
    }

    #[inline]
    pub(super) fn operand(&self, index: usize) -> &Term<'a> {
        self.operands[index].as_ref().expect("a shape has as many operands as its op")
    }

    #[inline]
    pub(super) fn kind_of(&self, operand: usize) -> Kind {
        self.operands[operand].as_ref().map_or(Kind::Other, |term| term.kind)
    }
}

impl<'a> Deref for Site<'a> {
    type Target = Term<'a>;

    #[inline]
    fn deref(&self) -> &Term<'a> {
        &self.root
    }
}

/// A number that can be written in a shape.
pub(super) trait Literal {
    fn matches(self, number: Attribute) -> bool;
}

impl Literal for i64 {
    #[inline]
    fn matches(self, number: Attribute) -> bool {
        number.as_int().is_some_and(|int| int.to_i64() == Int::from_i64(int.width(), self).to_i64())
    }
}

impl Literal for f64 {
    fn matches(self, number: Attribute) -> bool {
        number.as_float().is_some_and(|float| {
            float.convert(FloatKind::F128) == Float::from_f64(FloatKind::F128, self)
        })
    }
}

impl<'a> Term<'a> {
    #[inline]
    pub(super) fn new(ir: &'a IsolatedOp, value: Value) -> Self {
        let Some(op) = ir.defining_op(value) else {
            return Self::of_op(ir, value, None, Kind::Other);
        };
        let name = ir.name(op);
        if !name.has(Traits::CONSTANT) {
            return Self::of_op(ir, value, Some(op), Kind::of(name));
        }
        match ir.constant_of(value) {
            Some(constant) => Self::of_constant(ir, value, constant),
            None => Self::of_op(ir, value, None, Kind::Other),
        }
    }

    #[inline]
    fn of_op(ir: &'a IsolatedOp, value: Value, op: Option<Op>, kind: Kind) -> Self {
        Self { ir, value, kind, op, constant: None, facts: OnceCell::new() }
    }

    #[inline]
    fn of_constant(ir: &'a IsolatedOp, value: Value, constant: Attribute) -> Self {
        let ty = match constant.kind() {
            AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty) => Some(*ty),
            AttributeKind::DenseElements(elements) => Some(elements.ty()),
            _ => None,
        };
        // Another dialect's constant may hold an attribute of any type.
        if ty == Some(ir.type_of(value)) {
            return Self {
                constant: Some(constant),
                ..Self::of_op(ir, value, None, Kind::Constant)
            };
        }
        let kind = if constant == ub::poison() { Kind::Poison } else { Kind::Other };
        Self::of_op(ir, value, None, kind)
    }

    #[inline]
    fn op(&self) -> Op {
        self.op.expect("a term of this kind is a result")
    }

    #[inline]
    pub(super) fn operand(&self, index: usize) -> Self {
        Self::new(self.ir, self.ir.operand(self.op(), index))
    }

    #[inline]
    pub(super) fn is_in(&self, kinds: Kinds) -> bool {
        kinds.contains(self.kind)
    }

    #[inline]
    pub(super) fn commutes(&self) -> bool {
        self.is_in(Kinds::COMMUTATIVE)
    }

    pub(super) fn sign(&self) -> Sign {
        self.kind.sign()
    }

    /// Whether the terms are one value, or equal constants.
    #[inline]
    pub(super) fn equals(&self, other: &Self) -> bool {
        self.value == other.value || (self.constant.is_some() && self.constant == other.constant)
    }

    /// Whether the term goes away with its one user.
    #[inline]
    pub(super) fn is_private(&self) -> bool {
        self.ir.has_one_use(self.value)
    }

    /// Whether anything uses the second result of the op.
    pub(super) fn is_second_used(&self) -> bool {
        self.ir.is_used(self.ir.result(self.op(), 1))
    }

    /// The type of one result of the op.
    pub(super) fn result_type(&self, index: usize) -> Type {
        self.ir.type_of(self.ir.result(self.op(), index))
    }

    #[inline]
    pub(super) fn ty(&self) -> Type {
        self.ir.type_of(self.value)
    }

    pub(super) fn is_index(&self) -> bool {
        self.ty().scalar() == Type::INDEX
    }

    /// A few casts take a memref, whose elements no other query here looks at.
    pub(super) fn is_memref(&self) -> bool {
        self.ty().as_memref().is_some()
    }

    pub(super) fn is_bool(&self) -> bool {
        self.ty().scalar() == Type::I1
    }

    /// Whether the term has a condition for each element of another.
    pub(super) fn is_mask_of(&self, other: &Self) -> bool {
        self.ty() == other.ty().with_scalar(Type::I1)
    }

    /// The most bits that an element has on any target.
    #[inline]
    pub(super) fn width(&self) -> u32 {
        self.ty().scalar().width().unwrap_or(0)
    }

    /// The fewest bits that an element has on any target.
    pub(super) fn least_width(&self) -> u32 {
        if self.is_index() { NARROW_INDEX } else { self.width() }
    }

    pub(super) fn format(&self) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.ty().scalar().kind() { Some(*kind) } else { None }
    }

    /// The scalar constant, or the one in every element.
    #[inline]
    pub(super) fn number(&self) -> Option<Attribute> {
        let constant = self.constant?;
        match constant.as_dense_elements() {
            None => Some(constant),
            Some(elements) if self.width() <= MAX_WIDTH => elements.splat_value(),
            Some(_) => None,
        }
    }

    #[inline]
    pub(super) fn is(&self, literal: impl Literal) -> bool {
        self.number().is_some_and(|number| literal.matches(number))
    }

    /// The constant, if it is cheap to compute with and the same number on every target.
    #[inline]
    pub(super) fn int(&self) -> Option<&'static Int> {
        self.number()?.as_int().filter(|int| int.width() <= MAX_WIDTH && self.is_portable(int))
    }

    /// Whether a number of the term's type is the same on every target.
    #[inline]
    pub(super) fn is_portable(&self, int: &Int) -> bool {
        int.to_i64().is_some_and(|small| i32::try_from(small).is_ok()) || !self.is_index()
    }

    pub(super) fn float(&self) -> Option<Float> {
        self.number()?.as_float()
    }

    /// Whether the term is constant, and each of its elements passes a test.
    pub(super) fn all_ints(&self, test: impl Fn(&Int) -> bool) -> bool {
        self.constant.and_then(Numbers::of).is_some_and(|numbers| numbers.all_ints(test))
    }

    pub(super) fn attributes(&self) -> Dictionary {
        self.ir.attributes(self.op())
    }

    pub(super) fn attribute<T: AttributeValue>(&self, name: &str) -> Option<T> {
        T::from_attribute(self.attributes().get(name)?)
    }

    pub(super) fn overflow(&self) -> Overflow {
        self.attribute("overflowFlags").unwrap_or_default()
    }

    /// Whether the result is poison if it wraps when read with this sign.
    pub(super) fn never_wraps(&self, sign: Sign) -> bool {
        self.overflow().contains(Overflow::of(sign))
    }

    pub(super) fn assumes(&self, flags: FastMath) -> bool {
        self.attribute("fastmath").is_some_and(|set: FastMath| set.contains(flags))
    }

    pub(super) fn predicate(&self) -> IntPredicate {
        self.attribute("predicate").expect("a valid cmpi has a predicate")
    }

    pub(super) fn float_predicate(&self) -> FloatPredicate {
        self.attribute("predicate").expect("a valid cmpf has a predicate")
    }
}
