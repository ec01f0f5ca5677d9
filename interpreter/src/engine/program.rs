//! The symbols of a module, whose functions are compiled when they are first called.

use std::sync::OnceLock;

use ir_core::ir::{Callable, FunctionType, IsolatedOp, Name, Op, Type};
use rustc_hash::FxHashMap;

use super::{Body, Compiler};
use crate::{IntFormat, Number};

/// A module or one function, ready to run any number of times and on any threads.
///
/// The IR must be valid. A function is compiled when it is first called, so a program is cheap to make.
pub struct Program<'ir> {
    pub(super) root: &'ir IsolatedOp,
    pub(super) symbols: Vec<Symbol<'ir>>,
    pub(super) places: FxHashMap<Name, usize>,
    index: IntFormat,
}

pub(super) struct Symbol<'ir> {
    pub(super) name: Name,
    pub(super) ir: &'ir IsolatedOp,
    pub(super) op: Op,
    function: OnceLock<Option<Function>>,
}

pub(super) struct Function {
    pub(super) body: Body,
    pub(super) registers: usize,
    /// How deep its regions are nested.
    pub(super) nesting: usize,
}

impl<'ir> Program<'ir> {
    /// The program of the symbols directly in a module, or of a lone function. The
    /// [`Host`](crate::Host) stands in for any other symbol.
    pub fn new(root: &'ir IsolatedOp) -> Self {
        let ops: Vec<_> = match root.name(root.root()).implements::<dyn Callable>() {
            true => vec![(root, root.root())],
            false => root.children(root.root()).map(|op| root.enter(op)).collect(),
        };
        Self::of_symbols(root, ops)
    }

    /// The program of these symbols, each with its storage. `root` has their resources.
    pub(crate) fn of_symbols(
        root: &'ir IsolatedOp,
        ops: impl IntoIterator<Item = (&'ir IsolatedOp, Op)>,
    ) -> Self {
        let symbol = |(ir, op): (&'ir IsolatedOp, Op)| {
            Some(Symbol { name: ir.symbol_name(op)?, ir, op, function: OnceLock::new() })
        };
        let symbols: Vec<_> = ops.into_iter().filter_map(symbol).collect();
        let places = symbols.iter().enumerate().map(|(place, it)| (it.name, place)).collect();
        Self { root, symbols, places, index: IntFormat::new(64) }
    }

    /// Makes arithmetic on `index` wrap at 32 bits, as on a small target. Sizes keep all 64.
    #[must_use]
    pub fn with_32_bit_index(self) -> Self {
        Self { index: IntFormat::new(32), ..self }
    }

    /// The type of the function with this name.
    pub fn signature(&self, name: impl Into<Name>) -> Option<&'static FunctionType> {
        self.symbol(name.into())?.signature()
    }

    /// The names of the functions that have a body, in the module's order.
    pub fn functions(&self) -> impl Iterator<Item = Name> {
        self.symbols.iter().filter(|symbol| symbol.has_body()).map(|symbol| symbol.name)
    }

    /// The functions that any run has called so far.
    pub(crate) fn called_functions(&self) -> impl Iterator<Item = Name> {
        self.symbols.iter().filter(|symbol| symbol.function.get().is_some()).map(|it| it.name)
    }

    /// The symbol of this name, if it is an isolated op.
    pub(crate) fn unit(&self, name: Name) -> Option<&'ir IsolatedOp> {
        self.symbol(name).filter(|it| it.op == it.ir.root()).map(|it| it.ir)
    }

    pub(super) fn symbol(&self, name: Name) -> Option<&Symbol<'ir>> {
        self.places.get(&name).map(|&place| &self.symbols[place])
    }

    pub(super) fn number(&self, ty: Type) -> Option<Number> {
        if ty == Type::INDEX { Some(Number::Int(self.index)) } else { Number::of(ty) }
    }
}

impl<'ir> Symbol<'ir> {
    pub(super) fn signature(&self) -> Option<&'static FunctionType> {
        Some(self.ir.interface::<dyn Callable>(self.op)?.signature(self.ir))
    }

    fn has_body(&self) -> bool {
        let entry = self.ir.regions(self.op).next().and_then(|body| self.ir.entry_block(body));
        entry.is_some() && self.signature().is_some()
    }

    #[inline]
    pub(super) fn function(&self, program: &Program<'ir>) -> Option<&Function> {
        let compile = || self.has_body().then(|| Compiler::function(program, self.ir, self.op));
        self.function.get_or_init(compile).as_ref()
    }
}
