//! The structured ops whose maps follow from the ranks of their operands and a list of dimensions.

mod syntax;
mod verify;

use ir_core::ir::{Shape, Speculate, Values};
use ir_core::prelude::*;

use crate::destination::{RANKED_ARRAY, RANKED_TENSOR, result_types, shape_of};
use crate::dimensions::{inverse, listed, others};
use crate::patterns::{copies, fill, shapes};
use crate::structured::syntax::is_input;
use crate::structured::{IndexingMaps, Iterators, Structured, nest_interfaces, projection};
use crate::{IteratorType, Yield};
use ir_interpreter::Meaning;
use ir_tensor::DestinationStyle;

ir_core::op! {
    template Primitive {
        result results: [RANKED_TENSOR];
        region region;
        traits: SINGLE_BLOCK, RECURSIVE_EFFECTS, BUFFER_EFFECTS;
        implements: Structured, Speculate, DestinationStyle, Meaning;
        patterns: shapes::erase_empty, shapes::absorb_casts, shapes::static_output;
        omit: build;
    }

    /// Applies its body to the elements at each index of inputs that have the output's shape.
    pub Map = "linalg.map": Primitive {
        operand inputs: [RANKED_ARRAY];
        operand init: RANKED_ARRAY;
        effects: read(inputs), read(init), write(init);
        parse: syntax::parse_map;
        print: syntax::print_map;
        result_name: |_: Op, _, index, name| name_first(index, "mapped", name);
        argument_name: name_argument::<Self>;
        verify: verify::map;
    }

    /// Combines the elements of each input along some dimensions, starting from its init.
    pub Reduce = "linalg.reduce": Primitive {
        operand operands: [RANKED_ARRAY];
        attribute dimensions: Shape;
        effects: read(operands), write(operands);
        parse: syntax::parse_reduce;
        print: syntax::print_reduce;
        result_name: |_: Op, _, index, name| name_first(index, "reduced", name);
        argument_name: name_argument::<Self>;
        verify: verify::reduce;
    }

    /// Reorders dimensions: dimension `i` of the output is dimension `permutation[i]` of the input.
    pub Transpose = "linalg.transpose": Primitive {
        operand input: RANKED_ARRAY;
        operand init: RANKED_ARRAY;
        attribute permutation: Shape;
        effects: read(input), write(init);
        parse: |p, state| syntax::parse_copy(p, state, "permutation");
        print: |op, ir, p| syntax::print_copy(op, ir, p, "permutation");
        result_name: |_: Op, _, index, name| name_first(index, "transposed", name);
        verify: verify::transpose;
        patterns: copies::erase_identity, copies::transpose_once, copies::transpose_of_broadcast,
            fill::fill_destination;
    }

    /// Repeats the input along the given dimensions of the output.
    pub Broadcast = "linalg.broadcast": Primitive {
        operand input: RANKED_ARRAY;
        operand init: RANKED_ARRAY;
        attribute dimensions: Shape;
        effects: read(input), write(init);
        parse: |p, state| syntax::parse_copy(p, state, "dimensions");
        print: |op, ir, p| syntax::print_copy(op, ir, p, "dimensions");
        result_name: |_: Op, _, index, name| name_first(index, "broadcasted", name);
        verify: verify::broadcast;
        patterns: copies::erase_identity, copies::broadcast_once, fill::fill_destination;
    }
}

fn name_first(index: usize, word: &str, name: &mut String) {
    if index == 0 {
        name.push_str(word);
    }
}

fn name_argument<T: Structured>(op: T, ir: &IsolatedOp, argument: Value, name: &mut String) {
    name.push_str(if is_input(&op, ir, argument) { "in" } else { "init" });
}

fn build<T: OpType, R: IntoIterator<Item = Value>>(
    b: &mut Builder,
    [inputs, inits]: [&[Value]; 2],
    list: Option<(&str, &[i64])>,
    body: impl FnOnce(&mut Builder, &[Value]) -> R,
) -> T {
    let mut state = b.state(T::op_name());
    state.operands.extend(inputs.iter().chain(inits).copied());
    state.results = result_types(b, inits);
    state.regions.push(b.create_region());
    if let Some((name, numbers)) = list {
        state.set(name, Attribute::dense_array(Type::I64, numbers.iter().copied()));
    }
    let op = b.create(state);
    Yield::fill_body(b, op, body);
    T::from_op_unchecked(op)
}

