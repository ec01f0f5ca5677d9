//! Deep and long input goes through the whole optimizing pipeline.

use crate::{chain, function, optimize};

/// The documented limit on nesting.
const DEPTH: usize = 1000;
const LINKS: usize = 20_000;

/// What surrounds the levels, and the types of the innermost op, take a few levels too.
#[track_caller]
fn assert_nests_to_the_limit(kept: &str, text: impl Fn(usize) -> String) {
    let depth = DEPTH - 4;
    assert_eq!(optimize(text(depth)).unwrap().matches(kept).count(), depth, "{kept}");
    for depth in [DEPTH + 1, 100 * DEPTH] {
        let error = optimize(text(depth)).unwrap_err();
        assert!(error.contains("deeper than the limit of 1000"), "{kept}: {error}");
    }
}

#[test]
fn regions_nest_to_the_limit() {
    const EFFECT: &str = "\"a.effect\"() : () -> ()\n";
    for (kept, open, close) in [
        ("a.region", "\"a.region\"() ({\n", "}) : () -> ()\n"),
        ("scf.if", "%c$ = \"a.c\"() : () -> i1\nscf.if %c$ {\n", "}\n"),
        ("scf.for", "%n$ = \"a.n\"() : () -> index\nscf.for %i$ = %n to %n$ step %n {\n", "}\n"),
    ] {
        assert_nests_to_the_limit(kept, |depth| {
            let opens = chain(depth, |level, _| open.replace('$', &level.to_string()));
            function("@f", &format!("{opens}{EFFECT}{}return %v0 : i32", close.repeat(depth)))
        });
    }
}

#[test]
fn modules_nest_to_the_limit() {
    assert_nests_to_the_limit("module @m", |depth| {
        "module @m {\n".repeat(depth) + &function("@f", "return %v0 : i32") + &"}".repeat(depth)
    });
}

#[test]
fn types_and_attributes_nest_to_the_limit() {
    for (open, close) in [("[", "]"), ("{k = ", "}"), ("tuple<", ">")] {
        assert_nests_to_the_limit(open, |depth| {
            format!("\"a.b\"() {{x = {}i1{}}} : () -> ()", open.repeat(depth), close.repeat(depth))
        });
    }
}

#[test]
fn a_long_chain_of_values_stays_if_it_is_used_and_goes_if_not() {
    let values = chain(LINKS, |old, new| format!("%v{new} = arith.muli %v{old}, %v{old} : i32"));
    for used in [LINKS, 0] {
        let text = function("@f", &format!("{values}return %v{used} : i32"));
        assert_eq!(optimize(text).unwrap().matches("arith.muli").count(), used);
    }
}

#[test]
fn a_long_chain_of_blocks_becomes_one() {
    let blocks =
        chain(LINKS, |old, new| format!("cf.br ^b{new}(%v{old} : i32) ^b{new}(%v{new}: i32):"));
    let text = function("@f", &format!("{blocks}return %v{LINKS} : i32"));
    assert_eq!(optimize(text).unwrap(), optimize(function("@f", "return %v0 : i32")).unwrap());
}

#[test]
fn a_long_chain_of_calls_is_inlined() {
    let calls = chain(LINKS / 4, |caller, callee| {
        let call = format!("%r = call @f{callee}(%v0, %c, %n) : (i32, i1, index) -> i32");
        let visibility = if caller == 0 { "" } else { "private" };
        function(&format!("{visibility} @f{caller}"), &format!("{call}\nreturn %r : i32"))
    });
    let text = calls + &function(&format!("private @f{}", LINKS / 4), "return %v0 : i32");
    assert_eq!(optimize(text).unwrap(), optimize(function("@f0", "return %v0 : i32")).unwrap());
}

#[test]
fn what_varies_reaches_the_end_of_a_long_row_of_block_arguments_and_no_further() {
    const WIDTH: usize = 2000;
    let row = |item: &dyn Fn(usize) -> String| (0..WIDTH).map(item).collect::<Vec<_>>().join(", ");
    let (types, ones) = (row(&|_| "i32".into()), row(&|_| "%one".into()));
    let arguments = row(&|index| format!("%a{index}: i32"));
    // Each argument takes the one before it, but the first takes %v0 and the last its own square.
    let shifted = row(&|index| match index {
        0 => "%v0".into(),
        _ if index == WIDTH - 1 => "%square".into(),
        _ => format!("%a{}", index - 1),
    });
    let (varying, fixed) = (WIDTH - 2, WIDTH - 1);
    let body = format!(
        "%one = arith.constant 1 : i32
         cf.br ^loop({ones} : {types})
         ^loop({arguments}):
         %square = arith.muli %a{fixed}, %a{fixed} : i32
         cf.cond_br %c, ^loop({shifted} : {types}), ^end
         ^end:
         %sum = arith.addi %a{varying}, %a{fixed} : i32
         return %sum : i32"
    );
    let result = optimize(function("@f", &body)).unwrap();
    assert!(result.contains(&format!("arith.addi %{varying}, %c1_i32")));
}
