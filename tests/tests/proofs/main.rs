//! Checks against the interpreter that rules and pipelines keep a program's meaning.
//!
//! `PROOF_EFFORT=20` makes every check try twenty times as much.

mod choices;
mod conversion;
mod history;
mod numbers;
mod programs;
mod ranges;
mod rules;
mod running;
mod trees;

use libtest_mimic::{Arguments, Trial};

fn main() {
    let mut trials: Vec<_> = rules::all()
        .map(|rule| Trial::test(format!("rule::{}", rule.name()), move || rules::prove(rule)))
        .collect();
    trials.extend(ranges::trials());
    trials.extend(numbers::trials());
    trials.push(Trial::test("known_bits_and_ranges_hold", rules::prove_facts));
    trials.push(Trial::test("speculated_divisions_are_defined", rules::prove_speculation));
    trials.push(Trial::test("pipelines_keep_meaning", programs::pipelines_keep_meaning));
    trials.push(Trial::test(
        "converted_types_keep_meaning",
        conversion::converted_types_keep_meaning,
    ));
    trials.push(Trial::test("results_depend_on_content_alone", history::results_ignore_history));
    trials.push(Trial::test(
        "canonicalize_reaches_a_fixed_point",
        programs::canonicalize_reaches_a_fixed_point,
    ));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// A number of things to try, scaled by `PROOF_EFFORT`.
fn effort(usual: usize) -> usize {
    usual
        * std::env::var("PROOF_EFFORT")
            .map_or(1, |it| it.parse().expect("PROOF_EFFORT is a number"))
}
