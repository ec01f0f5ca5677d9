//! Making ops.

use super::records::{OpData, UseData, ValueData};
use super::table::{Link, NONE, Slot, Span};
use super::{IsolatedOp, Mapping};
use crate::ir::handle::sealed::Tag;
use crate::ir::{
    Attribute, Block, Dictionary, List, Location, Name, Op, OpName, Region, Traits, Type, Value,
    Values,
};

/// All that an op is made from. Typed builders such as `arith::AddI::build` fill one in.
///
/// ```
/// use ir_core::ir::{Attribute, Location, OpName, OpState, Type};
///
/// let mut module = ir_core::text::parse("module {}")?;
/// let mut state = OpState::new(OpName::new("other.random"), Location::UNKNOWN);
/// state.results.push(Type::I16);
/// state.set("seed", Attribute::integer(Type::I64, 7));
/// let op = module.create_op(state);
/// assert_eq!(module.type_of(module.result(op, 0)), Type::I16);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[non_exhaustive]
pub struct OpState {
    /// What kind of op it is.
    pub name: OpName,
    /// Where it came from.
    pub location: Location,
    /// Its operands.
    pub operands: Values,
    /// The types of its results.
    pub results: List<Type>,
    /// Its attributes, in any order.
    pub attributes: List<(Name, Attribute)>,
    /// The blocks that it may branch to.
    pub successors: List<Block>,
    /// Its regions, from [`IsolatedOp::create_region`]. An isolated op moves their content to its
    /// own storage, which erases the handles into them.
    pub regions: List<Region>,
    /// The `<…>` of an unregistered op.
    pub properties: Option<Attribute>,
    /// In place of `regions`, the ready storage of an isolated op.
    pub(crate) body: Option<Box<IsolatedOp>>,
}

impl OpState {
    /// The state of an op that has nothing yet.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        Self {
            name,
            location,
            operands: List::new(),
            results: List::new(),
            attributes: List::new(),
            successors: List::new(),
            regions: List::new(),
            properties: None,
            body: None,
        }
    }

    /// Adds an attribute, in place of any earlier one of that name.
    pub fn set(&mut self, name: &str, value: Attribute) {
        self.attributes.push((Name::new(name), value));
    }

    /// Says how many operands each group has, for an op with several groups of varying size.
    pub fn set_operand_segments(&mut self, sizes: impl IntoIterator<Item = usize>) {
        self.set(OpName::SEGMENTS, OpName::segments(sizes));
    }
}

impl IsolatedOp {
    /// Makes a detached op. A [`Builder`](crate::ir::Builder) also inserts it.
    #[track_caller]
    pub fn create_op(&mut self, state: OpState) -> Op {
        let mut state = state;
        self.create_from(&mut state)
    }

    /// By reference, since a state is too large to move on the parser's hot path.
    #[track_caller]
    pub(crate) fn create_from(&mut self, state: &mut OpState) -> Op {
        let OpState { name, location, .. } = *state;
        let attributes = match state.attributes.is_empty() {
            true => Dictionary::EMPTY,
            false => Dictionary::from_unsorted(&mut state.attributes, |(key, value)| {
                !name.is_default(key.as_str(), value)
            }),
        };
        let OpState { properties, ref operands, ref results, .. } = *state;
        let handle = self.create_leaf(name, attributes, properties, location, operands, results);
        let op = self.slot(handle);
        if !state.successors.is_empty() {
            let edges = self.allocate_successors(op, state.successors.len());
            for (edge, &block) in edges.slots().zip(&state.successors) {
                self.link_edge(edge, self.slot(block));
            }
        }
        if name.has(Traits::ISOLATED) {
            let mut unit = state.body.take().unwrap_or_else(|| Self::new(name, location, 0).into());
            unit.set_attributes(unit.root(), attributes);
            unit.set_location(unit.root(), location);
            for &region in &state.regions {
                let copy = unit.add_region(unit.root());
                unit.clone_region_from(self, region, copy, &mut Mapping::new());
                self.erase_detached_region(region);
            }
            self.nest(op, unit);
        } else {
            state.regions.iter().for_each(|&region| self.attach_region(op, region));
        }
        handle
    }

    /// Makes a detached op with no regions or successors. `attributes` has no defaults in it.
    #[inline]
    #[track_caller]
    pub(crate) fn create_leaf(
        &mut self,
        name: OpName,
        attributes: Dictionary,
        properties: Option<Attribute>,
        location: Location,
        operands: &[Value],
        results: &[Type],
    ) -> Op {
        let op = self.allocate_op(name, attributes, location, operands.len(), results);
        for (operand, &value) in self.ops[op].operands.slots().zip(operands) {
            self.link_operand(operand, self.slot(value));
        }
        if properties.is_some() {
            assert!(!name.is_registered(), "the properties of '{name}' are attributes");
            self.extra_mut(op).properties = properties;
            self.retain_op(op);
        }
        self.handle(op)
    }

    /// Slots for a detached op and its results, with its operands not filled yet.
    #[inline]
    pub(super) fn allocate_op(
        &mut self,
        name: OpName,
        attributes: Dictionary,
        location: Location,
        operands: usize,
        result_types: &[Type],
    ) -> Slot {
        let op = self.ops.next_slot();
        let tag = self.fresh_tag();
        let operands = self.allocate_uses(op, operands);
        let results = self.allocate_results(op, tag, result_types);
        let link = Link::DETACHED;
        self.contents.note_op(name);
        self.revision += 1;
        let data = OpData {
            tag,
            name,
            attributes,
            location: self.pack_location(location),
            link,
            operands,
            results,
            extra: NONE,
        };
        self.ops.insert(data);
        self.retain_new_op(op, attributes, location);
        result_types.iter().for_each(|&ty| self.retain_type(ty));
        op
    }

    /// Unfilled slots for an op's operands or successors.
    #[inline]
    pub(super) fn allocate_uses(&mut self, op: Slot, count: usize) -> Span {
        self.uses.insert_run(&mut self.free_runs, count, UseData::unfilled(op))
    }

    #[inline]
    pub(super) fn allocate_results(&mut self, op: Slot, tag: Tag, types: &[Type]) -> Span {
        let result = |ty| ValueData { tag, ty, owner: op, first_use: NONE };
        let spare = match *types {
            [] => return Span::default(),
            [ty] => return Span { start: self.values.insert(result(ty)), len: 1 },
            [ty, ..] => ValueData { tag: Tag::VACANT, ..result(ty) },
        };
        let results = self.values.insert_run(&mut self.free_runs, types.len(), spare);
        for (slot, &ty) in results.slots().zip(types) {
            self.values[slot] = result(ty);
        }
        results
    }

    pub(super) fn allocate_successors(&mut self, op: Slot, count: usize) -> Span {
        let edges = self.allocate_uses(op, count);
        self.extra_mut(op).successors = edges;
        edges
    }
}
