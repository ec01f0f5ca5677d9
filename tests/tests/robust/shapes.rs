//! Wide ops, deep nests and many slots, on which a pass could do the same work again and again.
//!
//! Such work may leave the IR as it is. So it is counted in the bytes that a pass asks the allocator
//! for, as well as in changes.

use ir_core::ir::IsolatedOp;
use ir_core::pass::{PassManager, Threads};

use crate::parse;

const SMALL: usize = 200;
const LARGE: usize = 4 * SMALL;
const BOTTOM_UP: &str = "canonicalize{top-down=false}";

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn lines(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| item(index) + "\n").collect()
}

fn types(count: usize) -> String {
    list(count, |_| "i32".into())
}

fn use_of(value: &str) -> String {
    format!("func.call @use({value}) : (i32) -> ()")
}

fn changes(module: &IsolatedOp) -> u64 {
    module.isolated_ops().map(|(_, function)| function.local_revision()).sum()
}

/// The bytes allocated, the changes made, and the resulting text.
fn measure(passes: &str, body: &str) -> ([u64; 2], String) {
    let text = format!(
        "func.func private @use(i32)
         func.func @f(%c: i1, %x: i32) {{
           %true = arith.constant true
           %k = arith.constant 3 : i32
           {body}
           return
         }}"
    );
    Threads::none().unwrap().install(|| {
        let mut module = parse(text.as_bytes()).unwrap();
        let mut manager = PassManager::new(format!("builtin.module({passes})").parse().unwrap());
        manager.initialize().unwrap();
        let before = changes(&module);
        let memory = allocation_counter::measure(|| {
            manager.run_with(&mut module, |said| panic!("{said:?}")).unwrap();
        });
        ([memory.bytes_total, changes(&module) - before], module.to_string())
    })
}

/// Four times the input makes 16 times the work if that is quadratic. Gives the larger result.
#[track_caller]
fn assert_grows_in_step(passes: &str, body: impl Fn(usize) -> String) -> String {
    let (few, _) = measure(passes, &body(SMALL));
    let (many, text) = measure(passes, &body(LARGE));
    let is_in_step = many.iter().zip(few).all(|(&many, few)| many <= 8 * few);
    assert!(is_in_step, "{passes}: {few:?} bytes and changes, then {many:?}");
    text
}

fn wide_loop(count: usize, body: &str, next: impl Fn(usize) -> String) -> String {
    let carried = list(count, |i| format!("%a{i} = %k"));
    let next = list(count, next);
    let types = types(count);
    format!(
        "%r:{count} = scf.for %i = %k to %x step %x iter_args({carried}) -> ({types}) : i32 {{
           {body} scf.yield {next} : {types}
         }} {}",
        use_of("%r#0"),
    )
}

#[test]
fn carried_values_that_feed_each_other_in_a_ring_stay() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let body = lines(n, |i| format!("%n{i} = arith.addi %a{}, %i : i32", (i + 1) % n));
        wide_loop(n, &body, |i| format!("%n{i}"))
    });
    assert_eq!(text.matches("arith.addi").count(), LARGE);
}

#[test]
fn carried_values_that_only_shift_along_go() {
    let shifting = |n: usize| wide_loop(n, "", |i| format!("%a{}", (i + 1).min(n - 1)));
    assert!(!assert_grows_in_step("canonicalize", shifting).contains("scf.for"));
}

#[test]
fn an_unknown_value_shifts_through_all_carried_ones() {
    let shifting =
        |n| wide_loop(n, "", |i| if i + 1 < n { format!("%a{}", i + 1) } else { "%x".into() });
    for passes in ["sccp", "int-range-optimizations", "remove-dead-values", "canonicalize"] {
        assert!(assert_grows_in_step(passes, shifting).contains("@use(%0#0)"), "{passes}");
    }
}

#[test]
fn a_wide_op_is_not_folded_again_for_each_value_that_shifts_through_it() {
    let text = assert_grows_in_step("sccp", |n| {
        let carried = list(n, |i| format!("%a{i}"));
        let types = types(n);
        let cast =
            format!("%b:{n} = builtin.unrealized_conversion_cast {carried} : {types} to {types}");
        wide_loop(n, &cast, |i| if i + 1 < n { format!("%b#{}", i + 1) } else { "%x".into() })
    });
    assert!(text.contains("@use(%0#0)"));
}

