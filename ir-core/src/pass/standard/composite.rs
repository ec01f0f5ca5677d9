//! Running passes over and over until they have nothing left to do.

use crate::diagnostic::{Diagnostic, Severity};
use crate::pass::{
    AnalysisKey, InitContext, Pass, PassContext, PassList, PassResult, Pipeline, Plan, PrintScope,
    Run, Unit,
};

/// Repeats a pipeline until it no longer changes the unit.
#[derive(Pass)]
#[pass(unit = dyn Unit)]
#[non_exhaustive]
pub struct CompositeFixedPointPass {
    /// What messages call this pipeline.
    #[option(default = "CompositeFixedPointPass")]
    name: String,
    /// The passes to repeat.
    #[option]
    pipeline: PassList,
    /// How often to repeat them after their first run, at most.
    #[option(default = 10)]
    max_iterations: i32,
    /// Fail, and do not only warn, if the last run still changes the unit.
    #[option(omit_default)]
    test_convergence: bool,
    plan: Plan,
}

impl Run for CompositeFixedPointPass {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        if self.max_iterations < 1 {
            return Err(cx.error("max-iterations", "must be at least 1"));
        }
        self.plan = Plan::new(Pipeline::clone(&self.pipeline));
        self.plan.refuse_stage_change()?;
        self.plan.initialize(cx)
    }

    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        self.plan.parent_analyses()
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        let mut text = text_of(unit);
        for iteration in 0..=self.max_iterations {
            cx.run_pipeline(&mut self.plan, unit)?;
            if !self.plan.has_changed() {
                if iteration == 0 {
                    cx.mark_unchanged();
                }
                return Ok(());
            }
            // Passes that undo each other's changes count as changing the unit, but have settled.
            if std::mem::replace(&mut text, text_of(unit)) == text {
                return Ok(());
            }
        }
        let severity = if self.test_convergence { Severity::Error } else { Severity::Warning };
        let message =
            format!("'{}' did not converge in {} iterations", self.name, self.max_iterations);
        cx.emit(Diagnostic::new(severity, message).at(unit.position()));
        Ok(())
    }
}

/// Not the text of dumps, from which the user may have asked to leave things out.
fn text_of(unit: &dyn Unit) -> String {
    let mut text = String::new();
    unit.print(&mut text, PrintScope::Local);
    text
}
