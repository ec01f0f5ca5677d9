//! A small tensor language, and its compiler down to the core dialects.
//!
//! `docs/toy.md` walks through it.

mod lower;
mod ops;
mod shapes;
mod signs;
mod types;

use ir_core::prelude::*;

/// Compiles the `toy` dialect to functions, loops and memrefs.
#[derive(NamedPipeline)]
#[pipeline(anchor = "builtin.module")]
pub struct CompileToy;

impl Build for CompileToy {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.add(ir_passes::Inline::default())?;
        pipeline.add(shapes::InferShapes)?;
        pipeline.add(signs::DropRelus::default())?;
        pipeline.add(lower::LowerToy)?;
        pipeline.nest("func.func").add("canonicalize,cse")?;
        Ok(())
    }
}
