//! A derived pass behind one vtable.
//!
//! Each method here is compiled once for each pass in the author's crate, so there are few.

use super::option::Fields;
use super::{AnalysisKey, InitContext, PassContext, PassResult, Run, Unit, UnitType};

/// The methods of a derived pass.
#[allow(missing_docs)]
pub trait ErasedPass: Fields + Send {
    fn accepts(&self, unit: &dyn Unit) -> bool;
    fn copy(&self) -> Box<dyn ErasedPass>;
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult;
    fn parent_analyses(&self) -> Vec<AnalysisKey>;
    /// Gives nothing for a unit of another IR.
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> Option<PassResult>;
}

impl<P: Run + Send> ErasedPass for P {
    fn accepts(&self, unit: &dyn Unit) -> bool {
        match (P::Unit::__cast(unit), P::__ACCEPTS) {
            (Some(unit), Some(accepts)) => accepts(unit),
            (unit, _) => unit.is_some(),
        }
    }

    fn copy(&self) -> Box<dyn ErasedPass> {
        Box::new(self.__copy())
    }

    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        Run::initialize(self, cx)
    }

    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        Run::parent_analyses(self)
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> Option<PassResult> {
        Some(Run::run(self, P::Unit::__cast_mut(unit)?, cx))
    }
}
