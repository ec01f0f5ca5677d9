//! Printing nodes, with MLIR's choice of scope for the names of values.

use ir_core::text::PrintOptions;
use rustc_hash::FxHashMap;

use super::custody::parallel_unit;
use super::pack::{Focus, Packed, Purpose, pack};
use super::{Block, Op, Origin, Value};
use crate::pool::node;

node! {
    Flags => FlagsNode("set of printing flags") {
        options: Locked<PrintOptions> = PrintOptions::default(),
    }
}

node! {
    /// The op in which values are numbered, and how.
    PrintState => PrintStateNode("printing state") {
        scope: Field<Option<Op>> = None,
        options: Locked<PrintOptions> = PrintOptions::default(),
        /// Made when the first is asked for.
        names: Locked<Option<FxHashMap<Value, String>>> = None,
    }
}

impl Op {
    pub(crate) fn print(self, options: PrintOptions) -> String {
        self.print_in(self.naming_scope(options.local_scope), options)
    }

    fn print_in(self, scope: Self, mut options: PrintOptions) -> String {
        options.local_scope |= self.block.get().is_some();
        print(scope, Focus::Op(self), options)
    }

    /// The op in which values are numbered. It never has siblings that other threads are changing.
    fn naming_scope(self, is_local: bool) -> Self {
        let limit = parallel_unit();
        let is_scope = |&op: &Self| {
            Some(op) == limit || (is_local && op.is_isolated()) || op.parent().is_none()
        };
        self.and_ancestors().find(is_scope).unwrap_or(self)
    }
}

impl Block {
    pub(crate) fn print(self) -> String {
        let Some(parent) = self.parent() else { return "<<UNLINKED BLOCK>>\n".to_owned() };
        let mut options = PrintOptions::default();
        options.local_scope = true;
        print(parent.naming_scope(false), Focus::Block(self), options)
    }
}

impl Value {
    pub(crate) fn print(self, options: PrintOptions) -> String {
        match self.origin() {
            Origin::Result(op) => op.print(options),
            Origin::Argument(..) => {
                format!(
                    "<block argument> of type '{}' at index: {}",
                    self.ty.get(),
                    self.index.get()
                )
            }
        }
    }
}

impl PrintState {
    pub(crate) fn new(scope: Op, options: PrintOptions) -> Self {
        let state = Self::allocate();
        state.scope.set(Some(scope));
        state.options.set(options);
        state
    }

    /// There is none for the argument of a block that is in no op.
    pub(crate) fn around(value: Value, options: PrintOptions) -> Option<Self> {
        let op = match value.origin() {
            Origin::Result(op) => op,
            Origin::Argument(block, ..) => block.parent()?,
        };
        Some(Self::new(op.naming_scope(options.local_scope), options))
    }

    fn scope(self) -> Op {
        self.scope.get().expect("a state is made with a scope")
    }

    pub(crate) fn print(self, op: Op) -> String {
        match self.scope().contains(op) {
            true => op.print_in(self.scope(), self.options.get()),
            false => op.print(self.options.get()),
        }
    }

    pub(crate) fn name(self, value: Value) -> String {
        // Not under the lock, as a thread that waits for parallel work may run another pass.
        if self.names.lock().is_none() {
            self.names.set(Some(value_names(self.scope(), self.options.get())));
        }
        let name = self.names.lock().as_ref().and_then(|names| names.get(&value).cloned());
        name.unwrap_or_else(|| "<<UNKNOWN SSA VALUE>>".to_owned())
    }
}

/// Packs the op, and gives options for the generic form if it is not valid.
fn prepare(top: Op, focus: Focus, mut options: PrintOptions) -> (Packed, PrintOptions) {
    let mut packed = pack(top, Purpose::Print(focus));
    if !options.local_scope {
        top.copy_blobs_to(&mut packed.ir);
    }
    let is_invalid =
        || packed.refusal_of(top, packed.top).is_some() || packed.ir.verify_op(packed.top).is_err();
    options.generic = options.generic || (!options.assume_verified && is_invalid());
    (packed, options)
}

fn print(top: Op, focus: Focus, options: PrintOptions) -> String {
    top.context().threads().install(|| {
        let (packed, options) = prepare(top, focus, options);
        let (path, subject) = packed.focus.as_ref().expect("the focus is in the packed op");
        options.print_within(&packed.ir, packed.top, path, *subject)
    })
}

fn value_names(top: Op, mut options: PrintOptions) -> FxHashMap<Value, String> {
    options.local_scope = true;
    let names = top.context().threads().install(|| {
        let (packed, options) = prepare(top, Focus::Op(top), options);
        options.value_names(&packed.ir, packed.top)
    });
    let mut values = Vec::new();
    top.for_each_op(&mut |op| {
        // An isolated op that is packed as a root has no results there.
        let skipped = if op == top && op.is_isolated() { op.results.len() } else { 0 };
        values.extend(op.defined_values().skip(skipped));
    });
    values.into_iter().zip(names).collect()
}
