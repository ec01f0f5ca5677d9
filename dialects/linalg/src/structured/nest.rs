//! A structured op as a nest of loops.

use ir_core::ir::{AffineExpr, AffineKind, AffineMap, AffineOperator, DYNAMIC};
use ir_core::ir::{List, Values};
use ir_core::prelude::*;
use smallvec::SmallVec;

use crate::IteratorType;
use crate::destination::shape_of;

/// The kind of each loop, the outermost first.
pub type Iterators = SmallVec<[IteratorType; 16]>;

/// For each operand, the map from the loops' indices to its own.
pub type IndexingMaps = List<&'static AffineMap>;

/// An op that stands for a perfect nest of loops.
///
/// Its operands are inputs and then outputs. Its one block takes an element of each, and yields a
/// new element for each output. The methods need no more than the op's declared fields to be valid.
#[ir_core::interface]
pub trait Structured {
    /// How many of the operands are inputs.
    fn num_inputs(&self, ir: &IsolatedOp) -> usize;

    /// The kind of each loop.
    fn iterators(&self, ir: &IsolatedOp) -> Iterators;

    /// How many loops there are.
    fn num_loops(&self, ir: &IsolatedOp) -> usize {
        self.iterators(ir).len()
    }

    /// The map of each operand.
    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps;
}

/// All that a [`Structured`] op says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoopNest {
    /// The op.
    pub op: Op,
    /// The inputs, then the outputs.
    pub operands: Values,
    /// How many of the operands are inputs.
    pub num_inputs: usize,
    /// The kind of each loop.
    pub iterators: Iterators,
    /// The map of each operand.
    pub maps: IndexingMaps,
    /// The block that runs in the innermost loop.
    pub body: Block,
}

impl LoopNest {
    /// The nest of an op, if it is structured and has a body.
    pub fn of(ir: &IsolatedOp, op: Op) -> Option<Self> {
        let structured = ir.interface::<dyn Structured>(op)?;
        Some(Self {
            op,
            operands: ir.operands(op).collect(),
            num_inputs: structured.num_inputs(ir),
            iterators: structured.iterators(ir),
            maps: structured.maps(ir),
            body: ir.entry_block(ir.regions(op).next()?)?,
        })
    }

    /// The operands that are only read.
    pub fn inputs(&self) -> &[Value] {
        &self.operands[..self.num_inputs]
    }

    /// The buffers that are written, or the tensors that the results start as.
    pub fn outputs(&self) -> &[Value] {
        &self.operands[self.num_inputs..]
    }

    /// For each loop, the operand and the dimension of it that give its number of steps: the first
    /// that is indexed by that loop alone. In a valid op every loop has one.
    pub fn size_sources(&self) -> SmallVec<[Option<(usize, usize)>; 8]> {
        let mut sources: SmallVec<[Option<_>; 8]> = SmallVec::from_elem(None, self.iterators.len());
        for (operand, map) in self.maps.iter().enumerate() {
            for (dimension, &index) in map.results.iter().enumerate() {
                if let Some(source) = index.as_dimension().and_then(|it| sources.get_mut(it)) {
                    source.get_or_insert((operand, dimension));
                }
            }
        }
        sources
    }

    /// The number of steps of each loop as its source's type gives it, which may be [`DYNAMIC`].
    pub fn static_sizes(&self, ir: &IsolatedOp) -> SmallVec<[i64; 8]> {
        self.sizes_for(&self.shapes(ir))
    }

    /// The shape of each operand, which is empty for a single element.
    pub fn shapes(&self, ir: &IsolatedOp) -> List<&'static [i64]> {
        self.operands.iter().map(|&operand| shape_of(ir, operand)).collect()
    }

    /// The number of steps of each loop, if the operands have these shapes.
    pub fn sizes_for(&self, shapes: &[&[i64]]) -> SmallVec<[i64; 8]> {
        let size =
            |(operand, dimension): (usize, usize)| shapes.get(operand)?.get(dimension).copied();
        self.size_sources().iter().map(|source| source.and_then(size).unwrap_or(DYNAMIC)).collect()
    }

    /// Whether all operands that are not single elements are tensors.
    pub fn is_on_tensors(&self, ir: &IsolatedOp) -> bool {
        ir.operand_types(self.op).all(|ty| ty.as_memref().is_none())
    }

    /// Whether all operands that are not single elements are memrefs.
    pub fn is_on_buffers(&self, ir: &IsolatedOp) -> bool {
        ir.operand_types(self.op).all(|ty| !ty.is_tensor())
    }

    /// What the body gives for each output.
    pub fn yielded(&self, ir: &IsolatedOp) -> Values {
        ir.last_op(self.body).into_iter().flat_map(|last| ir.operands(last)).collect()
    }
}

/// Sizes that disagree at run time are undefined behaviour, so the types must rule that out.
pub(crate) fn is_speculatable(op: Op, ir: &IsolatedOp) -> bool {
    let Some(nest) = LoopNest::of(ir, op).filter(|nest| nest.is_on_tensors(ir)) else {
        return false;
    };
    let indices = || nest.maps.iter().flat_map(|map| &map.results);
    let is_static = nest.shapes(ir).into_iter().flatten().all(|&size| size > 0);
    let each_loop_indexes_once = indices().count() == nest.iterators.len();
    each_loop_indexes_once || (is_static && indices().all(|&index| never_falls(index)))
}

/// Whether the first and the last step, which the verifier checks, bound all others.
fn never_falls(index: AffineExpr) -> bool {
    match index.kind() {
        AffineKind::Binary(AffineOperator::Mod, ..) => false,
        AffineKind::Binary(_, lhs, rhs) => never_falls(lhs) && never_falls(rhs),
        AffineKind::Constant(number) => number >= 0,
        _ => true,
    }
}

/// The map that gives the indices of the `chosen` loops.
pub(crate) fn projection(
    loops: usize,
    chosen: impl IntoIterator<Item = usize>,
) -> &'static AffineMap {
    let results = chosen.into_iter().map(|it| AffineExpr::dimension(it as u32)).collect();
    AffineMap { dimensions: loops as u32, symbols: 0, results }.intern()
}