impl Map {
    /// Makes the op. The body gets an element of each input and of the init, and gives the new one.
    pub fn build(
        b: &mut Builder,
        inputs: &[Value],
        init: Value,
        body: impl FnOnce(&mut Builder, &[Value]) -> Value,
    ) -> Self {
        build(b, [inputs, &[init]], None, |b, elements| [body(b, elements)])
    }
}

impl Reduce {
    /// Makes the op. The body gets an element of each input and then each partial result, and gives
    /// the next partial results.
    pub fn build<R: IntoIterator<Item = Value>>(
        b: &mut Builder,
        inputs: &[Value],
        inits: &[Value],
        dimensions: &[i64],
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> Self {
        build(b, [inputs, inits], Some(("dimensions", dimensions)), body)
    }

    /// The first half of the operands, which are reduced.
    pub fn inputs(self, ir: &IsolatedOp) -> Values {
        ir.operands(self.op()).take(self.num_inputs(ir)).collect()
    }

    /// The second half of the operands, from which the results start.
    pub fn inits(self, ir: &IsolatedOp) -> Values {
        ir.operands(self.op()).skip(self.num_inputs(ir)).collect()
    }
}

impl Transpose {
    /// Makes the op with its body.
    pub fn build(b: &mut Builder, input: Value, init: Value, permutation: &[i64]) -> Self {
        build(b, [&[input], &[init]], Some(("permutation", permutation)), |_, elements| {
            [elements[0]]
        })
    }
}

impl Broadcast {
    /// Makes the op with its body.
    pub fn build(b: &mut Builder, input: Value, init: Value, dimensions: &[i64]) -> Self {
        build(b, [&[input], &[init]], Some(("dimensions", dimensions)), |_, elements| [elements[0]])
    }
}

fn parallel(ir: &IsolatedOp, output: Value) -> Iterators {
    Iterators::from_elem(IteratorType::Parallel, shape_of(ir, output).len())
}

impl Structured for Map {
    fn num_inputs(&self, ir: &IsolatedOp) -> usize {
        ir.num_operands(*self) - 1
    }

    fn iterators(&self, ir: &IsolatedOp) -> Iterators {
        parallel(ir, self.init(ir))
    }

    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
        let rank = shape_of(ir, self.init(ir)).len();
        IndexingMaps::from_elem(projection(rank, 0..rank), ir.num_operands(*self))
    }
}

impl Structured for Reduce {
    fn num_inputs(&self, ir: &IsolatedOp) -> usize {
        ir.num_operands(*self) / 2
    }

    fn iterators(&self, ir: &IsolatedOp) -> Iterators {
        let rank = ir.operands(self.op()).next().map_or(0, |input| shape_of(ir, input).len());
        let kind =
            |is_reduced| if is_reduced { IteratorType::Reduction } else { IteratorType::Parallel };
        listed(rank, &self.dimensions(ir)).into_iter().map(kind).collect()
    }

    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
        let rank = self.iterators(ir).len();
        let mut maps = IndexingMaps::from_elem(projection(rank, 0..rank), self.num_inputs(ir));
        maps.resize(ir.num_operands(*self), projection(rank, others(rank, &self.dimensions(ir))));
        maps
    }
}

impl Structured for Transpose {
    fn num_inputs(&self, _: &IsolatedOp) -> usize {
        1
    }

    fn iterators(&self, ir: &IsolatedOp) -> Iterators {
        parallel(ir, self.init(ir))
    }

    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
        let permutation = self.permutation(ir);
        let rank = permutation.len();
        IndexingMaps::from_slice(&[
            projection(rank, inverse(&permutation)),
            projection(rank, 0..rank),
        ])
    }
}

impl Structured for Broadcast {
    fn num_inputs(&self, _: &IsolatedOp) -> usize {
        1
    }

    fn iterators(&self, ir: &IsolatedOp) -> Iterators {
        parallel(ir, self.init(ir))
    }

    fn maps(&self, ir: &IsolatedOp) -> IndexingMaps {
        let rank = shape_of(ir, self.init(ir)).len();
        let input = projection(rank, others(rank, &self.dimensions(ir)));
        IndexingMaps::from_slice(&[input, projection(rank, 0..rank)])
    }
}

nest_interfaces!(Map Reduce Transpose Broadcast);
