//! Work grows in step with the input. It is counted in changes to the IR, which need no clock.

use ir_core::pass::PassManager;

use crate::{chain, function, parse};

const IDENTITY: &str = "func.func private @id(%a: i32) -> i32 { return %a : i32 }";

/// How a link makes `%new` from `%old`.
const ADD_ZERO: &str = "%new = arith.addi %old, %zero : i32";
const CALL: &str = "%new = call @id(%old) : (i32) -> i32";
const SAME_ARMS: &str =
    "%new = scf.if %c -> i32 { scf.yield %old : i32 } else { scf.yield %old : i32 }";
const PICK: &str = "%new = scf.if %c -> i32 { scf.yield %old : i32 } else { scf.yield %v0 : i32 }";
const THROUGH_SLOT: &str = "%new_slot = memref.alloca() : memref<i32>
    memref.store %old, %new_slot[] : memref<i32>
    scf.if %c { memref.store %v0, %new_slot[] : memref<i32> }
    %new_load = memref.load %new_slot[] : memref<i32>
    %new = arith.muli %new_load, %new_load : i32";

fn link(template: &str, old: usize, new: usize) -> String {
    let text = format!("{template}\n\"a.use\"(%new) : (i32) -> ()");
    text.replace("%old", &format!("%v{old}")).replace("%new", &format!("%v{new}"))
}

fn in_one_block(template: &str, length: usize) -> String {
    chain(length, |old, new| link(template, old, new)) + "return %v0 : i32"
}

/// Each link is a loop, and control runs from the last in the text to the first.
fn in_reversed_blocks(template: &str, length: usize) -> String {
    let blocks = chain(length, |index, _| {
        let (old, new) = (length - index - 1, length - index);
        format!(
            "^b{old}(%a{old}: i32): {}
             \"a.use\"(%a{old}) : (i32) -> ()
             cf.cond_br %c, ^b{new}(%a{old} : i32), ^b{old}(%a{old} : i32)",
            link(template, old, new)
        )
    });
    format!("cf.br ^b0(%v0 : i32)\n^b{length}(%last: i32): return %last : i32\n{blocks}")
}

/// Many edges lead to a block whose argument has many uses, and a run of bare jumps follows it.
fn behind_a_busy_block(template: &str, length: usize) -> String {
    let entrances = chain(length, |this, next| {
        format!(
            "%e{this} = \"a.pick\"() : () -> i1 cf.cond_br %e{this}, ^busy(%v0 : i32), ^e{next} ^e{next}:"
        )
    });
    let jumps = chain(length, |this, _| format!("cf.br ^jump{this} ^jump{this}:"));
    let uses = chain(length, |_, new| link(&template.replace("%old", "%busy"), 0, new));
    format!("{entrances}cf.br ^busy(%zero : i32) ^busy(%busy: i32): {jumps}{uses}return %v0 : i32")
}

#[track_caller]
fn assert_grows_in_step(passes: &str, template: &str, body: fn(&str, usize) -> String) {
    let [few, many] = [200, 800].map(|length| {
        let body = format!("%zero = arith.constant 0 : i32\n{}", body(template, length));
        let mut module = parse((function("@f", &body) + IDENTITY).as_bytes()).unwrap();
        let pipeline = format!("builtin.module({passes})").parse().unwrap();
        PassManager::new(pipeline).run_with(&mut module, drop).unwrap();
        module.isolated_ops().map(|(_, unit)| unit.local_revision()).sum::<u64>()
    });
    assert!(many < 5 * few, "{passes} on {template}: {few} changes, then {many}");
}

#[test]
fn uses_move_once_along_a_chain_of_replacements() {
    for body in [in_one_block, in_reversed_blocks] {
        for passes in ["canonicalize", "canonicalize{top-down=false}"] {
            assert_grows_in_step(passes, ADD_ZERO, body);
            assert_grows_in_step(passes, SAME_ARMS, body);
        }
        assert_grows_in_step("inline", CALL, body);
    }
}

#[test]
fn ops_move_once_as_blocks_are_joined() {
    assert_grows_in_step("convert-scf-to-cf,canonicalize", PICK, in_one_block);
    assert_grows_in_step("convert-scf-to-cf,mem2reg,canonicalize", THROUGH_SLOT, in_one_block);
    assert_grows_in_step("canonicalize", CALL, behind_a_busy_block);
}
