//! A dump at one chosen place in a pipeline.

use crate::pass::{Pass, PassContext, PassResult, Run, Unit};

/// Prints the unit to standard error.
#[derive(Pass)]
#[pass(name = "PrintIRPass", unit = dyn Unit)]
#[non_exhaustive]
pub struct PrintIr {
    /// Text for the header of the dump.
    #[option]
    label: String,
}

impl Run for PrintIr {
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        let label = self.label.replace(char::is_control, " ");
        let gap = if label.is_empty() { "" } else { " " };
        cx.eprint(format!("// -----// IR Dump{gap}{label} //----- //\n{}", cx.text_of(unit)));
        cx.mark_unchanged();
        Ok(())
    }
}
