//! What a rule puts in the place of an op.

use super::{Term, typing};
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, Builder, DenseElements, Dictionary, Float, Folded,
    Folds, Int, IsolatedOp, List, Op, OpName, OpType, Type, TypeKind, Value, Values,
};

/// An expression, which [`replacement!`](crate::replacement) writes. A part that has no type of its
/// own takes the one that its place needs.
#[non_exhaustive]
pub enum Replacement {
    /// A value that exists.
    Value(Value),
    /// A constant.
    Constant(Constant),
    /// A new op with one result, and its operands.
    Op(Head, Vec<Replacement>),
    /// One for each result of an op that has several.
    Results(Vec<Replacement>),
    /// `root`, after which one value deep down in it gives way to another.
    Skipping {
        /// The value that is no longer used.
        old: Value,
        /// What its users get.
        new: Value,
        /// What replaces the op.
        root: Box<Replacement>,
    },
}

/// What goes between brackets in a replacement. A number is a scalar, or the value of every element.
#[non_exhaustive]
pub enum Constant {
    /// An integer of any width, to which it wraps.
    Small(i64),
    /// An integer of its own width.
    Int(Int),
    /// A float of any format, to which it is rounded.
    Decimal(f64),
    /// A float of its own format.
    Float(Float),
    /// An attribute, as it is.
    Attribute(Attribute),
}

/// A new op without its operands. A `&Term` converts to one with the name and attributes of its op.
pub struct Head {
    pub(super) name: OpName,
    pub(super) attributes: Dictionary,
}

impl Head {
    /// An op of this type, with no attributes.
    pub fn of<T: OpType>() -> Self {
        T::op_name().into()
    }

    /// Adds an attribute, by its name in the IR.
    #[must_use]
    pub fn with(self, name: &str, value: impl AttributeValue) -> Self {
        Self { attributes: self.attributes.with(name, value.to_attribute()), ..self }
    }
}

macro_rules! conversions {
    ($($to:ident { $($value:ident: $from:ty => $conversion:expr,)* })*) => {$($(
        impl From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $conversion
            }
        }
    )*)*};
}

conversions! {
    Replacement {
        term: &Term<'_> => Self::Value(term.value()),
        constant: Attribute => Self::Constant(constant.into()),
    }
    Constant {
        small: i32 => Self::Small(small.into()),
        small: i64 => Self::Small(small),
        truth: bool => Self::Small(truth.into()),
        int: Int => Self::Int(int),
        int: &Int => Self::Int(int.clone()),
        decimal: f64 => Self::Decimal(decimal),
        float: Float => Self::Float(float),
        attribute: Attribute => Self::Attribute(attribute),
    }
    Head {
        name: OpName => Self { name, attributes: Dictionary::EMPTY },
        like: &Term<'_> => Self {
            name: like.name().expect("a new op is made like a term of an op"),
            attributes: like.attributes(),
        },
    }
}

impl<const N: usize> From<[Replacement; N]> for Replacement {
    fn from(results: [Replacement; N]) -> Self {
        Self::Results(results.into())
    }
}

impl Constant {
    /// The number as a scalar of this type, if it can be one.
    fn scalar(&self, ty: Type) -> Option<AttributeKind> {
        let is_integer = matches!(ty.kind(), TypeKind::Integer(..)) || ty == Type::INDEX;
        let width = ty.width().filter(|_| is_integer);
        let format = if let TypeKind::Float(format) = ty.kind() { Some(*format) } else { None };
        Some(match *self {
            Self::Small(small) => AttributeKind::Integer(Int::from_i64(width?, small), ty),
            Self::Int(ref int) if width == Some(int.width()) => {
                AttributeKind::Integer(int.clone(), ty)
            }
            Self::Decimal(decimal) => AttributeKind::Float(Float::from_f64(format?, decimal), ty),
            Self::Float(float) if format == Some(float.kind()) => AttributeKind::Float(float, ty),
            _ => return None,
        })
    }

    fn attribute(&self, ty: Type) -> Option<Attribute> {
        if let Self::Attribute(attribute) = self {
            return Some(*attribute);
        }
        let number = Attribute::new(self.scalar(ty.scalar())?);
        if ty.scalar() == ty {
            Some(number)
        } else {
            DenseElements::splat(ty, number).map(Into::into)
        }
    }
}

