//! What the check of meaning catches, allows and admits that it cannot tell.

mod memory;
mod private_globals;

use ir_core::prelude::*;
use ir_core::testing;
use ir_core::text::ParseOptions;
use ir_interpreter::check::{MeaningCheck, assert_keeps_meaning};

/// Replaces a module with this one, or a function with its namesake there.
#[derive(Pass)]
#[pass(unregistered)]
struct Become {
    text: String,
}

impl Run for Become {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let mut options = ParseOptions::default();
        options.allow_unregistered = true;
        let new = options.parse(self.text.as_bytes())?;
        let namesake = new.isolated_ops().find(|(_, unit)| unit.label() == ir.label());
        ir.replace_with(namesake.map_or(&new, |(_, unit)| unit).clone());
        Ok(())
    }
}

/// The two texts of one in which each `«old|new»` is a change.
fn versions(text: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let parts = text.split(['«', '»']).enumerate();
        let chosen = |(index, part)| match index % 2 {
            0 => part,
            _ => str::split(part, '|').nth(side).unwrap(),
        };
        parts.map(chosen).collect()
    })
}

/// All that the check says when a pass on the module, or on each function, makes the changes.
fn said(text: &str, on_functions: bool) -> String {
    let [old, text] = versions(text);
    let mut pipeline = Pipeline::new("builtin.module");
    let inner = if on_functions { pipeline.nest("func.func") } else { &mut pipeline };
    inner.add(Become { text }).unwrap();
    let check = MeaningCheck::new();
    let outcome = testing::run_watched(&old, pipeline, check.clone());
    assert!(check.tally().checked() + check.tally().unchecked() > 0, "nothing has changed");
    outcome.diagnostics.iter().map(|it| format!("{it}\n")).collect()
}

/// Checks both kinds of pass. No parts stand for silence.
#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for on_functions in [false, true] {
        assert_has(&said(text, on_functions), parts);
    }
}

#[track_caller]
fn assert_has(said: &str, parts: &[&str]) {
    assert!(parts.iter().all(|it| said.contains(it)), "{parts:?} are not all in:\n{said}");
    assert_eq!(said.contains("error"), parts.iter().any(|it| it.contains("error")), "{said}");
    assert_eq!(said.is_empty(), parts.is_empty(), "{said}");
}

const WRONG: &str = "error: pass 'become' changed the meaning of @f";
const UNCHECKED: &str = "warning: could not check the meaning of 1 of 1 changed functions";

#[test]
fn the_neighbours_of_constants_are_tried() {
    let text = "func.func @f(%x: i64) -> i1 {
      %k = arith.constant 123456789 : i64
      %r = arith.cmpi «slt|sle», %x, %k : i64
      return %r : i1
    }";
    assert_says(text, &[WRONG, "@f(123456789 : i64)", "before the pass, it returns", "after the"]);
}

#[test]
fn edge_values_are_tried_together() {
    let text = "func.func @f(%x: i32, %y: i32) {
      %one = arith.constant 1 : i32
      %odd = arith.ori %y, %one : i32
      %q = arith.«divui|divsi» %x, %odd : i32
      return
    }";
    assert_says(text, &[WRONG, "undefined behaviour", "@f(-2147483648 : i32, -"]);
    let text = "func.func @f(%x: f32) -> f32 {
      %zero = arith.constant 0.0 : f32
      %r = arith.addf %x, %zero : f32
      return «%r|%x» : f32
    }";
    assert_says(text, &[WRONG, "@f(-0"]);
}

#[test]
fn the_new_code_may_only_be_more_defined() {
    let sum = |flags| {
        format!(
            "func.func @f(%x: i8) -> i8 {{ %r = arith.addi %x, %x {flags} : i8  return %r : i8 }}"
        )
    };
    assert_says(&sum("«overflow<nsw>|»"), &[]);
    assert_says(&sum("«|overflow<nsw>»"), &[WRONG, "after the pass, it returns poison"]);
    assert_says("func.func @f(%x: i8) { «%q = arith.divui %x, %x : i8|» return }", &[]);
}

