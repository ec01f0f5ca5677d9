//! Neither a small text nor a fold can make more data than the budget allows.

use std::cell::Cell;

use ir_core::ir::{DenseElements, Int};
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
