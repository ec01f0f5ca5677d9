//! Runs the standard passes on MLIR text, as `mlir-opt` does.

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ir_passes::driver::Driver::new().name("pass-opt").version(env!("CARGO_PKG_VERSION")).run()
}
