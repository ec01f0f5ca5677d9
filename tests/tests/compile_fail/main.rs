//! Each mistake in a definition gives one compile error, on the author's line, with its cure.
//!
//! After a change to a message, run with `TRYBUILD=overwrite` and read the difference.

use std::collections::BTreeSet;
use std::fs;

const CASES: &str = "tests/compile_fail/cases";

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail(format!("{CASES}/*.rs"));
}

/// Holds the snapshots to the rule, so that overwriting one cannot hide a second error.
#[test]
fn errors_are_on_the_marked_lines_and_nowhere_else() {
    let paths = fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path());
    let cases: BTreeSet<_> = paths.map(|path| path.with_extension("rs")).collect();
    for case in cases {
        let source = fs::read_to_string(&case).unwrap();
        let lines = source.lines().zip(1..);
        let marked: Vec<u32> =
            lines.filter(|(l, _)| l.ends_with("// error")).map(|l| l.1).collect();

        let output = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let mut reported: Vec<u32> = format!("\n{output}")
            .split("\nerror")
            .skip(1)
            .map(|error| error.split_once(".rs:").unwrap().1.split_once(':').unwrap().0)
            .map(|line| line.parse().unwrap())
            .collect();
        reported.sort_unstable();
        assert_eq!(reported, marked, "in {}", case.display());
    }
}
