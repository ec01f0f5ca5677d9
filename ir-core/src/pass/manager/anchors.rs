//! Which units a pipeline takes, and what to tell the user when it cannot take the intended ones.

use super::plan::Layout;
use crate::diagnostic::{Diagnostic, nearest};
use crate::pass::{AnchorKind, DynPass, Element, PassResult, Pipeline, Unit, UnitName};

/// The passes that run on the pipeline's own unit.
pub(super) fn passes(pipeline: &Pipeline) -> impl Iterator<Item = &dyn DynPass> {
    pipeline.elements.iter().filter_map(Element::pass)
}

fn nested(pipeline: &Pipeline) -> impl Iterator<Item = &Pipeline> {
    pipeline.elements.iter().filter_map(Element::nested)
}

pub(super) fn matches(pipeline: &Pipeline, unit: &dyn Unit) -> bool {
    match &pipeline.anchor {
        Some(anchor) => anchor == unit.anchor(),
        None => passes(pipeline).all(|pass| pass.accepts(unit)),
    }
}

/// The only kind of unit that the pipeline can run on, if there is one.
fn sole_anchor(pipeline: &Pipeline) -> Option<&str> {
    pipeline.anchor.as_deref().or_else(|| passes(pipeline).find_map(DynPass::anchor))
}

/// Whether no unit can match both.
pub(super) fn are_disjoint(one: &Pipeline, other: &Pipeline) -> bool {
    sole_anchor(one).zip(sole_anchor(other)).is_some_and(|(one, other)| one != other)
}

/// Refuses a pipeline that is meant for another kind of unit than the one it is given.
pub(super) fn check_outermost(pipeline: &Pipeline, unit: &mut dyn Unit) -> PassResult {
    let Some(anchor) = sole_anchor(pipeline).filter(|&anchor| anchor != unit.anchor()) else {
        let refuser = passes(pipeline).find(|pass| !pass.accepts(unit));
        return refuser.map_or(Ok(()), |pass| Err(refusal(pass, unit)));
    };
    check_isolated(pipeline, unit)?;
    let found = unit.anchor().to_owned();
    let error = Diagnostic::error(format!("the pipeline runs on '{anchor}', but got '{found}'"));
    let mut path = match (unit.path_to(anchor), unit.classify_anchor(anchor)) {
        (Some(path), _) => path,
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
pub(super) fn refusal(pass: &dyn DynPass, unit: &dyn Unit) -> Diagnostic {
    let (argument, name) = (pass.argument(), UnitName::of(unit));
    Diagnostic::error(format!("pass '{argument}' cannot run on {name}"))
        .note(format!("any({argument}) runs it only on the nested units that it accepts"))
}

/// Refuses anchors that the IR knows not to be units.
pub(super) fn check_isolated(pipeline: &Pipeline, sample: &dyn Unit) -> PassResult {
    pipeline.anchor().map_or(Ok(()), |anchor| check_unit(anchor, sample))?;
    nested(pipeline).try_for_each(|nested| check_isolated(nested, sample))
}

fn check_unit(anchor: &str, sample: &dyn Unit) -> PassResult {
    if sample.classify_anchor(anchor) != AnchorKind::NotIsolated {
        return Ok(());
    }
    let error = format!("passes cannot run on '{anchor}', which is not isolated from above");
    Err(Diagnostic::error(error).note("nest them under the function or module around it"))
}

/// Adds every anchor in an initialized pipeline, those inside its passes too.
pub(super) fn list(pipeline: &Pipeline, anchors: &mut Vec<String>) {
    anchors.extend(pipeline.anchor.clone());
    passes(pipeline).for_each(|pass| anchors.extend_from_slice(pass.__inner_anchors()));
    nested(pipeline).for_each(|nested| list(nested, anchors));
}

/// Checks the anchors of the pipelines that passes run themselves, which [`find_idle`] cannot see.
pub(super) fn check_inner(
    pipeline: &Pipeline,
    sample: &dyn Unit,
    warnings: &mut Vec<Diagnostic>,
) -> PassResult {
    for anchor in pipeline.passes().flat_map(DynPass::__inner_anchors) {
        check_unit(anchor, sample)?;
        warnings.extend(explain_unknown(anchor, sample));
    }
    Ok(())
}

/// Warnings for the nested pipelines that ran on nothing, where that looks like a mistake.
///
/// `path` holds the anchors from the root to `pipeline`, with `None` for `any`.
pub(super) fn find_idle<'p>(
    pipeline: &'p Pipeline,
    layout: &Layout,
    path: &mut Vec<Option<&'p str>>,
    root: &mut dyn Unit,
    warnings: &mut Vec<Diagnostic>,
) {
    for (nested, layout) in nested(pipeline).zip(layout.nested()) {
        path.push(sole_anchor(nested));
        if layout.take_has_run() {
            find_idle(nested, layout, path, root, warnings);
        } else {
            warnings.extend(explain_idle(nested, path, root));
        }
        path.pop();
    }
}

fn explain_idle(idle: &Pipeline, path: &[Option<&str>], root: &mut dyn Unit) -> Option<Diagnostic> {
    let anchor = sole_anchor(idle)?;
    if let Some(mut found) = root.path_to(anchor).or((root.anchor() == anchor).then(Vec::new)) {
        let leads_there = |(ours, its): (&Option<&str>, &String)| ours.is_none_or(|it| it == its);
        if path.len() == found.len() && path.iter().zip(&found).all(leads_there) {
            return None;
        }
        found.insert(0, root.anchor().to_owned());
        let is_unit =
            |it| matches!(root.classify_anchor(it), AnchorKind::Unit | AnchorKind::Unsure);
        let advice = match found.iter().find(|it| !is_unit(it)) {
            Some(barrier) => format!("it is in '{barrier}', which pipelines cannot nest under"),
            None => format!("use {}", nest(&found, "...".to_owned())),
        };
        return Some(idle_warning(anchor, "the input has it at another depth").note(advice));
    }
    if root.classify_anchor(anchor) != AnchorKind::Unsure {
        return explain_unknown(anchor, root);
    }
    let mut present = Vec::new();
    anchors_in(root, &mut present);
    let meant = nearest(anchor, present.iter().map(String::as_str))?;
    Some(idle_warning(anchor, "the input has none").note(format!("did you mean '{meant}'?")))
}

fn anchors_in(unit: &mut dyn Unit, anchors: &mut Vec<String>) {
    for nested in unit.nested() {
        if !anchors.iter().any(|anchor| anchor == nested.anchor()) {
            anchors.push(nested.anchor().to_owned());
        }
        anchors_in(nested, anchors);
    }
}

fn idle_warning(anchor: &str, why: &str) -> Diagnostic {
    Diagnostic::warning(format!("'{anchor}(...)' ran on nothing: {why}"))
}

fn explain_unknown(anchor: &str, sample: &dyn Unit) -> Option<Diagnostic> {
    let AnchorKind::Unknown { nearest } = sample.classify_anchor(anchor) else { return None };
    let warning = idle_warning(anchor, "the name is unknown");
    Some(match nearest {
        Some(nearest) => warning.note(format!("did you mean '{nearest}'?")),
        None => warning,
    })
}

/// Pipeline text that runs `inner` under these anchors, outermost first.
pub(in crate::pass) fn nest(anchors: &[String], inner: String) -> String {
    anchors.iter().rfold(inner, |inner, anchor| format!("{anchor}({inner})"))
}
