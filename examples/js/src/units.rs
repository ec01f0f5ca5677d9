//! The adapter: a program and its functions as views into oxc's arena.

use ir_core::pass::{Nested, PrintScope, Unit, View};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Function, FunctionBody, Program};
use oxc_ast_visit::VisitMut;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions, Context, Gen};
use oxc_syntax::scope::ScopeFlags;

/// The anchor of a whole script or module.
pub const PROGRAM: &str = "program";

/// A program or a function, with the arena in which passes make new nodes.
#[derive(View)]
pub struct Code<'a, 'ir: 'a> {
    pub(crate) node: Node<'a, 'ir>,
    pub(crate) allocator: &'ir Allocator,
}

pub(crate) enum Node<'a, 'ir> {
    Program(&'a mut Program<'ir>),
    Function { name: Option<&'ir str>, body: &'a mut FunctionBody<'ir> },
}

impl<'ir> Code<'_, 'ir> {
    /// The JavaScript text. Of the comments, it keeps licences and annotations for bundlers.
    pub fn text(&self, compact: bool) -> String {
        let comments = CommentOptions { normal: false, jsdoc: false, ..Default::default() };
        let options = CodegenOptions { minify: compact, comments, ..Default::default() };
        let mut codegen = Codegen::new().with_options(options);
        match &self.node {
            Node::Program(program) => codegen.build(program).code,
            Node::Function { body, .. } => {
                body.print(&mut codegen, Context::empty());
                codegen.into_source_text()
            }
        }
    }

    pub(crate) fn walk(&mut self, visitor: &mut impl VisitMut<'ir>) {
        match &mut self.node {
            Node::Program(program) => visitor.visit_statements(&mut program.body),
            Node::Function { body, .. } => visitor.visit_statements(&mut body.statements),
        }
    }
}

impl Unit<View> for Code<'_, '_> {
    fn anchor(&self) -> &str {
        match self.node {
            Node::Program(_) => PROGRAM,
            Node::Function { .. } => "function",
        }
    }

    fn label(&self) -> Option<String> {
        match self.node {
            Node::Program(_) => None,
            Node::Function { name, .. } => name.map(str::to_owned),
        }
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &self.text(false);
    }

    fn lend(&mut self, nested: &mut Nested) {
        let allocator = self.allocator;
        self.walk(&mut Lender { nested, allocator });
    }
}

/// Lends the outermost functions that it meets. They share the arena, so they go one at a time.
struct Lender<'a, 'run, 'ir> {
    nested: &'a mut Nested<'run>,
    allocator: &'ir Allocator,
}

impl<'ir> Lender<'_, '_, 'ir> {
    fn lend(&mut self, name: Option<&'ir str>, body: &mut FunctionBody<'ir>) {
        let node = Node::Function { name, body };
        self.nested.one(&mut Code { node, allocator: self.allocator });
    }
}

impl<'ir> VisitMut<'ir> for Lender<'_, '_, 'ir> {
    fn visit_function(&mut self, function: &mut Function<'ir>, _: ScopeFlags) {
        if let Some(body) = &mut function.body {
            self.lend(function.id.as_ref().map(|id| id.name.as_str()), body);
        }
    }

    /// Only arrow functions get here.
    fn visit_function_body(&mut self, body: &mut FunctionBody<'ir>) {
        self.lend(None, body);
    }
}
