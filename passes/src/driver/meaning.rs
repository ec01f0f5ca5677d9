//! `--check-meaning`: running what each pass changes, before and after.

use std::num::NonZero;

use ir_core::pass::PassManager;
use ir_interpreter::check::MeaningCheck;

const INPUTS: NonZero<usize> = NonZero::new(MeaningCheck::INPUTS).unwrap();

#[derive(clap::Args)]
#[command(next_help_heading = "Finding miscompiles")]
#[group(skip)]
pub(super) struct MeaningArgs {
    /// Run each function that a pass changes before and after it, and fail if they act differently.
    #[arg(long)]
    check_meaning: bool,

    /// Try up to this many inputs on each function.
    #[arg(long, value_name = "N", requires = "check_meaning", default_value_t = INPUTS)]
    check_inputs: NonZero<usize>,

    /// Give up on an input after this many ops.
    #[arg(long, value_name = "OPS", requires = "check_meaning", default_value_t = MeaningCheck::FUEL)]
    check_fuel: u64,

    /// Choose other inputs.
    #[arg(long, value_name = "N", requires = "check_meaning", default_value_t = 0)]
    check_seed: u64,
}

impl MeaningArgs {
    pub(super) fn apply(&self, manager: &mut PassManager) {
        if self.check_meaning {
            let check = MeaningCheck::new().inputs(self.check_inputs.get());
            manager.add_instrument(check.fuel(self.check_fuel).seed(self.check_seed));
        }
    }
}
