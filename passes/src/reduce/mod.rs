//! Shrinking the MLIR-compatible IR: symbols, blocks, ops, operands, results and attributes.
//!
//! Each step changes the places that a [`Selection`] takes, and need not keep the meaning or even
//! the validity: the [`Reducer`] verifies each candidate, and keeps it only if it still fails.

mod blocks;
mod data;
mod functions;
mod ops;
mod regions;
mod stand_in;

use ir_core::pass::{Case, Reducer, Selection};
use ir_core::prelude::*;
use ir_core::stack::with_room;

use stand_in::Source;

type Step = fn(&mut IsolatedOp, &mut Selection);

/// Those that take the most away come first.
const STEPS: &[Step] = &[
    data::forget_locations,
    functions::erase_bodies,
    functions::erase_results,
    blocks::return_early,
    blocks::choose_successors,
    blocks::erase_unreachable,
    blocks::erase_orphans,
    blocks::adopt_orphans,
    blocks::merge,
    ops::erase_dead,
    |ir, selection| ops::erase(ir, selection, Source::Parameter),
    functions::erase_parameters,
    regions::inline,
    |ir, selection| ops::erase(ir, selection, Source::FirstOperand),
    |ir, selection| ops::erase(ir, selection, Source::LastOperand),
    |ir, selection| ops::erase(ir, selection, Source::Constant),
    functions::return_operands,
    regions::erase_carried_values,
    regions::clear,
    blocks::erase_arguments,
    functions::merge_parameters,
    ops::erase_unused_results,
    ops::erase_single_operands,
    data::erase_attributes,
    data::flatten_elements,
    data::erase_resources,
];

/// Shrinks the pipeline and the IR until no single change makes either smaller.
///
/// ```
/// use ir_core::pass::Reducer;
/// use ir_core::prelude::*;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%a: i8, %b: i8) -> i8 {
///        %sum = arith.addi %a, %b : i8
///        %product = arith.muli %sum, %b : i8
///        return %product : i8
///      }",
/// )?;
/// let reducer = Reducer::with_test(module, Pipeline::new("builtin.module"), |case| {
///     Ok(case.ir.to_string().contains("muli"))
/// })?;
/// let small = ir_passes::reduce::reduce(reducer)?;
/// assert!(small.ir.to_string().contains("@f(%arg0: i8) {\n    %0 = arith.muli %arg0, %arg0"));
/// # Ok::<(), Diagnostic>(())
/// ```
pub fn reduce(mut reducer: Reducer<IsolatedOp>) -> Result<Case<IsolatedOp>, Diagnostic> {
    let mut has_shrunk = true;
    while has_shrunk {
        // Each later try is cheaper for it, and its own tries get cheaper by halves.
        has_shrunk = reducer.shrink(functions::erase_symbols)?;
        has_shrunk |= reducer.shrink_pipeline()?;
        for step in STEPS {
            has_shrunk |= reducer.shrink(step)?;
        }
    }
    Ok(reducer.best().clone())
}

/// Visits the op and each isolated op in it, the outer ones first.
fn for_each_unit(ir: &mut IsolatedOp, visit: &mut dyn FnMut(&mut IsolatedOp)) {
    visit(ir);
    for (_, nested) in ir.isolated_ops_mut() {
        with_room(|| for_each_unit(nested, visit));
    }
}

/// Lists the places in each unit, and changes those that are selected, the last one first. So a
/// use goes before its definition, and an op before the one around it.
fn edit_places<P>(
    ir: &mut IsolatedOp,
    selection: &mut Selection,
    places: impl Fn(&IsolatedOp) -> Vec<P>,
    mut change: impl FnMut(&mut IsolatedOp, P),
) {
    for_each_unit(ir, &mut |unit| {
        for place in selection.among(places(unit)).into_iter().rev() {
            change(unit, place);
        }
    });
}

/// The ops of one storage but for its root, in the order of the text.
fn inner_ops(ir: &IsolatedOp) -> impl Iterator<Item = Op> {
    ir.descendants(ir.root()).filter(|&op| op != ir.root())
}

/// `count` flags, of which only one is set.
fn only(index: usize, count: usize) -> Vec<bool> {
    (0..count).map(|other| other == index).collect()
}
