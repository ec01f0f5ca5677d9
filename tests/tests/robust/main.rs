//! Odd, damaged and extreme input gives the right result or a clear refusal.

mod findings;
mod sizes;
mod spellings;

use ir_core::pass::{PassManager, Threads};
use ir_core::text::ParseOptions;

const OPTIMIZE: &str = "builtin.module(inline,symbol-dce,\
    func.func(mem2reg,canonicalize,cse,loop-invariant-code-motion,sccp))";

/// The optimized text, or the message of the refusal.
fn optimize(text: impl AsRef<[u8]>) -> Result<String, String> {
    let (text, mut reader) = (text.as_ref(), ParseOptions::default());
    reader.allow_unregistered = true;
    Threads::none().unwrap().install(|| {
        let mut module = reader.parse(text).map_err(|error| error.message().to_owned())?;
        PassManager::new(OPTIMIZE.parse().unwrap()).run_with(&mut module, drop).unwrap();
        Ok(module.to_string())
    })
}
