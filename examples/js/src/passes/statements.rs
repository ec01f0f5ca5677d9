//! Passes that say the same with fewer statements.

use std::iter;

use ir_core::prelude::*;
use oxc_allocator::TakeIn;
use oxc_ast::ast::{Expression, IfStatement, LogicalOperator, Statement};
use oxc_ast::builder::AstBuilder;
use oxc_span::GetSpan;

use crate::rewrite::{Rules, Statements, rewrite};
use crate::units::Code;

/// Removes empty statements, and braces that are the scope of nothing.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct FlattenBlocks {
    /// Blocks and empty statements removed.
    #[statistic]
    flattened: Counter,
}

impl Run for FlattenBlocks {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.flattened, cx)
    }
}

impl Rules for FlattenBlocks {
    fn statement<'ir>(
        &self,
        it: &mut Statement<'ir>,
        _: &AstBuilder<'ir>,
    ) -> Option<Statement<'ir>> {
        let Statement::BlockStatement(block) = it else { return None };
        let is_needless = matches!(&block.body[..], [only] if !is_scoped(only));
        if is_needless { block.body.pop() } else { None }
    }

    fn statements<'ir>(&self, statements: &mut Statements<'ir>, ast: &AstBuilder<'ir>) -> u64 {
        let is_needless = |statement: &Statement| match statement {
            Statement::BlockStatement(block) => !block.body.iter().any(is_scoped),
            _ => matches!(statement, Statement::EmptyStatement(_)),
        };
        let count = statements.iter().filter(|it| is_needless(it)).count();
        if count > 0 {
            for statement in statements.take_in(ast) {
                if !is_needless(&statement) {
                    statements.push(statement);
                } else if let Statement::BlockStatement(mut block) = statement {
                    statements.append(&mut block.body);
                }
            }
        }
        count as u64
    }
}

/// Whether the statement declares a name that belongs to the block around it.
fn is_scoped(statement: &Statement) -> bool {
    match statement {
        Statement::VariableDeclaration(it) => !it.kind.is_var(),
        Statement::LabeledStatement(it) => is_scoped(&it.body),
        _ => statement.is_declaration(),
    }
}

/// Writes an `if` as `&&` or `? :` where its branches are expressions or return values.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct ConvertIfs {
    /// The longest chain of `? :` to make. Engines parse a chain by recursion.
    #[option(default = 32)]
    max_chain: usize,
    /// Statements converted.
    #[statistic]
    converted: Counter,
}

impl Run for ConvertIfs {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.converted, cx)
    }
}

impl ConvertIfs {
    /// One statement for `if (test) then else otherwise`.
    fn choose<'ir>(
        &self,
        test: &mut Expression<'ir>,
        then: &mut Statement<'ir>,
        otherwise: &mut Statement<'ir>,
        ast: &AstBuilder<'ir>,
    ) -> Option<Statement<'ir>> {
        use Statement::{ExpressionStatement, ReturnStatement};
        let (first, second) = match (&mut *then, otherwise) {
            (ExpressionStatement(a), ExpressionStatement(b)) => {
                (&mut a.expression, &mut b.expression)
            }
            (ReturnStatement(a), ReturnStatement(b)) => {
                (a.argument.as_mut()?, b.argument.as_mut()?)
            }
            _ => return None,
        };
        let chain = iter::successors(Some(&*second), |link| match link {
            Expression::ConditionalExpression(it) => Some(&it.alternate),
            _ => None,
        });
        if chain.count() > self.max_chain {
            return None;
        }
        *first = Expression::new_conditional_expression(
            test.span(),
            test.take_in(ast),
            first.take_in(ast),
            second.take_in(ast),
            ast,
        );
        Some(then.take_in(ast))
    }
}

impl Rules for ConvertIfs {
    fn statement<'ir>(
        &self,
        statement: &mut Statement<'ir>,
        ast: &AstBuilder<'ir>,
    ) -> Option<Statement<'ir>> {
        let Statement::IfStatement(it) = statement else { return None };
        let IfStatement { test, consequent, alternate, span, .. } = &mut **it;
        if let Some(alternate) = alternate {
            return self.choose(test, consequent, alternate, ast);
        }
        let Statement::ExpressionStatement(then) = consequent else { return None };
        let left = test.take_in(ast);
        let right = then.expression.take_in(ast);
        let both =
            Expression::new_logical_expression(*span, left, LogicalOperator::And, right, ast);
        Some(Statement::new_expression_statement(*span, both, ast))
    }

    /// A `return` after `if (test) return …;` is its `else`.
    fn statements<'ir>(&self, statements: &mut Statements<'ir>, ast: &AstBuilder<'ir>) -> u64 {
        let mut converted = 0;
        while let [.., Statement::IfStatement(it), last @ Statement::ReturnStatement(_)] =
            &mut statements[..]
            && let IfStatement { test, consequent, alternate: None, .. } = &mut **it
            && let Some(both) = self.choose(test, consequent, last, ast)
        {
            statements.pop();
            statements.pop();
            statements.push(both);
            converted += 1;
        }
        converted
    }
}

/// Joins neighbouring declarations of one kind, as in `let a = 1, b = 2;`.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct JoinDeclarations {
    /// Declarations joined to the one before.
    #[statistic]
    joined: Counter,
}

impl Run for JoinDeclarations {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.joined, cx)
    }
}

impl Rules for JoinDeclarations {
    fn statements<'ir>(&self, statements: &mut Statements<'ir>, _: &AstBuilder<'ir>) -> u64 {
        use Statement::VariableDeclaration;
        let before = statements.len();
        statements.dedup_by(|second, first| match (first, second) {
            (VariableDeclaration(first), VariableDeclaration(second))
                if first.kind == second.kind =>
            {
                first.declarations.append(&mut second.declarations);
                true
            }
            _ => false,
        });
        (before - statements.len()) as u64
    }
}
