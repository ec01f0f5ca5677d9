//! Neither a small text nor a fold can make more data than the budget allows.

use std::cell::Cell;
use std::num::NonZero;

use ir_core::ir::{DenseElements, Int};
use ir_core::pass::{Threads, parallel_map};
use ir_core::prelude::*;
use ir_core::text::PrintOptions;

use super::{outline, parse, try_parse};

/// Each number takes 2 MiB.
const WIDE: &str = "i16777208";

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn run(pass: &str, module: &mut IsolatedOp) {
    PassManager::new(format!("builtin.module({pass})").parse().unwrap()).run(module).unwrap();
}

#[test]
fn reading_refuses_too_much_data_however_it_is_written() {
    let switch = |count| {
        let cases = list(count, |case| format!("{case}: ^end"));
        format!(
            "func.func @f(%a: {WIDE}) {{ cf.switch %a : {WIDE}, [default: ^end, {cases}] ^end: return }}"
        )
    };
    let op = |value: String| format!(r#""t.op"() {{a = {value}}} : () -> ()"#);
    let numbers = list(129, |number| number.to_string());
    let pair = format!("dense<[0, 1]> : tensor<2x{WIDE}>");
    for text in [
        switch(129),
        op(format!("dense<[{numbers}]> : tensor<129x{WIDE}>")),
        op(format!("sparse<[{numbers}], [{numbers}]> : tensor<200x{WIDE}>")),
        op(format!("[{pair}, dense<[{}]> : tensor<127x{WIDE}>]", list(127, |it| it.to_string()))),
    ] {
        let error = try_parse(&text).unwrap_err().to_string();
        assert!(error.contains("exceeds the limit of 256 MiB"), "{error}");
    }
    assert!(try_parse(&switch(2)).is_ok());
}

#[test]
fn a_fold_that_would_be_too_large_is_not_made() {
    for (count, ops) in [(100, "constant return"), (600_000, "constant extsi return")] {
        let mut module = parse(&format!(
            r#"func.func @f() -> tensor<{count}xi4096> {{
                 %a = arith.constant dense<"0x{}"> : tensor<{count}xi8>
                 %b = arith.extsi %a : tensor<{count}xi8> to tensor<{count}xi4096>
                 return %b : tensor<{count}xi4096>
               }}"#,
            "0102".repeat(count / 2)
        ));
        run("sccp,canonicalize", &mut module);
        assert_eq!(outline(module.isolated_ops().next().unwrap().1), ops);
    }
}

fn bytes(mebibytes: usize) -> Type {
    format!("tensor<{}xi8>", mebibytes << 20).parse().unwrap()
}

/// Checks what the budget grants, given that the input has 1 MiB of data.
#[derive(Pass)]
struct Spend;

impl Run for Spend {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        assert!(DenseElements::fits_budget(bytes(264)));
        assert!(!DenseElements::fits_budget(bytes(265)));
        DenseElements::from_bytes(bytes(2), [3, 4].repeat(1 << 20)).unwrap();
        assert!(DenseElements::fits_budget(bytes(262)));
        assert!(!DenseElements::fits_budget(bytes(263)));

        let taken = Cell::new(0);
        let endless = (0..).map(|it| Int::from_i64(8, it)).inspect(|_| taken.update(|n| n + 1));
        assert_eq!(DenseElements::new(bytes(263), endless), None);
        assert_eq!(taken.get(), 2);
        assert!(DenseElements::splat(bytes(1 << 20), Int::from_i64(8, 1)).is_some());
        Ok(())
    }
}

