//! Memory that the outside gets to in other ways than as an argument.

use super::{UNCHECKED, WRONG, assert_has, assert_says, said};

const KEEP: &str = "call @keep(%m) : (memref<i8>) -> ()";
const AWAY: &str = "call @away() : () -> ()";
const FREE: &str = "memref.dealloc %m : memref<i8>";
const ALLOC: &str = "%m = memref.alloc() : memref<i8>";
const GET: &str = "%m = memref.get_global @g : memref<i8>";
const STORE: &str = "memref.store %x, %m[] : memref<i8>";
const WRONG_STORE: &str = "memref.store «%x|%y», %m[] : memref<i8>";
const ADDRESS: &str = "%p = memref.extract_aligned_pointer_as_index %m : memref<i8> -> index";
const COPY: &str = "%m = memref.alloc() : memref<i8> memref.copy %a, %m : memref<i8> to memref<i8>";

fn function(results: &str, body: &str) -> String {
    format!(
        "func.func private @keep(memref<i8>)
         func.func private @point(index)
         func.func private @make() -> memref<i8>
         func.func private @away()
         func.func @f(%a: memref<i8>, %x: i8, %y: i8) -> ({results}) {{ {body} }}"
    )
}

fn procedure(ops: &[&str]) -> String {
    function("", &(ops.join("\n") + " return"))
}

fn returning(buffer: &str, ops: &str) -> String {
    function("memref<i8>", &format!("{ops} return {buffer} : memref<i8>"))
}

#[test]
fn an_external_function_may_keep_a_buffer() {
    let kept = "a buffer that @keep has kept";
    assert_says(&procedure(&[ALLOC, KEEP, WRONG_STORE, AWAY, FREE]), &[WRONG, kept]);
    assert_says(&procedure(&[ALLOC, KEEP, WRONG_STORE]), &[WRONG, kept]);
    let made = "%m = call @make() : () -> memref<i8>";
    assert_says(&procedure(&[made, WRONG_STORE]), &[WRONG, "a buffer that @make has kept"]);
    let forwarded = |escape| {
        let load = "%r = memref.load %m[] : memref<i8>";
        function("i8", &format!("{ALLOC} {escape} {STORE} {AWAY} {load} return «%r|%x» : i8"))
    };
    assert_says(&forwarded(KEEP), &[WRONG, "returns another value"]);
    assert_says(&forwarded(""), &[]);
}

#[test]
fn a_kept_buffer_is_still_the_functions_to_free() {
    assert_says(&procedure(&[ALLOC, KEEP, WRONG_STORE, FREE, AWAY]), &[]);
    assert_says(&procedure(&["%m = memref.«alloc|alloca»() : memref<i8>", KEEP, STORE]), &[]);
    assert_says(&procedure(&[ALLOC, KEEP, &format!("«|{FREE}»"), AWAY]), &[]);
    let reused = format!(
        "{ALLOC} {KEEP}
         «%n = memref.alloc() : memref<i8> memref.copy %m, %n : memref<i8> to memref<i8> {FREE}|»
         {AWAY}"
    );
    assert_says(&returning("«%n|%m»", &reused), &[]);
}

#[test]
fn an_address_leads_to_its_buffer() {
    let point = "call @point(%p) : (index) -> ()";
    let pointee = "a buffer whose address goes out";
    assert_says(&procedure(&[ALLOC, WRONG_STORE, ADDRESS, point, FREE]), &[WRONG, pointee]);
    assert_says(&procedure(&[ALLOC, ADDRESS, point, WRONG_STORE, AWAY]), &[WRONG, "has kept"]);
    let returned = |ops| function("index", &format!("{ops} {ADDRESS} return %p : index"));
    assert_says(&returned(format!("{ALLOC} {WRONG_STORE}")), &[WRONG, pointee]);

    assert_says(&procedure(&[ALLOC, WRONG_STORE, ADDRESS, AWAY]), &[]);
    let moved = format!("«%unused = memref.alloc() : memref<i8>|» {ALLOC} {STORE}");
    assert_says(&returned(moved), &[UNCHECKED]);
}

#[test]
fn a_returned_view_shows_the_rest_of_its_buffer() {
    let view = "memref<1xi8, strided<[1]>>";
    let body = format!(
        "%m = memref.alloc() : memref<2xi8>
         %second = arith.constant 1 : index
         memref.store «%x|%y», %m[%second] : memref<2xi8>
         %view = memref.subview %m[0] [1] [1] : memref<2xi8> to {view}
         return %view : {view}"
    );
    assert_says(&function(view, &body), &[WRONG, "result #0 is a part of"]);
}

