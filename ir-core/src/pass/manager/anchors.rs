//! Which units a pipeline takes, and what to tell the user when it cannot take the intended ones.

use crate::diagnostic::Diagnostic;
use crate::pass::analysis::Ancestor;
use crate::pass::{AnchorKind, DynPass, Element, PassResult, Pipeline, Unit, UnitName};

/// The passes that run on the pipeline's own unit.
pub(super) fn own_passes(pipeline: &Pipeline) -> impl Iterator<Item = &dyn DynPass> {
    pipeline.elements.iter().filter_map(Element::pass)
}

/// Those of them that get the unit at the stage that it comes in.
fn first_passes(pipeline: &Pipeline) -> impl Iterator<Item = &dyn DynPass> {
    let mut has_changed = false;
    own_passes(pipeline)
        .take_while(move |pass| !std::mem::replace(&mut has_changed, pass.stage_change().is_some()))
}

pub(super) fn nested(pipeline: &Pipeline) -> impl Iterator<Item = &Pipeline> {
    pipeline.elements.iter().filter_map(Element::nested)
}

pub(super) fn matches(pipeline: &Pipeline, unit: &dyn Unit) -> bool {
    let is_taken = match &pipeline.anchor {
        Some(anchor) => anchor == unit.anchor(),
        None => first_passes(pipeline).all(|pass| pass.accepts(unit)),
    };
    is_taken && pipeline.guards.iter().all(|guard| guard.accepts(unit))
}

/// The only kind of unit that the pipeline can run on, if there is one.
pub(super) fn sole_anchor(pipeline: &Pipeline) -> Option<&str> {
    pipeline.anchor.as_deref().or_else(|| first_passes(pipeline).find_map(DynPass::anchor))
}

/// Whether no unit can match both.
pub(super) fn are_disjoint(one: &Pipeline, other: &Pipeline) -> bool {
    sole_anchor(one).zip(sole_anchor(other)).is_some_and(|(one, other)| one != other)
}

/// Refuses a pipeline that is meant for another kind of unit than the one it is given.
pub(super) fn check_outermost(
    pipeline: &Pipeline,
    unit: &mut dyn Unit,
    around: Option<&Ancestor>,
) -> PassResult {
    let Some(anchor) = sole_anchor(pipeline).filter(|&anchor| anchor != unit.anchor()) else {
        let refuser = first_passes(pipeline).find(|pass| !pass.accepts(unit));
        let Some(pass) = refuser else { return Ok(()) };
        let mut error = refusal(pass, unit);
        if around.is_some() {
            let found = unit.anchor();
            error = error
                .note(format!("to run it on a unit around this one, move it out of {found}(...)"));
        }
        return Err(error);
    };
    check_isolated(pipeline, unit)?;
    let found = unit.anchor().to_owned();
    let error = Diagnostic::error(format!("the pipeline runs on '{anchor}', but got '{found}'"));
    let mut path = match (unit.path_to(anchor), unit.classify_anchor(anchor)) {
        (Some(path), _) => path,
        (None, _) if around.is_some_and(|around| around.includes(anchor)) => {
            let hint = format!("'{anchor}' is around '{found}': move it out of {found}(...)");
            return Err(error.note(hint));
        }
        (None, AnchorKind::Unknown { nearest: Some(nearest) }) => {
            return Err(error.note(format!("did you mean '{nearest}'?")));
        }
        (None, _) => Vec::new(),
    };
    path.pop();
    path.insert(0, found);
    Err(error.note(format!("nest it: {}", nest(&path, pipeline.to_string()))))
}

/// The error for a pass that has been nested under a unit that it does not accept.
#[cold]
pub(super) fn refusal(pass: &dyn DynPass, unit: &dyn Unit) -> Diagnostic {
    let argument = pass.argument();
    Diagnostic::error(format!("pass '{argument}' cannot run on {}", UnitName::of(unit)))
        .note(format!("any({argument}) runs it only on the nested units that it accepts"))
}

/// Refuses anchors that the IR knows not to be units.
pub(super) fn check_isolated(pipeline: &Pipeline, sample: &dyn Unit) -> PassResult {
    pipeline.anchor().map_or(Ok(()), |anchor| check_unit(anchor, sample))?;
    nested(pipeline).try_for_each(|nested| check_isolated(nested, sample))
}

pub(super) fn check_unit(anchor: &str, sample: &dyn Unit) -> PassResult {
    if sample.classify_anchor(anchor) != AnchorKind::NotIsolated {
        return Ok(());
    }
    let error = format!("passes cannot run on '{anchor}', which is not isolated from above");
    Err(Diagnostic::error(error).note("nest them under the function or module around it"))
}

/// Adds the anchors of the pipeline and of those nested in it.
pub(super) fn list(pipeline: &Pipeline, anchors: &mut Vec<String>) {
    anchors.extend(pipeline.anchor.clone());
    nested(pipeline).for_each(|nested| list(nested, anchors));
}

/// Pipeline text that runs `inner` under these anchors, outermost first.
pub(in crate::pass) fn nest(anchors: &[String], inner: String) -> String {
    anchors.iter().rfold(inner, |inner, anchor| format!("{anchor}({inner})"))
}
