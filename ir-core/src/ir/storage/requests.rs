//! Symbols that a unit asks to have in the symbol table around it, which it cannot reach.
//!
//! A request waits in the unit that made it. The table gathers them in the order of the text, so
//! the result does not depend on which function was worked on first.

use rustc_hash::FxHashMap;

use super::{InsertPoint, IsolatedOp, Mapping, OpState};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Builder, Callable, Location, Name, Op, OpName, Traits, VerifyResult};
use crate::stack::with_room;

#[derive(Clone)]
pub(super) struct Requests {
    /// A module with the ops that were asked for, in order.
    holder: IsolatedOp,
}

/// The symbols of one block that requests are added to.
type Symbols = FxHashMap<Name, Op>;

impl IsolatedOp {
    /// Asks for a symbol in the nearest symbol table, and gives its name. `build` makes the op.
    ///
    /// This is how a function pass gets a declaration or a global into the module, which it cannot
    /// reach. The pass manager adds it before it verifies the module; outside a pipeline, call
    /// [`add_requested_symbols`](Self::add_requested_symbols).
    ///
    /// ```
    /// use ir_core::ir::SymbolName;
    /// use ir_core::prelude::*;
    ///
    /// let mut module = ir_core::text::parse("func.func @f() { return }  func.func @g() { return }")?;
    /// for (_, function) in module.isolated_ops_mut() {
    ///     let ty = Type::memref(&[], Type::I64);
    ///     function.request_symbol(|b| memref::Global::build(b, SymbolName("count".into()), ty));
    /// }
    /// module.add_requested_symbols()?;
    /// assert_eq!(module.ops_of_type::<memref::Global>().count(), 1);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the op defines no symbol, or uses a value of this unit.
    #[track_caller]
    pub fn request_symbol<T: Into<Op>>(&mut self, build: impl FnOnce(&mut Builder) -> T) -> Name {
        let location = self.location(self.root());
        self.revision += 1;
        let holder = &mut self.rare_mut().requests.get_or_insert_with(Requests::new).holder;
        let mut b = Builder::new(holder, InsertPoint::End(holder.only_block()));
        b.use_location(location);
        let op = build(&mut b).into();
        let name = holder.symbol_name(op);
        name.unwrap_or_else(|| panic!("'{}' defines no symbol", holder.name(op)))
    }

    /// Adds the symbols that were [requested](Self::request_symbol) to the end of their tables: in
    /// the order of the units that asked, and for each unit in the order that it asked.
    ///
    /// A request for what is there already adds nothing, nor does one for the declaration of a
    /// function that is there with that signature. Requests with no table in this op keep waiting.
    ///
    /// # Errors
    ///
    /// If the name of a requested symbol is taken by a different one.
    #[inline]
    pub fn add_requested_symbols(&mut self) -> Result<(), Diagnostic> {
        if self.has_requests() { self.settle_requests() } else { Ok(()) }
    }

    /// An error about a request that waits in this unit or in one inside it, if any does.
    pub(crate) fn check_no_requests(&self, problem: &str) -> VerifyResult {
        if !self.has_requests() {
            return Ok(());
        }
        if let Some(Requests { holder }) = self.own_requests()
            && let Some(name) = holder.children(holder.root()).find_map(|op| holder.symbol_name(op))
        {
            return Err(
                self.error(self.root(), format!("asked for the symbol '@{name}', {problem}"))
            );
        }
        self.isolated_ops().try_for_each(|(_, unit)| with_room(|| unit.check_no_requests(problem)))
    }

    /// Takes over the requests of a unit that is being erased, whose ops may have been copied here.
    pub(super) fn inherit_requests(&mut self, mut erased: IsolatedOp) {
        let mut waiting = Vec::new();
        erased.take_requests(&mut waiting);
        for Requests { holder } in waiting {
            let own = &mut self.rare_mut().requests.get_or_insert_with(Requests::new).holder;
            for op in holder.children(holder.root()) {
                let copy = own.clone_op_from(&holder, op, &mut Mapping::new());
                own.insert(copy, InsertPoint::End(own.only_block()));
            }
        }
    }

    fn own_requests(&self) -> Option<&Requests> {
        self.rare.as_ref()?.requests.as_deref()
    }

    fn take_own_requests(&mut self) -> Option<Requests> {
        self.rare.as_mut()?.requests.take().map(|requests| *requests)
    }

    pub(super) fn has_requests(&self) -> bool {
        self.own_requests().is_some() || self.nested.totals().has_requests
    }

    fn take_requests(&mut self, all: &mut Vec<Requests>) {
        all.extend(self.take_own_requests());
        if self.has_requests() {
            for (_, unit) in self.isolated_ops_mut() {
                with_room(|| unit.take_requests(all));
            }
        }
    }

