//! What the table says of one named op, and the structure that follows from it.

use ir_core::ir::{AffineMap, AttributeValue, Dictionary, OpName, OpState, Values};
use ir_core::prelude::*;

use super::body::Body;
use super::loops::Loops;
use crate::destination::{result_types, shape_of};
use crate::structured::{IndexingMaps, Iterators, projection};
use crate::{ElementwiseKind, IteratorType, TypeFn, Yield};

pub(super) const MAPS: &str = "indexing_maps";

/// Where MLIR keeps the maps of a named op once it has computed them. They are never read here.
pub(super) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

pub(super) struct Row {
    pub(super) name: fn() -> OpName,
    pub(super) loops: Loops,
    pub(super) body: Body,
}

impl Row {
    fn declares(&self, attribute: &str) -> bool {
        (self.name)().declares_attribute(attribute)
    }

    /// Whether the attribute `indexing_maps` may take the place of the row's maps.
    pub(super) fn takes_maps(&self) -> bool {
        self.declares(MAPS)
    }

    /// `linalg.contract` alone has nothing but that attribute to give its loops.
    pub(super) fn needs_maps(&self) -> bool {
        self.body == Body::MultiplyAdd && self.loops.follow_output()
    }

    pub(super) fn is_windowed(&self) -> bool {
        self.declares("strides")
    }

    pub(super) fn body_of(&self, kind: Option<Attribute>) -> Body {
        let kind = kind.filter(|_| self.body == Body::OfKind);
        kind.and_then(ElementwiseKind::from_attribute).map_or(self.body, Body::from)
    }

    pub(super) fn iterators(&self, ir: &IsolatedOp, op: Op) -> Iterators {
        if self.needs_maps() {
            return self
                .maps(ir, op)
                .last()
                .map(|&output| reducing_into(output))
                .unwrap_or_default();
        }
        match self.loops.follow_output() {
            true => Iterators::from_elem(IteratorType::Parallel, output_rank(ir, ir.operands(op))),
            false => self.loops.iterators(),
        }
    }

    pub(super) fn maps(&self, ir: &IsolatedOp, op: Op) -> IndexingMaps {
        let given = ir.attribute(op, MAPS).filter(|_| self.takes_maps());
        match given.and_then(Attribute::as_array) {
            Some(maps) => maps.iter().filter_map(|map| map.as_affine_map()).collect(),
            None if self.body == Body::OfKind => IndexingMaps::new(),
            None if self.is_windowed() => self.windowed_maps(ir.attributes(op)),
            None => self.default_maps(ir, &ir.operands(op).collect::<Values>()),
        }
    }

    /// The maps of an op with no attributes.
    pub(super) fn default_maps(&self, ir: &IsolatedOp, operands: &[Value]) -> IndexingMaps {
        if !self.loops.follow_output() {
            return self.loops.unit_maps().clone();
        }
        let rank = output_rank(ir, operands.iter().copied());
        let identity = projection(rank, 0..rank);
        let is_broadcast = |operand| self.body != Body::OfKind && shape_of(ir, operand).is_empty();
        let map = |&operand| if is_broadcast(operand) { projection(rank, []) } else { identity };
        operands.iter().map(map).collect()
    }

    fn windowed_maps(&self, attributes: Dictionary) -> IndexingMaps {
        let step = |name, dimension: usize| {
            attributes.get(name)?.as_dense_elements()?.element(dimension as u64)?.as_i64()
        };
        let steps =
            (0..).map(|it| ["strides", "dilations"].map(|name| step(name, it).unwrap_or(1)));
        self.loops.windowed_maps(steps)
    }

    /// The op's attributes with its maps among them, where MLIR shows those.
    pub(super) fn generic_attributes(&self, ir: &IsolatedOp, op: Op) -> Dictionary {
        let attributes = ir.attributes(op);
        if self.loops.follow_output() || self.takes_maps() {
            return attributes;
        }
        attributes.with(MEMOIZED_MAPS, self.maps(ir, op).into_vec().to_attribute())
    }

    /// Adds the default maps and the body to an op that has its operands and attributes.
    pub(super) fn complete(&self, ir: &mut IsolatedOp, state: &mut OpState) -> Result<(), String> {
        let attribute = |name| {
            let entry = state.attributes.iter().find(|(key, _)| key.as_str() == name);
            entry.filter(|_| self.declares(name)).map(|&(_, value)| value)
        };
        let body = self.body_of(attribute("kind"));
        let sign = attribute("cast").and_then(TypeFn::from_attribute).unwrap_or(TypeFn::CastSigned);
        let inputs = body.num_inputs();
        if state.operands.len() != inputs + 1 {
            return Err(format!("it takes {} operands, not {}", inputs + 1, state.operands.len()));
        }
        if self.takes_maps() && attribute(MAPS).is_none() {
            state.set(MAPS, self.default_maps(ir, &state.operands).into_vec().to_attribute());
        }
        Yield::imply_body(ir, state, |b, elements| {
            body.build(b, sign, &elements[..inputs], elements[inputs])
        })
    }

    #[track_caller]
    pub(super) fn build(
        &self,
        b: &mut Builder,
        inputs: &[Value],
        output: Value,
        attribute: Option<(&str, Attribute)>,
    ) -> Op {
        let mut state = b.state((self.name)());
        state.operands.extend_from_slice(inputs);
        state.operands.push(output);
        state.results = result_types(b, &[output]);
        state.set_operand_segments([inputs.len(), 1]);
        if let Some((name, value)) = attribute {
            state.set(name, value);
        }
        if let Err(problem) = self.complete(b, &mut state) {
            panic!("cannot build '{}': {problem}", state.name);
        }
        b.create(state)
    }
}

fn output_rank(ir: &IsolatedOp, mut operands: impl DoubleEndedIterator<Item = Value>) -> usize {
    operands.next_back().map_or(0, |output| shape_of(ir, output).len())
}

/// Each loop that does not index the output is a reduction.
fn reducing_into(output: &AffineMap) -> Iterators {
    let mut iterators = Iterators::from_elem(IteratorType::Reduction, output.dimensions as usize);
    for position in output.results.iter().filter_map(|&index| index.as_dimension()) {
        if let Some(iterator) = iterators.get_mut(position) {
            *iterator = IteratorType::Parallel;
        }
    }
    iterators
}
