//! Which types an operand or result may have.

use crate::ir::{Type, TypeKind};

/// A test of a type, with the words for it in an error.
///
/// In [`op!`](crate::op), the constants here can be named without a path.
///
/// ```
/// use ir_core::ir::{Type, TypeConstraint};
///
/// const NARROW: TypeConstraint =
///     TypeConstraint::new("a number of at most 32 bits", |ty| ty.width().is_some_and(|it| it <= 32));
/// assert!(NARROW.accepts(Type::F32) && !NARROW.accepts(Type::F64));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TypeConstraint {
    pub(crate) description: &'static str,
    rule: Rule,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    Exactly(Type),
    Test(fn(Type) -> bool),
}

impl TypeConstraint {
    /// Every type.
    pub const ANY: Self = Self::new("any type", |_| true);
    /// `i1`.
    pub const I1: Self = Self::exactly("i1", Type::I1);
    /// `index`.
    pub const INDEX: Self = Self::exactly("index", Type::INDEX);
    /// A signless integer or `index`.
    pub const INTEGER: Self = Self::new("a signless integer or index", is_integer);
    /// The same, or a vector or tensor of them.
    pub const INTEGER_LIKE: Self =
        Self::new("a signless integer or index, or a vector or tensor of them", |ty| {
            is_integer(ty.scalar())
        });
    /// `i1`, or a vector or tensor of them.
    pub const BOOL_LIKE: Self =
        Self::new("i1, or a vector or tensor of i1", |ty| ty.scalar() == Type::I1);
    /// A float, or a vector or tensor of them.
    pub const FLOAT_LIKE: Self =
        Self::new("a float, or a vector or tensor of floats", |ty| ty.scalar().is_float());
    /// A function type.
    pub const FUNCTION: Self = Self::new("a function", |ty| ty.as_function().is_some());
    /// A memref of known rank.
    pub const MEMREF: Self = Self::new(
        "a ranked memref",
        |ty| matches!(ty.kind(), TypeKind::MemRef(memref) if memref.shape.is_some()),
    );

    /// The types that pass a test. The description completes "must be …".
    pub const fn new(description: &'static str, test: fn(Type) -> bool) -> Self {
        Self { description, rule: Rule::Test(test) }
    }

    /// One type only, which therefore need not be written in the op's syntax.
    pub const fn exactly(description: &'static str, ty: Type) -> Self {
        Self { description, rule: Rule::Exactly(ty) }
    }

    /// Whether the type is allowed.
    #[inline]
    pub fn accepts(&self, ty: Type) -> bool {
        match self.rule {
            Rule::Exactly(only) => ty == only,
            Rule::Test(test) => test(ty),
        }
    }

    /// The one type that is allowed, if there is only one.
    #[inline]
    pub const fn exact(&self) -> Option<Type> {
        if let Rule::Exactly(ty) = self.rule { Some(ty) } else { None }
    }
}

fn is_integer(ty: Type) -> bool {
    ty.is_signless_integer() || ty == Type::INDEX
}
