//! Refusing, before it runs, a pipeline whose stages do not fit.

use super::anchors::{self, own_passes, sole_anchor};
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, Element, PassResult, Pipeline, StageChange, StageInfo, Unit};

/// Checks the manager's own pipeline against its root.
pub(super) fn check(pipeline: &Pipeline, root: &dyn Unit) -> PassResult {
    // A pass may have been nested by its flag, because the stage that it needs was not there.
    anchors::nested(pipeline).flat_map(Pipeline::passes).try_for_each(|pass| match replacement(
        pass,
    ) {
        Some(change) => Err(misfit(&describe(pass), change.from.anchor, None, pipeline)),
        None => Ok(()),
    })?;
    if let Some(pass) = own_passes(pipeline).find(|&pass| replacement(pass).is_some())
        && !root.__is_staged()
    {
        let error = format!("{} replaces the root, which needs room for that", describe(pass));
        return Err(Diagnostic::error(error).note("run the pipeline on `Staged::new(root)`"));
    }
    check_order(pipeline)
}

fn replacement(pass: &dyn DynPass) -> Option<StageChange> {
    pass.stage_change().filter(|change| change.replaces_unit)
}

fn check_order(pipeline: &Pipeline) -> PassResult {
    anchors::nested(pipeline).try_for_each(check_order)?;
    let Some(first) = own_passes(pipeline).find_map(DynPass::stage_change) else { return Ok(()) };
    let mut present = first.from;
    for element in &pipeline.elements {
        match element {
            Element::Nested(nested) => check_nested(nested, present, pipeline)?,
            Element::Pass(pass) => {
                check_pass(&**pass, present, first.replaces_unit, pipeline)?;
                present = pass.stage_change().map_or(present, |change| change.to);
            }
        }
    }
    Ok(())
}

fn check_nested(nested: &Pipeline, present: StageInfo, whole: &Pipeline) -> PassResult {
    match sole_anchor(nested) {
        Some(anchor) if !(present.holds)(anchor) => {
            Err(misfit(&format!("'{nested}'"), anchor, Some(present), whole))
        }
        _ => Ok(()),
    }
}

/// Where stages replace each other, each has a type of its own, and that must fit too.
fn check_pass(
    pass: &dyn DynPass,
    present: StageInfo,
    stages_are_types: bool,
    whole: &Pipeline,
) -> PassResult {
    let other_type = pass.unit_type().filter(|&ty| stages_are_types && ty != present.type_id);
    match (pass.anchor(), other_type) {
        (Some(anchor), _) if anchor != present.anchor => {
            Err(misfit(&describe(pass), anchor, Some(present), whole))
        }
        (_, Some(ty)) => {
            let mut stages = changes(whole).flat_map(|(_, change)| [change.from, change.to]);
            let needed = stages.find(|stage| stage.type_id == ty);
            let anchor = needed.map_or("another IR", |stage| stage.anchor);
            Err(misfit(&describe(pass), anchor, Some(present), whole))
        }
        _ => Ok(()),
    }
}

fn describe(pass: &dyn DynPass) -> String {
    format!("pass '{}'", pass.argument())
}

fn changes(pipeline: &Pipeline) -> impl Iterator<Item = (&str, StageChange)> {
    own_passes(pipeline).filter_map(|pass| Some((pass.argument(), pass.stage_change()?)))
}

fn misfit(what: &str, anchor: &str, present: Option<StageInfo>, whole: &Pipeline) -> Diagnostic {
    let error = Diagnostic::error(match present {
        Some(present) => {
            format!("{what} runs on '{anchor}', but the stage there is '{}'", present.anchor)
        }
        None => format!("{what} runs on '{anchor}' as the root, which is at another stage there"),
    });
    let has_it = |stage: StageInfo| stage.anchor == anchor || (stage.holds)(anchor);
    if let Some((maker, _)) = changes(whole).find(|(_, change)| has_it(change.to)) {
        error.note(format!("it belongs after '{maker}', and before the next stage"))
    } else if let Some((user, _)) = changes(whole).find(|(_, change)| has_it(change.from)) {
        error.note(format!("it belongs before '{user}'"))
    } else {
        error.note(format!("no stage of this pipeline is '{anchor}' or holds one"))
    }
}
