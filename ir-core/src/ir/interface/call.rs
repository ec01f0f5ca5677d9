//! Calls, and what they call.

use crate::ir::{Block, Builder, FunctionType, IsolatedOp, SymbolRef, Type, Value, Values};

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Callee {
    /// A symbol.
    Symbol(&'static SymbolRef),
    /// A value that is known at run time.
    Value(Value),
}

/// An op that runs a [`Callable`], and has what that returns as its results.
#[crate::interface]
pub trait Call {
    /// What it calls.
    fn callee(&self, ir: &IsolatedOp) -> Callee;

    /// What it passes.
    fn arguments(&self, ir: &IsolatedOp) -> Values;

    /// Which operand is the first of those. A call that has further operands after them must say.
    fn first_argument(&self, _ir: &IsolatedOp) -> Option<usize> {
        None
    }

    /// Whether the call may be replaced with the callee's body.
    fn may_inline(&self, _ir: &IsolatedOp) -> bool {
        true
    }

    /// What converts an argument or a result whose type differs between the call and the callee, when
    /// the callee is inlined. Without it, such a call stays.
    fn cast(&self, _ir: &IsolatedOp, _from: Type, _to: Type) -> Option<MakeCast> {
        None
    }
}

/// Makes the ops that convert a value to a type, and gives the new value.
pub type MakeCast = fn(&mut Builder, Value, Type) -> Value;

/// An op whose first region runs when it is called; if that is empty, it is defined elsewhere.
///
/// Ops with [`Traits::RETURN_LIKE`](crate::ir::Traits::RETURN_LIKE) directly in the region return.
#[crate::interface]
pub trait Callable {
    /// What it takes and returns.
    fn signature(&self, ir: &IsolatedOp) -> &'static FunctionType;

    /// Whether its body may be copied into callers.
    fn may_inline(&self, _ir: &IsolatedOp) -> bool {
        true
    }

    /// What takes the place of a return when a body of several blocks is copied into a caller.
    /// Without it, only a body of one block is.
    fn jump(&self) -> Option<Jump> {
        None
    }
}

/// Makes a terminator that goes to a block with these values as its arguments.
pub type Jump = fn(&mut Builder, Block, &[Value]);