#[test]
fn assertions_must_stay() {
    let text = |change| format!("func.func @f(%c: i1) {{ {change} return }}");
    assert_says(&text(r#"«cf.assert %c, "no"|»"#), &[WRONG, "no longer fails an assertion"]);
    assert_says(&text(r#"«|cf.assert %c, "no"»"#), &[WRONG, "it fails an assertion"]);
}

#[test]
fn any_nan_will_do() {
    let text = "func.func @f() -> f32 {
      %nan = arith.constant «0x7FC00000|0xFFC00001» : f32
      return %nan : f32
    }";
    assert_says(text, &[]);
}

#[test]
fn fast_math_allows_rounding_and_nothing_else() {
    let text = |flags, last, count| {
        format!(
            "func.func @f(%a: f32, %b: f32, %c: f32, %n: i8) -> (f32, i8) {{
               %s = arith.addf «%a|%c», %b {flags} : f32
               %t = arith.addf %s, {last} {flags} : f32
               %m = arith.{count} %n, %n : i8
               return %t, %m : f32, i8
             }}"
        )
    };
    assert_says(&text("", "«%c|%a»", "addi"), &[WRONG]);
    assert_says(&text("fastmath<reassoc>", "«%c|%a»", "addi"), &[]);
    assert_says(&text("fastmath<reassoc>", "%c", "addi"), &[WRONG, "result #0"]);
    assert_says(&text("fastmath<reassoc>", "«%c|%a»", "«addi|muli»"), &[WRONG, "result #1"]);

    let text = "func.func @f(%m: memref<f32>, %b: f32) {
      %a = memref.load %m[] : memref<f32>
      %r = arith.«addf|subf» %a, %b fastmath<fast> : f32
      memref.store %r, %m[] : memref<f32>
      return
    }";
    assert_says(text, &[WRONG]);

    let text = "func.func @f(%a: f32, %b: f32) -> i32 {
      %product = arith.mulf %a, %b fastmath<fast> : f32
      %quotient = arith.divf %product, %b fastmath<fast> : f32
      %bits = arith.bitcast «%quotient|%a» : f32 to i32
      return %bits : i32
    }";
    assert_says(text, &[UNCHECKED, "fast-math"]);
}

#[test]
fn the_callers_memory_is_compared() {
    let text = "func.func @f(%m: memref<?x?xi16, strided<[?, ?], offset: ?>>, %i: index, %j: index, %x: i16) {
      memref.store %x, %m[«%i, %j|%j, %i»] : memref<?x?xi16, strided<[?, ?], offset: ?>>
      return
    }";
    assert_says(text, &[WRONG]);
    let text = "func.func @f(%m: memref<i8>) { «|memref.dealloc %m : memref<i8>» return }";
    assert_says(text, &[WRONG, "argument #0 ends as freed memory"]);
    let text = "memref.global @g : memref<i8> = dense<1>
    func.func @f(%x: i8) {
      «%g = memref.get_global @g : memref<i8>  memref.store %x, %g[] : memref<i8>|»
      return
    }";
    assert_says(text, &[WRONG, "after the pass, the global @g ends as 1"]);
}

#[test]
fn parameters_alias_unless_they_promise_not_to() {
    let text = |promise| {
        format!(
            "func.func @f(%a: memref<i8> {promise}, %b: memref<i8>, %x: i8, %y: i8) -> i8 {{
               memref.store %x, %a[] : memref<i8>
               memref.store %y, %b[] : memref<i8>
               %again = memref.load %a[] : memref<i8>
               return «%again|%x» : i8
             }}"
        )
    };
    assert_says(&text(""), &[WRONG, "the same as #0"]);
    assert_says(&text("{llvm.noalias}"), &[]);
}

#[test]
fn elements_are_compared_one_by_one() {
    for ty in ["vector<2x3xi8>", "tensor<?xi8>", "tensor<*xi128>"] {
        let text = |op| {
            format!(
                "func.func @f(%a: {ty}, %b: {ty}) -> {ty} {{ %r = arith.{op} : {ty}  return %r : {ty} }}"
            )
        };
        assert_says(&text("addi «%a, %b|%b, %a»"), &[]);
        assert_says(&text("«addi|ori» %a, %b"), &[WRONG, " at ["]);
    }
}

#[test]
fn external_functions_see_order_and_write_memory() {
    let text = |body| {
        format!(
            "func.func private @a(memref<i8>)
             func.func private @b(memref<i8>)
             func.func @f(%m: memref<i8>) -> i8 {{
               %early = memref.load %m[] : memref<i8>
               {body}
             }}"
        )
    };
    let swapped = "call «@a|@b»(%m) : (memref<i8>) -> ()  return %early : i8";
    assert_says(&text(swapped), &[WRONG, "it first calls @a(", "it first calls @b("]);
    let forwarded = "call @a(%m) : (memref<i8>) -> ()
        %late = memref.load %m[] : memref<i8>
        return «%late|%early» : i8";
    assert_says(&text(forwarded), &[WRONG, "returns another value"]);
}

#[test]
fn a_function_pass_may_know_its_module() {
    let text = "memref.global constant @seven : memref<i8> = dense<7>
    func.func @same(%x: i8) -> i8 { return %x : i8 }
    func.func @f() -> i8 {
      «%g = memref.get_global @seven : memref<i8>
       %x = memref.load %g[] : memref<i8>
       %r = call @same(%x) : (i8) -> i8|%r = arith.constant 7 : i8»
      return %r : i8
    }";
    assert_says(text, &[]);
}

