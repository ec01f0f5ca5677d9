//! Passes on expressions.

use ir_core::prelude::*;
use oxc_allocator::TakeIn;
use oxc_ast::ast::{Expression, LogicalExpression, LogicalOperator, UnaryOperator};
use oxc_ast::builder::AstBuilder;

use super::constant::Constant;
use crate::rewrite::{Rules, rewrite};
use crate::units::Code;

/// Computes operators whose operands are literals.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct FoldConstants {
    /// Expressions folded.
    #[statistic]
    folded: Counter,
}

impl Run for FoldConstants {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.folded, cx)
    }
}

impl Rules for FoldConstants {
    fn expression<'ir>(
        &self,
        expression: &mut Expression<'ir>,
        ast: &AstBuilder<'ir>,
    ) -> Option<Expression<'ir>> {
        let chosen = match expression {
            // `-1`, `!0` and `void 0` are as short as their values get.
            Expression::UnaryExpression(it)
                if !it.argument.is_number_literal() || it.operator == UnaryOperator::Typeof =>
            {
                let value = Constant::of(&it.argument)?.unary(it.operator)?;
                return Some(value.to_expression(it.span, ast));
            }
            Expression::BinaryExpression(it) => {
                let left = Constant::of(&it.left)?;
                let value = left.binary(it.operator, Constant::of(&it.right)?, ast)?;
                return Some(value.to_expression(it.span, ast));
            }
            Expression::LogicalExpression(it) if !may_list_exports(it) => {
                let left = Constant::of(&it.left)?;
                let takes_right = match it.operator {
                    LogicalOperator::And => left.is_truthy(),
                    LogicalOperator::Or => !left.is_truthy(),
                    LogicalOperator::Coalesce => {
                        matches!(left, Constant::Null | Constant::Undefined)
                    }
                };
                if takes_right { &mut it.right } else { &mut it.left }
            }
            Expression::ConditionalExpression(it) => {
                let holds = Constant::of(&it.test)?.is_truthy();
                if holds { &mut it.consequent } else { &mut it.alternate }
            }
            _ => return None,
        };
        // Alone after `x =`, a function would get the name `x`.
        (!chosen.is_anonymous_function_definition()).then(|| chosen.take_in(ast))
    }
}

/// Bundlers write `0 && (module.exports = { a })`, from which Node reads the names of the exports.
fn may_list_exports(it: &LogicalExpression) -> bool {
    it.left.is_number_0()
        && match &it.right {
            Expression::AssignmentExpression(_) | Expression::SequenceExpression(_) => true,
            Expression::CallExpression(call) => call.callee.is_specific_id("__export"),
            _ => false,
        }
}

/// Writes `true` as `!0`, and `false` as `!1`.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct ShortenBooleans {
    /// Literals replaced.
    #[statistic]
    shortened: Counter,
}

impl Run for ShortenBooleans {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.shortened, cx)
    }
}

impl Rules for ShortenBooleans {
    fn expression<'ir>(
        &self,
        expression: &mut Expression<'ir>,
        ast: &AstBuilder<'ir>,
    ) -> Option<Expression<'ir>> {
        let Expression::BooleanLiteral(it) = expression else { return None };
        let opposite = Constant::Number(f64::from(!it.value)).to_expression(it.span, ast);
        Some(Expression::new_unary_expression(it.span, UnaryOperator::LogicalNot, opposite, ast))
    }
}