#[test]
fn folds_that_follow_each_other_around_a_loop_do_not_read_it_for_each() {
    let cascade = |n: usize| {
        let body = lines(n, |i| format!("%n{i} = arith.andi %a{}, %k : i32", (i + 1).min(n - 1)));
        wide_loop(n, &body, |i| if i + 1 < n { format!("%n{i}") } else { "%k".into() })
    };
    assert_grows_in_step("canonicalize", cascade);
    let (_, text) = measure("canonicalize{max-iterations=-1}", &cascade(SMALL));
    assert!(!text.contains("scf.for"));
}

#[test]
fn values_that_only_shift_along_around_a_while_go() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let types = types(n);
        format!(
            "%r:{n} = scf.while ({}) : ({types}) -> ({types}) {{ {} scf.condition(%c) {} : {types} }}
             do {{ ^after({}): scf.yield {} : {types} }}",
            list(n, |i| format!("%a{i} = %x")),
            use_of("%a0"),
            list(n, |i| format!("%a{i}")),
            list(n, |i| format!("%b{i}: i32")),
            list(n, |i| format!("%b{}", (i + 1).min(n - 1))),
        )
    });
    assert!(text.contains("scf.while : () -> ()"));
}

#[test]
fn ifs_that_become_adjacent_one_by_one_are_joined() {
    let ifs = |n| {
        let ifs = lines(n, |i| {
            format!(
                "%q{i} = arith.andi %c, %true : i1
                 %y{i} = scf.if %q{i} -> i32 {{
                   {} %t = arith.muli %x, %x : i32 scf.yield %t : i32
                 }} else {{ scf.yield %k : i32 }}",
                use_of("%x")
            )
        });
        ifs + &lines(n, |i| use_of(&format!("%y{i}")))
    };
    for passes in ["canonicalize", BOTTOM_UP] {
        assert_eq!(assert_grows_in_step(passes, ifs).matches("scf.if").count(), 1);
    }
}

#[test]
fn regions_with_branches_that_come_to_light_one_by_one_are_inlined() {
    let call = use_of("%x");
    let link = format!(
        "scf.if %true {{
           scf.execute_region {{ cf.cond_br %c, ^a, ^b ^a: {call} scf.yield ^b: scf.yield }}
         }}\n"
    );
    for passes in ["canonicalize", BOTTOM_UP] {
        assert!(!assert_grows_in_step(passes, |n| link.repeat(n)).contains("scf."));
    }
}

#[test]
fn the_identical_cases_of_a_switch_are_merged() {
    let text = assert_grows_in_step("canonicalize{region-simplify=aggressive}", |n| {
        format!(
            "{} cf.switch %x : i32, [default: ^end, {}] {} ^end:",
            lines(n, |i| format!("%k{i} = arith.constant {i} : i32")),
            list(n, |i| format!("{i}: ^case{i}")),
            lines(n, |i| format!("^case{i}: {} cf.br ^end", use_of(&format!("%k{i}")))),
        )
    });
    assert_eq!(text.matches("call @use").count(), 1);
}

#[test]
fn regions_that_differ_only_in_wiring_or_types_are_not_compared() {
    let wiring = |i: usize| {
        lines(10, |bit| {
            format!("%u{} = arith.subi %u{}, %u{} : i32", bit + 2, i >> bit & 1, bit + 1)
        })
    };
    let types = |i| {
        let wide = i + 33;
        format!("%w = arith.extsi %u1 : i32 to i{wide} %u11 = arith.trunci %w : i{wide} to i32")
    };
    for middle in [&wiring as &dyn Fn(usize) -> String, &types] {
        let region = |i| {
            format!(
                "%y{i} = scf.execute_region -> i32 {{
                   %u0 = arith.muli %x, %x : i32 %u1 = arith.muli %u0, %k : i32
                   {} scf.yield %u11 : i32
                 }} {}",
                middle(i / 2),
                use_of(&format!("%y{i}"))
            )
        };
        let text = assert_grows_in_step("cse", |n| lines(n, region));
        assert_eq!(text.matches("scf.execute_region").count(), LARGE / 2);
    }
}

