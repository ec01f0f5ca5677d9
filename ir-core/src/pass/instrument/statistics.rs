//! What the passes' counters came to.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::tree::{Row, Tree, banner, pipeline_title};
use super::{Event, Instrument, ReportLayout, lock};
use crate::pass::{DynPass, Output, Pipeline, Statistic, Unit};

pub(super) struct Statistics {
    layout: ReportLayout,
    tree: Mutex<Tree<Counters>>,
}

/// The counters seen at one place, by address, each as it was before it first counted there.
///
/// Clones of a pass share their counters, but a pass that builds a pipeline anew for each unit
/// brings new ones each time.
type Counters = FxHashMap<usize, Statistic>;

impl Statistics {
    pub(super) fn new(layout: ReportLayout) -> Self {
        Self { layout, tree: Mutex::default() }
    }
}

impl Instrument for Statistics {
    fn before_pipeline(&self, pipeline: &Pipeline, _: &dyn Unit, event: &mut Event) {
        lock(&self.tree).enter(&pipeline_title(pipeline), event);
    }

    fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        let mut tree = lock(&self.tree);
        let counters = tree.enter(pass.name(), event);
        for statistic in pass.statistics() {
            counters.entry(statistic.counter.address()).or_insert(statistic);
        }
    }

    fn report(&self, event: &mut Event) {
        let tree = mem::take(&mut *lock(&self.tree));
        let mut rows = Vec::new();
        collect(&tree, tree.root(), 0, &mut rows);
        let mut out = banner("Pass statistics report");
        match self.layout {
            ReportLayout::Tree => {
                for (indent, row) in rows {
                    write(&row.name, row.data.values(), indent, &mut out);
                }
            }
            ReportLayout::List => {
                let mut by_pass: BTreeMap<&str, FxHashMap<usize, &Statistic>> = BTreeMap::new();
                for (_, row) in rows {
                    for (&address, statistic) in &row.data {
                        // One counter may serve in two places; its earliest value covers both.
                        let counters = by_pass.entry(&row.name).or_default();
                        let kept = counters.entry(address).or_insert(statistic);
                        *kept = std::cmp::min_by_key(*kept, statistic, |it| it.value);
                    }
                }
                for (name, counters) in by_pass {
                    write(name, counters.into_values(), 0, &mut out);
                }
            }
        }
        event.emit(Output::Stderr(out + "\n"));
    }
}

/// The rows under `row`, with their indentation.
fn collect<'a>(
    tree: &'a Tree<Counters>,
    row: &Row<Counters>,
    indent: usize,
    rows: &mut Vec<(usize, &'a Row<Counters>)>,
) {
    for child in row.children.iter().map(|&id| tree.row(id)) {
        rows.push((indent, child));
        collect(tree, child, indent + 2, rows);
    }
}

fn write<'a>(
    title: &str,
    counters: impl Iterator<Item = &'a Statistic>,
    indent: usize,
    out: &mut String,
) {
    let mut sums: BTreeMap<_, u64> = BTreeMap::new();
    for first in counters {
        *sums.entry((first.name, first.summary())).or_default() +=
            first.counter.get() - first.value;
    }
    let digits = sums.values().map(|sum| sum.to_string().len()).max().unwrap_or(0);
    let letters = sums.keys().map(|(name, _)| name.len()).max().unwrap_or(0);
    *out += &format!("{:indent$}{title}\n", "");
    for ((name, summary), sum) in sums {
        *out += &format!("{:indent$}  (S) {sum:>digits$} {name:<letters$} - {summary}\n", "");
    }
}
