//! A batch pass is a barrier for all of its units, so nested pipelines are cut in front of it and
//! behind it.

use std::mem;

use super::anchors;
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, Element, PassResult, Pipeline};

/// The first batch pass at any depth.
pub(super) fn find(pipeline: &Pipeline) -> Option<&dyn DynPass> {
    pipeline.passes().find(|pass| pass.as_batch_pass().is_some())
}

pub(super) fn is_barrier(element: &Element) -> bool {
    element.pass().is_some_and(|pass| pass.as_batch_pass().is_some())
        || element.nested().and_then(find).is_some()
}

/// Gives each batch pass an element of its own: `f(a,g(b,X),c)` becomes `f(a,g(b)),f(g(X)),f(c)`.
pub(super) fn cut(pipeline: &mut Pipeline) -> PassResult {
    if find(pipeline).is_some() {
        anchors::nested(pipeline).try_for_each(check)?;
        cut_nested(pipeline);
    }
    Ok(())
}

fn cut_nested(pipeline: &mut Pipeline) {
    for element in mem::take(&mut pipeline.elements) {
        match element {
            Element::Nested(nested) if find(&nested).is_some() => {
                pipeline.elements.extend(pieces(nested).into_iter().map(Element::Nested));
            }
            other => pipeline.elements.push(other),
        }
    }
}

fn pieces(mut whole: Pipeline) -> Vec<Pipeline> {
    // The pass that narrows an `any` ends up in only one of the pieces.
    whole.anchor = anchors::sole_anchor(&whole).map(str::to_owned);
    cut_nested(&mut whole);
    let mut pieces: Vec<Pipeline> = Vec::new();
    let mut follows_barrier = true;
    for element in mem::take(&mut whole.elements) {
        let is_barrier = is_barrier(&element);
        if is_barrier || follows_barrier {
            pieces.push(whole.clone());
            // The first piece has taken the warnings.
            whole.clear();
        }
        pieces.last_mut().expect("the first element starts a piece").elements.push(element);
        follows_barrier = is_barrier;
    }
    pieces
}

/// Refuses a nested pipeline whose pieces would not take the same units.
fn check(pipeline: &Pipeline) -> PassResult {
    let Some(barrier) = find(pipeline) else { return Ok(()) };
    let refusal = |other: &dyn DynPass, why: &str| {
        let barrier = barrier.argument();
        let other = other.argument();
        Diagnostic::error(format!("'{barrier}' cannot share a pipeline with '{other}', {why}"))
    };
    for pass in pipeline.choosers() {
        if pass.stage_change().is_some() {
            let error = refusal(pass, "which changes the stage of a nested unit");
            return Err(error.note("give each of them a nested pipeline of its own"));
        }
        if pipeline.anchor.is_none() && pass.has_predicate() {
            let error = refusal(pass, "which chooses the units of that any(...)");
            return Err(error.note("write an anchor in place of 'any'"));
        }
    }
    anchors::nested(pipeline).try_for_each(check)
}

/// The error for a batch pass that another pass would run on nested units.
pub(super) fn refusal_inside(argument: &str) -> Diagnostic {
    let error = format!(
        "'{argument}' takes the whole input in one go, so another pass cannot run it on nested units"
    );
    Diagnostic::error(error).note("put it directly in the pipeline, or in a group on the root")
}
