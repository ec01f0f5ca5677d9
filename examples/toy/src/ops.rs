//! The ops, with all that the standard passes need to know about them.

use ir_core::dialects::function_like::ImplicitCasts;
use ir_core::ensure;
use ir_core::ir::{DenseElements, MakeCast, VerifyResult};
use ir_core::prelude::*;

use crate::types::{Struct, TENSOR, VALUE, any_tensor, fits};

ir_core::dialect!("toy");

ir_core::op! {
    /// A function. It is generic if the shape of an argument is unknown.
    pub(crate) Func = "toy.func": FunctionLike { default_dialect: "toy"; }

    /// Leaves a function.
    pub(crate) Return = "toy.return": ReturnLike { parent: Func; }

    /// Calls a function, whose types may say more or less about shapes than the call's do.
    pub(crate) Call = "toy.call": CallLike {}

    /// A tensor of known numbers.
    pub(crate) Constant = "toy.constant" {
        attribute value: &'static DenseElements;
        result result: TENSOR = value;
        traits: PURE;
        syntax: "attr-dict $value";
    }

    /// Prints the elements of a tensor, one to a line.
    pub(crate) Print = "toy.print" {
        operand input: TENSOR;
        effects: write;
        syntax: "$input attr-dict : type($input)";
    }

    template Computation {
        traits: PURE;
        verify: verify_shapes;
    }

    template Binary: Computation {
        operand lhs: TENSOR;
        operand rhs: TENSOR;
        result result: TENSOR;
        syntax: "$lhs, $rhs attr-dict : signature(operands, results)";
    }

    /// The sum of each pair of elements.
    pub(crate) Add = "toy.add": Binary {}

    /// The product of two matrices.
    pub(crate) MatMul = "toy.matmul": Binary {}

    /// The greater of each element and zero.
    pub(crate) Relu = "toy.relu": Computation {
        operand input: TENSOR;
        result result: TENSOR;
        syntax: "$input attr-dict : signature(operands, results)";
    }

    /// The same value, with a type that says more or less about its shape.
    pub(crate) Cast = "toy.cast": Computation {
        operand input: VALUE;
        result result: VALUE;
        syntax: "$input attr-dict : signature(operands, results)";
    }

    /// Makes a struct.
    pub(crate) MakeStruct = "toy.struct": Computation {
        operand fields: [TENSOR];
        result result: Struct::CONSTRAINT;
        syntax: "$fields attr-dict : signature(operands, results)";
    }

    /// One field of a struct.
    pub(crate) Field = "toy.field": Computation {
        operand input: Struct::CONSTRAINT;
        attribute index: i64;
        result result: TENSOR;
        syntax: "$input[$index] attr-dict : signature(operands, results)";
    }
}

/// The type of an op's result if its operands have these types, or `None` if they do not fit it.
pub(crate) fn result_type(ir: &IsolatedOp, op: Op, operands: &[Type]) -> Option<Type> {
    match (ir.name(op).as_str(), operands) {
        (MakeStruct::NAME, fields) => Some(Struct::new(fields.iter().copied()).ty()),
        (Field::NAME, &[input]) => {
            let index = usize::try_from(ir.cast::<Field>(op)?.index(ir)).ok()?;
            Struct::of(input)?.fields().get(index).copied()
        }
        (Relu::NAME | Cast::NAME, &[input]) => Some(input),
        (Add::NAME | MatMul::NAME, _) if operands.contains(&any_tensor()) => Some(any_tensor()),
        (Add::NAME, &[lhs, rhs]) => (lhs == rhs).then_some(lhs),
        (MatMul::NAME, &[lhs, rhs]) => match (lhs.shape()?, rhs.shape()?) {
            (&[rows, left], &[right, columns]) if left == right => {
                Some(Type::tensor(&[rows, columns], Type::F64))
            }
            _ => None,
        },
        _ => None,
    }
}

fn verify_shapes(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let operands: Vec<Type> = ir.operand_types(op).collect();
    let inferred = result_type(ir, op, &operands).ok_or("has operands that do not fit it")?;
    let declared = ir.type_of(ir.result(op, 0));
    ensure!(fits(inferred, declared), "gives '{inferred}', not '{declared}'");
    Ok(())
}

#[ir_core::attach]
impl ImplicitCasts for Call {
    fn cast(&self, from: Type, to: Type) -> Option<MakeCast> {
        fits(from, to).then_some(|b, value, ty| Cast::build(b, value, ty).result(b))
    }
}
