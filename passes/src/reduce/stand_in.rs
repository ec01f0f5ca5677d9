//! Values that take the place of those that are erased.

use std::iter::successors;

use ir_core::ir::{AttributeKind, Callable, DenseElements, FunctionType, TypeKind};
use ir_core::prelude::*;

use crate::callable;

/// The attribute in which a function keeps its signature.
const FUNCTION_TYPE: &str = "function_type";

/// Where a stand-in comes from. All fall back on a constant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// A new parameter of the function, which costs no op and can have any value.
    Parameter,
    /// The op's first operand of the type, or else an earlier value.
    FirstOperand,
    /// The same from the other end.
    LastOperand,
    /// Zero, or poison for a type that has no zero.
    Constant,
}

/// A value of this type that is available in front of `op`.
pub(super) fn stand_in(ir: &mut IsolatedOp, op: Op, ty: Type, source: Source) -> Value {
    let fits = |value: &Value| ir.type_of(*value) == ty && ir.defining_op(*value) != Some(op);
    let found = match source {
        Source::FirstOperand => ir.operands(op).chain(earlier_values(ir, op)).find(fits),
        Source::LastOperand => ir.operands(op).rev().chain(earlier_values(ir, op)).find(fits),
        Source::Parameter => add_parameter(ir, ty),
        Source::Constant => None,
    };
    found.unwrap_or_else(|| {
        let mut b = Builder::before(ir, op);
        let zero = zero(ty).and_then(|zero| b.constant(zero, ty));
        zero.unwrap_or_else(|| ub::Poison::build(&mut b, ty).result(&b))
    })
}

/// Gives the uses of `value` a stand-in from in front of `op`.
pub(super) fn replace_uses(ir: &mut IsolatedOp, value: Value, op: Op, source: Source) {
    if ir.is_used(value) {
        let new = stand_in(ir, op, ir.type_of(value), source);
        ir.replace_uses(value, new);
    }
}

/// Erases an op whose results may still be used.
pub(super) fn erase_op(ir: &mut IsolatedOp, op: Op, source: Source) {
    for result in ir.results(op).collect::<Vec<_>>() {
        replace_uses(ir, result, op, source);
    }
    ir.erase_op(op);
}

/// Values from this block and those around it, the nearest first.
fn earlier_values(ir: &IsolatedOp, op: Op) -> impl Iterator<Item = Value> {
    /// Keeps the search short in a long block that has nothing of the type.
    const NEARBY: usize = 64;
    successors(Some(op), |&op| ir.parent(op)).flat_map(move |op| {
        let earlier = successors(ir.previous_op(op), |&op| ir.previous_op(op)).take(NEARBY);
        let arguments = ir.block_of(op).into_iter().flat_map(|block| ir.arguments(block));
        earlier.flat_map(|op| ir.results(op)).chain(arguments)
    })
}

fn zero(ty: Type) -> Option<Attribute> {
    let scalar = match ty.scalar().kind() {
        TypeKind::Integer(..) | TypeKind::Index => Attribute::integer(ty.scalar(), 0),
        TypeKind::Float(_) => Attribute::float(ty.scalar(), 0.0),
        _ => return None,
    };
    if ty == ty.scalar() { Some(scalar) } else { DenseElements::splat(ty, scalar).map(Into::into) }
}

fn add_parameter(ir: &mut IsolatedOp, ty: Type) -> Option<Value> {
    let mut signature = signature(ir)?.clone();
    let entry = callable::entry(ir)?;
    signature.inputs.push(ty);
    set_signature(ir, signature);
    if let Some(old) = ir.attribute(ir.root(), "arg_attrs").and_then(Attribute::as_array) {
        let blank = Attribute::new(AttributeKind::Dictionary(Default::default()));
        let all = Attribute::array(old.iter().copied().chain([blank]));
        ir.set_attribute(ir.root(), "arg_attrs", all);
    }
    Some(ir.add_argument(entry, ty, ir.location(ir.root())))
}

/// The signature of a function that keeps it in the usual attribute.
pub(super) fn signature(ir: &IsolatedOp) -> Option<&'static FunctionType> {
    let stated = ir.attribute(ir.root(), FUNCTION_TYPE)?.as_type()?.as_function()?;
    let callable = ir.interface::<dyn Callable>(ir.root())?;
    (callable.signature(ir) == stated).then_some(stated)
}

pub(super) fn set_signature(ir: &mut IsolatedOp, signature: FunctionType) {
    let ty = Type::new(TypeKind::Function(signature));
    ir.set_attribute(ir.root(), FUNCTION_TYPE, Attribute::new(AttributeKind::Type(ty)));
}
