//! The passes, and the levels that `-O` chooses. A pass covers all that is nested in its unit.

mod constant;
mod dead_code;
mod fold;
mod statements;

use ir_core::prelude::*;

/// Only prints the program again.
#[derive(NamedPipeline)]
#[pipeline(argument = "O0")]
struct Reprint;

impl Build for Reprint {
    fn build(&self, _: &mut Pipeline) -> PassResult {
        Ok(())
    }
}

/// Runs all passes until they find nothing more.
#[derive(NamedPipeline)]
#[pipeline(argument = "O2")]
struct Shrink;

impl Build for Shrink {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        let passes = "fold-constants,remove-dead-code,flatten-blocks,convert-ifs,join-declarations";
        let group = format!("composite-fixed-point-pass{{pipeline={passes} max-iterations=100}}");
        // Functions settle first and each by itself, so that few rounds go over the whole program.
        pipeline.append(&format!("function({group}),{group},shorten-booleans"))?;
        Ok(())
    }
}
