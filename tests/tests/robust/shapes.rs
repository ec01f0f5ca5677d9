//! Wide ops, deep nests and many slots, on which a pass could do the same work again and again.

use crate::work::*;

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
    let (_, text) = measure("canonicalize{max-iterations=-1}", &module_with(&cascade(SMALL)));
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

#[test]
fn a_nest_is_unwrapped_from_the_outside() {
    for head in ["scf.if %true {", "scf.if %c {", "scf.execute_region {"] {
        let nest =
            |n: usize| format!("{head} {}\n", use_of("%x")).repeat(n) + &"scf.yield }".repeat(n);
        for passes in ["canonicalize", BOTTOM_UP] {
            assert!(assert_grows_in_step(passes, nest).matches("scf.").count() <= 1, "{head}");
        }
    }
}

fn private_calls(count: usize) -> String {
    let link = |i: usize| {
        let call = format!("func.call @link{}(%x) : (i32) -> ()", i + 1);
        format!("func.func private @link{i}(%x: i32) {{ {} {call} return }}", use_of("%x"))
    };
    let last = format!("func.func private @link{count}(%x: i32) {{ return }}");
    lines(count, link) + &last + &module_with("func.call @link0(%x) : (i32) -> ()")
}

#[test]
fn a_chain_of_private_calls_is_not_copied_at_each_link() {
    let nested = |n| format!("module {{ module @inner {{ {} }} }}", private_calls(n));
    for module in [private_calls, nested] {
        let text = assert_module_grows_in_step("inline", module);
        assert_eq!(text.matches("call @use").count(), LARGE);
        assert!(!text.contains("@link"));
    }
}

#[test]
fn a_link_that_is_named_from_outside_its_module_stays() {
    let user = r#""t.user"() {link = @inner::@link100} : () -> ()"#;
    let (_, text) =
        measure("inline", &format!("module @inner {{ {} }} {user}", private_calls(SMALL)));
    assert_eq!(text.matches("func.func private @link").count(), 1);
    assert!(text.contains("func.func private @link100("));
}

#[test]
fn a_parallel_loop_is_not_read_for_each_bound_that_folds() {
    let text = assert_grows_in_step("canonicalize", |n| {
        format!(
            "%end = arith.index_cast %x : i32 to index {}
             scf.parallel ({}) = ({}) to ({ends}) step ({ends}) {{ {} }}",
            lines(n, |i| format!("%zero{i} = arith.subi %end, %end : index")),
            list(n, |i| format!("%i{i}")),
            list(n, |i| format!("%zero{i}")),
            use_of("%x"),
            ends = list(n, |_| "%end".into()),
        )
    });
    assert!(!text.contains("arith.subi"));
}

#[test]
fn equal_folds_read_a_large_constant_once() {
    // The last element is zero, so a division gives up only at the end.
    for (name, left) in [("arith.muli", 0), ("arith.divui", LARGE)] {
        let ops = |n: usize| {
            let size = 4 * n;
            let ty = format!("tensor<{size}xi32>");
            let elements = list(size, |i| (size - 1 - i).to_string());
            let op = |i| {
                format!(r#"%r{i} = {name} %sevens, %all : {ty} "t.keep"(%r{i}) : ({ty}) -> ()"#)
            };
            format!(
                "%sevens = arith.constant dense<7> : {ty}
                 %all = arith.constant dense<[{elements}]> : {ty} {}",
                lines(n, op)
            )
        };
        for passes in ["canonicalize", BOTTOM_UP, "sccp"] {
            assert_eq!(assert_grows_in_step(passes, ops).matches(name).count(), left, "{passes}");
        }
    }
}

#[test]
fn folds_that_differ_in_an_attribute_or_a_type_are_not_shared() {
    let ty = format!("tensor<{SMALL}xi32>");
    let compare = |predicate| (format!("arith.cmpi {predicate}, %all, %sevens : {ty}"), "i1");
    let widen = |to| (format!("arith.extsi %all : {ty} to tensor<{SMALL}x{to}>"), to);
    let ops = [compare("slt"), compare("sgt"), widen("i48"), widen("i64")];
    let body = format!(
        "%sevens = arith.constant dense<7> : {ty} %all = arith.constant dense<[{}]> : {ty} {}",
        list(SMALL, |i| i.to_string()),
        lines(ops.len(), |i| {
            let (op, element) = &ops[i];
            format!(r#"%r{i} = {op} "t.keep"(%r{i}) : (tensor<{SMALL}x{element}>) -> ()"#)
        }),
    );
    for passes in ["canonicalize", "sccp,canonicalize"] {
        let (_, text) = measure(passes, &module_with(&body));
        assert_eq!(text.matches("arith.constant dense").count(), ops.len(), "{passes}");
    }
}

#[test]
fn a_large_amount_is_not_read_for_each_shift() {
    let text = assert_grows_in_step("canonicalize", |n| {
        // Reading so wide a number allocates. All but the last are too far to shift by.
        let ty = format!("tensor<{}xi512>", n + 1);
        let shifts = lines(n, |i| format!("%v{} = arith.shli %v{i}, %amount : {ty}", i + 1));
        format!(
            r#"%amount = arith.constant dense<[{}, 1]> : {ty}
               %v0 = "t.make"() : () -> {ty} {shifts} "t.keep"(%v{n}) : ({ty}) -> ()"#,
            list(n, |_| u128::MAX.to_string()),
        )
    });
    assert_eq!(text.matches("arith.shli").count(), LARGE);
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
fn a_slot_has_a_phi_only_in_the_one_of_many_joins_that_loads_it() {
    let text = assert_grows_in_step("mem2reg", |n| {
        let switch = format!(
            "cf.switch %x : i32, [default: ^end, {}]",
            list(n, |i| format!("{i}: ^join{i}"))
        );
        format!(
            "{} cf.cond_br %c, ^yes, ^no ^yes: {} {switch} ^no: {} {switch} {} ^end:",
            slots(n),
            lines(n, |i| store("%k", i)),
            lines(n, |i| store("%x", i)),
            lines(n, |i| format!("^join{i}: {} cf.br ^end", load(i))),
        )
    });
    assert!(!text.contains("memref"));
}

#[test]
fn a_slot_has_a_phi_only_in_the_one_of_many_exits_from_a_chain_that_loads_it() {
    let text = assert_grows_in_step("mem2reg", |n| {
        let steps = lines(n, |i| {
            format!(
                "^step{i}: cf.cond_br %c, ^detour{i}, ^test{i} ^detour{i}: cf.br ^test{i}
                 ^test{i}: cf.cond_br %c, ^join{i}, ^step{}",
                i + 1
            )
        });
        format!(
            "{} cf.switch %x : i32, [default: ^stores, {}]
             ^stores: {} cf.br ^step0 {steps} ^step{n}: cf.br ^end {} ^end:",
            slots(n),
            list(n, |i| format!("{i}: ^join{i}")),
            lines(n, |i| store("%k", i)),
            lines(n, |i| format!("^join{i}: {} cf.br ^end", load(i))),
        )
    });
    assert_eq!(text.matches(": i32):").count(), LARGE);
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

#[test]
fn an_alias_full_of_symbols_is_searched_once() {
    assert_module_grows_in_step("symbol-dce", |count| {
        let symbols = list(count, |index| format!("@s{index}"));
        let user =
            |index| format!("func.func @s{index}() attributes {{a.all = #all}} {{ return }}");
        format!("#all = [{symbols}]\n{}", lines(count, user))
    });
}
