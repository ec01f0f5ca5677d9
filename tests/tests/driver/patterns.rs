//! The list of canonicalization patterns in the docs, which `BLESS=1` rewrites.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use ir_core::ir::OpName;
use ir_core::rewrite::{Pattern, PatternName};
use similar::TextDiff;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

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

/// The ops that a pattern is tried on, without the prefix that they share with it.
fn listed(pattern: PatternName, ops: &[OpName]) -> String {
    const MAX_LISTED: usize = 40;
    let prefix = pattern.qualified.split_inclusive('.').next().unwrap();
    if ops.len() > MAX_LISTED {
        return format!("{} ops", ops.len());
    }
    let names = ops.iter().map(|op| op.as_str().trim_start_matches(prefix));
    names.collect::<Vec<_>>().join(", ")
}

#[test]
fn each_prefix_is_a_dialect() {
    let dialects: BTreeSet<_> = OpName::all().into_iter().map(OpName::dialect).collect();
    for name in Pattern::canonical().iter().flat_map(Pattern::names) {
        let (prefix, _) = name.qualified.split_once('.').unwrap();
        assert!(dialects.contains(prefix), "{}", name.qualified);
    }
}

#[test]
fn the_list_is_current() {
    let mut ops: BTreeMap<PatternName, Vec<OpName>> = BTreeMap::new();
    for pattern in Pattern::canonical() {
        let op = pattern.root().unwrap();
        pattern.names().into_iter().for_each(|name| ops.entry(name).or_default().push(op));
    }
    let row = |(name, ops): (PatternName, Vec<OpName>)| {
        let group = name.group.map(|group| format!("`{group}` ")).unwrap_or_default();
        format!("| `{}` | {group}| {} |\n", name.qualified, listed(name, &ops))
    };
    let current = HEADING.to_owned() + &ops.into_iter().map(row).collect::<String>();
    if env::var_os("BLESS").is_some() {
        fs::write(REFERENCE, &current).unwrap();
    }
    let committed = fs::read_to_string(REFERENCE).unwrap();
    let diff = TextDiff::from_lines(&committed, &current);
    assert!(committed == current, "BLESS=1 rewrites {REFERENCE}:\n{}", diff.unified_diff());
}
