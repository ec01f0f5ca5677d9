//! Reading and replacing parts that are given by offsets, sizes and strides.

pub(crate) mod rules;

use std::iter::zip;

use ir_core::dialects::scf::{InParallel, WritesShared};
use ir_core::dialects::{Extents, Slice};
use ir_core::ensure;
use ir_core::ir::{
    Attribute, Builder, IsolatedOp, List, Op, Shape, Speculate, Type, Value, VerifyResult,
};

use crate::types::{RANKED_TENSOR, is_all_static, same_element, shape_of};
use crate::{DestinationStyle, result_name};

ir_core::op! {
    /// A part of a tensor. The result may leave out dimensions of size 1.
    pub ExtractSlice = "tensor.extract_slice" {
        operand source: RANKED_TENSOR;
        operand offsets: [INDEX];
        operand sizes: [INDEX];
        operand strides: [INDEX];
        attribute static_offsets: Shape;
        attribute static_sizes: Shape;
        attribute static_strides: Shape;
        result result: RANKED_TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "$source[mixed($offsets, $static_offsets)] [mixed($sizes, $static_sizes)] \
            [mixed($strides, $static_strides)] attr-dict : type($source) to type($result)";
        result_name: result_name;
        verify: |op: ExtractSlice, ir| verify(ir, op.op(), op.source(ir), op.result(ir));
        fold: rules::fold_extract;
        patterns: rules::static_extract;
    }

    template Insertion {
        operand source: RANKED_TENSOR;
        operand dest: RANKED_TENSOR;
        operand offsets: [INDEX];
        operand sizes: [INDEX];
        operand strides: [INDEX];
        attribute static_offsets: Shape;
        attribute static_sizes: Shape;
        attribute static_strides: Shape;
        syntax: "$source into $dest[mixed($offsets, $static_offsets)] \
            [mixed($sizes, $static_sizes)] [mixed($strides, $static_strides)] attr-dict \
            : type($source) into type($dest)";
        verify: |op: Op, ir| verify(ir, op, ir.operand(op, 1), ir.operand(op, 0));
        patterns: rules::static_insert;
    }

    /// The tensor `dest` with a part replaced. The source may leave out dimensions of size 1. No
    /// element may be replaced twice, as with a stride of 0.
    pub InsertSlice = "tensor.insert_slice": Insertion {
        result result = dest;
        traits: NO_EFFECTS;
        implements: Speculate, DestinationStyle;
        result_name: result_name;
        fold: rules::fold_insert;
        patterns: rules::overwrite_slice;
    }

    /// Replaces one thread's part of a shared output of an `scf.forall`.
    pub ParallelInsertSlice = "tensor.parallel_insert_slice": Insertion {
        parent: InParallel;
        implements: WritesShared;
    }
}

/// The attribute of each of a slice's lists. Their operands are the op's last three groups.
const LISTS: [&str; 3] = ["static_offsets", "static_sizes", "static_strides"];

const SEGMENTS: &str = "operandSegmentSizes";

fn numbers(ir: &IsolatedOp, op: Op, name: &str, element: Type) -> Shape {
    let array = ir.attribute(op, name).and_then(|array| array.as_dense_array(element));
    Shape::from_slice(&array.expect("the op was verified"))
}

/// The slice of any of the three ops.
pub(crate) fn slice_of(ir: &IsolatedOp, op: Op) -> Slice {
    let segments = numbers(ir, op, SEGMENTS, Type::I32);
    let tensors = segments.len() - LISTS.len();
    let mut operands = ir.operands(op).skip(tensors);
    let [offsets, sizes, strides] = [0, 1, 2].map(|list| Extents {
        numbers: numbers(ir, op, LISTS[list], Type::I64),
        values: operands.by_ref().take(segments[tensors + list] as usize).collect(),
    });
    Slice { offsets, sizes, strides }
}

/// Sets all operands of any of the three ops.
fn set_parts(ir: &mut IsolatedOp, op: Op, tensors: &[Value], slice: Slice) {
    let mut operands = tensors.to_vec();
    let mut segments = vec![1; tensors.len()];
    for (name, list) in zip(LISTS, [slice.offsets, slice.sizes, slice.strides]) {
        segments.push(list.values.len() as i64);
        operands.extend(list.values);
        ir.set_attribute(op, name, Attribute::dense_array(Type::I64, list.numbers));
    }
    ir.set_attribute(op, SEGMENTS, Attribute::dense_array(Type::I32, segments));
    ir.set_operands(op, &operands);
}