#[test]
fn a_private_function_may_rely_on_its_callers() {
    let text = |parameters, result, call| {
        format!(
            "func.func private @g({parameters}) -> i8 {{
               %three = arith.constant 3 : i8
               %four = arith.constant 4 : i8
               return {result} : i8
             }}
             func.func @f() -> i8 {{
               %three = arith.constant 3 : i8
               %r = call {call} -> i8
               return %r : i8
             }}"
        )
    };
    let call = "@g(%three) : (i8)";
    assert_has(&said(&text("%x: i8", "«%x|%three»", call), false), &[]);
    assert_has(&said(&text("%x: i8", "«%x|%four»", call), false), &[WRONG, "it uses @g, which"]);
    let cut = text("«%x: i8|»", "«%x|%three»", "«@g(%three) : (i8)|@g() : ()»");
    assert_has(&said(&cut, false), &[]);
    // A pass that sees only the function knows no callers.
    let alone = said(&text("%x: i8", "«%x|%three»", call), true);
    assert_has(&alone, &["error: pass 'become' changed the meaning of @g"]);
}

#[test]
fn only_the_callee_is_blamed_for_its_fault() {
    let text = "module @inner {
      func.func @caller(%x: i8) -> i8 {
        «%unused = arith.constant 0 : i8|»
        %r = call @f(%x) : (i8) -> i8
        return %r : i8
      }
      func.func @f(%x: i8) -> i8 { %r = arith.«addi|muli» %x, %x : i8  return %r : i8 }
    }
    module @other {}";
    let said = said(text, false);
    assert_has(&said, &[WRONG]);
    assert!(!said.contains("@caller"), "{said}");
}

#[test]
fn what_cannot_be_checked_is_counted() {
    let dead = "«%unused = arith.constant 0 : i8|»";
    let unknown =
        format!(r#"func.func @f(%c: i1) {{ {dead} scf.if %c {{ "my.op"() : () -> () }} return }}"#);
    assert_says(&unknown, &[UNCHECKED, "@f after 'become': cannot run 'my.op'"]);
    assert_says(
        &format!("func.func @f() {{ {dead} ub.unreachable }}"),
        &[UNCHECKED, "on every input"],
    );
    let endless = format!("func.func @f() {{ {dead} call @f() : () -> ()  return }}");
    assert_says(&endless, &[UNCHECKED, "out of fuel"]);
    assert_has(&said("func.func @f(«%x: i8|») { return }", false), &[UNCHECKED, "its signature"]);
    let vast = format!("func.func @f(%m: memref<3000x3000xi8>) {{ {dead} return }}");
    assert_says(&vast, &[UNCHECKED, "out of fuel"]);
    let private = "func.func private @f(%x: i8, %y: i8) -> i8 { return «%x|%y» : i8 }";
    assert_has(&said(private, false), &[UNCHECKED, "it is private"]);
    let lowered = "«|func.func private @negate(f32) -> f32»
    func.func @f(%x: f32) -> f32 {
      %r = «arith.negf %x : f32|call @negate(%x) : (f32) -> f32»
      return %r : f32
    }";
    assert_has(&said(lowered, false), &[UNCHECKED, "that the pass declared"]);
}

#[test]
#[should_panic = "changed the meaning of @f"]
fn the_assertion_fails_on_a_difference() {
    let [old, text] = versions("func.func @f(%x: i8, %y: i8) -> i8 { return «%x|%y» : i8 }");
    assert_keeps_meaning(&old, Become { text });
}

#[test]
#[should_panic = "nothing was checked"]
fn the_assertion_fails_if_it_could_check_nothing() {
    let [old, text] = versions(r#"func.func @f() { "«my.old|my.new»"() : () -> ()  return }"#);
    assert_keeps_meaning(&old, Become { text });
}

#[test]
fn a_comparison_is_traced_back_to_its_input() {
    for op in ["addi", "subi", "xori", "muli"] {
        let text = format!(
            "func.func @f(%x: i32, %y: i32) -> i1 {{
               %step = arith.constant 1001 : i32
               %limit = arith.constant 123123 : i32
               %moved = arith.{op} %x, %step : i32
               %is_below = arith.cmpi «slt|sle», %moved, %limit : i32
               %is_on = arith.cmpi eq, %y, %step : i32
               %r = arith.andi %is_below, %is_on : i1
               return %r : i1
             }}"
        );
        assert_says(&text, &[WRONG]);
    }
    let text = "func.func private @g(%x: i128) -> i1 {
      %limit = arith.constant 123456789012345678901234567890 : i128
      %r = arith.cmpi «slt|sle», %x, %limit : i128
      return %r : i1
    }
    func.func @f(%x: i128) -> i1 { %r = call @g(%x) : (i128) -> i1  return %r : i1 }";
    assert_has(&said(text, false), &[WRONG, "@f(123456789012345678901234567890 : i128)"]);
}

