//! The IR's storage, analyses, declarations and rewriting, through the public API.

mod budget;
mod constant_operands;
mod control_flow;
mod data_flow;
mod declarations;
mod dominance;
mod handles;
mod large_data;
mod large_files;
mod linalg;
mod locations;
mod meaning;
mod parallel_text;
mod pattern_watch;
mod repeated_ops;
mod rewriting;
mod solver;
mod storage;
mod unknown_dialects;
mod weights;

use ir_core::prelude::*;
use ir_core::text::ParseOptions;

fn try_parse(text: &str) -> Result<IsolatedOp, Diagnostic> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    options.parse(text.as_bytes())
}

fn parse(text: &str) -> IsolatedOp {
    try_parse(text).unwrap()
}

/// The first function of a file, free-standing.
fn function(text: &str) -> IsolatedOp {
    let mut module = parse(text);
    let (op, _) = module.isolated_ops().next().unwrap();
    module.extract(op)
}

fn find(ir: &IsolatedOp, name: &str) -> Op {
    ir.descendants(ir.root()).find(|&op| ir.name(op).as_str() == name).unwrap()
}

/// The ops' names without their dialect, in the order of the text.
fn outline(ir: &IsolatedOp) -> String {
    let short = |op| ir.name(op).as_str().rsplit('.').next().unwrap();
    ir.descendants(ir.root()).map(short).collect::<Vec<_>>().join(" ")
}
