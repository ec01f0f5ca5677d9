//! What a web page would do with `ir-core`. `run.mjs` checks what this prints.
#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use clap::Parser;
use ir_core::pass::{Output, PipelineArgs, PlainSwitches, PrintScope};
use ir_core::prelude::*;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn write(text: *const u8, length: usize);
}

fn say(text: &str) {
    write(text.as_ptr(), text.len());
}

struct Tree(u32, Vec<Tree>);

impl Unit for Tree {
    fn anchor(&self) -> &str {
        "tree"
    }

    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        self.1.iter_mut().map(|tree| tree as _).collect()
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &format!("value {}", self.0);
    }
}

/// Halves an even number.
#[derive(Pass)]
#[pass(unit = dyn Unit)]
struct Halve;

impl Run for Halve {
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        match unit.downcast_mut() {
            Some(Tree(0, _)) => return Err("zero has no end".into()),
            Some(Tree(value, _)) if *value % 2 == 0 => *value /= 2,
            _ => cx.mark_unchanged(),
        }
        Ok(())
    }
}

#[derive(Parser)]
struct Tool {
    #[arg(long)]
    host_clock: bool,
    #[command(flatten)]
    switches: PlainSwitches,
    #[command(flatten)]
    passes: PipelineArgs,
}

fn run(root: &mut dyn Unit, flags: &[&str]) -> PassResult {
    let tool = Tool::try_parse_from(["tool"].iter().chain(flags))?;
    if let Some(listing) = tool.passes.listing()? {
        say(&listing);
        return Ok(());
    }
    let mut manager = PassManager::new(tool.passes.pipeline(root.anchor())?);
    tool.switches.apply(&mut manager)?;
    if tool.host_clock {
        manager.set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    }
    let show = |output| match output {
        Output::Diagnostic(diagnostic) => say(&diagnostic.to_string()),
        Output::Stdout(text) | Output::Stderr(text) => say(&text),
        _ => {}
    };
    Ok(manager.run_with(root, show)?)
}

fn report(work: impl FnOnce() -> PassResult) {
    std::panic::set_hook(Box::new(|panic| say(&panic.to_string())));
    if let Err(error) = work() {
        say(&format!("failed: {error}"));
    }
}

fn run_on_tree(flags: &[&str]) {
    let leaves = [40, 24].map(|value| Tree(value, Vec::new()));
    report(|| run(&mut Tree(0, leaves.into()), flags));
}

#[unsafe(no_mangle)]
extern "C" fn list() {
    run_on_tree(&["--list-passes"]);
}

#[unsafe(no_mangle)]
extern "C" fn fixed_point() {
    run_on_tree(&["-p", "tree(tree(composite-fixed-point-pass{pipeline=halve},print-ir))"]);
}

#[unsafe(no_mangle)]
extern "C" fn failure() {
    run_on_tree(&["--halve"]);
}

#[unsafe(no_mangle)]
extern "C" fn timing() {
    run_on_tree(&["-p", "tree(tree(halve))", "--timing", "--host-clock"]);
}

#[unsafe(no_mangle)]
extern "C" fn timing_without_clock() {
    run_on_tree(&["-p", "tree(tree(halve))", "--timing"]);
}

#[cfg(feature = "ir")]
#[unsafe(no_mangle)]
extern "C" fn mlir() {
    let function = |index| {
        format!(
            "func.func @f{index}(%a: i64) -> i64 {{ %b = arith.addi %a, %a : i64 return %b : i64 }}\n"
        )
    };
    report(|| {
        // Enough functions that a native build would go parallel.
        let mut module = ir_core::text::parse((0..2000).map(function).collect::<String>())?;
        run(&mut module, &["-p", "builtin.module(func.func(halve),print-ir)"])
    });
}
