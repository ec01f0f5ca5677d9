//! The isolated ops that an analysis covers, and the calls between them that it follows.

use std::iter::once;

use rustc_hash::FxHashMap;

use super::control::ends_block;
use super::rounds::MEMBERS_PER_TASK;
use crate::ir::{Block, Call, Callable, Callee, IsolatedOp, Name, Op, Traits, Visibility};
use crate::pass::parallel_map;
use crate::stack::with_room;

/// The analyzed op, or an isolated op at any depth in it.
pub(crate) struct Member<'a> {
    pub(crate) ir: &'a IsolatedOp,
    /// Whether it may be entered other than by a followed call.
    pub(crate) is_open: bool,
    /// Its followed calls in the order of the text, each with the index of the callee.
    pub(crate) calls: Vec<(Op, u32)>,
    /// Set if calls of it are followed.
    pub(crate) function: Option<Function>,
    /// Whether its symbol references are sure to be looked up in the member around it.
    sees_table: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub(crate) entry: Block,
    pub(crate) results: usize,
    /// Whether each way out of the body is a return with one operand for each result.
    pub(crate) returns_plainly: bool,
}

/// Lists `root` and all isolated ops in it. Calls are followed within each symbol table, to the
/// functions that `follows` accepts.
pub(crate) fn members<'a>(
    root: &'a IsolatedOp,
    follows: &dyn Fn(&IsolatedOp) -> bool,
) -> Vec<Member<'a>> {
    let mut members = vec![Member::new(root)];
    let mut next = 0;
    while let Some(&Member { ir, .. }) = members.get(next) {
        let first_child = members.len();
        let is_table = ir.has(ir.root(), Traits::SYMBOL_TABLE);
        let mut functions = FxHashMap::default();
        for (op, unit) in ir.isolated_ops() {
            let mut member = Member::new(unit);
            member.sees_table = is_table
                && ir.parent(op) == Some(ir.root())
                && !ir.name(op).may_have(Traits::SYMBOL_TABLE);
            if member.sees_table
                && let Some(name) = ir.symbol_name(op)
                && let Some(function) = Function::of(unit).filter(|_| follows(unit))
            {
                member.is_open = ir.visibility(op) != Visibility::Private;
                member.function = Some(function);
                functions.insert(name, members.len() as u32);
            }
            members.push(member);
        }
        if !functions.is_empty() {
            link(&mut members, next, first_child, &functions);
        }
        next += 1;
    }
    members
}

impl<'a> Member<'a> {
    fn new(ir: &'a IsolatedOp) -> Self {
        Self { ir, is_open: true, calls: Vec::new(), function: None, sees_table: false }
    }

    /// What a followed call of this member needs to know.
    pub(crate) fn callee(&self) -> Function {
        self.function.expect("only calls of functions are followed")
    }
}

impl Function {
    fn of(ir: &IsolatedOp) -> Option<Self> {
        let root = ir.root();
        let callable = ir.interface::<dyn Callable>(root)?;
        let body = ir.regions(root).next()?;
        let entry = ir.entry_block(body)?;
        let results = callable.signature(ir).results.len();
        let is_plain = |end: Op| match ir.num_successors(end) {
            _ if !ends_block(ir, end) || !ir.name(end).is_registered() => false,
            0 => ir.has(end, Traits::RETURN_LIKE) && ir.num_operands(end) == results,
            _ => true,
        };
        let returns_plainly = ir.blocks(body).all(|block| ir.last_op(block).is_some_and(is_plain));
        Some(Self { entry, results, returns_plainly })
    }
}

/// Finds the calls in a table and in its children, which are the members from `first_child` on.
fn link(
    members: &mut [Member],
    table: usize,
    first_child: usize,
    functions: &FxHashMap<Name, u32>,
) {
    let scope = Scope { members, functions };
    let callers = once(table).chain(first_child..members.len());
    let found = parallel_map(callers.clone(), MEMBERS_PER_TASK, |index| {
        let ir = scope.members[index].ir;
        let mut references = References::default();
        if index == table {
            references.find(ir, Some(&scope), false);
        } else {
            references.find(ir, scope.members[index].sees_table.then_some(&scope), true);
        }
        references
    });
    for (index, references) in callers.zip(found) {
        // A nested table's own calls are found when its turn comes.
        members[index].calls.extend(references.calls);
        for &function in references.escaping.iter().filter_map(|name| functions.get(name)) {
            members[function as usize].is_open = true;
        }
    }
}

struct Scope<'a> {
    members: &'a [Member<'a>],
    functions: &'a FxHashMap<Name, u32>,
}

impl Scope<'_> {
    /// The function that the op calls, if that is sure to be looked up in this table.
    fn callee(&self, ir: &IsolatedOp, op: Op) -> Option<(Name, u32)> {
        let call = ir.interface::<dyn Call>(op)?;
        let Callee::Symbol(path) = call.callee(ir) else { return None };
        let &index = self.functions.get(&path.root).filter(|_| path.nested.is_empty())?;
        let member = &self.members[index as usize];
        let function = member.callee();
        let hides = |around| around != ir.root() && ir.name(around).may_have(Traits::SYMBOL_TABLE);
        let is_plain = op != ir.root()
            && ir.num_regions(op) == 0
            && !ir.has(op, Traits::TERMINATOR)
            && ir.num_results(op) == function.results
            && call.arguments(ir).len() == member.ir.num_arguments(function.entry);
        (is_plain && !ir.ancestors(op).any(hides)).then_some((path.root, index))
    }
}

/// How one member refers to the symbols of a table.
#[derive(Default)]
struct References {
    calls: Vec<(Op, u32)>,
    /// The symbols that are referred to in any other way, and so may be called from anywhere.
    escaping: Vec<Name>,
}

impl References {
    /// With no scope, every reference escapes.
    fn find(&mut self, ir: &IsolatedOp, scope: Option<&Scope>, enters_nested: bool) {
        for op in ir.root_and_descendants() {
            if let Some(unit) = ir.isolated(op) {
                if enters_nested {
                    with_room(|| self.find(unit, None, true));
                }
            } else if ir.refers_to_symbols(op) {
                let mut called = scope.and_then(|scope| scope.callee(ir, op));
                self.calls.extend(called.map(|(_, callee)| (op, callee)));
                ir.for_each_symbol_ref(op, |path| {
                    if called.take_if(|(name, _)| *name == path.root).is_none() {
                        self.escaping.push(path.root);
                    }
                });
            }
        }
    }
}