    fn settle_requests(&mut self) -> Result<(), Diagnostic> {
        let mut errors = Vec::new();
        let mut waiting = Vec::new();
        if let Some(table) = self.table_block(self.root()) {
            waiting.extend(self.take_own_requests().map(|requests| (table, requests)));
        }
        let asking = self.isolated_ops().filter(|(_, unit)| unit.has_requests());
        for op in asking.map(|(op, _)| op).collect::<Vec<Op>>() {
            let table = self.ancestors(op).find_map(|above| self.table_block(above));
            let unit = self.isolated_mut(op).expect("the op is isolated");
            errors.extend(with_room(|| unit.settle_requests()).err());
            if let Some(table) = table {
                let mut left = Vec::new();
                unit.take_requests(&mut left);
                waiting.extend(left.into_iter().map(|requests| (table, requests)));
            }
        }
        let mut tables: FxHashMap<Block, Symbols> = FxHashMap::default();
        for (table, Requests { holder }) in waiting {
            let symbols = tables.entry(table).or_insert_with(|| {
                self.ops(table).filter_map(|op| Some((self.symbol_name(op)?, op))).collect()
            });
            for op in holder.children(holder.root()) {
                errors.extend(self.grant(table, symbols, &holder, op).err());
            }
        }
        errors.dedup();
        errors.into_iter().reduce(Diagnostic::and).map_or(Ok(()), Err)
    }

    /// The block that holds the op's symbols, if it is a symbol table or, being unknown, may be.
    fn table_block(&self, op: Op) -> Option<Block> {
        let is_table = self.name(op).may_have(Traits::SYMBOL_TABLE) && self.num_regions(op) == 1;
        is_table.then(|| self.single_block(self.region(op, 0)))?
    }

    fn grant(
        &mut self,
        table: Block,
        symbols: &mut Symbols,
        holder: &Self,
        wanted: Op,
    ) -> Result<(), Diagnostic> {
        let Some(name) = holder.symbol_name(wanted) else {
            return Err(holder.error(wanted, "was made for a symbol table, but defines no symbol"));
        };
        let Some(&existing) = symbols.get(&name) else {
            let new = self.clone_op_from(holder, wanted, &mut Mapping::new());
            let end = self.last_op(table).filter(|&op| self.symbol_name(op).is_none());
            let owner = self.block_owner(table).filter(|&op| !self.has(op, Traits::NO_TERMINATOR));
            self.insert(new, owner.and(end).map_or(InsertPoint::End(table), InsertPoint::Before));
            symbols.insert(name, new);
            return Ok(());
        };
        let wanted = Symbol::new(holder, wanted);
        let existing = Symbol::new(self, existing);
        if wanted.declares(existing) || wanted.equals(existing) {
            return Ok(());
        }
        let problem = format!("was requested as '@{name}', but a different symbol has that name");
        let error = wanted.ir.error(wanted.op, problem).note(format!("wanted: {wanted}"));
        Err(error
            .note_at(existing.ir.location(existing.op).position(), format!("found: {existing}")))
    }

    fn only_block(&self) -> Block {
        self.entry_block(self.region(self.root(), 0)).expect("it was made with a block")
    }

    fn with_one_block() -> Self {
        let mut unit = Self::new(OpName::new("builtin.module"), Location::UNKNOWN, 1);
        unit.append_block(unit.region(unit.root(), 0), &[]);
        unit
    }
}

impl Requests {
    fn new() -> Box<Self> {
        Box::new(Self { holder: IsolatedOp::with_one_block() })
    }
}

/// An op that defines a symbol, in the storage that has its regions.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    ir: &'a IsolatedOp,
    op: Op,
}

impl<'a> Symbol<'a> {
    fn new(ir: &'a IsolatedOp, op: Op) -> Self {
        let (ir, op) = ir.enter(op);
        Self { ir, op }
    }

    fn is_bodiless(self) -> bool {
        self.ir.regions(self.op).all(|region| self.ir.entry_block(region).is_none())
    }

    /// Whether this declares a function, and the other has all that it says but the visibility.
    fn declares(self, other: Self) -> bool {
        let Self { ir, op } = self;
        let mut wanted =
            ir.attributes(op).iter().filter(|(key, _)| key.as_str() != "sym_visibility");
        ir.name(op) == other.ir.name(other.op)
            && ir.name(op).implements::<dyn Callable>()
            && self.is_bodiless()
            && wanted.all(|(key, value)| other.ir.attribute(other.op, key.as_str()) == Some(value))
    }

    fn equals(self, other: Self) -> bool {
        if self.ir.name(self.op) != other.ir.name(other.op)
            || self.ir.attributes(self.op) != other.ir.attributes(other.op)
            || self.ir.properties(self.op) != other.ir.properties(other.op)
        {
            return false;
        }
        if self.is_bodiless() || other.is_bodiless() {
            return self.is_bodiless() == other.is_bodiless();
        }
        // Only ops of one storage can be compared.
        let mut scratch = IsolatedOp::with_one_block();
        let [one, other] = [self, other].map(|Self { ir, op }| {
            let mut state = OpState::new(OpName::new("scratch.body"), Location::UNKNOWN);
            for region in ir.regions(op) {
                let copy = scratch.create_region();
                scratch.clone_region_from(ir, region, copy, &mut Mapping::new());
                state.regions.push(copy);
            }
            scratch.create_op(state)
        });
        scratch.are_equivalent(one, other)
    }
}

impl std::fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "'{}'", self.ir.name(self.op))?;
        if let Some(callable) = self.ir.interface::<dyn Callable>(self.op) {
            let signature = callable.signature(self.ir).clone();
            write!(
                f,
                " of type '{}'",
                crate::ir::Type::function(signature.inputs, signature.results)
            )?;
        }
        f.write_str(if self.is_bodiless() { "" } else { ", with a body" })
    }
}
