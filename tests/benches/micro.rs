//! The parser, the printer and the manager's cost for one pass execution, each on one thread.

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use ir_core::prelude::*;
use ir_core::text::{ParseOptions, parse};
use ir_interpreter::generator::program;

fn main() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
    divan::main();
}

#[divan::bench]
fn parser(bencher: Bencher) {
    let (text, mut options) = (program(1, 50, 48), ParseOptions::default());
    options.verify = false;
    bencher.counter(BytesCount::of_str(&text)).bench(|| options.parse(text.as_bytes()).unwrap());
}

#[divan::bench]
fn printer(bencher: Bencher) {
    let module = parse(program(1, 50, 48)).unwrap();
    bencher.counter(BytesCount::of_str(&module.to_string())).bench(|| module.to_string());
}

/// Does nothing, so that only the manager's work is left.
#[derive(Pass)]
struct Idle;

impl Run for Idle {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

#[divan::bench]
fn pass_execution(bencher: Bencher) {
    const PASSES: usize = 100;
    const FUNCTIONS: usize = 1000;
    let text: String =
        (0..FUNCTIONS).map(|n| format!("func.func @f{n}() {{ return }}\n")).collect();
    let mut module = parse(text).unwrap();
    let pipeline = format!("builtin.module(func.func({}))", ["idle"; PASSES].join(","));
    let mut manager = ir_core::pass::PassManager::new(pipeline.parse().unwrap());
    let executions = ItemsCount::new(PASSES * FUNCTIONS);
    bencher.counter(executions).bench_local(|| manager.run(&mut module).unwrap());
}
