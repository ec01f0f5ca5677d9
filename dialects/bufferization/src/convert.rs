//! Ops that turn a tensor into a buffer, or a buffer into a tensor.

use ir_core::dialects::memref;
use ir_core::ensure;
use ir_core::ir::{
    Builder, InsertPoint, IsolatedOp, MemRefType, Op, Type, TypeConstraint, TypeKind, Value,
    VerifyResult,
};
use ir_tensor::{self as tensor, DestinationStyle, TENSOR};

use crate::memory::{BUFFER, earlier_ops, is_last_use, lasts_for, readers, until_change};

const TENSOR_OR_BUFFER: TypeConstraint =
    TypeConstraint::new("a tensor or a memref", |ty| ty.is_tensor() || BUFFER.accepts(ty));

ir_core::op! {
    /// A tensor of the elements that a buffer has now.
    pub ToTensor = "bufferization.to_tensor" {
        operand buffer: BUFFER;
        /// Promises that no other such op takes this buffer, or one that aliases it.
        flag restrict;
        /// Lets ops on the tensor be done in place, in this buffer.
        flag writable;
        result result: TENSOR;
        effects: read(buffer);
        syntax: "$buffer (restrict$restrict)? (writable$writable)? attr-dict \
            : type($buffer) to type($result)";
        verify: verify_conversion;
        patterns: tensor_of_own_buffer;
    }

    /// A buffer with the elements of a tensor. It may be the one that the tensor came from.
    pub ToBuffer = "bufferization.to_buffer" {
        operand tensor: TENSOR;
        /// Promises that nothing writes to the buffer.
        flag read_only;
        result buffer: BUFFER;
        // Two of them cannot be merged, since each may be written. Yet neither is sure to be fresh.
        effects: allocate;
        syntax: "$tensor (read_only$read_only)? attr-dict : type($tensor) to type($buffer)";
        verify: verify_conversion;
        patterns: buffer_of_own_tensor, read_original, read_earlier_buffer, buffer_of_cast;
    }

    /// Copies a tensor to a buffer, or to the buffer that the tensor `dest` will get.
    pub MaterializeInDestination = "bufferization.materialize_in_destination" {
        operand source: TENSOR;
        operand dest: TENSOR_OR_BUFFER;
        /// As for [`ToTensor`]. Only a memref may have it.
        flag restrict;
        /// Set exactly if the destination is a memref.
        flag writable;
        /// The new tensor, if the destination is one.
        result result: Option<TENSOR>;
        traits: BUFFER_EFFECTS;
        effects: write(dest);
        implements: DestinationStyle;
        syntax: "$source in (restrict$restrict)? (writable$writable)? $dest attr-dict \
            : signature(operands, results)";
        verify: verify_materialize;
        patterns: materialize_in_cast;
    }
}

impl DestinationStyle for MaterializeInDestination {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(self.dest(ir))
    }
}

fn verify_conversion(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let from = ir.type_of(ir.operand(op, 0));
    let to = ir.type_of(ir.result(op, 0));
    let same = from.shape() == to.shape() && from.element() == to.element();
    ensure!(same, "needs one shape and element type, but has '{from}' and '{to}'");
    Ok(())
}

fn verify_materialize(op: MaterializeInDestination, ir: &IsolatedOp) -> VerifyResult {
    let from = ir.type_of(op.source(ir));
    let to = ir.type_of(op.dest(ir));
    let result = op.result(ir).map(|result| ir.type_of(result));
    if to.is_tensor() {
        ensure!(result == Some(to), "must give a result of its destination's type, '{to}'");
        let is_plain = !op.restrict(ir) && !op.writable(ir);
        ensure!(is_plain, "takes 'restrict' and 'writable' only with a memref");
    } else {
        ensure!(result.is_none(), "has no result if its destination is a memref");
        ensure!(op.writable(ir), "needs 'writable' with a memref");
    }
    let fits = from.element() == to.element()
        && from.shape().is_some() == to.shape().is_some()
        && tensor::shapes_agree(from, to);
    ensure!(fits, "needs one shape and element type, but has '{from}' and '{to}'");
    Ok(())
}

/// The tensor whose elements a buffer still has when an op reads it.
fn content(ir: &IsolatedOp, buffer: Value, reader: Op) -> Option<Value> {
    let maker = ir.defined_by::<ToBuffer>(buffer)?;
    let is_unchanged = maker.read_only(ir)
        || readers(ir, buffer).is_some()
        || until_change(ir, maker.op()).any(|op| op == reader);
    is_unchanged.then(|| maker.tensor(ir))
}

fn tensor_of_own_buffer(op: ToTensor, b: &mut Builder) -> Option<()> {
    let result = op.result(b);
    let tensor = content(b, op.buffer(b), op.op())?;
    (tensor != result && b.type_of(tensor) == b.type_of(result))
        .then(|| b.replace_op(op, &[tensor]))
}

