//! Copying ops and regions, within one storage or from another.

use rustc_hash::FxHashMap;

use super::{InsertPoint, IsolatedOp, KeptName};
use crate::ir::{Block, List, Op, Region, Type, Value};
use crate::stack::with_room;

/// What stands for each original value and block in a copy.
///
/// Cloning fills it. Entries made beforehand say what replaces values from outside the copy.
///
/// ```
/// use ir_core::ir::Mapping;
/// use ir_core::prelude::*;
///
/// let mut ir = ir_core::text::parse(
///     "%a = arith.constant 1 : i8  %b = arith.constant 2 : i8  %c = arith.addi %a, %b : i8",
/// )?;
/// let add = ir.ops_of_type::<arith::AddI>().next().unwrap();
/// let mut mapping = Mapping::new();
/// mapping.map(add.lhs(&ir), add.rhs(&ir));
/// let copy = ir.clone_op(add.op(), &mut mapping);
/// ir.insert(copy, InsertPoint::After(add.op()));
/// assert!(ir.to_string().contains("arith.addi %c2_i8, %c2_i8"));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// A mapping with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that `new` stands for `old`.
    pub fn map(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Says that `new` stands for `old`.
    pub fn map_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for a value.
    pub fn value(&self, old: Value) -> Option<Value> {
        self.values.get(&old).copied()
    }

    /// What stands for a block.
    pub fn block(&self, old: Block) -> Option<Block> {
        self.blocks.get(&old).copied()
    }
}

impl IsolatedOp {
    /// A detached copy of an op. Operands and successors that are not in `mapping` stay the same.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        Copier::run(self, None, mapping, |copier| copier.op(op))
    }

    /// A detached copy of an op in another storage. `mapping` must cover what it uses from outside.
    pub fn clone_op_from(&mut self, source: &IsolatedOp, op: Op, mapping: &mut Mapping) -> Op {
        Copier::run(self, Some(source), mapping, |copier| copier.op(op))
    }

    /// Appends a copy of each block of `from` to `to`. Arguments that are in `mapping` are left out.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        assert!(from != to, "a region cannot be cloned into itself");
        Copier::run(self, None, mapping, |copier| copier.region(from, to, true));
    }

    /// The same from another storage. `mapping` must cover what the region uses from outside.
    pub fn clone_region_from(
        &mut self,
        source: &IsolatedOp,
        from: Region,
        to: Region,
        mapping: &mut Mapping,
    ) {
        Copier::run(self, Some(source), mapping, |copier| copier.region(from, to, true));
    }
}

/// Copies the structure first and fills in references last, since a use may precede its definition.
struct Copier<'a> {
    target: &'a mut IsolatedOp,
    /// `None` when the originals are in `target` too.
    other: Option<&'a IsolatedOp>,
    mapping: &'a mut Mapping,
    copies: Vec<(Op, Op)>,
}

impl<'a> Copier<'a> {
    fn run<T>(
        target: &'a mut IsolatedOp,
        other: Option<&'a IsolatedOp>,
        mapping: &'a mut Mapping,
        copy: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut copier = Self { target, other, mapping, copies: Vec::new() };
        let result = copy(&mut copier);
        for (old, new) in std::mem::take(&mut copier.copies) {
            copier.fill_references(old, new);
        }
        result
    }

    fn source(&self) -> &IsolatedOp {
        self.other.unwrap_or(self.target)
    }

    fn op(&mut self, old: Op) -> Op {
        let source = self.source();
        let data = *source.op(old);
        let types: List<Type> = source.result_types(old).collect();
        let successors = source.num_successors(old);
        let properties = source.properties(old);
        let nested = source.isolated(old).cloned();
        let results = source.results(old);
        let location = source.unpack_location(data.location);

        let target = &mut *self.target;
        let operands = data.operands.len as usize;
        let slot = target.allocate_op(data.name, data.attributes, location, operands, &types);
        let new = target.handle(slot);
        self.mapping.values.extend(results.zip(target.results(new)));
        if successors > 0 {
            target.allocate_successors(slot, successors);
        }
        if properties.is_some() {
            target.extra_mut(slot).properties = properties;
            target.retain_op(slot);
        }
        if let Some(unit) = nested {
            target.nest(slot, Box::new(unit));
        }
        assert!(old != self.source().root(), "the root is copied by `clone`, and then adopted");
        self.copies.push((old, new));
        if self.source().kept_names().is_some() {
            for index in 0..types.len() {
                self.copy_name(self.source().result(old, index), self.target.result(new, index));
            }
        }
        for index in 0..self.source().num_regions(old) {
            let to = self.target.add_region(new);
            with_room(|| self.region(self.source().region(old, index), to, false));
        }
        new
    }

    fn region(&mut self, from: Region, to: Region, skip_mapped_arguments: bool) {
        let blocks: List<Block> = self.source().blocks(from).collect();
        for old in blocks {
            let new = self.target.append_block(to, &[]);
            self.mapping.map_block(old, new);
            if let Some(name) = self.source().block_name(old).map(KeptName::copy) {
                self.target.set_block_name(new, name);
            }
            for index in 0..self.source().num_arguments(old) {
                let source = self.source();
                let argument = source.argument(old, index);
                if !(skip_mapped_arguments && self.mapping.value(argument).is_some()) {
                    let ty = source.type_of(argument);
                    let location = source.value_location(argument);
                    let copy = self.target.add_argument(new, ty, location);
                    self.mapping.map(argument, copy);
                    self.copy_name(argument, copy);
                }
            }
            let mut cursor = self.source().first_op(old);
            while let Some(op) = cursor {
                cursor = self.source().next_op(op);
                let copy = self.op(op);
                self.target.insert(copy, InsertPoint::End(new));
            }
        }
    }

    fn copy_name(&mut self, old: Value, new: Value) {
        if let Some(name) = self.source().value_name(old).map(KeptName::copy) {
            self.target.set_value_name(new, name);
        }
    }

    fn fill_references(&mut self, old: Op, new: Op) {
        const OUTSIDE: &str = "the copy refers to something in another isolated op";
        let same_storage = self.other.is_none();
        for (index, operand) in self.target.op(new).operands.slots().enumerate() {
            let value = self.source().operand(old, index);
            let value = self.mapping.value(value).or(same_storage.then_some(value)).expect(OUTSIDE);
            self.target.link_operand(operand, self.target.slot(value));
        }
        for (index, edge) in self.target.extra(self.target.op(new)).successors.slots().enumerate() {
            let block = self.source().successor(old, index);
            let block = self.mapping.block(block).or(same_storage.then_some(block)).expect(OUTSIDE);
            self.target.link_edge(edge, self.target.slot(block));
        }
    }
}
