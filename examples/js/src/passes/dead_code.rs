//! Removing statements that never run, but not what they declare.

use ir_core::prelude::*;
use oxc_allocator::{ArenaVec, TakeIn};
use oxc_ast::ast::*;
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::Visit;
use oxc_span::SPAN;
use oxc_syntax::scope::ScopeFlags;

use super::constant::Constant;
use crate::rewrite::{Rules, Statements, rewrite};
use crate::units::Code;

/// Removes branches that a literal rules out, and statements after a jump.
#[derive(Pass)]
#[pass(unit = Code<'_, '_>)]
struct RemoveDeadCode {
    /// Branches and statements removed.
    #[statistic]
    removed: Counter,
}

impl Run for RemoveDeadCode {
    fn run(&mut self, code: &mut Code, cx: &mut PassContext) -> PassResult {
        rewrite(code, self, &self.removed, cx)
    }
}

impl Rules for RemoveDeadCode {
    fn statement<'ir>(
        &self,
        statement: &mut Statement<'ir>,
        ast: &AstBuilder<'ir>,
    ) -> Option<Statement<'ir>> {
        match statement {
            Statement::WhileStatement(it) if !Constant::of(&it.test)?.is_truthy() => {
                remains(&it.body, ast)
            }
            Statement::IfStatement(it) => {
                let IfStatement { test, consequent, alternate, span, .. } = &mut **it;
                let (live, dead) = if Constant::of(test)?.is_truthy() {
                    (Some(consequent), alternate.as_mut())
                } else {
                    (alternate.as_mut(), Some(consequent))
                };
                // Out of its `if`, the function would be hoisted with its value.
                if matches!(live, Some(Statement::FunctionDeclaration(_))) {
                    return None;
                }
                let mut body = ArenaVec::new_in(ast);
                if let Some(dead) = dead {
                    body.push(remains(dead, ast)?);
                }
                body.extend(live.map(|live| live.take_in(ast)));
                Some(Statement::new_block_statement(*span, body, ast))
            }
            _ => None,
        }
    }

    fn statements<'ir>(&self, statements: &mut Statements<'ir>, ast: &AstBuilder<'ir>) -> u64 {
        let mut removed = 0;
        for dead in statements.iter_mut().skip_while(|it| !is_jump(it)).skip(1) {
            if !must_stay(dead)
                && let Some(remains) = remains(dead, ast)
            {
                *dead = remains;
                removed += 1;
            }
        }
        removed
    }
}

fn is_jump(statement: &Statement) -> bool {
    use Statement::*;
    matches!(
        statement,
        ReturnStatement(_) | ThrowStatement(_) | BreakStatement(_) | ContinueStatement(_)
    )
}

/// Whether a statement that never runs binds a name in its scope, or is as small as it gets.
fn must_stay(statement: &Statement) -> bool {
    match statement {
        Statement::VariableDeclaration(it) => !it.kind.is_var() || !it.has_init(),
        Statement::EmptyStatement(_) => true,
        _ => statement.is_declaration() || statement.is_module_declaration(),
    }
}

/// What must stand for a statement that never runs: a `var` with its hoisted names. There is none
/// if it declares a function, since strict mode and the names around it decide whether that hoists.
fn remains<'ir>(dead: &Statement<'ir>, ast: &AstBuilder<'ir>) -> Option<Statement<'ir>> {
    let mut hoisted = Hoisted { ast, variables: ArenaVec::new_in(ast), has_function: false };
    hoisted.visit_statement(dead);
    if hoisted.has_function {
        None
    } else if hoisted.variables.is_empty() {
        Some(Statement::new_empty_statement(SPAN, ast))
    } else {
        let kind = VariableDeclarationKind::Var;
        Some(Statement::new_variable_declaration(SPAN, kind, hoisted.variables, false, ast))
    }
}

struct Hoisted<'a, 'ir> {
    ast: &'a AstBuilder<'ir>,
    variables: ArenaVec<'ir, VariableDeclarator<'ir>>,
    has_function: bool,
}

impl<'ir> Visit<'ir> for Hoisted<'_, 'ir> {
    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'ir>) {
        if !declaration.kind.is_var() {
            return;
        }
        for id in declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()) {
            let name = BindingPattern::new_binding_identifier(id.span, id.name, self.ast);
            let variable = VariableDeclarator::new(id.span, name, None, None, false, self.ast);
            self.variables.push(variable);
        }
    }

    fn visit_function(&mut self, _: &Function<'ir>, _: ScopeFlags) {
        self.has_function = true;
    }

    // Nothing is hoisted out of these.
    fn visit_expression(&mut self, _: &Expression<'ir>) {}

    fn visit_class(&mut self, _: &Class<'ir>) {}
}