#[test]
fn each_run_has_a_budget_that_grows_with_its_input() {
    let weights = format!(r#"dense<"0x{}"> : {}"#, "0102".repeat(1 << 19), bytes(1));
    let mut module = parse(&format!("module attributes {{t.a = {weights}}} {{}}"));
    run("spend", &mut module);
    run("spend", &mut module);
    assert!(DenseElements::fits_budget(bytes(1 << 20)));
}

fn run_on_threads(count: usize, passes: &str, module: &mut IsolatedOp) {
    let mut manager = PassManager::new(format!("builtin.module({passes})").parse().unwrap());
    manager.set_threads(Threads::new(NonZero::new(count).unwrap()).unwrap()).run(module).unwrap();
}

/// Functions with nothing in them, each of which makes the others' shares smaller.
fn idle_functions(count: usize) -> String {
    (0..count).map(|it| format!("func.func @idle{it}() {{ return }}\n")).collect()
}

/// A function that widens constants of these lengths to 512 bytes an element.
fn widening(name: usize, lengths: &[usize]) -> String {
    let widen = |(index, length): (usize, &usize)| {
        format!(
            r#"%a{index} = arith.constant dense<"0x{}"> : tensor<{length}xi8>
               %b{index} = arith.extsi %a{index} : tensor<{length}xi8> to tensor<{length}xi4096>
               "#,
            "0102".repeat(length / 2)
        )
    };
    let body: String = lengths.iter().enumerate().map(widen).collect();
    let values = list(lengths.len(), |it| format!("%b{it}"));
    let types = list(lengths.len(), |it| format!("tensor<{}xi4096>", lengths[it]));
    format!("func.func @f{name}() -> ({types}) {{ {body} return {values} : {types} }}\n")
}

#[test]
fn functions_that_together_exceed_the_budget_fold_alike_on_any_threads() {
    // Each of the 64 asks for over 5 MiB, and its share has room for one of its two small results.
    // Those are equal from function to function, so one thread finds what another has made.
    let functions: String = (0..64).map(|name| widening(name, &[300, 302, 10_240])).collect();
    let input = parse(&(functions + &idle_functions(2048 - 64)));
    for passes in ["func.func(canonicalize)", "canonicalize", "func.func(sccp)", "sccp", "inline"] {
        let [one, two, eight] = [1, 2, 8].map(|threads| {
            let mut module = input.clone();
            run_on_threads(threads, passes, &mut module);
            let unfolded = |ir: &IsolatedOp| -> Vec<Type> {
                ir.ops_of_type::<arith::ExtSI>().map(|op| ir.type_of(op.output(ir))).collect()
            };
            module.isolated_ops().take(64).map(|(_, ir)| unfolded(ir)).collect::<Vec<_>>()
        });
        assert!(one.iter().all(|unfolded| unfolded.len() == 2), "{passes}: {one:?}");
        assert!(one == two && one == eight, "{passes}");
    }
}

#[test]
fn a_chain_of_folds_may_make_more_than_its_share_in_all() {
    // The share is 768 KiB, the steps make 2,560 KiB, and `inline` brings the data late.
    const TYPE: &str = "tensor<128xi4096>";
    let step = |it| format!("%v{} = arith.addi %v{it}, %v0 : {TYPE}\n", it + 1);
    let steps: String = (0..40).map(step).collect();
    let constant =
        format!("%v0 = arith.constant dense<[{}]> : {TYPE}", list(128, |it| it.to_string()));
    let weights =
        format!("func.func private @weights() -> {TYPE} {{ {constant} return %v0 : {TYPE} }}");
    let call = format!("%v0 = call @weights() : () -> {TYPE}");
    for (passes, start) in
        [("func.func(canonicalize)", &constant), ("canonicalize", &constant), ("inline", &call)]
    {
        let chain = format!("func.func @f() -> {TYPE} {{ {start} {steps} return %v40 : {TYPE} }}");
        let mut module = parse(&(chain + &weights + &idle_functions(1022)));
        run_on_threads(2, passes, &mut module);
        assert_eq!(outline(module.isolated_ops().next().unwrap().1), "constant return", "{passes}");
    }
}

/// Checks the shares of the items of a loop, given that the input has no data.
#[derive(Pass)]
struct SpendInParallel;

impl Run for SpendInParallel {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        parallel_map(0..4, 1, |_| {
            assert!(DenseElements::fits_budget(bytes(64)));
            DenseElements::from_bytes(bytes(1), [5, 6].repeat(1 << 19)).unwrap();
            assert!(DenseElements::fits_budget(bytes(63)));
            assert!(!DenseElements::fits_budget(bytes(64)));
        });
        assert!(DenseElements::fits_budget(bytes(252)));
        assert!(!DenseElements::fits_budget(bytes(253)));
        Ok(())
    }
}

#[test]
fn what_parallel_work_leaves_of_its_shares_comes_back() {
    for threads in [1, 2, 8] {
        run_on_threads(threads, "spend-in-parallel", &mut parse(""));
    }
}

#[test]
fn a_large_value_that_many_ops_have_is_printed_once() {
    let definition = format!(r#"#a = "{}""#, "x".repeat(1 << 20));
    let file = |count: usize, value: &str| {
        let op = |index: usize| {
            format!(r#""t.op"() {{a = {}}} : () -> ()"#, value.replace('N', &index.to_string()))
        };
        parse(&(definition.clone() + &(0..count).map(op).collect::<String>()))
    };
    let mut local = PrintOptions::default();
    local.local_scope = true;
    for value in ["#a", "[#a, N]"] {
        let module = file(300, value);
        let text = module.to_string();
        assert!(text.len() < 2 << 20 && local.print(&module).len() < 2 << 20);
        assert_eq!(parse(&text).to_string(), text);
    }
    assert!(!file(2, "#a").to_string().contains('#'));
}
