//! Odd, damaged and extreme input gives the right result or a clear refusal.

mod dialects;
mod findings;
mod growth;
mod shapes;
mod sizes;
mod spellings;
mod stack;
mod work;

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::IsolatedOp;
use ir_core::pass::{PassManager, Threads};
use ir_core::text::ParseOptions;

const OPTIMIZE: &str = "builtin.module(inline,symbol-dce,\
    func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion,sccp))";

fn function(name: &str, body: &str) -> String {
    format!("func.func {name}(%v0: i32, %c: i1, %n: index) -> i32 {{\n{body}\n}}\n")
}

/// A line for each number and the next.
fn chain(length: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..length).map(|index| link(index, index + 1) + "\n").collect()
}

fn parse(text: &[u8]) -> Result<IsolatedOp, Diagnostic> {
    let mut reader = ParseOptions::default();
    reader.allow_unregistered = true;
    reader.parse(text)
}

/// The optimized text, or the message of the refusal.
fn optimize(text: impl AsRef<[u8]>) -> Result<String, String> {
    let text = text.as_ref();
    Threads::none().unwrap().install(|| {
        let mut module = parse(text).map_err(|error| error.message().to_owned())?;
        PassManager::new(OPTIMIZE.parse().unwrap()).run_with(&mut module, drop).unwrap();
        Ok(module.to_string())
    })
}