impl ExtractSlice {
    /// Makes one that takes a slice and keeps all its dimensions.
    ///
    /// # Panics
    ///
    /// If the source is no tensor.
    pub fn of(b: &mut Builder, source: Value, slice: Slice) -> Self {
        let element = b.type_of(source).element().expect("the source must be a tensor");
        let ty = Type::tensor(&slice.sizes.numbers, element);
        Self::with_type(b, source, slice, ty)
    }

    /// Makes one whose result has this type, which may leave out dimensions of size 1.
    pub fn with_type(b: &mut Builder, source: Value, slice: Slice, ty: Type) -> Self {
        let Slice { offsets, sizes, strides } = slice;
        Self::build(
            b,
            source,
            &offsets.values,
            &sizes.values,
            &strides.values,
            offsets.numbers,
            sizes.numbers,
            strides.numbers,
            ty,
        )
    }

    /// The part that it reads.
    pub fn slice(self, ir: &IsolatedOp) -> Slice {
        slice_of(ir, self.op())
    }

    /// The sizes of the result.
    pub(crate) fn kept_sizes(self, ir: &IsolatedOp) -> Extents {
        let values = self.sizes(ir);
        Extents::new(shape_of(ir, self.result(ir)), values)
    }
}

impl InsertSlice {
    /// Makes one that puts `source` into a slice of `dest`.
    pub fn of(b: &mut Builder, source: Value, dest: Value, slice: Slice) -> Self {
        let Slice { offsets, sizes, strides } = slice;
        Self::build(
            b,
            source,
            dest,
            &offsets.values,
            &sizes.values,
            &strides.values,
            offsets.numbers,
            sizes.numbers,
            strides.numbers,
        )
    }

    /// The part that it replaces.
    pub fn slice(self, ir: &IsolatedOp) -> Slice {
        slice_of(ir, self.op())
    }
}

impl ParallelInsertSlice {
    /// The part that it replaces.
    pub fn slice(self, ir: &IsolatedOp) -> Slice {
        slice_of(ir, self.op())
    }
}

impl DestinationStyle for InsertSlice {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(self.dest(ir))
    }
}

impl WritesShared for ParallelInsertSlice {
    fn shared_output(&self, ir: &IsolatedOp) -> Value {
        self.dest(ir)
    }
}

/// The verifier checks the far end of a static slice, so one that runs forwards cannot fail.
fn is_in_bounds(ir: &IsolatedOp, op: Op) -> bool {
    is_all_static(ir, op) && slice_of(ir, op).strides.numbers.iter().all(|&stride| stride > 0)
}

impl Speculate for ExtractSlice {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_in_bounds(ir, self.op())
    }
}

impl Speculate for InsertSlice {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_in_bounds(ir, self.op())
    }
}

/// Which of a slice's dimensions a shape has, if it only leaves out some of size 1.
fn kept_dimensions(sizes: &[i64], shape: &[i64]) -> Option<List<usize>> {
    let mut kept = List::new();
    for (dimension, size) in sizes.iter().enumerate() {
        match shape.get(kept.len()) == Some(size) {
            true => kept.push(dimension),
            false => (*size == 1).then_some(())?,
        }
    }
    (kept.len() == shape.len()).then_some(kept)
}

fn verify(ir: &IsolatedOp, op: Op, whole: Value, part: Value) -> VerifyResult {
    let slice = slice_of(ir, op);
    let shape = shape_of(ir, whole);
    let ty = ir.type_of(part);
    slice.verify(shape.len(), shape.len())?;
    same_element(ir.type_of(whole), ty)?;
    ensure!(
        kept_dimensions(&slice.sizes.numbers, shape_of(ir, part)).is_some(),
        "has '{ty}', but the slice is a '{}', less any dimensions of size 1",
        Type::tensor(&slice.sizes.numbers, ty.scalar())
    );
    slice.verify_bounds(shape)
}
