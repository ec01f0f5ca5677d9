//! What a pass is: [`Pass`] is derived, [`Run`] is written, and [`DynPass`] is what pipelines hold.

use std::any::Any;

use super::{PassContext, Statistic, Unit};
use crate::diagnostic::Diagnostic;

/// What a pass returns.
pub type PassResult = Result<(), Diagnostic>;

/// The description of a pass. Derive it, and implement [`Run`].
pub trait Pass: Send + 'static {
    /// What the pass runs on.
    type Unit: Unit;
}

/// The work of a pass.
pub trait Run: Pass {
    /// Prepares state that every clone then copies. If it fails, no pass runs.
    fn initialize(&mut self) -> PassResult {
        Ok(())
    }

    /// Transforms or inspects one unit.
    fn run(&mut self, unit: &mut Self::Unit, cx: &mut PassContext) -> PassResult;
}

/// A pass with its type erased. Implement it only for passes that are defined at run time, as a
/// language binding's are.
pub trait DynPass: Any + Send {
    /// The name in pipeline text.
    fn argument(&self) -> &str;

    /// The name in reports, such as the struct's.
    fn name(&self) -> &str;

    /// The only kind of unit that the pass runs on, if there is one.
    fn anchor(&self) -> Option<&str>;

    /// Whether the pass can run on this unit, going by its type, anchor and predicate.
    fn accepts(&self, unit: &dyn Unit) -> bool;

    /// Whether the pass reads analyses of its unit's parent.
    fn reads_parent(&self) -> bool {
        false
    }

    /// The options as pipeline text, braces included; nothing if the pass has none.
    fn options_text(&self) -> String {
        String::new()
    }

    /// The counters' values so far.
    fn statistics(&self) -> Vec<Statistic> {
        Vec::new()
    }

    /// A copy with the same options and state, and fresh scratch fields.
    fn clone_pass(&self) -> Box<dyn DynPass>;

    /// See [`Run::initialize`].
    fn initialize(&mut self) -> PassResult {
        Ok(())
    }

    /// Runs on a unit that the pass [accepts](Self::accepts).
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult;
}