#[test]
fn a_nest_is_not_hashed_at_each_level() {
    assert_grows_in_step("cse", |n| {
        let heads = lines(n, |i| format!("%r{i} = scf.execute_region -> i32 {{"));
        let tails = lines(n, |i| format!("scf.yield %r{} : i32 }}", n - i));
        format!("{heads} %r{n} = arith.muli %x, %x : i32 {tails} {}", use_of("%r0"))
    });
}

fn slots(count: usize) -> String {
    lines(count, |i| format!("%s{i} = memref.alloca() : memref<i32>"))
}

fn store(value: &str, slot: usize) -> String {
    format!("memref.store {value}, %s{slot}[] : memref<i32>")
}

fn load(slot: usize) -> String {
    format!("%l{slot} = memref.load %s{slot}[] : memref<i32> {}", use_of(&format!("%l{slot}")))
}

#[test]
fn a_slot_of_an_inner_loop_has_no_phis_in_the_outer_ones() {
    let text = assert_grows_in_step("mem2reg", |n| {
        let heads = lines(n, |i| {
            format!(
                "^head{i}: {} cf.cond_br %c, ^maybe{i}, ^join{i} ^maybe{i}: {} cf.br ^join{i}
                 ^join{i}: cf.br ^head{next}",
                store("%k", i),
                store("%x", i),
                next = i + 1
            )
        });
        let latches = lines(n, |i| {
            format!("^latch{}: {} cf.cond_br %c, ^head{i}, ^latch{i}", i + 1, load(i))
        });
        format!("{} cf.br ^head0 {heads} ^head{n}: cf.br ^latch{n} {latches} ^latch0:", slots(n))
    });
    assert!(!text.contains("memref"));
}

#[test]
fn a_slot_that_both_arms_set_has_no_phis_in_the_loops_around_them() {
    let text = assert_grows_in_step("mem2reg", |n| {
        let heads = lines(n, |i| {
            format!(
                "^head{i}: cf.cond_br %c, ^yes{i}, ^no{i}
                 ^yes{i}: {} cf.br ^join{i} ^no{i}: {} cf.br ^join{i}
                 ^join{i}: {} cf.br ^head{}",
                store("%k", i),
                store("%x", i),
                load(i),
                i + 1
            )
        });
        let latches = lines(n, |i| format!("^latch{}: cf.cond_br %c, ^head{i}, ^latch{i}", i + 1));
        format!("{} cf.br ^head0 {heads} ^head{n}: cf.br ^latch{n} {latches} ^latch0:", slots(n))
    });
    assert!(!text.contains("memref"));
}

#[test]
fn a_slot_has_no_phis_in_the_exits_after_its_last_load() {
    let text = assert_grows_in_step("mem2reg", |n| {
        let steps = lines(n, |i| {
            format!(
                "^step{i}: cf.cond_br %c, ^maybe{i}, ^read{i} ^maybe{i}: {} cf.br ^read{i}
                 ^read{i}: {} cf.cond_br %c, ^step{next}, ^exit{next}",
                store("%x", i),
                load(i),
                next = i + 1
            )
        });
        let exits = lines(n, |i| format!("^exit{}: cf.br ^exit{i}", i + 1));
        format!("{} cf.br ^step0 {steps} ^step{n}: cf.br ^exit{n} {exits} ^exit0:", slots(n))
    });
    assert!(!text.contains("memref"));
}

#[test]
fn uses_move_once_where_control_runs_against_the_text() {
    let idle = "%new = arith.minui %old, %k : i32";
    let casts = "%new_part = builtin.unrealized_conversion_cast %old : i32 to i8
                 %new = builtin.unrealized_conversion_cast %new_part : i8 to i32";
    for (passes, link) in [("int-range-optimizations", idle), ("reconcile-unrealized-casts", casts)]
    {
        let text = assert_grows_in_step(passes, |n| {
            let blocks = lines(n, |index| {
                let new = n - index;
                let old = new - 1;
                let link = format!("{link} {}", use_of("%new"));
                let link =
                    link.replace("%old", &format!("%v{old}")).replace("%new", &format!("%v{new}"));
                format!("^b{old}: {link} cf.br ^b{new}")
            });
            format!("%v0 = arith.andi %x, %k : i32 cf.br ^b0 {blocks} ^b{n}:")
        });
        assert_eq!(text.matches("@use(%0)").count(), LARGE);
    }
}
