//! Ops with very many operands or edges, on which a quadratic rewrite would take minutes.

use ir_core::testing::run;
use ir_passes as _;

const COUNT: usize = 10_000;

fn list(separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..COUNT).map(item).collect::<Vec<_>>().join(separator)
}

/// How many ops of a name are left of a function's body.
fn left(body: &str, pipeline: &str, name: &str) -> usize {
    let input = format!(
        "func.func private @use(i32)
        func.func @f(%c: i1, %x: i32) {{ %zero = arith.constant 0 : i32 {body} return }}"
    );
    run(&input, pipeline).ir.to_string().matches(name).count()
}

fn use_of(value: &str) -> String {
    format!("func.call @use({value}) : (i32) -> ()")
}

fn looping(body: &str, next: impl Fn(usize) -> String) -> String {
    let (carried, types) = (list(",", |i| format!("%a{i} = %x")), list(",", |_| "i32".into()));
    format!(
        "%r:{COUNT} = scf.for %i = %zero to %x step %x iter_args({carried}) -> ({types}) : i32 {{
          {body} scf.yield {} : {types}
        }} {}",
        list(",", next),
        use_of("%r#0"),
    )
}

#[test]
fn carried_values_that_feed_each_other_in_a_ring_stay() {
    let body = list(" ", |i| format!("%n{i} = arith.addi %a{}, %i : i32", (i + 1) % COUNT));
    assert_eq!(left(&looping(&body, |i| format!("%n{i}")), "canonicalize", "arith.addi"), COUNT);
}

#[test]
fn carried_values_that_only_shift_along_go() {
    let shifting = looping("", |i| format!("%a{}", (i + 1).min(COUNT - 1)));
    assert_eq!(left(&shifting, "canonicalize", "scf.for"), 0);
}

#[test]
fn values_that_only_shift_along_around_a_while_go() {
    let types = list(",", |_| "i32".into());
    let body = format!(
        "%r:{COUNT} = scf.while ({}) : ({types}) -> ({types}) {{ {} scf.condition(%c) {} : {types} }}
        do {{ ^after({}): scf.yield {} : {types} }}",
        list(",", |i| format!("%a{i} = %x")),
        use_of("%a0"),
        list(",", |i| format!("%a{i}")),
        list(",", |i| format!("%b{i}: i32")),
        list(",", |i| format!("%b{}", (i + 1).min(COUNT - 1))),
    );
    assert_eq!(left(&body, "canonicalize", "scf.while : () -> ()"), 1);
}

#[test]
fn ifs_that_become_adjacent_one_by_one_are_joined() {
    let body = list(" ", |i| {
        let (first, second) = (use_of("%x"), use_of(&format!("%a{i}")));
        format!(
            "scf.if %c {{ {first} }} %a{i} = arith.addi %x, %zero : i32 scf.if %c {{ {second} }}"
        )
    });
    assert_eq!(left(&body, "canonicalize", "scf.if"), 1);
}

#[test]
fn the_identical_cases_of_a_switch_are_merged() {
    let body = format!(
        "{} cf.switch %x : i32, [default: ^end, {}] {} ^end:",
        list(" ", |i| format!("%k{i} = arith.constant {i} : i32")),
        list(",", |i| format!("{i}: ^case{i}")),
        list(" ", |i| format!("^case{i}: {} cf.br ^end", use_of(&format!("%k{i}")))),
    );
    assert_eq!(left(&body, "canonicalize{region-simplify=aggressive}", "call @use"), 1);
}
