//! Shape inference, as a forward analysis whose facts are types.

use ir_core::dataflow::{Forward, ForwardFacts, Lattice, SparseForward};
use ir_core::ensure;
use ir_core::prelude::*;

use crate::ops::{Func, Return, result_type};
use crate::types::{fits, is_shaped, join};

#[derive(Clone, PartialEq)]
struct Shape(Type);

impl Lattice for Shape {
    fn join(&self, other: &Self) -> Self {
        Self(join(self.0, other.0))
    }
}

struct Shapes;

impl SparseForward for Shapes {
    type Fact = Shape;

    fn unknown(&self, ir: &IsolatedOp, value: Value) -> Shape {
        Shape(ir.type_of(value))
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Shape>) {
        let operands: Vec<Type> = ir.operands(op).map(|operand| facts[operand].0).collect();
        if let Some(ty) = result_type(ir, op, &operands) {
            facts.set(ir.result(op, 0), Shape(ty));
        }
    }
}

/// Gives each tensor its shape, through loops and calls. It is an error if a value has no single one.
#[derive(Pass)]
#[pass(anchor = builtin::Module)]
pub(crate) struct InferShapes;

impl Run for InferShapes {
    fn run(&mut self, module: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        // Code that never runs must be well typed too.
        let shapes = Forward::solve_with_dead_code(&Shapes, module);
        for (_, ir) in module.isolated_ops_mut() {
            let Some(function) = ir.cast::<Func>(ir.root()) else { continue };
            for op in [ir.root()].into_iter().chain(ir.descendants(ir.root())).collect::<Vec<_>>() {
                refine(ir, op, &shapes).map_err(|error| ir.error(op, error))?;
            }
            update_signature(ir, function);
        }
        Ok(())
    }
}

/// Sets the types of the values that an op defines.
fn refine(ir: &mut IsolatedOp, op: Op, shapes: &Forward<Shapes>) -> PassResult {
    let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
    let values: Vec<Value> =
        blocks.flat_map(|block| ir.arguments(block)).chain(ir.results(op)).collect();
    for value in values {
        let Some(&Shape(inferred)) = shapes.get(ir, value) else { continue };
        let declared = ir.type_of(value);
        ensure!(is_shaped(inferred), "has a value with no single shape: '{inferred}'");
        ensure!(fits(inferred, declared), "gets '{inferred}' where it declares '{declared}'");
        ir.set_type(value, inferred);
    }
    Ok(())
}

fn update_signature(ir: &mut IsolatedOp, function: Func) {
    let Some(entry) = ir.entry_block(function.body(ir)) else { return };
    let end = ir.ops_of_type::<Return>().next().map(|end| ir.types_of(&end.operands(ir)));
    let results = end.unwrap_or_else(|| function.function_type(ir).results.clone());
    let ty = Type::function(ir.argument_types(entry), results);
    function.set_function_type(ir, ty.as_function().expect("it was made as one"));
}
