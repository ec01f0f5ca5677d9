//! What a rule puts in the place of an op. It is plain data, so a rule that declines halfway has
//! changed nothing.

use std::cmp::Ordering;

use super::{Kind, Kinds, Term};
use crate::dialects::arith::{FloatPredicate, IntPredicate, Overflow, bool_like};
use crate::dialects::ub;
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, Builder, DenseElements, Dictionary, Float, Folded,
    Folds, Int, IsolatedOp, Op, Sign, Type, Value, Values,
};

/// An expression. A part that has no type of its own takes the one that its place needs.
pub(super) enum Replacement {
    Value(Value),
    Constant(Attribute),
    Number(Number),
    Op(Head, Vec<Replacement>),
    /// For an op with two results.
    Pair(Box<[Replacement; 2]>),
    /// `root`, in which one value deep down gives way to another.
    Skipping {
        old: Value,
        new: Value,
        root: Box<Replacement>,
    },
}

/// A scalar, or the value of every element.
pub(super) enum Number {
    Small(i64),
    Int(Int),
    Float(Float),
}

/// An op without its operands.
pub(super) struct Head(Kind, Dictionary);

macro_rules! conversions {
    ($($to:ident { $($value:ident: $from:ty => $conversion:expr,)* })*) => {$($(
        impl From<$from> for $to {
            fn from($value: $from) -> Self {
                $conversion
            }
        }
    )*)*};
}

conversions! {
    Replacement {
        term: &Term<'_> => Self::Value(term.value),
        constant: Attribute => Self::Constant(constant),
        pair: [Replacement; 2] => Self::Pair(Box::new(pair)),
    }
    Number {
        small: i32 => Self::Small(small.into()),
        truth: bool => Self::Small(truth.into()),
        int: Int => Self::Int(int),
        int: &Int => Self::Int(int.clone()),
        float: Float => Self::Float(float),
    }
    Head {
        kind: Kind => Self(kind, Dictionary::EMPTY),
        like: &Term<'_> => Self(like.kind, like.attributes()),
        predicate: IntPredicate => Self::with(Kind::CmpI, "predicate", predicate),
        predicate: FloatPredicate => Self::with(Kind::CmpF, "predicate", predicate),
        op: (Kind, Overflow) => match op {
            (kind, Overflow::NONE) => kind.into(),
            (kind, flags) => Self::with(kind, "overflowFlags", flags),
        },
    }
}

impl Head {
    fn with(kind: Kind, name: &str, value: impl AttributeValue) -> Self {
        Self(kind, Dictionary::EMPTY.with(name, value.to_attribute()))
    }
}

impl Number {
    fn attribute(&self, ty: Type) -> Option<Attribute> {
        let scalar = ty.scalar();
        let number = match self {
            Self::Small(small) => Attribute::integer(scalar, *small),
            Self::Int(int) => Attribute::new(AttributeKind::Integer(int.clone(), scalar)),
            Self::Float(float) => Attribute::new(AttributeKind::Float(*float, scalar)),
        };
        if scalar == ty { Some(number) } else { DenseElements::splat(ty, number).map(Into::into) }
    }
}

impl Replacement {
    pub(super) fn poison() -> Self {
        Self::Constant(ub::poison())
    }

    /// A sized integer, truncated or extended to the width of another.
    pub(super) fn resized(from: &Term, to: &Term, sign: Sign) -> Self {
        let kind = match (from.width().cmp(&to.width()), sign) {
            (Ordering::Equal, _) => return from.into(),
            (Ordering::Greater, _) => Kind::TruncI,
            (Ordering::Less, Sign::Signed) => Kind::ExtSI,
            (Ordering::Less, Sign::Unsigned) => Kind::ExtUI,
        };
        Self::Op(kind.into(), vec![from.into()])
    }

    /// One expression for each result.
    fn parts(&self) -> &[Self] {
        if let Self::Pair(pair) = self { &pair[..] } else { std::slice::from_ref(self) }
    }

