//! Ops that ask for storage of their own.

use ir_core::dialects::{Extents, memref};
use ir_core::ensure;
use ir_core::ir::{Attribute, Builder, IsolatedOp, Type, Value, VerifyResult};
use ir_tensor::{self as tensor, DestinationStyle, TENSOR};

use crate::memory::{BUFFER, until_change};

ir_core::op! {
    /// A tensor that will get a buffer of its own. Its elements are those of `copy`, or undefined.
    pub AllocTensor = "bufferization.alloc_tensor" {
        operand dynamic_sizes: [INDEX];
        operand copy: Option<TENSOR> = result;
        /// How many elements of a sparse tensor are expected not to be zero.
        operand size_hint: Option<INDEX>;
        attribute memory_space: Option<Attribute>;
        result result: TENSOR;
        effects: allocate(result);
        implements: DestinationStyle;
        syntax: "($dynamic_sizes) (copy($copy))? (size_hint=$size_hint)? attr-dict : type($result)";
        verify: verify_alloc;
        patterns: static_sizes;
    }

    /// Frees the buffer that a tensor will get.
    pub DeallocTensor = "bufferization.dealloc_tensor" {
        operand tensor: TENSOR;
        effects: free(tensor);
        syntax: "$tensor attr-dict : type($tensor)";
    }

    /// A buffer with the same elements, which must be freed too.
    pub Clone = "bufferization.clone" {
        operand input: BUFFER;
        result output: BUFFER;
        effects: read(input), allocate(output);
        syntax: "$input attr-dict : type($input) to type($output)";
        patterns: clone_of_cast, short_lived_clone;
    }
}

impl AllocTensor {
    /// The sizes that it is given, unless it copies a tensor.
    fn sizes(self, ir: &IsolatedOp) -> Option<Extents> {
        let shape = ir.type_of(self.result(ir)).shape().filter(|_| self.copy(ir).is_none())?;
        Some(Extents::new(shape, self.dynamic_sizes(ir)))
    }
}

impl DestinationStyle for AllocTensor {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        self.copy(ir)
    }
}

fn verify_alloc(op: AllocTensor, ir: &IsolatedOp) -> VerifyResult {
    if op.copy(ir).is_some() {
        ensure!(op.dynamic_sizes(ir).is_empty(), "takes its sizes from the tensor that it copies");
        return Ok(());
    }
    let sizes = op.sizes(ir).ok_or("needs a ranked type, or a tensor to copy")?;
    sizes.verify("size", sizes.numbers.len())
}

/// Moves constant sizes into the type.
fn static_sizes(op: AllocTensor, b: &mut Builder) -> Option<()> {
    let given = op.sizes(b)?;
    let sizes = Some(given.resolved(b, 0)).filter(|sizes| *sizes != given)?;
    let result = op.result(b);
    let element = b.type_of(result).element()?;
    let has_no_encoding = b.type_of(result) == Type::tensor(&given.numbers, element);
    has_no_encoding.then(|| {
        op.set_dynamic_sizes(b, &sizes.values);
        tensor::refine_result(b, result, Type::tensor(&sizes.numbers, element));
    })
}

#[ir_core::attach(prefix = "bufferization")]
fn dim_of_alloc_tensor(op: tensor::Dim, b: &mut Builder) -> Option<()> {
    let sizes = b.defined_by::<AllocTensor>(op.source(b))?.sizes(b)?;
    let index = usize::try_from(b.constant_of(op.index(b))?.as_i64()?).ok()?;
    let size = sizes.iter().nth(index)?.value(b);
    (size != op.result(b)).then(|| b.replace_op(op, &[size]))
}

fn clone_of_cast(op: Clone, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<memref::Cast>(op.input(b))?.source(b);
    let is_better = source != op.input(b) && b.type_of(source).shape().is_some();
    is_better.then(|| op.set_input(b, source))
}

/// If either buffer is freed before anything is written, one buffer will do.
fn short_lived_clone(op: Clone, b: &mut Builder) -> Option<()> {
    let input = op.input(b);
    let output = op.output(b);
    (input != output && b.type_of(input) == b.type_of(output)).then_some(())?;
    let free = until_change(b, op.op()).last().filter(|&last| b.is::<memref::Dealloc>(last))?;
    [input, output].contains(&b.operand(free, 0)).then(|| {
        b.erase_op(free);
        b.replace_op(op, &[input]);
    })
}
