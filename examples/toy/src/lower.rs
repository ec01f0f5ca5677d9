//! Lowering to the core dialects: a tensor becomes a memref, and a struct one memref for each field.

use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target, TypeConverter};
use ir_core::ir::AttributeValue;
use ir_core::prelude::*;

use crate::ops::*;
use crate::types::{Struct, is_tensor};

/// Replaces the `toy` dialect with functions, loops and memrefs. All shapes must be known.
#[derive(Pass)]
#[pass(anchor = builtin::Module)]
pub(crate) struct LowerToy;

impl Run for LowerToy {
    fn run(&mut self, module: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let types = TypeConverter::new()
            .expand(|ty| Some(Struct::of(ty)?.fields()))
            .map(|ty| Some(Type::memref(ty.shape().filter(|_| is_tensor(ty))?, Type::F64)))
            .illegal(Type::is_tensor);
        let target = Target::new()
            .legal_dialects(["arith", "cf", "func", "memref", "scf"])
            .illegal_dialects(["toy"]);
        Conversion::new(target)
            .with_types(types)
            .rename::<Func, func::Func>()
            .rename::<Call, func::Call>()
            .rename::<Return, func::Return>()
            .pattern(|op: MakeStruct, r| r.forward_operands(op))
            .pattern(|op: Cast, r| r.forward_operands(op))
            .pattern(lower_add)
            .pattern(lower_relu)
            .pattern(lower_field)
            .pattern(lower_constant)
            .pattern(lower_matmul)
            .pattern(lower_print)
            .apply_full(module)?;
        Ok(())
    }
}

fn lower_field(op: Field, r: &mut Rewriter) -> ConversionResult {
    let field = r.converted(op.input(r))?[op.index(r) as usize];
    r.replace_op(op, &[field]);
    Ok(())
}

/// Replaces an op with a new buffer, each of whose elements `compute` makes from its indices.
fn fill(
    op: Op,
    r: &mut Rewriter,
    compute: impl FnOnce(&mut Builder, &[Value]) -> Value,
) -> ConversionResult {
    let ty = r.single_type(r.type_of(r.result(op, 0)))?;
    let shape = ty.shape().ok_or("its result has no shape")?;
    let buffer = memref::Alloc::build(r, &[], &[], ty).memref(r);
    scf::For::over(r, shape, |b, indices| {
        let element = compute(b, indices);
        memref::Store::build(b, element, buffer, indices);
    });
    r.replace_op(op, &[buffer]);
    Ok(())
}

fn load(b: &mut Builder, buffer: Value, indices: &[Value]) -> Value {
    memref::Load::build(b, buffer, indices).result(b)
}

fn lower_add(op: Add, r: &mut Rewriter) -> ConversionResult {
    let inputs = [r.single(op.lhs(r))?, r.single(op.rhs(r))?];
    fill(op.op(), r, |b, at| {
        let [left, right] = inputs.map(|input| load(b, input, at));
        arith::AddF::build(b, left, right).result(b)
    })
}

fn lower_relu(op: Relu, r: &mut Rewriter) -> ConversionResult {
    let input = r.single(op.input(r))?;
    fill(op.op(), r, |b, at| {
        let element = load(b, input, at);
        let zero = arith::Constant::float(b, Type::F64, 0.0);
        arith::MaximumF::build(b, element, zero).result(b)
    })
}

fn lower_matmul(op: MatMul, r: &mut Rewriter) -> ConversionResult {
    let lhs = r.single(op.lhs(r))?;
    let rhs = r.single(op.rhs(r))?;
    let length = r.type_of(lhs).shape().ok_or("its operand has no shape")?[1];
    fill(op.op(), r, |b, at| {
        let bounds = [0, length, 1].map(|bound| arith::Constant::index(b, bound));
        let zero = arith::Constant::float(b, Type::F64, 0.0);
        let sum = scf::For::with_body(b, bounds, &[zero], |b, k, sum| {
            let left = load(b, lhs, &[at[0], k]);
            let right = load(b, rhs, &[k, at[1]]);
            let product = arith::MulF::build(b, left, right).result(b);
            [arith::AddF::build(b, sum[0], product).result(b)]
        });
        sum.results(b)[0]
    })
}

fn lower_constant(op: Constant, r: &mut Rewriter) -> ConversionResult {
    let elements = op.value(r).to_attribute();
    let buffer = memref::GetGlobal::constant(r, elements);
    r.replace_with(op, buffer);
    Ok(())
}

fn lower_print(op: Print, r: &mut Rewriter) -> ConversionResult {
    let buffer = r.single(op.input(r))?;
    let shape = r.type_of(buffer).shape().ok_or("its operand has no shape")?;
    scf::For::over(r, shape, |b, indices| {
        let element = load(b, buffer, indices);
        func::Call::external(b, "printF64", &[element], &[]);
        func::Call::external(b, "printNewline", &[], &[]);
    });
    r.erase_op(op);
    Ok(())
}
