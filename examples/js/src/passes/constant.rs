//! Values that are known before the program runs, and JavaScript's operators on them.

use oxc_ast::ast::{BinaryOperator, Expression, NumberBase, Str, UnaryOperator};
use oxc_ast::builder::AstBuilder;
use oxc_span::Span;

/// `==` on these is JavaScript's `===`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Constant<'ir> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(&'ir str),
}

impl<'ir> Constant<'ir> {
    /// The value of a literal. `undefined` and `NaN` are not literals: a program can shadow them.
    pub(super) fn of(expression: &Expression<'ir>) -> Option<Self> {
        Some(match expression {
            Expression::NullLiteral(_) => Self::Null,
            Expression::BooleanLiteral(it) => Self::Boolean(it.value),
            Expression::NumericLiteral(it) => Self::Number(it.value),
            Expression::StringLiteral(it) if !it.lone_surrogates => Self::String(it.value.as_str()),
            Expression::UnaryExpression(it) if it.argument.is_literal() => {
                Self::of(&it.argument)?.unary(it.operator)?
            }
            _ => return None,
        })
    }

    pub(super) fn is_truthy(self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(value) => value,
            Self::Number(value) => value != 0.0 && !value.is_nan(),
            Self::String(value) => !value.is_empty(),
        }
    }

    pub(super) fn unary(self, operator: UnaryOperator) -> Option<Self> {
        Some(match (operator, self) {
            (UnaryOperator::LogicalNot, _) => Self::Boolean(!self.is_truthy()),
            (UnaryOperator::Void, _) => Self::Undefined,
            (UnaryOperator::UnaryNegation, Self::Number(value)) => Self::Number(-value),
            (UnaryOperator::Typeof, Self::Undefined) => Self::String("undefined"),
            (UnaryOperator::Typeof, Self::Null) => Self::String("object"),
            (UnaryOperator::Typeof, Self::Boolean(_)) => Self::String("boolean"),
            (UnaryOperator::Typeof, Self::Number(_)) => Self::String("number"),
            (UnaryOperator::Typeof, Self::String(_)) => Self::String("string"),
            _ => return None,
        })
    }

    pub(super) fn binary(
        self,
        operator: BinaryOperator,
        right: Self,
        ast: &AstBuilder<'ir>,
    ) -> Option<Self> {
        use BinaryOperator::*;
        let has_one_type = std::mem::discriminant(&self) == std::mem::discriminant(&right);
        Some(match (self, operator, right) {
            (_, StrictEquality, _) => Self::Boolean(self == right),
            (_, StrictInequality, _) => Self::Boolean(self != right),
            (_, Equality, _) if has_one_type => Self::Boolean(self == right),
            (_, Inequality, _) if has_one_type => Self::Boolean(self != right),
            (Self::String(a), Addition, Self::String(b)) => {
                Self::String(Str::from_strs_array_in([a, b], ast).as_str())
            }
            (Self::Number(a), _, Self::Number(b)) => Self::arithmetic(a, operator, b)?,
            _ => return None,
        })
    }

    fn arithmetic(a: f64, operator: BinaryOperator, b: f64) -> Option<Self> {
        use BinaryOperator::*;
        let result = match operator {
            LessThan => return Some(Self::Boolean(a < b)),
            LessEqualThan => return Some(Self::Boolean(a <= b)),
            GreaterThan => return Some(Self::Boolean(a > b)),
            GreaterEqualThan => return Some(Self::Boolean(a >= b)),
            Addition => a + b,
            Subtraction => a - b,
            Multiplication => a * b,
            Division => a / b,
            Remainder => a % b,
            BitwiseAnd => (to_int32(a) & to_int32(b)).into(),
            BitwiseOR => (to_int32(a) | to_int32(b)).into(),
            BitwiseXOR => (to_int32(a) ^ to_int32(b)).into(),
            ShiftLeft => to_int32(a).wrapping_shl(to_int32(b).cast_unsigned()).into(),
            ShiftRight => to_int32(a).wrapping_shr(to_int32(b).cast_unsigned()).into(),
            _ => return None,
        };
        // NaN and the infinities have no literal, and `1 / 3` is shorter than its value.
        let is_shorter = result.to_string().len() <= format!("{a} + {b}").len();
        (result.is_finite() && is_shorter).then_some(Self::Number(result))
    }

    pub(super) fn to_expression(self, span: Span, ast: &AstBuilder<'ir>) -> Expression<'ir> {
        let number =
            |value| Expression::new_numeric_literal(span, value, None, NumberBase::Decimal, ast);
        let unary =
            |operator, value| Expression::new_unary_expression(span, operator, number(value), ast);
        match self {
            Self::Undefined => unary(UnaryOperator::Void, 0.0),
            Self::Null => Expression::new_null_literal(span, ast),
            Self::Boolean(value) => Expression::new_boolean_literal(span, value, ast),
            Self::Number(value) if value.is_sign_negative() => {
                unary(UnaryOperator::UnaryNegation, -value)
            }
            Self::Number(value) => number(value),
            Self::String(value) => Expression::new_string_literal(span, value, None, ast),
        }
    }
}

fn to_int32(value: f64) -> i32 {
    (value % 2f64.powi(32)) as i64 as i32
}