#[ir_core::attach(prefix = "bufferization")]
fn load_of_to_buffer(op: memref::Load, b: &mut Builder) -> Option<()> {
    let tensor = content(b, op.memref(b), op.op())?;
    let indices = op.indices(b);
    let extract = tensor::Extract::build(b, tensor, &indices);
    b.replace_with(op, extract);
    Some(())
}

/// Hands on a local allocation that is used up, in place of a copy of it.
fn buffer_of_own_tensor(op: ToBuffer, b: &mut Builder) -> Option<()> {
    let tensor = op.tensor(b);
    let read = b.defined_by::<ToTensor>(tensor).filter(|_| b.has_one_use(tensor))?;
    let original = read.buffer(b);
    let fits = b.type_of(original) == b.type_of(op.buffer(b)) && b.block_of(read) == b.block_of(op);
    (fits && is_last_use(b, original, read.op())).then(|| b.replace_op(op, &[original]))
}

/// The users of a copy that may as well share its memory. A writable tensor claims its buffer.
fn sharing_readers(ir: &IsolatedOp, op: ToBuffer) -> Option<Vec<Op>> {
    let claims = |&user: &Op| ir.cast::<ToTensor>(user).is_some_and(|it| it.writable(ir));
    readers(ir, op.buffer(ir)).filter(|users| !users.iter().any(claims))
}

/// Reads the buffer that the tensor came from, if that stays as it is for long enough.
fn read_original(op: ToBuffer, b: &mut Builder) -> Option<()> {
    let read = b.defined_by::<ToTensor>(op.tensor(b))?;
    let original = read.buffer(b);
    let copy = op.buffer(b);
    // Bufferization may write to a writable tensor's buffer for its other users.
    let is_claimed = read.writable(b) && !b.has_one_use(op.tensor(b));
    let fits = original != copy && b.type_of(original) == b.type_of(copy) && !is_claimed;
    (fits && lasts_for(b, original, read.op(), &sharing_readers(b, op)?))
        .then(|| b.replace_op(op, &[original]))
}

/// One buffer will do for two that are only read.
fn read_earlier_buffer(op: ToBuffer, b: &mut Builder) -> Option<()> {
    let is_equal = |other: &ToBuffer| {
        other.tensor(b) == op.tensor(b) && b.type_of(other.buffer(b)) == b.type_of(op.buffer(b))
    };
    let earlier = earlier_ops(b, op.op()).filter_map(|it| b.cast(it)).find(is_equal)?;
    sharing_readers(b, earlier).and(sharing_readers(b, op))?;
    b.replace_with(op, earlier);
    Some(())
}

/// Moves a cast that forgets sizes from the tensor to the buffer.
fn buffer_of_cast(op: ToBuffer, b: &mut Builder) -> Option<()> {
    let source = tensor::before_forgetful_cast(b, op.tensor(b))?;
    let buffer = op.buffer(b);
    let old = b.type_of(buffer);
    let model = old.as_memref().filter(|model| model.layout.is_none())?;
    let shape = b.type_of(source).shape().map(Into::into);
    let ty = Type::new(TypeKind::MemRef(MemRefType { shape, ..model.clone() }));
    op.set_tensor(b, source);
    b.set_type(buffer, ty);
    let cast = memref::Cast::build(&mut b.at(InsertPoint::After(op.op())), buffer, old);
    let dest = cast.dest(b);
    b.replace_uses_if(buffer, dest, |_, used| used.op != cast.op());
    Some(())
}

fn materialize_in_cast(op: MaterializeInDestination, b: &mut Builder) -> Option<()> {
    let old = [op.source(b), op.dest(b)];
    let [source, dest] = old.map(|it| tensor::before_forgetful_cast(b, it).unwrap_or(it));
    let is_ranked = b.type_of(old[0]).shape().is_some();
    let fits = is_ranked && tensor::shapes_agree(b.type_of(source), b.type_of(dest));
    (fits && [source, dest] != old).then(|| {
        b.set_operands(op, &[source, dest]);
        if let Some(result) = op.result(b) {
            let ty = b.type_of(dest);
            tensor::refine_result(b, result, ty);
        }
    })
}

#[ir_core::attach(prefix = "bufferization")]
fn dim_of_to_tensor(op: tensor::Dim, b: &mut Builder) -> Option<()> {
    let buffer = b.defined_by::<ToTensor>(op.source(b))?.buffer(b);
    let index = op.index(b);
    let dim = memref::Dim::build(b, buffer, index);
    b.replace_with(op, dim);
    Some(())
}

#[ir_core::attach(prefix = "bufferization")]
fn dim_of_to_buffer(op: memref::Dim, b: &mut Builder) -> Option<()> {
    let tensor = b.defined_by::<ToBuffer>(op.source(b))?.tensor(b);
    let index = op.index(b);
    let dim = tensor::Dim::build(b, tensor, index);
    b.replace_with(op, dim);
    Some(())
}
