//! The analysis of which scalars are known. naga's front end computes only `const` expressions, and
//! stops at a `let`.

use std::cmp::Ordering;

use ir_core::pass::{Analyses, Analysis, PassResult};
use naga::{BinaryOperator, Expression, Handle, Literal, TypeInner, UnaryOperator};

use crate::units::Function;

/// The value of each expression of a function, where it is a known scalar.
pub(super) struct Constants(Vec<Option<Literal>>);

impl Analysis for Constants {
    type Unit = Function<'static>;

    fn compute(function: &Function, _: &mut Analyses) -> PassResult<Self> {
        let mut constants = Self(Vec::new());
        // An expression comes after its operands.
        for (_, expression) in function.ir.expressions.iter() {
            constants.0.push(constants.evaluate(expression, function));
        }
        Ok(constants)
    }
}

impl Constants {
    pub(super) fn get(&self, expression: Handle<Expression>) -> Option<Literal> {
        self.0[expression.index()]
    }

    fn evaluate(&self, expression: &Expression, function: &Function) -> Option<Literal> {
        let tables = function.tables;
        let expression = match *expression {
            Expression::Constant(constant) => {
                let value = &tables.global_expressions[tables.constants[constant].init];
                matches!(value, Expression::Literal(_) | Expression::ZeroValue(_))
                    .then_some(value)?
            }
            _ => expression,
        };
        match *expression {
            Expression::Literal(value) => Some(value),
            Expression::ZeroValue(ty) => match tables.types[ty].inner {
                TypeInner::Scalar(scalar) => Literal::zero(scalar),
                _ => None,
            },
            Expression::Unary { op, expr } => unary(op, self.get(expr)?),
            Expression::Binary { op, left, right } => binary(op, self.get(left)?, self.get(right)?),
            _ => None,
        }
    }
}

fn unary(op: UnaryOperator, value: Literal) -> Option<Literal> {
    match (op, value) {
        (UnaryOperator::LogicalNot, Literal::Bool(value)) => Some(Literal::Bool(!value)),
        (UnaryOperator::Negate, Literal::I32(value)) => Some(Literal::I32(value.wrapping_neg())),
        (UnaryOperator::Negate, Literal::F32(value)) => Some(Literal::F32(-value)),
        _ => None,
    }
}

fn binary(op: BinaryOperator, left: Literal, right: Literal) -> Option<Literal> {
    use Literal::{Bool, F32, I32, U32};
    match (left, right) {
        (I32(a), I32(b)) => {
            compare(op, a.cmp(&b)).or_else(|| Some(I32(integer(op, a.into(), b.into())? as i32)))
        }
        (U32(a), U32(b)) => {
            compare(op, a.cmp(&b)).or_else(|| Some(U32(integer(op, a.into(), b.into())? as u32)))
        }
        (F32(a), F32(b)) => compare(op, a.partial_cmp(&b)?).or_else(|| float(op, a, b).map(F32)),
        (Bool(a), Bool(b)) => match op {
            BinaryOperator::And | BinaryOperator::LogicalAnd => Some(Bool(a && b)),
            BinaryOperator::InclusiveOr | BinaryOperator::LogicalOr => Some(Bool(a || b)),
            _ => compare(op, a.cmp(&b)),
        },
        _ => None,
    }
}

fn compare(op: BinaryOperator, order: Ordering) -> Option<Literal> {
    Some(Literal::Bool(match op {
        BinaryOperator::Equal => order.is_eq(),
        BinaryOperator::NotEqual => order.is_ne(),
        BinaryOperator::Less => order.is_lt(),
        BinaryOperator::LessEqual => order.is_le(),
        BinaryOperator::Greater => order.is_gt(),
        BinaryOperator::GreaterEqual => order.is_ge(),
        _ => return None,
    }))
}

/// The low 32 bits of the result are right for signed and unsigned operands alike.
fn integer(op: BinaryOperator, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOperator::Add => Some(a + b),
        BinaryOperator::Subtract => Some(a - b),
        BinaryOperator::Multiply => Some(a.wrapping_mul(b)),
        BinaryOperator::Divide => a.checked_div(b),
        BinaryOperator::Modulo => a.checked_rem(b),
        BinaryOperator::And => Some(a & b),
        BinaryOperator::InclusiveOr => Some(a | b),
        BinaryOperator::ExclusiveOr => Some(a ^ b),
        _ => None,
    }
}

fn float(op: BinaryOperator, a: f32, b: f32) -> Option<f32> {
    let result = match op {
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide => a / b,
        _ => return None,
    };
    result.is_finite().then_some(result)
}
