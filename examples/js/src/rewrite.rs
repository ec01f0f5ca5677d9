//! The walk that all passes share. It goes from the leaves up, and into nested functions.

use std::mem;

use ir_core::prelude::{Counter, PassContext, PassResult};
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::{VisitMut, walk_mut};

use crate::units::Code;

pub(crate) type Statements<'ir> = ArenaVec<'ir, Statement<'ir>>;

/// What a pass does at each node. A rule that gives `None` has changed nothing.
pub(crate) trait Rules {
    /// Gives what replaces an expression.
    fn expression<'ir>(
        &self,
        _: &mut Expression<'ir>,
        _: &AstBuilder<'ir>,
    ) -> Option<Expression<'ir>> {
        None
    }

    /// Gives what replaces a statement.
    fn statement<'ir>(
        &self,
        _: &mut Statement<'ir>,
        _: &AstBuilder<'ir>,
    ) -> Option<Statement<'ir>> {
        None
    }

    /// Edits a list of statements, and gives the number of changes.
    fn statements<'ir>(&self, _: &mut Statements<'ir>, _: &AstBuilder<'ir>) -> u64 {
        0
    }
}

/// Applies the rules everywhere in the code, and counts the changes.
pub(crate) fn rewrite(
    code: &mut Code,
    rules: &dyn Rules,
    counter: &Counter,
    cx: &mut PassContext,
) -> PassResult {
    let ast = AstBuilder::new(code.allocator);
    let mut walker = Walker { rules, ast, changes: 0, next_is_reference: false };
    code.walk(&mut walker);
    counter.add(walker.changes);
    if walker.changes == 0 {
        // The AST has no revision, so this is how a fixed-point group learns that it is done.
        cx.mark_unchanged();
    }
    Ok(())
}

struct Walker<'a, 'ir> {
    rules: &'a dyn Rules,
    ast: AstBuilder<'ir>,
    changes: u64,
    /// The form of the next expression matters, so it stays: `(1 && a.b)()` passes no `this`, but
    /// `a.b()` does.
    next_is_reference: bool,
}

impl<'ir> VisitMut<'ir> for Walker<'_, 'ir> {
    fn visit_expression(&mut self, expression: &mut Expression<'ir>) {
        let is_reference = mem::take(&mut self.next_is_reference);
        walk_mut::walk_expression(self, expression);
        if !is_reference && let Some(new) = self.rules.expression(expression, &self.ast) {
            *expression = new;
            self.changes += 1;
        }
    }

    fn visit_statement(&mut self, statement: &mut Statement<'ir>) {
        walk_mut::walk_statement(self, statement);
        if let Some(new) = self.rules.statement(statement, &self.ast) {
            *statement = new;
            self.changes += 1;
        }
    }

    fn visit_statements(&mut self, statements: &mut Statements<'ir>) {
        walk_mut::walk_statements(self, statements);
        self.changes += self.rules.statements(statements, &self.ast);
    }

    fn visit_call_expression(&mut self, call: &mut CallExpression<'ir>) {
        self.next_is_reference = true;
        walk_mut::walk_call_expression(self, call);
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'ir>) {
        // Node finds the exports of a script by the words `enumerable: true`.
        if !(property.key.is_specific_id("enumerable") && property.value.is_literal()) {
            walk_mut::walk_object_property(self, property);
        }
    }

    fn visit_tagged_template_expression(&mut self, call: &mut TaggedTemplateExpression<'ir>) {
        self.next_is_reference = true;
        walk_mut::walk_tagged_template_expression(self, call);
    }

    fn visit_decorator(&mut self, decorator: &mut Decorator<'ir>) {
        self.next_is_reference = true;
        walk_mut::walk_decorator(self, decorator);
    }

    fn visit_unary_expression(&mut self, unary: &mut UnaryExpression<'ir>) {
        self.next_is_reference =
            matches!(unary.operator, UnaryOperator::Delete | UnaryOperator::Typeof);
        walk_mut::walk_unary_expression(self, unary);
    }
}