#[test]
fn a_copy_is_not_its_original() {
    let shares = "after the pass, result #0 shares its memory with";
    assert_says(&returning("«%m|%a»", COPY), &[WRONG, shares, "the buffer of argument #0"]);
    assert_says(&returning("«%a|%m»", COPY), &[WRONG, "after the pass, result #0 is apart from"]);
    let both = format!(
        "{COPY} %n = memref.alloc() : memref<i8> memref.copy %a, %n : memref<i8> to memref<i8>
         return %m, «%n|%m» : memref<i8>, memref<i8>"
    );
    let both = function("memref<i8>, memref<i8>", &both);
    assert_says(&both, &[WRONG, "result #1 shares its memory with result #0"]);
    let handed_on = format!("«{COPY} memref.dealloc %a : memref<i8>|»");
    assert_says(&returning("«%m|%a»", &handed_on), &[]);

    let of_global = |kind, result| {
        let copy = "%n = memref.alloc() : memref<i8> memref.copy %m, %n : memref<i8> to memref<i8>";
        let global = format!("memref.global {kind} @g : memref<i8> = dense<5>\n");
        global + &returning(result, &format!("{GET} {copy}"))
    };
    assert_says(&of_global("", "«%n|%m»"), &[WRONG, shares, "a global"]);
    assert_says(&of_global("constant", "«%n|%m»"), &[WRONG, shares, "a constant"]);
    assert_says(&of_global("constant", "«%m|%n»"), &[]);
}

#[test]
fn a_global_keeps_its_initial_value_only_if_nothing_can_write_it() {
    let folded = |kind: &str, other: &str| {
        format!(
            "memref.global {kind} @g : memref<i8> = dense<5>
             func.func private @keep(memref<i8>)
             func.func @other(%x: i8) {{ {GET} {other} return }}
             func.func @f() -> i8 {{
               «{GET} %r = memref.load %m[] : memref<i8>|%r = arith.constant 5 : i8»
               return %r : i8
             }}"
        )
    };
    let private = r#""private""#;
    let view = "%v = memref.cast %m : memref<i8> to memref<i8, strided<[], offset: ?>>";
    let through_view = |op| format!("{view} {op} %v[] : memref<i8, strided<[], offset: ?>>");
    assert_says(&folded("", ""), &[WRONG, "the global @g holds"]);
    for writer in [STORE, KEEP, &through_view("memref.store %x,")] {
        assert_has(&said(&folded(private, writer), true), &[WRONG, "the global @g holds"]);
        assert_has(&said(&folded(private, writer), false), &[WRONG, "before it are", "@other("]);
    }
    assert_says(&folded(private, &through_view("%r = memref.load")), &[]);
    assert_says(&folded("constant", KEEP), &[]);
}

#[test]
fn a_written_global_may_be_renamed_but_not_folded_away() {
    let text = |global, get, store, load| {
        format!(
            "{global}
             func.func @set(%x: i8) {{ {get} {store} return }}
             func.func @f() -> i8 {{ {get} {load} return %r : i8 }}"
        )
    };
    let global = r#"memref.global "private" @g : memref<i8> = dense<5>"#;
    let load = "%r = memref.load %m[] : memref<i8>";
    let [renamed, get_renamed] = [global, GET].map(|it| it.replace("@g", "«@g|@h»"));
    assert_has(&said(&text(&renamed, &get_renamed, STORE, load), false), &[]);
    let [gone, get_gone, store_gone] = [global, GET, STORE].map(|it| format!("«{it}|»"));
    let folded = format!("«{load}|%r = arith.constant 5 : i8»");
    assert_has(&said(&text(&gone, &get_gone, &store_gone, &folded), false), &[WRONG]);
}

#[test]
fn external_functions_reach_only_exported_globals() {
    let forwarded = |kind| {
        let body =
            format!("{GET} {STORE} {AWAY} %r = memref.load %m[] : memref<i8> return «%r|%x» : i8");
        format!("memref.global {kind} @g : memref<i8> = dense<5>\n") + &function("i8", &body)
    };
    assert_says(&forwarded(""), &[WRONG, "external functions read and write the global @g"]);
    assert_says(&forwarded(r#""private""#), &[]);
}
