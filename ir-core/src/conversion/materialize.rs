//! Turning the casts that a conversion still needs into real ops.

use super::bridge::{Bridge, Direction, after_definition};
use super::reconcile::reconcile_casts;
use super::types::TypeConverter;
use crate::diagnostic::Diagnostic;
use crate::ir::{Builder, Dominance, IsolatedOp, List, Op, Type, Value, Values};

/// Removes the casts that cancel out, and gives the rest to the converter's materializations.
pub(super) fn resolve_casts(ir: &mut IsolatedOp, bridge: &Bridge) -> Result<(), Diagnostic> {
    reconcile_casts(ir);
    let casts: Vec<(Op, Direction)> =
        ir.descendants(ir.root()).filter_map(|op| Some((op, bridge.casts[op]?))).collect();
    if casts.is_empty() {
        return Ok(());
    }
    let dominance = Dominance::new(ir);
    let late: Vec<(Op, Value)> = casts
        .iter()
        .filter_map(|&(cast, _)| Some((cast, late_input(ir, &dominance, cast)?)))
        .collect();
    for (cast, input) in late {
        if let Some(point) = after_definition(ir, input) {
            ir.insert(cast, point);
        }
    }
    casts.into_iter().try_for_each(|(cast, to)| materialize(ir, bridge.converter, cast, to))
}

/// The last input that is defined only after the cast, which stands where the replaced op stood.
fn late_input(ir: &IsolatedOp, dominance: &Dominance, cast: Op) -> Option<Value> {
    let precedes = |first: Value, second: Value| match ir.defining_op(second) {
        Some(op) => dominance.is_available(ir, first, op),
        None => (ir.defining_block(first).zip(ir.defining_block(second))).is_some_and(
            |(above, below)| above != below && dominance.block_dominates(above, below),
        ),
    };
    let late = ir.operands(cast).filter(|&input| !dominance.is_available(ir, input, cast));
    late.reduce(|last, input| if precedes(last, input) { input } else { last })
}

fn materialize(
    ir: &mut IsolatedOp,
    converter: &TypeConverter,
    cast: Op,
    direction: Direction,
) -> Result<(), Diagnostic> {
    let (kind, ways) = match direction {
        Direction::Source => ("source", &converter.to_source),
        Direction::Target => ("target", &converter.to_target),
    };
    let inputs: Values = ir.operands(cast).collect();
    let types: List<Type> = ir.result_types(cast).collect();
    let revision = ir.local_revision();
    for make in ways {
        let problem = match make(&mut Builder::before(ir, cast), &inputs, &types) {
            None if ir.local_revision() == revision => continue,
            None => "changed the IR, and then declined".to_owned(),
            Some(values) if ir.types_of(&values) != types => {
                format!("made {}", quoted(ir.types_of(&values)))
            }
            Some(values) => {
                ir.replace_op(cast, &values);
                return Ok(());
            }
        };
        let message = format!("a {kind} materialization to {} {problem}", quoted(types));
        return Err(Diagnostic::error(message).at(ir.location(cast).position()));
    }
    Ok(())
}

/// A list of types for a message.
pub(super) fn quoted(types: impl IntoIterator<Item = Type>) -> String {
    let types: Vec<String> = types.into_iter().map(|ty| format!("'{ty}'")).collect();
    if types.is_empty() { "nothing".to_owned() } else { types.join(", ") }
}
