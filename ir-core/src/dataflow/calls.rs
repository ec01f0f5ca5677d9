//! The calls that the solver follows.

use rustc_hash::FxHashMap;

use super::solver::members;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Op};
use crate::pass::{Analyses, Analysis};

/// The calls that are sure to run a given function, in an op and in the isolated ops nested in it.
///
/// These are the calls that an analysis can follow. A pass that changes a function's signature
/// needs to know all of them.
///
/// ```
/// use ir_core::dataflow::DirectCalls;
///
/// let module = ir_core::text::parse(
///     "func.func private @helper() { return }
///      func.func @main() { call @helper() : () -> ()  return }",
/// )?;
/// let functions: Vec<_> = module.isolated_ops().map(|(_, function)| function).collect();
/// let calls = DirectCalls::new(&module);
/// assert!(calls.are_all_known(functions[0]) && !calls.are_all_known(functions[1]));
/// assert_eq!(calls.made_by(functions[1])[0].1, functions[0].id());
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub struct DirectCalls(FxHashMap<u64, Caller>);

struct Caller {
    is_open: bool,
    calls: Vec<(Op, u64)>,
}

impl DirectCalls {
    /// Finds the calls, in parallel.
    pub fn new(ir: &IsolatedOp) -> Self {
        let members = members(ir, &|_| true);
        let id = |&(call, callee): &(Op, u32)| (call, members[callee as usize].ir.id());
        let callers = members.iter().map(|member| {
            let calls = member.calls.iter().map(id).collect();
            (member.ir.id(), Caller { is_open: member.is_open, calls })
        });
        Self(callers.collect())
    }

    /// The calls in this storage in the order of the text, each with the [id](IsolatedOp::id) of
    /// the function that it calls.
    pub fn made_by(&self, ir: &IsolatedOp) -> &[(Op, u64)] {
        self.0.get(&ir.id()).map_or(&[], |caller| &caller.calls)
    }

    /// Whether a function is private, and referred to by direct calls alone.
    pub fn are_all_known(&self, function: &IsolatedOp) -> bool {
        self.0.get(&function.id()).is_some_and(|caller| !caller.is_open)
    }
}

impl Analysis for DirectCalls {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, _: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::new(ir))
    }
}
