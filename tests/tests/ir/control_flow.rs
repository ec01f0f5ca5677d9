//! Simplifying and lowering control flow changes the IR a number of times that is linear in its size.

use ir_core::prelude::*;
use ir_core::rewrite::{Greedy, Pattern};
use ir_passes::ConvertScfToCf;

use crate::function;

const LINKS: usize = 1000;
const EFFECT: &str = r#""my.op"() : () -> ()"#;

fn repeated(link: impl Fn(usize) -> String, end: &str) -> IsolatedOp {
    let links: String = (0..LINKS).map(|index| link(index) + "\n").collect();
    function(&format!("func.func @f(%c: i1, %n: index) {{\n{links}return\n{end}}}"))
}

/// Each op that is made, moved or erased counts towards the revision.
fn assert_linear(ir: &mut IsolatedOp, work: impl FnOnce(&mut IsolatedOp)) {
    let before = ir.local_revision();
    work(ir);
    let changes = (ir.local_revision() - before) as usize;
    assert!(changes < 100 * LINKS, "{changes} changes for {LINKS} links");
    ir.verify().unwrap();
}

fn assert_blocks_left(input: impl Fn() -> IsolatedOp, expected: usize) {
    for top_down in [true, false] {
        let (mut ir, mut greedy) = (input(), Greedy::new(Pattern::canonical()));
        greedy.options.top_down = top_down;
        assert_linear(&mut ir, |ir| assert!(!greedy.run(ir).hit_limit));
        assert_eq!(ir.blocks(ir.region(ir.root(), 0)).count(), expected);
    }
}

#[test]
fn a_chain_of_blocks_merges() {
    assert_blocks_left(|| repeated(|i| format!("cf.br ^b{i} ^b{i}: {EFFECT}"), ""), 1);
}

#[test]
fn a_chain_whose_conditions_fold_one_by_one_merges() {
    let link = |i| {
        let condition = format!("%c{i} = arith.cmpi eq, %n, %n : index");
        format!("{condition} cf.cond_br %c{i}, ^b{i}, ^exit ^b{i}: {EFFECT}")
    };
    assert_blocks_left(|| repeated(link, "^exit: return"), 1);
}

#[test]
fn many_edges_into_a_chain_of_empty_blocks_skip_it() {
    let link = |i| format!(r#"%c{i} = "my.c"() : () -> i1 cf.cond_br %c{i}, ^b{i}, ^e{i} ^b{i}:"#);
    let chain: String = (0..LINKS).map(|i| format!("^e{i}: cf.br ^e{}\n", i + 1)).collect();
    assert_blocks_left(|| repeated(link, &format!("{chain} ^e{LINKS}: return")), LINKS + 2);
}

#[test]
fn adjacent_ifs_merge() {
    assert_blocks_left(|| repeated(|_| format!("scf.if %c {{ {EFFECT} }}"), ""), 1);
}

#[test]
fn regions_of_several_blocks_are_inlined() {
    let link = |_| {
        format!(
            "scf.execute_region {{ cf.cond_br %c, ^a, ^b ^a: {EFFECT} cf.br ^b ^b: scf.yield }}"
        )
    };
    assert_blocks_left(|| repeated(link, ""), 2 * LINKS + 1);
}

#[test]
fn a_long_block_is_lowered() {
    let mut ir = repeated(|_| format!("scf.for %i = %n to %n step %n {{ {EFFECT} }}"), "");
    let mut manager =
        PassManager::new(pipeline!("func.func" => [ConvertScfToCf::default()]).unwrap());
    assert_linear(&mut ir, |ir| manager.run(ir).unwrap());
    assert_eq!(ir.blocks(ir.region(ir.root(), 0)).count(), 3 * LINKS + 1);
}
