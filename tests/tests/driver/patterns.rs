//! The list of canonicalization patterns in the docs, which `BLESS=1` rewrites.

use std::collections::BTreeMap;
use std::{env, fs};

use ir_core::rewrite::{Pattern, PatternName};
use similar::TextDiff;

const REFERENCE: &str = "../docs/canonical-patterns.md";
const HEADING: &str = "\
# Canonicalization patterns

<!-- Written from the registry by `BLESS=1 cargo test -p ir-tests --test driver`. -->

`canonicalize{disable-patterns=…}` and `enable-patterns` take these names. They also take a name
without its prefix, a group, or a prefix alone:

```sh
pass-opt input.mlir --canonicalize='disable-patterns=arith.merge_constants,scf'
```

Folds make no ops and are always on. [Writing a dialect](writing-a-dialect.md#rewrites) shows how
to add a pattern.

| Name | Group | Tried on |
|---|---|---|
";

#[test]
fn the_list_is_current() {
    let mut ops: BTreeMap<PatternName, Vec<&str>> = BTreeMap::new();
    for pattern in Pattern::canonical() {
        let op = pattern.root().unwrap().as_str().split_once('.').unwrap().1;
        pattern.names().into_iter().for_each(|name| ops.entry(name).or_default().push(op));
    }
    let row = |(name, ops): (PatternName, Vec<&str>)| {
        let group = name.group.map(|group| format!("`{group}` ")).unwrap_or_default();
        format!("| `{}` | {group}| {} |\n", name.qualified, ops.join(", "))
    };
    let current = HEADING.to_owned() + &ops.into_iter().map(row).collect::<String>();
    if env::var_os("BLESS").is_some() {
        fs::write(REFERENCE, &current).unwrap();
    }
    let committed = fs::read_to_string(REFERENCE).unwrap();
    let diff = TextDiff::from_lines(&committed, &current);
    assert!(committed == current, "BLESS=1 rewrites {REFERENCE}:\n{}", diff.unified_diff());
}