    pub(super) fn fold(&self, op: Op, ir: &IsolatedOp) -> Option<Folds> {
        let parts = self.parts().iter().zip(ir.result_types(op));
        parts.map(|(part, ty)| part.folded(ty, ir)).collect()
    }

    fn folded(&self, ty: Type, ir: &IsolatedOp) -> Option<Folded> {
        match self {
            // Tensors of one shape may still differ in their encoding.
            Self::Value(value) => (ir.type_of(*value) == ty).then_some(Folded::Value(*value)),
            Self::Constant(constant) => Some(Folded::Constant(*constant)),
            Self::Number(number) => number.attribute(ty).map(Folded::Constant),
            Self::Op(..) | Self::Pair(_) | Self::Skipping { .. } => None,
        }
    }

    pub(super) fn replace(&self, op: Op, b: &mut Builder) -> Option<()> {
        if let Self::Skipping { old, new, root } = self {
            // Only in a cycle is one of them the op's own result.
            (![*old, *new].contains(&b.result(op, 0))).then_some(())?;
            return root.replace(op, b).map(|()| b.replace_uses(*old, *new));
        }
        let parts = self.parts().iter().zip(b.results(op));
        let is_own =
            |part: &Self| matches!(*part, Self::Value(it) if b.defining_op(it) == Some(op));
        let fits = |(part, old): (&Self, _)| !is_own(part) && part.can_build(b.type_of(old), b);
        parts.clone().all(fits).then_some(())?;
        let values: Option<Values> =
            parts.map(|(part, old)| part.build(b.type_of(old), b)).collect();
        b.replace_op(op, &values?);
        Some(())
    }

    /// No constant has a dynamic shape, for one.
    fn can_build(&self, ty: Type, ir: &IsolatedOp) -> bool {
        match self {
            Self::Op(Head(kind, _), operands) => {
                operands.iter().enumerate().all(|(index, operand)| {
                    operand.can_build(operand_type(*kind, operands, index, ty, ir), ir)
                })
            }
            Self::Number(_) if ty.scalar() == ty => true,
            _ => self.folded(ty, ir).is_some(),
        }
    }

    fn build(&self, ty: Type, b: &mut Builder) -> Option<Value> {
        let Self::Op(Head(kind, attributes), operands) = self else {
            return match self.folded(ty, b)? {
                Folded::Value(value) => Some(value),
                Folded::Constant(constant) => b.constant(constant, ty),
            };
        };
        let mut state = b.state(kind.name()?);
        for (index, operand) in operands.iter().enumerate() {
            state.operands.push(operand.build(operand_type(*kind, operands, index, ty, b), b)?);
        }
        state.results.push(ty);
        state.attributes.extend(attributes.iter());
        let op = b.create(state);
        Some(b.result(op, 0))
    }

    /// The type that follows from the values in the expression.
    fn own_type(&self, ir: &IsolatedOp) -> Option<Type> {
        let Self::Op(Head(kind, _), operands) = self else {
            return if let Self::Value(value) = self { Some(ir.type_of(*value)) } else { None };
        };
        let skipped = usize::from(*kind == Kind::Select);
        let ty = operands[skipped..].iter().find_map(|operand| operand.own_type(ir))?;
        let ty = if Kinds::COMPARISON.contains(*kind) { bool_like(ty) } else { ty };
        (!Kinds::CAST.contains(*kind)).then_some(ty)
    }
}

/// The type of one operand of a new op with this result.
fn operand_type(
    kind: Kind,
    all: &[Replacement],
    index: usize,
    result: Type,
    ir: &IsolatedOp,
) -> Type {
    let telling = match kind {
        Kind::Select if index == 0 => &all[..1],
        _ if Kinds::CAST.contains(kind) || Kinds::COMPARISON.contains(kind) => all,
        _ => &[],
    };
    telling.iter().find_map(|operand| operand.own_type(ir)).unwrap_or(result)
}
