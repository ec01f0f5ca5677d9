//! Where the time went.
//!
//! A row's CPU time is the sum over all workers. Its wall time is that of the worker that spent
//! longest in it.

use std::cmp::Reverse;
use std::mem;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use super::span::{Stopwatch, Subject, worker};
use super::tree::{Row, Tree, banner};
use super::{Clock, Event, ReportFormat, ReportLayout, lock};
use crate::pass::Output;

pub(super) struct Timing {
    layout: ReportLayout,
    format: ReportFormat,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    tree: Tree<Spent>,
    /// Started by the first execution.
    total: Option<Started>,
}

#[derive(Default)]
struct Spent {
    cpu: Duration,
    wall_by_worker: Vec<Duration>,
    skipped: u64,
}

/// The clocks at the start of an execution.
struct Started {
    wall: Duration,
    cpu: Duration,
    /// Whether nothing else runs meanwhile, so that all the process's CPU time belongs here.
    is_alone: bool,
}

impl Started {
    fn now(clock: &Clock, is_alone: bool) -> Self {
        Self { cpu: clock.cpu(is_alone), wall: clock.now(), is_alone }
    }

    /// The wall and CPU time since then.
    fn elapsed(&self, clock: &Clock) -> (Duration, Duration) {
        (clock.now().saturating_sub(self.wall), clock.cpu(self.is_alone).saturating_sub(self.cpu))
    }
}

impl Timing {
    pub(super) fn new(layout: ReportLayout, format: ReportFormat) -> Self {
        Self { layout, format, state: Mutex::default() }
    }
}

impl Stopwatch for Timing {
    fn start(&self, subject: Subject, event: &mut Event) {
        let clock = &event.settings.clock;
        let mut state = lock(&self.state);
        state.total.get_or_insert_with(|| Started::now(clock, true));
        state.tree.enter(&subject.title(), event);
        drop(state);
        event.stash(Started::now(clock, event.path().len() <= 1));
    }

    fn stop(&self, _: Subject, event: &mut Event) {
        let Some(started) = event.unstash::<Started>() else { return };
        let (wall, cpu) = started.elapsed(&event.settings.clock);
        if let Some(spent) = lock(&self.state).tree.leave(event) {
            spent.skipped += u64::from(event.is_skipped());
            spent.cpu += cpu;
            let workers = spent.wall_by_worker.len().max(worker() + 1);
            spent.wall_by_worker.resize(workers, Duration::ZERO);
            spent.wall_by_worker[worker()] += wall;
        }
    }

    fn report(&self, event: &mut Event) {
        let State { tree, total } = mem::take(&mut *lock(&self.state));
        let (wall, cpu) = total.map(|it| it.elapsed(&event.settings.clock)).unwrap_or_default();
        let total = Line { name: "Total", wall, cpu, ..Line::default() };
        let outermost = Line::of(&tree, tree.root()).children;
        let rest = Line {
            name: "Rest",
            wall: wall.saturating_sub(outermost.iter().map(|line| line.wall).sum()),
            cpu: cpu.saturating_sub(outermost.iter().map(|line| line.cpu).sum()),
            ..Line::default()
        };
        let mut lines = match self.layout {
            ReportLayout::Tree => outermost,
            ReportLayout::List => flatten(outermost),
        };
        lines.extend([rest, total.clone()]);
        event.emit(Output::Stderr(match self.format {
            ReportFormat::Json => {
                format!("{:#}\n", Value::from_iter(lines.iter().map(|line| line.json(&total))))
            }
            ReportFormat::Text => {
                let mut out = banner("Execution time report");
                out += &format!("  Total Execution Time: {:.4} seconds\n\n", wall.as_secs_f64());
                out += "  ----User Time----  ----Wall Time----  ----Name----\n";
                lines.iter().for_each(|line| line.write(&total, 0, &mut out));
                out
            }
        }));
    }
}

/// A row as it is shown.
#[derive(Clone, Default)]
struct Line<'a> {
    name: &'a str,
    wall: Duration,
    cpu: Duration,
    /// How many runs of an idempotent pass were skipped.
    skipped: u64,
    children: Vec<Line<'a>>,
}

impl<'a> Line<'a> {
    fn of(tree: &'a Tree<Spent>, row: &'a Row<Spent>) -> Self {
        let children: Vec<_> =
            row.children.iter().map(|&id| Self::of(tree, tree.row(id))).collect();
        let wall = row.data.wall_by_worker.iter().copied().max().unwrap_or_default();
        // A thread's clock misses the children that ran on other threads.
        let cpu = row.data.cpu.max(children.iter().map(|child| child.cpu).sum());
        Self { name: &row.name, wall, cpu, skipped: row.data.skipped, children }
    }

    /// Seconds and percentage, of CPU time and then of wall time.
    fn figures(&self, total: &Self) -> [(f64, f64); 2] {
        [(self.cpu, total.cpu), (self.wall, total.wall)].map(|(part, whole)| {
            let share = if whole.is_zero() { 0.0 } else { part.div_duration_f64(whole) };
            (part.as_secs_f64(), 100.0 * share)
        })
    }

    fn write(&self, total: &Self, indent: usize, out: &mut String) {
        for (seconds, percentage) in self.figures(total) {
            *out += &format!("  {seconds:8.4} ({percentage:5.1}%)");
        }
        *out += &format!("  {:indent$}{}", "", self.name);
        if self.skipped > 0 {
            *out += &format!(" ({} skipped: nothing had changed)", self.skipped);
        }
        out.push('\n');
        self.children.iter().for_each(|child| child.write(total, indent + 2, out));
    }

    fn json(&self, total: &Self) -> Value {
        let [user, wall] = self
            .figures(total)
            .map(|(duration, percentage)| json!({"duration": duration, "percentage": percentage}));
        let passes = Value::from_iter(self.children.iter().map(|child| child.json(total)));
        let mut row = json!({"name": self.name, "user": user, "wall": wall, "passes": passes});
        if self.skipped > 0 {
            row["skipped"] = self.skipped.into();
        }
        row
    }
}

/// One line for each name, the slowest first.
fn flatten(lines: Vec<Line>) -> Vec<Line> {
    let mut sums: Vec<Line> = Vec::new();
    // Each line comes with the names around it, since time inside its own name counts only once.
    let mut pending: Vec<_> = lines.into_iter().map(|line| (line, Vec::new())).collect();
    while let Some((mut line, around)) = pending.pop() {
        let inner = [&around[..], &[line.name]].concat();
        pending.extend(line.children.drain(..).map(|child| (child, inner.clone())));
        if !around.contains(&line.name) {
            match sums.iter_mut().find(|sum| sum.name == line.name) {
                Some(sum) => {
                    sum.wall += line.wall;
                    sum.cpu += line.cpu;
                    sum.skipped += line.skipped;
                }
                None => sums.push(line),
            }
        }
    }
    sums.sort_unstable_by_key(|line| (Reverse(line.wall), line.name));
    sums
}
