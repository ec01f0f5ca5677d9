//! A derived pass behind one vtable.
//!
//! Each method here is compiled once for each pass in the author's crate, so there are few.

use std::any::{Any, TypeId};

use super::option::{Fields, cast_mut};
use super::unit::typed;
use super::{AnalysisKey, InitContext, PassContext, PassResult, Run, Staged, Unit, UnitType};

/// The methods of a derived pass.
#[allow(missing_docs)]
pub trait ErasedPass: Fields + Send {
    fn unit_type(&self) -> Option<TypeId>;
    /// Asks the pass's `accepts`, if it has one.
    fn meets_predicate(&self, unit: &dyn Unit) -> bool;
    fn copy(&self) -> Box<dyn ErasedPass>;
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult;
    fn parent_analyses(&self) -> Vec<AnalysisKey>;
    /// Gives nothing for a unit of another IR.
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> Option<PassResult>;
}

impl<P: Run + Send> ErasedPass for P {
    fn unit_type(&self) -> Option<TypeId> {
        P::Unit::__ID
    }

    fn meets_predicate(&self, unit: &dyn Unit) -> bool {
        if const { !P::INFO.has_predicate } {
            return true;
        }
        unit.inspect::<P::Unit, bool>(|unit| P::__accepts(&unit)) == Some(true)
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
        // The branch that a constant rules out is not compiled.
        if const { P::Unit::__IS_VIEW } {
            return typed::write::<P::Unit>(unit, run_on_view::<P>, self, cx);
        }
        let result = Run::run(self, P::Unit::__cast_mut(unit)?, cx);
        Some(keep_output(result, P::__NEXT_STAGE, cx))
    }
}

fn run_on_view<P: Run>(
    view: <P::Unit as UnitType>::Mut<'_, '_, '_>,
    pass: &mut dyn Any,
    cx: &mut PassContext,
) -> PassResult {
    let result = cast_mut::<P>(pass).run(view, cx);
    keep_output(result, P::__NEXT_STAGE, cx)
}

#[inline]
fn keep_output<Output>(
    result: PassResult<Output>,
    next_stage: Option<fn(Output) -> Staged<'static>>,
    cx: &mut PassContext,
) -> PassResult {
    let output = result?;
    if let Some(next_stage) = next_stage {
        cx.next_stage = Some(next_stage(output));
    }
    Ok(())
}
