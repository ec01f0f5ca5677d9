//! What can be added to a pipeline, and where it fits.

use super::{ANY, Element, Nesting, Pipeline};
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, PassResult, Run};

/// What [`Pipeline::add`] takes: a derived pass, a named pipeline, a `Box<dyn DynPass>`, a
/// pipeline to nest, an [`Element`], or text to [append](Pipeline::append). It is not for others to
/// implement.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be added to a pipeline",
    note = "a pipeline takes a pass that implements `Run`, a named pipeline, or another `Pipeline`"
)]
pub trait Step {
    /// Appends this to `pipeline`, or leaves it as it was.
    #[doc(hidden)]
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult;
}

#[diagnostic::do_not_recommend]
impl<P: Run> Step for P {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        <dyn DynPass>::new(self).__add_to(pipeline)
    }
}

impl Step for Box<dyn DynPass> {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        let anchor = self.anchor().map(str::to_owned);
        let argument = self.argument().to_owned();
        pipeline.add_under(&argument, anchor.as_deref(), vec![Element::Pass(self)])
    }
}

impl Step for &str {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append(self).map(drop)
    }
}

impl Step for Element {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        match self {
            Self::Pass(pass) => pass.__add_to(pipeline),
            Self::Nested(nested) => nested.__add_to(pipeline),
        }
    }
}

impl Step for Pipeline {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.elements.push(Element::Nested(self));
        Ok(())
    }
}

impl Pipeline {
    /// The anchor to nest under, for a step that needs `anchor` and cannot run here.
    pub(super) fn misfit<'a>(&self, anchor: Option<&'a str>) -> Option<&'a str> {
        anchor.filter(|&anchor| ![anchor, ANY].contains(&self.present_anchor()))
    }

    /// Whether a step that needs `anchor` is at the wrong stage, which no nesting can mend.
    pub(super) fn is_wrong_stage(&self, anchor: &str, replaces_root: bool) -> bool {
        replaces_root || self.stage.is_some_and(|stage| !(stage.holds)(anchor))
    }

    /// Appends what `argument` stands for, which needs a unit with this anchor.
    pub(super) fn add_under(
        &mut self,
        argument: &str,
        anchor: Option<&str>,
        mut elements: Vec<Element>,
    ) -> PassResult {
        let mut changes = elements.iter().filter_map(|element| element.pass()?.stage_change());
        let change = changes.next_back();
        match self.misfit(anchor) {
            None => {
                self.stage = change.map(|change| change.to).or(self.stage);
                self.elements.append(&mut elements);
            }
            Some(anchor)
                if self.is_wrong_stage(anchor, change.is_some_and(|it| it.replaces_unit)) =>
            {
                let present = self.present_anchor();
                let error =
                    format!("'{argument}' runs on '{anchor}', but the stage here is '{present}'");
                return Err(error.into());
            }
            Some(anchor) if self.nesting == Nesting::Implicit => {
                self.nest(anchor).elements = elements
            }
            Some(anchor) => {
                let mut right = self.clone();
                right.nest(anchor).elements = elements;
                return Err(self.wrong_anchor(argument, anchor).note(format!("nest it: {right}")));
            }
        }
        Ok(())
    }

    pub(super) fn wrong_anchor(&self, argument: &str, anchor: &str) -> Diagnostic {
        let own = self.present_anchor();
        Diagnostic::error(format!(
            "'{argument}' runs on '{anchor}', but this pipeline is on '{own}'"
        ))
    }
}