impl Replacement {
    /// One expression for each result.
    fn parts(&self) -> &[Self] {
        match self {
            Self::Results(results) => results,
            Self::Skipping { root, .. } => root.parts(),
            _ => std::slice::from_ref(self),
        }
    }

    pub(super) fn fold(&self, op: Op, ir: &IsolatedOp) -> Option<Folds> {
        let is_whole = self.parts().len() == ir.num_results(op);
        (is_whole && !matches!(self, Self::Skipping { .. })).then_some(())?;
        self.parts().iter().zip(ir.result_types(op)).map(|(part, ty)| part.folded(ty, ir)).collect()
    }

    fn folded(&self, ty: Type, ir: &IsolatedOp) -> Option<Folded> {
        match self {
            // Tensors of one shape may still differ in their encoding.
            Self::Value(value) => (ir.type_of(*value) == ty).then_some(Folded::Value(*value)),
            Self::Constant(constant) => constant.attribute(ty).map(Folded::Constant),
            Self::Op(..) | Self::Results(_) | Self::Skipping { .. } => None,
        }
    }

    /// Whether it can be built with the types of the op's results.
    pub(super) fn fits(&self, op: Op, ir: &IsolatedOp) -> bool {
        // Only in a cycle is a value in it the op's own result.
        let is_own = |value: Value| ir.defining_op(value) == Some(op);
        let fits = |(part, ty): (&Self, Type)| {
            !matches!(*part, Self::Value(value) if is_own(value)) && part.can_build(ty, ir)
        };
        !matches!(*self, Self::Skipping { old, new, .. } if is_own(old) || is_own(new))
            && self.parts().len() == ir.num_results(op)
            && self.parts().iter().zip(ir.result_types(op)).all(fits)
    }

    /// No constant has a dynamic shape, for one.
    fn can_build(&self, ty: Type, ir: &IsolatedOp) -> bool {
        match self {
            Self::Op(head, operands) => {
                let types = self.operand_types(ty, ir);
                typing::allows(head.name, &types, ty)
                    && operands.iter().zip(types).all(|(operand, ty)| operand.can_build(ty, ir))
            }
            Self::Constant(constant) if ty.scalar() == ty && constant.scalar(ty).is_some() => true,
            _ => self.folded(ty, ir).is_some(),
        }
    }

    /// Only for one that [fits](Self::fits). It fails if no dialect can make one of its constants.
    pub(super) fn replace(&self, op: Op, b: &mut Builder) -> Option<()> {
        let build = |(index, part): (usize, &Self)| part.build(b.type_of(b.result(op, index)), b);
        let values: Option<Values> = self.parts().iter().enumerate().map(build).collect();
        b.replace_op(op, &values?);
        if let Self::Skipping { old, new, .. } = *self {
            b.replace_uses(old, new);
        }
        Some(())
    }

    fn build(&self, ty: Type, b: &mut Builder) -> Option<Value> {
        let Self::Op(head, operands) = self else {
            return match self.folded(ty, b)? {
                Folded::Value(value) => Some(value),
                Folded::Constant(constant) => b.constant(constant, ty),
            };
        };
        let mut state = b.state(head.name);
        for (operand, ty) in operands.iter().zip(self.operand_types(ty, b)) {
            state.operands.push(operand.build(ty, b)?);
        }
        state.results.push(ty);
        state.attributes.extend(head.attributes.iter());
        let op = b.create(state);
        Some(b.result(op, 0))
    }

    /// The type that follows from the values in the expression.
    fn own_type(&self, ir: &IsolatedOp) -> Option<Type> {
        match self {
            Self::Value(value) => Some(ir.type_of(*value)),
            Self::Op(head, operands) => typing::result(head, &own_types(operands, ir)),
            _ => None,
        }
    }

    /// The types of the operands of a new op with this result.
    fn operand_types(&self, result: Type, ir: &IsolatedOp) -> List<Type> {
        let Self::Op(head, operands) = self else { return List::new() };
        typing::operands(head.name, &own_types(operands, ir), result)
    }
}

fn own_types(operands: &[Replacement], ir: &IsolatedOp) -> List<Option<Type>> {
    operands.iter().map(|operand| operand.own_type(ir)).collect()
}
