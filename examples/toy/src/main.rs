//! `pass-opt` with the `toy` dialect linked in.

// A crate that nothing names is not linked, and so registers nothing.
use toy as _;

fn main() -> std::process::ExitCode {
    ir_passes::driver::main()
}