#[test]
fn rounding_twice_is_not_rounding_once() {
    for (op, from, between, to) in
        [("truncf", "f64", "f32", "f16"), ("sitofp", "i64", "f64", "f32")]
    {
        let text = format!(
            "func.func @f(%x: {from}) -> {to} {{
               «%t = arith.{op} %x : {from} to {between}
                %r = arith.truncf %t : {between} to {to}|%r = arith.{op} %x : {from} to {to}»
               return %r : {to}
             }}"
        );
        assert_says(&text, &[WRONG]);
    }
}

#[test]
fn an_inexact_op_excuses_no_gross_fault() {
    let text = |ops: &str| {
        format!(
            "func.func private @show(f32)
             func.func @f(%a: f32, %b: f32) {{
               %one = arith.constant 1.0 : f32
               %zero = arith.constant 0.0 : f32
               {ops}
               call @show(%r) : (f32) -> ()
               return
             }}"
        )
    };
    assert_says(&text("%r = math.«sin|cos» %a : f32"), &[WRONG]);
    assert_says(&text("%r = arith.divf «%a, %b|%b, %a» fastmath<fast> : f32"), &[WRONG]);
    let zero_sign = "%sum = arith.addf %a, %zero : f32
        %power = math.exp %b : f32
        %r = arith.mulf «%sum|%a», %power : f32";
    assert_says(&text(zero_sign), &[WRONG, "@f(-0"]);

    let reciprocal = "%inverse = arith.divf %one, %b fastmath<arcp> : f32
        %r = arith.«divf %a, %b|mulf %a, %inverse» fastmath<arcp> : f32";
    assert_says(&text(reciprocal), &[UNCHECKED, "inexact ops allow"]);
    let added = "%r = arith.addf %a, %b «|fastmath<nsz>» : f32";
    assert_says(&text(added), &[UNCHECKED, "added fast-math flags"]);
}

#[test]
fn a_function_that_ended_must_still_end() {
    let text = "func.func @f(%n: i64) {
      %two = arith.constant 2 : i64
      %zero = arith.constant 0 : i64
      cf.br ^loop(%zero : i64)
    ^loop(%i: i64):
      %next = arith.addi %i, %two : i64
      %more = arith.cmpi «slt|ne», %i, %n : i64
      cf.cond_br %more, ^loop(%next : i64), ^end
    ^end:
      return
    }";
    assert_has(&said(text, true), &[WRONG, "it no longer ends"]);

    let long = "scf.for %i = %zero to %vast step %one {}";
    let hoisted = format!(
        "func.func @f(%n: index) {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %vast = arith.constant 1000000000 : index
           «|{long}»
           scf.for %j = %zero to %n step %one {{ «{long}|» }}
           return
         }}"
    );
    assert_has(&said(&hoisted, true), &[UNCHECKED, "out of fuel"]);
}

#[test]
fn a_private_global_shows_in_later_calls() {
    let text = |result, reader| {
        format!(
            "memref.global \"private\" @state : memref<i8> = dense<0>
             func.func @f(%x: i8) -> i8 {{
               %state = memref.get_global @state : memref<i8>
               %last = memref.load %state[] : memref<i8>
               «memref.store %x, %state[] : memref<i8>|»
               return {result} : i8
             }}
             {reader}"
        )
    };
    let reader = "func.func @get() -> i8 {
      %state = memref.get_global @state : memref<i8>
      %last = memref.load %state[] : memref<i8>
      return %last : i8
    }";
    assert_has(&said(&text("%last", ""), false), &[WRONG, "for the second time"]);
    assert_has(&said(&text("%x", reader), false), &[WRONG, "the later call @get()"]);
    assert_has(&said(&text("%x", ""), false), &[]);
}

#[test]
fn the_callers_memory_may_be_reached_in_other_ways() {
    let text = |promise, between| {
        format!(
            "func.func private @away()
             func.func @f(%a: memref<4xi8> {promise}, %b: memref<?xi8>, %x: i8, %y: i8) -> i8 {{
               %first = arith.constant 0 : index
               memref.store %x, %a[%first] : memref<4xi8>
               {between}
               %again = memref.load %a[%first] : memref<4xi8>
               return «%again|%x» : i8
             }}"
        )
    };
    let store = "memref.store %y, %b[%first] : memref<?xi8>";
    let call = "call @away() : () -> ()";
    assert_says(&text("", store), &[WRONG, "the start of #0 as a memref of sizes"]);
    assert_says(&text("", call), &[WRONG, "read and write the buffer of argument #0"]);
    assert_says(&text("{llvm.noalias}", store), &[]);
    assert_says(&text("{llvm.noalias}", call), &[]);
}
