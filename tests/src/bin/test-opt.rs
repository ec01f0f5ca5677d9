//! The driver as the tests run it: `pass-opt` with more passes, which misbehave.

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

/// Turns each difference into a sum.
#[derive(Pass)]
#[pass(anchor = "func.func")]
struct TestMiscompile;

impl Run for TestMiscompile {
    fn run(&mut self, function: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        for difference in function.ops_of_type::<arith::SubI>().collect::<Vec<_>>() {
            let lhs = difference.lhs(function);
            let rhs = difference.rhs(function);
            let mut b = Builder::before(function, difference);
            let sum = arith::AddI::build(&mut b, lhs, rhs);
            b.replace_with(difference, sum);
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    ir_passes::driver::main()
}
