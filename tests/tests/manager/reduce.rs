//! Reducing a run on an IR that is not ours.

use ir_core::pass::{PrintScope, Reducer};
use ir_core::prelude::*;

/// A number with further scopes in it. None may be negative.
#[derive(Clone)]
struct Scope(i64, Vec<Scope>);

impl Unit for Scope {
    fn anchor(&self) -> &str {
        "scope"
    }

    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        self.1.iter_mut().map(|scope| scope as _).collect()
    }

    fn retain_nested(&mut self, keep: &mut dyn FnMut() -> bool) {
        self.1.retain(|_| keep());
    }

    fn verify(&self) -> PassResult {
        if self.0 < 0 { Err(format!("{} is negative", self.0).into()) } else { Ok(()) }
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &format!("({}", self.0);
        self.1.iter().for_each(|inner| inner.print(out, PrintScope::Local));
        *out += ")";
    }
}

#[derive(Pass)]
#[pass(unit = Scope)]
struct ScopeAdd {
    #[option]
    amount: i64,
}

impl Run for ScopeAdd {
    fn run(&mut self, scope: &mut Scope, _: &mut PassContext) -> PassResult {
        scope.0 += self.amount;
        Ok(())
    }
}

/// Has three faults: on 13, on 99, and on a scope that has lost what it needs in it.
#[derive(Pass)]
#[pass(unit = Scope)]
struct ScopeFragile;

impl Run for ScopeFragile {
    fn run(&mut self, scope: &mut Scope, _: &mut PassContext) -> PassResult {
        match scope.0 {
            13 if scope.1.is_empty() => Err("is empty".into()),
            13 => Err(format!("is unlucky with {} inside", scope.1.len()).into()),
            99 => panic!("too large"),
            _ => Ok(()),
        }
    }
}

/// A hundred scopes with three in each, and `value` in the middle.
fn tree(value: i64) -> Scope {
    let leaves = || vec![Scope(1, Vec::new()), Scope(2, Vec::new()), Scope(3, Vec::new())];
    Scope(0, (0..100).map(|index| Scope(if index == 40 { value } else { 20 }, leaves())).collect())
}

/// The smallest input and pipeline, and the number of tries.
fn reduce(ir: Scope, passes: &str) -> Result<(String, usize), Diagnostic> {
    let mut manager = PassManager::new(format!("scope(scope({passes}))").parse()?);
    let mut tries = 0;
    let mut reducer = Reducer::new(ir, &mut manager)?;
    reducer.watch(|progress| {
        tries = progress.tries;
        Ok(())
    });
    let small = reducer.run()?;
    let mut text = format!("{} on ", small.pipeline);
    small.ir.print(&mut text, PrintScope::File);
    Ok((text, tries))
}

#[test]
fn the_cause_stays_while_its_numbers_change() {
    let (small, tries) = reduce(tree(13), "scope-add,scope-fragile,scope-add{amount=1}").unwrap();
    assert_eq!(small, "scope(scope(scope-fragile)) on (0(13(1)))");
    assert!(tries < 40, "{tries} tries");
}

#[test]
fn the_work_of_earlier_passes_becomes_the_input() {
    let (small, _) =
        reduce(tree(90), "scope-add{amount=4},scope-add{amount=5},scope-fragile").unwrap();
    assert_eq!(small, "scope(scope(scope-fragile)) on (0(99))");
}

#[test]
fn invalid_results_are_reduced_and_invalid_inputs_refused() {
    let (small, _) = reduce(tree(5), "scope-fragile,scope-add{amount=-6}").unwrap();
    assert_eq!(small, "scope(scope(scope-add{amount=-6})) on (0(5))");
    assert_eq!(reduce(tree(-1), "scope-fragile").unwrap_err().message(), "-1 is negative");
}

#[test]
fn a_run_that_succeeds_is_refused() {
    let error = reduce(tree(5), "scope-fragile").unwrap_err();
    assert_eq!(error.message(), "the run does not fail, so there is nothing to reduce");
}
