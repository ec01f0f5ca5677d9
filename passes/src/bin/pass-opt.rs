//! Runs the standard passes on MLIR text, as `mlir-opt` does.

#[cfg(feature = "dialects")]
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ir_passes::driver::Driver::new().name("pass-opt").version(env!("CARGO_PKG_VERSION")).run()
}
