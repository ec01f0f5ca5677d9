//! The rules that every structured op meets.

use ir_core::ensure;
use ir_core::ir::{DYNAMIC, IsolatedOp, Op, VerifyResult};
use smallvec::SmallVec;

use super::nest::LoopNest;
use super::syntax::SEGMENTS;
use crate::destination::{element_of, is_array, shape_of, verify_outputs};

/// Checks the op, and gives its nest for the rules of its own kind.
pub(crate) fn nest(op: Op, ir: &IsolatedOp) -> Result<LoopNest, ir_core::diagnostic::Diagnostic> {
    let nest = LoopNest::of(ir, op).ok_or("needs a body")?;
    verify_outputs(ir, op, nest.outputs())?;
    operands(&nest, ir)?;
    maps(&nest, ir)?;
    sizes(&nest, &nest.shapes(ir))?;
    body(&nest, ir)?;
    Ok(nest)
}

/// Checks the operands, maps, sizes and body of any structured op.
pub fn verify_structured(op: Op, ir: &IsolatedOp) -> VerifyResult {
    nest(op, ir).map(drop)
}

/// Whether a valid op would still be so if its operands had these shapes, of the same ranks.
pub(crate) fn accepts_shapes(nest: &LoopNest, ir: &IsolatedOp, shapes: &[&[i64]]) -> bool {
    let steps = nest.sizes_for(shapes);
    let agree_exactly = || {
        let mut dimensions =
            nest.maps.iter().zip(shapes).flat_map(|(map, &shape)| map.results.iter().zip(shape));
        dimensions.all(|(index, &size)| index.as_dimension().is_none_or(|it| steps[it] == size))
    };
    // The ops without segments, such as `linalg.map`, match a dynamic size only with a dynamic one.
    let is_lenient = ir.attribute(nest.op, SEGMENTS).is_some();
    sizes(nest, shapes).is_ok() && (is_lenient || agree_exactly())
}

fn operands(nest: &LoopNest, ir: &IsolatedOp) -> VerifyResult {
    ensure!(
        nest.is_on_tensors(ir) != nest.is_on_buffers(ir) || nest.operands.is_empty(),
        "must work either on tensors or on memrefs"
    );
    for (index, ty) in ir.operand_types(nest.op).enumerate() {
        ensure!(!is_array(ty) || ty.shape().is_some(), "operand #{index} must have a known rank");
    }
    Ok(())
}

fn maps(nest: &LoopNest, ir: &IsolatedOp) -> VerifyResult {
    let loops = nest.iterators.len();
    let count = nest.maps.len();
    ensure!(
        count == nest.operands.len(),
        "has {count} indexing maps for {} operands",
        nest.operands.len()
    );
    for (index, (map, &operand)) in nest.maps.iter().zip(&nest.operands).enumerate() {
        let taken = map.dimensions as usize;
        let given = map.results.len();
        let rank = shape_of(ir, operand).len();
        ensure!(map.symbols == 0, "indexing map #{index} must have no symbols");
        ensure!(taken == loops, "has {loops} loops, but indexing map #{index} takes {taken}");
        ensure!(
            given == rank,
            "operand #{index} has rank {rank}, but its map gives {given} indices"
        );
    }
    match nest.size_sources().iter().position(Option::is_none) {
        Some(free) => {
            Err(format!("has no size for loop #{free}: no map gives 'd{free}' alone").into())
        }
        None => Ok(()),
    }
}

/// Looks at the first and the last step only, and only if all loops have static sizes.
fn sizes(nest: &LoopNest, shapes: &[&[i64]]) -> VerifyResult {
    let sizes = nest.sizes_for(shapes);
    if sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    let first: SmallVec<[i64; 8]> = sizes.iter().map(|_| 0).collect();
    let last: SmallVec<[i64; 8]> = sizes.iter().map(|size| size - 1).collect();
    for (operand, (map, &shape)) in nest.maps.iter().zip(shapes).enumerate() {
        for (dimension, (&index, &size)) in map.results.iter().zip(shape).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let place = format_args!("dimension #{dimension} of operand #{operand}");
            let Some((start, end)) = index.evaluate(&first, &[]).zip(index.evaluate(&last, &[]))
            else {
                return Err(format!("cannot compute the index into {place}").into());
            };
            let needed = start.max(end).saturating_add(1);
            ensure!(start.min(end) >= 0, "has a negative index into {place}");
            let may_be_larger = index.as_dimension().is_none();
            ensure!(
                may_be_larger || size == needed,
                "needs {place} to be {needed}, but it is {size}"
            );
            ensure!(size >= needed, "needs {place} to be at least {needed}, but it is {size}");
        }
    }
    Ok(())
}

fn body(nest: &LoopNest, ir: &IsolatedOp) -> VerifyResult {
    let taken = ir.num_arguments(nest.body);
    ensure!(
        taken == nest.operands.len(),
        "has {} operands, but its body takes {taken}",
        nest.operands.len()
    );
    for (index, (ty, &operand)) in ir.argument_types(nest.body).zip(&nest.operands).enumerate() {
        let element = element_of(ir, operand);
        ensure!(
            ty == element,
            "body takes '{ty}' for operand #{index}, whose elements are '{element}'"
        );
    }
    let ends_well =
        ir.last_op(nest.body).is_some_and(|last| ir.name(last).as_str() == "linalg.yield");
    ensure!(ends_well, "body must end in 'linalg.yield'");
    let yielded = nest.yielded(ir);
    let outputs = nest.outputs();
    ensure!(
        yielded.len() == outputs.len(),
        "has {} outputs, but its body yields {} values",
        outputs.len(),
        yielded.len()
    );
    for (index, (&value, &output)) in yielded.iter().zip(outputs).enumerate() {
        let ty = ir.type_of(value);
        let element = element_of(ir, output);
        ensure!(
            ty == element,
            "body yields '{ty}' for output #{index}, whose elements are '{element}'"
        );
    }
    Ok(())
}
