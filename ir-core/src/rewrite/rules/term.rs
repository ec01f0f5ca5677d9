//! Values as rules see them.

use std::ops::Deref;

use super::OpSet;
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, Dictionary, Float, FloatKind, Int, IsolatedOp, Op,
    OpName, OpType, Traits, Type, Value,
};

/// A value in a rule: a constant, the first result of an op, or anything else.
pub struct Term<'a> {
    ir: &'a IsolatedOp,
    value: Value,
    op: Option<(Op, OpName)>,
    constant: Option<Attribute>,
}

/// The op that rules are tried on. Its first operands are looked up once for all of them.
#[doc(hidden)]
pub struct Site<'a> {
    root: Term<'a>,
    pub(super) operands: [Option<Term<'a>>; 3],
}

impl<'a> Site<'a> {
    /// `constants` may tell of operands that are constant though no constant op defines them.
    #[inline]
    pub(super) fn new(ir: &'a IsolatedOp, op: Op, constants: &[Option<Attribute>]) -> Option<Self> {
        let value = ir.results(op).next()?;
        let mut values = ir.operands(op);
        let mut next = |index: usize| {
            let value = values.next()?;
            Some(match constants.get(index) {
                Some(&constant @ Some(_)) => Term { ir, value, op: None, constant },
                _ => Term::new(ir, value),
            })
        };
        let operands = [next(0), next(1), next(2)];
        Some(Self {
            root: Term { ir, value, op: Some((op, ir.name(op))), constant: None },
            operands,
        })
    }

    #[inline]
    pub fn early_operand(&self, index: usize) -> &Term<'a> {
        self.operands[index].as_ref().expect("the number of operands has been checked")
    }
}

impl<'a> Deref for Site<'a> {
    type Target = Term<'a>;

    #[inline]
    fn deref(&self) -> &Term<'a> {
        &self.root
    }
}

/// A number that can be written in a shape: an `i64` for integers, an `f64` for floats.
pub trait Literal {
    /// Whether a scalar attribute is this number. An integer wraps to the attribute's width.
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
    /// The widest integer that [`int`](Self::int) gives. Beyond it, one op could take seconds.
    pub const MAX_WIDTH: u32 = 4096;

    /// The term for a value.
    #[inline]
    pub fn new(ir: &'a IsolatedOp, value: Value) -> Self {
        let opaque = Self { ir, value, op: None, constant: None };
        let Some(op) = ir.defining_op(value) else { return opaque };
        let name = ir.name(op);
        if name.has(Traits::CONSTANT) {
            Self { constant: ir.constant_of(value), ..opaque }
        } else if name.definition().has_one_result() || ir.result(op, 0) == value {
            Self { op: Some((op, name)), ..opaque }
        } else {
            opaque
        }
    }

    /// The value.
    #[inline]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Its type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ir.type_of(self.value)
    }

    /// The kind of op whose first result this is, unless it is a constant.
    #[inline]
    pub fn name(&self) -> Option<OpName> {
        self.op.map(|(_, name)| name)
    }

    /// Whether the term is of an op, or of a set of them.
    #[inline]
    pub fn is<S: OpSet>(&self) -> bool {
        S::accepts(self)
    }

    #[inline]
    pub(super) fn is_of<T: OpType>(&self) -> bool {
        match self.op {
            Some((_, name)) => name == T::op_name(),
            None => {
                T::op_name().has(Traits::CONSTANT) && self.ir.defined_by::<T>(self.value).is_some()
            }
        }
    }

    /// How many operands its op has, or 0 if it has no [name](Self::name).
    #[inline]
    pub fn num_operands(&self) -> usize {
        self.op.map_or(0, |(op, _)| self.ir.num_operands(op))
    }

    #[inline]
    #[track_caller]
    fn op(&self) -> Op {
        self.op.expect("the term is not of an op").0
    }

    /// An operand of its op.
    ///
    /// # Panics
    ///
    /// If there is no such operand.
    #[inline]
    pub fn operand(&self, index: usize) -> Self {
        Self::new(self.ir, self.ir.operand(self.op(), index))
    }

    /// Any result of its op.
    ///
    /// # Panics
    ///
    /// If there is no such result.
    pub fn result(&self, index: usize) -> Self {
        Self::new(self.ir, self.ir.result(self.op(), index))
    }

    /// Whether the order of its op's operands does not matter.
    #[inline]
    pub fn commutes(&self) -> bool {
        self.name().is_some_and(|name| name.has(Traits::COMMUTATIVE))
    }

    /// The attributes that are set on its op.
    pub fn attributes(&self) -> Dictionary {
        self.op.map_or(Dictionary::EMPTY, |(op, _)| self.ir.attributes(op))
    }

    /// An attribute of its op or the default, by its name in the IR, if that is a `T`.
    pub fn attribute<T: AttributeValue>(&self, name: &str) -> Option<T> {
        T::from_attribute(self.ir.attribute(self.op?.0, name)?)
    }

    /// Whether anything uses the value.
    pub fn is_used(&self) -> bool {
        self.ir.is_used(self.value)
    }

    /// Whether the value has one use, and so goes away with its user.
    #[inline]
    pub fn has_one_use(&self) -> bool {
        self.ir.has_one_use(self.value)
    }

    /// Whether the terms are one value, or equal numbers.
    #[inline]
    pub fn equals(&self, other: &Self) -> bool {
        self.value == other.value
            || (self.constant == other.constant
                && self.numbers().is_some()
                && other.numbers().is_some())
    }

    /// The constant that it is, of any dialect.
    #[inline]
    pub fn constant(&self) -> Option<Attribute> {
        self.constant
    }

    /// The constant, if it is a number or dense elements of the term's own type.
    #[inline]
    pub fn numbers(&self) -> Option<Attribute> {
        let ty = match self.constant?.kind() {
            AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty) => *ty,
            AttributeKind::DenseElements(elements) => elements.ty(),
            _ => return None,
        };
        self.constant.filter(|_| ty == self.ty())
    }

    /// The scalar constant, or the one in every element.
    #[inline]
    pub fn number(&self) -> Option<Attribute> {
        let constant = self.numbers()?;
        let Some(elements) = constant.as_dense_elements() else { return Some(constant) };
        self.ty().scalar().width().filter(|&width| width <= Self::MAX_WIDTH)?;
        elements.splat_value()
    }

    /// Whether that is this number.
    #[inline]
    pub fn is_number(&self, literal: impl Literal) -> bool {
        self.number().is_some_and(|number| literal.matches(number))
    }

    /// The number, if it is an integer that is cheap to compute with and the same on every target.
    #[inline]
    pub fn int(&self) -> Option<&'static Int> {
        self.number()?
            .as_int()
            .filter(|int| int.width() <= Self::MAX_WIDTH && self.is_portable(int))
    }

    /// Whether a number of the term's type is the same on every target. An `index` may have as few
    /// as 32 bits.
    #[inline]
    pub fn is_portable(&self, int: &Int) -> bool {
        int.to_i64().is_some_and(|small| i32::try_from(small).is_ok())
            || self.ty().scalar() != Type::INDEX
    }

    /// The number, if it is a float.
    pub fn float(&self) -> Option<Float> {
        self.number()?.as_float()
    }
}
