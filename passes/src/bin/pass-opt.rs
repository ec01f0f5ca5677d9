//! Runs the standard passes on MLIR text, as `mlir-opt` does.

use std::process::ExitCode;

use ir_passes::driver::Driver;
#[cfg(feature = "dialects")]
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = Driver::new().name("pass-opt").version(env!("CARGO_PKG_VERSION")).run();
    // The allocator's exit hook hands its pages back one by one, which is a tenth of a short run.
    #[cfg(unix)]
    if status == ExitCode::SUCCESS && std::io::Write::flush(&mut std::io::stdout()).is_ok() {
        signal_hook::low_level::exit(0);
    }
    status
}
