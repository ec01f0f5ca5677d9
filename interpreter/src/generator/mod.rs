//! Seeded random programs, and pipelines to run on them.
//!
//! A program has neither undefined behaviour nor poison, for an `index` of 32 bits or of 64. Its
//! `@main(i64, i32)` passes checksums to `@observe`, so no pipeline may change those calls. It is
//! full of work for an optimizer: constants, identities, repeats, dead values, loop invariants,
//! scalar slots and small helpers.
//!
//! ```
//! let text = ir_interpreter::generator::program(7, 2, 36);
//! assert!(ir_core::text::parse(&text)?.size() > 100);
//! # Ok::<(), ir_core::diagnostic::Diagnostic>(())
//! ```

mod control;
mod expression;
mod function;

use fastrand::Rng;
use function::Function;

/// How many of the functions `@main` calls.
const CALLED: usize = 8;

/// The text of a module with this many public functions, each of about this many statements.
pub fn program(seed: u64, functions: usize, statements: usize) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = String::from("func.func private @observe(i64)\n");
    let helpers = 2 + functions / 4;
    for helper in 0..helpers {
        // The first two call nothing, so calls stay shallow however many helpers there are.
        let callees = if helper < 2 { 0 } else { 2 };
        text += &Function::write(rng.fork(), &format!("private @helper{helper}"), callees, 6);
    }
    for function in 0..functions {
        text += &Function::write(rng.fork(), &format!("@f{function}"), helpers, statements);
    }
    text += "func.func @main(%a: i64, %b: i32) {\n";
    for function in 0..functions.min(CALLED) {
        text += &format!("  %r{function} = call @f{function}(%a, %b) : (i64, i32) -> i64\n");
        text += &format!("  call @observe(%r{function}) : (i64) -> ()\n");
    }
    text + "  return\n}\n"
}

const ON_MODULES: &[&str] = &[
    "inline",
    "symbol-dce",
    "symbol-privatize{exclude=main}",
    "sccp",
    "canonicalize",
    "cse",
    "remove-dead-values",
    "remove-dead-values{canonicalize=false}",
    "int-range-optimizations",
    "topological-sort",
];
const ON_FUNCTIONS: &[&str] = &[
    "canonicalize",
    "canonicalize{region-simplify=aggressive}",
    "canonicalize{top-down=false}",
    "cse",
    "sccp",
    "mem2reg",
    "loop-invariant-code-motion",
    "convert-scf-to-cf",
    "int-range-optimizations",
    "remove-dead-values",
    "sroa",
    "control-flow-sink",
];

/// Standard passes that keep `@main`, each as an element of a module's pipeline.
pub fn passes(seed: u64, count: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let pass = |_| match rng.u8(..4) {
        0 => pick(&mut rng, ON_MODULES).to_string(),
        _ => format!("func.func({})", pick(&mut rng, ON_FUNCTIONS)),
    };
    (0..count).map(pass).collect()
}

/// The text of a pipeline of standard passes that keeps `@main`.
pub fn pipeline(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let steps = (0..rng.usize(1..=4)).map(|_| {
        if rng.u8(..5) < 2 {
            return pick(&mut rng, ON_MODULES).to_string();
        }
        let passes: Vec<_> = (0..rng.usize(1..=4)).map(|_| pick(&mut rng, ON_FUNCTIONS)).collect();
        format!("func.func({})", passes.join(","))
    });
    format!("builtin.module({})", steps.collect::<Vec<_>>().join(","))
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}
