//! What all functions, calls and returns share, so that a dialect declares its own in a few lines.
//!
//! [`op!`](crate::op) has a template for each. They give the fields, the syntax, the verifier and
//! the interfaces of the ops in [`func`](super::func), and the standard passes then inline,
//! propagate constants and drop dead functions in the same way.
//!
//! ```
//! ir_core::op! {
//!     /// A kernel.
//!     pub Kernel = "device.kernel": FunctionLike { default_dialect: "device"; }
//!     /// Runs a kernel.
//!     pub Launch = "device.launch": CallLike {}
//!     /// Leaves a kernel.
//!     pub Done = "device.done": ReturnLike { parent: Kernel; }
//! }
//!
//! ir_core::text::parse(
//!     "device.kernel private @id(%x: i8) -> i8 { done %x : i8 }
//!      device.kernel @twice(%x: i8) -> i8 {
//!        %y = launch @id(%x) : (i8) -> i8
//!        done %y : i8
//!      }",
//! )?;
//! # Ok::<(), ir_core::diagnostic::Diagnostic>(())
//! ```
//!
//! An op may add fields and a `verify` of its own. Its own `impl` of [`Callable`], [`Call`] or
//! [`UsesSymbols`] replaces the one that it gets from its traits. The functions here are for an op
//! that needs only a part.

mod syntax;
mod verify;

pub use syntax::{Signature, parse_function, print_function};
pub use verify::{verify_call, verify_function, verify_return};

use super::cf;
use crate::ir::{
    Attribute, Call, Callable, Callee, FunctionType, IsolatedOp, Jump, MakeCast, Op, SymbolRef,
    SymbolScope, Type, UsesSymbols, Values, VerifyResult,
};

/// A `CallLike` op whose types may differ from those of its callee, as where that is generic.
///
/// The verifier accepts a difference for which there is a cast, and the inliner makes that cast.
#[crate::interface]
pub trait ImplicitCasts {
    /// What converts an argument to the callee's type, or a result to the call's.
    fn cast(&self, from: Type, to: Type) -> Option<MakeCast>;
}

fn function_type(function: Op, ir: &IsolatedOp) -> &'static FunctionType {
    let ty = ir.attribute(function, "function_type").and_then(Attribute::as_type);
    ty.and_then(|ty| ty.as_function()).expect("a valid function has a 'function_type'")
}

struct Function(Op);

#[crate::attach(traits(FUNCTION_LIKE))]
impl Callable for Function {
    fn signature(&self, ir: &IsolatedOp) -> &'static FunctionType {
        function_type(self.0, ir)
    }

    fn may_inline(&self, ir: &IsolatedOp) -> bool {
        ir.attribute(self.0, "no_inline").is_none()
    }

    fn jump(&self) -> Option<Jump> {
        Some(|b, block, values| _ = cf::Br::build(b, block, values))
    }
}

struct DirectCall(Op);

impl DirectCall {
    fn path(&self, ir: &IsolatedOp) -> &'static SymbolRef {
        let path = ir.attribute(self.0, "callee").and_then(Attribute::as_symbol_ref);
        path.expect("a valid call has a 'callee'")
    }
}

#[crate::attach(traits(CALL_LIKE))]
impl Call for DirectCall {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        Callee::Symbol(self.path(ir))
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        ir.operands(self.0).collect()
    }

    fn may_inline(&self, ir: &IsolatedOp) -> bool {
        ir.attribute(self.0, "no_inline").is_none()
    }

    fn cast(&self, ir: &IsolatedOp, from: Type, to: Type) -> Option<MakeCast> {
        ir.interface::<dyn ImplicitCasts>(self.0)?.cast(from, to)
    }
}

#[crate::attach(traits(CALL_LIKE))]
impl UsesSymbols for DirectCall {
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> VerifyResult {
        let path = self.path(ir);
        let callable = symbols.resolve(path).and_then(|(home, function)| {
            Some((home, function, home.interface::<dyn Callable>(function)?))
        });
        let (home, function, callable) =
            callable.ok_or_else(|| symbols.not_found(path.root, "function"))?;
        verify_call(self.0, ir, 0, callable.signature(home)).map_err(|error| {
            error.note_at(home.location(function).position(), "the callee is here")
        })
    }
}
