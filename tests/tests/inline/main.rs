//! What golden files cannot show of the call graph and the inliner: scale, locations, threads,
//! and the ops of outsiders.

mod call_graph;
mod growth;
mod locations;
mod outsiders;
mod stack;

use ir_passes as _;

/// Functions `@f0` to `@f{last}`, of which each but the first has `body`, with `@callee` standing
/// for the one before it. A body makes `%r` from `%x`.
fn chain(last: usize, body: &str) -> String {
    let function = |index: usize| {
        let body = match index {
            0 => "%r = arith.muli %x, %x : i32".to_owned(),
            _ => body.replace("@callee", &format!("@f{}", index - 1)),
        };
        format!("func.func @f{index}(%x: i32) -> i32 {{\n{body}\nreturn %r : i32 }}\n")
    };
    (0..=last).map(function).collect()
}

const FORWARD: &str = "%r = call @callee(%x) : (i32) -> i32";
const INLINE_ONLY: &str = "inline{default-pipeline=}";
