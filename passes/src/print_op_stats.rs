//! Counting ops by name.

use ir_core::ir::OpName;
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

/// Prints to standard error how many ops of each name the unit has, itself included.
#[derive(Pass)]
#[non_exhaustive]
pub struct PrintOpStats {
    /// Print a JSON object in place of a table.
    #[option]
    json: bool,
}

impl Run for PrintOpStats {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let mut counts = FxHashMap::from_iter([(ir.name(ir.root()), 1)]);
        count(ir, &mut counts);
        let mut rows: Vec<_> = counts.into_iter().map(|(name, n)| (name.as_str(), n)).collect();
        rows.sort_unstable();
        cx.eprint(if self.json { json(&rows) } else { table(&rows) });
        Ok(())
    }
}

fn count(ir: &IsolatedOp, counts: &mut FxHashMap<OpName, usize>) {
    for op in ir.descendants(ir.root()) {
        *counts.entry(ir.name(op)).or_default() += 1;
        if let Some(unit) = ir.isolated(op) {
            with_room(|| count(unit, counts));
        }
    }
}

fn json(rows: &[(&str, usize)]) -> String {
    let entry = |&(name, n): &(&str, usize)| format!("  {} : {n}", serde_json::Value::from(name));
    format!("{{\n{}\n}}\n", rows.iter().map(entry).collect::<Vec<_>>().join(",\n"))
}

/// Names line up at their first dot.
fn table(rows: &[(&str, usize)]) -> String {
    let halves = |name: &str| {
        let (dialect, op) = name.split_at(name.find('.').map_or(0, |dot| dot + 1));
        [dialect, op].map(|half| half.escape_debug().to_string())
    };
    let names: Vec<_> = rows.iter().map(|row| halves(row.0)).collect();
    let width = |half: usize| names.iter().map(|name| name[half].chars().count()).max();
    // Formatting refuses to pad any wider.
    let [left, right] = [0, 1].map(|half| width(half).unwrap_or(0).min(u16::MAX.into()));
    let lines = names.iter().zip(rows);
    let lines =
        lines.map(|([dialect, op], (_, n))| format!("  {dialect:>left$}{op:<right$} , {n}\n"));
    format!("Operations encountered:\n-----------------------\n{}", lines.collect::<String>())
}
