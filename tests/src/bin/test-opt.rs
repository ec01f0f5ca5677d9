//! The driver as the tests run it: `pass-opt` with one more pass, which misbehaves on request.

use ir_core::prelude::*;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

/// Complains about each function.
#[derive(Pass)]
#[pass(anchor = "func.func")]
struct TestComplain {
    /// How loudly.
    #[option]
    how: How,
}

#[derive(OptionValue, Clone, Debug, Default)]
enum How {
    #[default]
    Remark,
    Error,
    Panic,
    /// In each job of a parallel loop.
    PanicInJobs,
}

impl Run for TestComplain {
    fn run(&mut self, function: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let message = format!("about {}", function.label().unwrap_or_default());
        match self.how {
            How::Remark => cx.emit(Diagnostic::remark(message).at(function.position())),
            How::Error => return Err(message.into()),
            How::Panic => panic!("{message}"),
            How::PanicInJobs => _ = ir_core::pass::parallel_map(0..8, 1, |_| panic!("{message}")),
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    ir_passes::driver::main()
}
