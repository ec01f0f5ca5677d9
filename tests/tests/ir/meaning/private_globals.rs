//! What a pass may conclude from seeing all the users of a private global.

use super::{WRONG, assert_has, assert_says, said};

const GLOBAL: &str = r#"memref.global "private" @g : memref<i8> = dense<5>"#;
const GET: &str = "%m = memref.get_global @g : memref<i8>";
const LOAD: &str = "%r = memref.load %m[] : memref<i8>";
const STORE: &str = "memref.store %x, %m[] : memref<i8>";
const DROPPED_STORE: &str = "«memref.store %x, %m[] : memref<i8>|»";
const FOLDED_LOAD: &str = "%r = «memref.load %m[] : memref<i8>|arith.constant 5 : i8»";
const UNREACHED: &str = "values of a private global that no calls were found to store";

fn writer(name: &str, ops: &str) -> String {
    format!("func.func {name}(%x: i8) {{ {GET} {ops} return }}\n")
}

fn reader(name: &str, ops: &str) -> String {
    format!("func.func {name}() -> i8 {{ {GET} {ops} return %r : i8 }}\n")
}

fn module(symbols: &[&str]) -> String {
    format!("{GLOBAL}\n{}", symbols.join("\n"))
}

#[track_caller]
fn assert_module_pass_says(text: &str, parts: &[&str]) {
    assert_has(&said(text, false), parts);
}

#[test]
fn a_store_that_nothing_reads_may_go() {
    let dropped = writer("@f", DROPPED_STORE);
    assert_says(&module(&[&dropped, &writer("@other", STORE)]), &[]);
    assert_module_pass_says(&module(&[&dropped, &reader("private @unused", LOAD)]), &[]);
    let overwrites = format!("%x = arith.constant 1 : i8 {STORE} {LOAD}");
    assert_module_pass_says(&module(&[&dropped, &reader("@scratch", &overwrites)]), &[]);
    let removed = format!("«{GLOBAL}|» func.func @f(%x: i8) {{ «{GET} {STORE}|» return }}");
    assert_module_pass_says(&removed, &[]);
}

#[test]
fn a_store_that_is_read_must_stay() {
    let dropped = writer("@f", DROPPED_STORE);
    let text = module(&[&dropped, &reader("@get", LOAD)]);
    assert_has(&said(&text, true), &[WRONG, "the global @g ends as"]);
    assert_module_pass_says(&text, &[WRONG, "in the later call @get(), it returns 5"]);

    let tidied = reader("@get", &format!("«%unused = arith.constant 0 : i8|» {LOAD}"));
    let said = said(&module(&[&dropped, &tidied]), false);
    assert_has(&said, &[WRONG]);
    assert!(!said.contains("meaning of @get"), "{said}");

    let renamed = module(&[&dropped, &reader("@get", LOAD)]).replace("@g ", "«@g|@h» ");
    assert_module_pass_says(&renamed, &[WRONG]);
}

#[test]
fn a_global_is_followed_into_callees() {
    let text = |ops: &str| {
        let callee = format!("func.func private @use(%m: memref<i8>, %x: i8) {{ {ops} return }}");
        let caller = writer("@other", "call @use(%m, %x) : (memref<i8>, i8) -> ()");
        module(&[&callee, &caller, &reader("@f", FOLDED_LOAD)])
    };
    assert_says(&text(LOAD), &[]);
    assert_says(&text(STORE), &[WRONG]);
}

#[test]
fn a_state_that_no_calls_reach_is_no_fault() {
    let folded = reader("@f", FOLDED_LOAD);
    let restores =
        writer("@reset", "%five = arith.constant 5 : i8 memref.store %five, %m[] : memref<i8>");
    for harmless in [restores, writer("private @unused", STORE)] {
        assert_module_pass_says(&module(&[&harmless, &folded]), &["warning", UNREACHED]);
    }
}

#[test]
fn a_state_that_takes_several_calls_is_reached() {
    let step = "%one = arith.constant 1 : i8 %x = arith.addi %r, %one : i8";
    let counter = reader("@count", &format!("{LOAD} {step} {STORE}"));
    let capped = "%v = memref.load %m[] : memref<i8>
        %cap = arith.constant «100|6» : i8
        %r = arith.minsi %v, %cap : i8";
    let text = module(&[&counter, &reader("@f", capped)]);
    assert_module_pass_says(&text, &[WRONG, "@count(), @count()", "it returns 7"]);
}

#[test]
fn the_state_may_take_another_form() {
    let text = |initial: &str| {
        let ones = "%ones = arith.constant «0|-1» : i8";
        let set =
            format!("{ones} %y = arith.xori %x, %ones : i8 memref.store %y, %m[] : memref<i8>");
        let get =
            format!("{ones} %y = memref.load %m[] : memref<i8> %r = arith.xori %y, %ones : i8");
        module(&[&writer("@set", &set), &reader("@f", &get)]).replace("dense<5>", initial)
    };
    assert_module_pass_says(&text("dense<«5|-6»>"), &["warning", UNREACHED]);
    assert_module_pass_says(&text("dense<5>"), &[WRONG]);
}

#[test]
fn a_caller_may_write_to_a_global_that_it_gets() {
    let lends = format!("func.func @lend() -> memref<i8> {{ {GET} return %m : memref<i8> }}");
    let text = module(&[&lends, &reader("@f", FOLDED_LOAD)]);
    assert_module_pass_says(&text, &[WRONG, "the caller writes to the memrefs"]);
}
