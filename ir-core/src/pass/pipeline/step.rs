//! What can be added to a pipeline.

use super::{Element, Pipeline};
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
