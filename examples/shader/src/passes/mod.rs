//! The passes on a module and its functions, and the levels that `-O` chooses.

mod blocks;
mod constants;
mod fold;
mod prune;

use ir_core::prelude::*;
use naga::compact::{KeepUnused, compact};

use crate::units::{Function, Module};

/// Optimizes nothing.
#[derive(NamedPipeline)]
#[pipeline(argument = "O0")]
struct Translate;

impl Build for Translate {
    fn build(&self, _: &mut Pipeline) -> PassResult {
        Ok(())
    }
}

/// Simplifies all functions in parallel, and then drops what they no longer use.
#[derive(NamedPipeline)]
#[pipeline(argument = "O2")]
struct Optimize;

impl Build for Optimize {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("function(fold-constants,prune-branches,forget-names),drop-unused")?;
        Ok(())
    }
}

/// Forgets the names that `let` gave, since a value with a name counts as used.
#[derive(Pass)]
#[pass(unit = Function<'_>, anchor = "function")]
struct ForgetNames;

impl Run for ForgetNames {
    fn run(&mut self, function: &mut Function, cx: &mut PassContext) -> PassResult {
        if function.ir.named_expressions.is_empty() {
            cx.mark_unchanged();
        }
        function.ir.named_expressions.clear();
        Ok(())
    }
}

/// Removes the expressions, functions, variables and types that no entry point uses.
#[derive(Pass)]
#[pass(unit = Module, anchor = "module")]
struct DropUnused;

impl Run for DropUnused {
    fn run(&mut self, module: &mut Module, _: &mut PassContext) -> PassResult {
        // Without an entry point it is a library, of which anything may be used.
        let is_library = module.0.entry_points.is_empty();
        compact(&mut module.0, if is_library { KeepUnused::Yes } else { KeepUnused::No });
        Ok(())
    }
}
