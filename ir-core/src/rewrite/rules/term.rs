//! Values as rules see them.

use std::ops::Deref;

use super::OpSet;
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, DenseElements, Dictionary, Float, FloatKind, Int,
    IsolatedOp, Op, OpName, OpType, Traits, Type, Value, ValueView,
};

/// A value in a rule: a constant, the first result of an op, or anything else.
pub struct Term<'a> {
    ir: &'a IsolatedOp,
    view: ValueView<'a>,
}

/// The op that rules are tried on. Its first operands are looked up once for all of them.
#[doc(hidden)]
pub struct Site<'a> {
    root: Term<'a>,
    /// In place of one that the op lacks, a value that is neither a constant nor of an op.
    pub(super) operands: [Term<'a>; 3],
}

impl<'a> Site<'a> {
    /// `constants` may tell of operands that are constant though no constant op defines them.
    /// The site is lent, since it is too large to move.
    #[inline(always)]
    pub(super) fn with<T>(
        ir: &'a IsolatedOp,
        op: Op,
        constants: &[Option<Attribute>],
        attempt: impl FnOnce(&Self) -> Option<T>,
    ) -> Option<T> {
        let op = ir.view_op(op);
        let (value, ty) = op.first_result(ir)?;
        let opaque = ValueView { value, ty, op: None, constant: None };
        let root = Term { ir, view: ValueView { op: Some(op), ..opaque } };
        let first = root.operand_or(opaque, 0, constants);
        let second = root.operand_or(opaque, 1, constants);
        let third = root.operand_or(opaque, 2, constants);
        attempt(&Self { root, operands: [first, second, third] })
    }

    #[inline]
    pub fn early_operand(&self, index: usize) -> &Term<'a> {
        &self.operands[index]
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
        Self { ir, view: ir.view_value(value) }
    }

    /// The value.
    #[inline]
    pub fn value(&self) -> Value {
        self.view.value
    }

    /// Its type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.view.ty
    }

    /// The kind of op whose first result this is, unless it is a constant.
    #[inline]
    pub fn name(&self) -> Option<OpName> {
        self.view.op.map(|op| op.name())
    }

    /// Whether the term is of an op, or of a set of them.
    #[inline]
    pub fn is<S: OpSet>(&self) -> bool {
        S::accepts(self)
    }

    #[inline]
    pub(super) fn is_of<T: OpType>(&self) -> bool {
        match self.name() {
            Some(name) => name == T::op_name(),
            None => {
                T::op_name().has(Traits::CONSTANT)
                    && self.ir.defined_by::<T>(self.view.value).is_some()
            }
        }
    }

    /// How many operands its op has, or 0 if it has no [name](Self::name).
    #[inline]
    pub fn num_operands(&self) -> usize {
        self.view.op.map_or(0, |op| op.num_operands())
    }

    #[inline]
    fn op(&self) -> Option<Op> {
        self.view.op.and(self.ir.defining_op(self.view.value))
    }

    /// An operand of its op.
    ///
    /// # Panics
    ///
    /// If there is no such operand.
    #[inline(always)]
    pub fn operand(&self, index: usize) -> Self {
        let op = self.view.op.expect("the term is not of an op");
        Self { ir: self.ir, view: op.operand(self.ir, index) }
    }

    #[inline(always)]
    fn operand_or(
        &self,
        absent: ValueView<'a>,
        index: usize,
        constants: &[Option<Attribute>],
    ) -> Self {
        if index >= self.num_operands() {
            return Self { ir: self.ir, view: absent };
        }
        let mut term = self.operand(index);
        if let Some(&constant @ Some(_)) = constants.get(index) {
            term.view.op = None;
            term.view.constant = constant;
        }
        term
    }

    /// Any result of its op.
    ///
    /// # Panics
    ///
    /// If there is no such result.
    pub fn result(&self, index: usize) -> Self {
        let op = self.op().expect("the term is not of an op");
        Self::new(self.ir, self.ir.result(op, index))
    }

    /// Whether the order of its op's operands does not matter.
    #[inline]
    pub fn commutes(&self) -> bool {
        self.name().is_some_and(|name| name.has(Traits::COMMUTATIVE))
    }

    /// The attributes that are set on its op.
    #[inline]
    pub fn attributes(&self) -> Dictionary {
        self.view.op.map_or(Dictionary::EMPTY, |op| op.attributes(self.ir))
    }

    /// An attribute of its op or the default, by its name in the IR, if that is a `T`.
    pub fn attribute<T: AttributeValue>(&self, name: &str) -> Option<T> {
        T::from_attribute(self.ir.attribute(self.op()?, name)?)
    }

    /// Whether anything uses the value.
    pub fn is_used(&self) -> bool {
        self.ir.is_used(self.view.value)
    }

    /// Whether the value has one use, and so goes away with its user.
    #[inline]
    pub fn has_one_use(&self) -> bool {
        self.ir.has_one_use(self.view.value)
    }

    /// Whether the terms are one value, or equal numbers.
    #[inline]
    pub fn equals(&self, other: &Self) -> bool {
        self.view.value == other.view.value
            || (self.view.constant == other.view.constant
                && self.numbers().is_some()
                && other.numbers().is_some())
    }

    /// The constant that it is, of any dialect.
    #[inline]
    pub fn constant(&self) -> Option<Attribute> {
        self.view.constant
    }

    /// The constant, if it is a number or dense elements of the term's own type.
    #[inline]
    pub fn numbers(&self) -> Option<Attribute> {
        let ty = match self.view.constant?.kind() {
            AttributeKind::Integer(_, ty) | AttributeKind::Float(_, ty) => *ty,
            AttributeKind::DenseElements(elements) => elements.ty(),
            _ => return None,
        };
        self.view.constant.filter(|_| ty == self.ty())
    }

    /// The scalar constant, or the one in every element.
    #[inline]
    pub fn number(&self) -> Option<Attribute> {
        let constant = self.numbers()?;
        constant.as_dense_elements().map_or(Some(constant), |elements| self.splat(elements))
    }

    #[inline(never)]
    fn splat(&self, elements: &DenseElements) -> Option<Attribute> {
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
