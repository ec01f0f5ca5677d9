//! Checking that passes keep the meaning of the functions that they change.
//!
//! [`MeaningCheck`] is the instrument, and [`assert_keeps_meaning`] uses it in a test.

// From the top down: `scope` picks the functions, `search` makes inputs for one, `trial` weighs what
// they show, `run` runs one version with `inputs` and the `outside`, and `difference` compares what
// was `observed` in the `places` that the outside can see. Under a pass that sees the whole module,
// `private_state` decides which searches a function needs.

mod boundaries;
mod constants;
mod difference;
mod family;
mod freedom;
mod globals;
mod inputs;
mod numbers;
mod observed;
mod outside;
mod places;
mod private_state;
mod run;
mod scope;
mod search;
mod snapshot;
mod tally;
mod trial;

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ir_core::diagnostic::Renderer;
use ir_core::pass::{Batch, DynPass, Event, Instrument, Output, Step};
use ir_core::prelude::*;
use ir_core::testing;

pub use tally::Tally;

use scope::{Finding, Tables, check_function};
use search::Effort;
use snapshot::{Snapshot, is_function};
use trial::Verdict;

/// Runs passes on `input`, and panics if they fail or change its meaning.
///
/// It also panics if they change functions of which none can be checked. The tally says how many
/// were. The passes are anything that [`Pipeline::add`] takes, and nest implicitly.
///
/// ```
/// use ir_core::prelude::*;
///
/// /// Swaps the operands of each sum.
/// #[derive(Pass)]
/// #[pass(anchor = "func.func")]
/// struct Commute;
///
/// impl Run for Commute {
///     fn run(&mut self, func: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
///         for add in func.ops_of_type::<arith::AddI>().collect::<Vec<_>>() {
///             func.set_operands(add, &[add.rhs(func), add.lhs(func)]);
///         }
///         Ok(())
///     }
/// }
///
/// let program = ir_interpreter::generator::program(0, 1, 12);
/// let tally = ir_interpreter::check::assert_keeps_meaning(&program, Commute);
/// assert!(tally.checked() > 0 && tally.unchecked() == 0);
/// ```
#[track_caller]
pub fn assert_keeps_meaning(input: &str, passes: impl Step) -> Tally {
    let check = MeaningCheck::new();
    let outcome = testing::run_watched(input, passes, check.clone());
    let renderer = Renderer::new().source("<input>", input.as_bytes());
    let said: String = outcome.diagnostics.iter().map(|it| renderer.render(it)).collect();
    let tally = check.tally();
    assert!(outcome.error().is_none(), "the run failed:\n{said}");
    assert!(tally.checked() > 0 || tally.unchecked() == 0, "nothing was checked:\n{said}");
    // A test harness shows this on request.
    eprint!("{said}");
    tally
}

/// An instrument that runs each function which a pass has changed, as it was and as it is.
///
/// Results, memory that the caller can see, and calls to the outside must agree, except that the
/// new code may be more defined. A difference is an error that names the pass, the function, the
/// input and both outcomes. What cannot be checked is one warning in the manager's report.
///
/// ```
/// use ir_core::prelude::*;
/// use ir_interpreter::check::MeaningCheck;
///
/// let mut manager = PassManager::new(Pipeline::any());
/// manager.add_instrument(MeaningCheck::new().inputs(100));
/// ```
#[derive(Clone, Debug)]
pub struct MeaningCheck {
    effort: Effort,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Debug, Default)]
struct Counts {
    all: Tally,
    unreported: Tally,
}

impl Default for MeaningCheck {
    fn default() -> Self {
        Self {
            effort: Effort { inputs: Self::INPUTS, fuel: Self::FUEL, seed: 0 },
            counts: Arc::default(),
        }
    }
}

impl MeaningCheck {
    /// The default for [`inputs`](Self::inputs).
    pub const INPUTS: usize = 512;
    /// The default for [`fuel`](Self::fuel).
    pub const FUEL: u64 = 2_000_000;

    /// A check with the default effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most inputs for one function. One that runs long gets fewer.
    #[must_use]
    pub fn inputs(mut self, count: usize) -> Self {
        self.effort.inputs = count.max(1);
        self
    }

    /// Sets the most ops in one run of the old code. A function gets no further inputs once
    /// its runs have taken a quarter of that.
    #[must_use]
    pub fn fuel(mut self, ops: u64) -> Self {
        self.effort.fuel = ops;
        self
    }

    /// Chooses other inputs.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = seed;
        self
    }

    /// What this check and its clones have met so far.
    pub fn tally(&self) -> Tally {
        lock(&self.counts).all.clone()
    }

    fn record(&self, finding: Finding, pass: &str, event: &mut Event) {
        let differs = finding.differs();
        let Finding { function, position, verdict, suspects } = finding;
        let reason = match verdict {
            Verdict::Same => None,
            Verdict::Unchecked(reason) => Some(reason),
            Verdict::Differs(difference) => {
                let mut error = difference.error(pass, function, position);
                for suspect in suspects {
                    error = error.note(format!("it uses @{suspect}, which the pass has changed"));
                }
                event.emit(Output::Diagnostic(error));
                None
            }
        };
        let counts = self.counts.clone();
        let example = format!("@{function} after '{pass}'");
        event.in_order(move || {
            let Counts { all, unreported } = &mut *lock(&counts);
            for tally in [all, unreported] {
                match &reason {
                    None => tally.add_checked(differs),
                    Some(reason) => tally.add_unchecked(reason.clone(), example.clone()),
                }
            }
            Ok(())
        });
    }
}

/// The symbol table around the functions that a pipeline or a pass is at work on. Passes on those
/// functions keep their meaning, so it need not follow them.
struct Surroundings(Mutex<Arc<Snapshot>>);

/// What is kept while a pass runs.
struct Before {
    unit: Kept,
    /// The id and the revision.
    state: (u64, u64),
    /// Whether a pass that this one ran has been blamed. This one then is not.
    is_explained: AtomicBool,
}

enum Kept {
    Function(Box<IsolatedOp>),
    Table(Arc<Snapshot>),
}

impl Instrument for MeaningCheck {
    fn before_pipeline(&self, _: &Pipeline, unit: &dyn Unit, event: &mut Event) {
        if let Some(table) = unit.downcast_ref().filter(|&ir| is_table(ir)) {
            event.stash(Surroundings(Mutex::new(Arc::new(Snapshot::of(table)))));
        }
    }

    fn before_pass(&self, _: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        let Some(ir) = unit.downcast_ref::<IsolatedOp>() else { return };
        let unit = if is_function(ir) {
            Kept::Function(Box::new(ir.clone()))
        } else if is_table(ir) {
            Kept::Table(Arc::new(Snapshot::of(ir)))
        } else {
            return;
        };
        let state = (ir.id(), ir.revision());
        event.stash(Before { unit, state, is_explained: AtomicBool::new(false) });
    }

    fn after_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        let Some(before) = event.unstash::<Before>() else { return };
        let Some(ir) = unit.downcast_ref::<IsolatedOp>() else { return };
        // With `--verify-each=false` it may be invalid, and then has no meaning to check.
        if before.state == (ir.id(), ir.revision()) || ir.verify().is_err() {
            return;
        }
        let surroundings = event.stashed::<Surroundings>();
        let is_explained = before.is_explained.into_inner();
        let findings = match &before.unit {
            Kept::Function(_) if is_explained => Vec::new(),
            Kept::Function(old) => {
                let module = surroundings.map(|it| lock(&it.0).clone());
                Vec::from_iter(check_function([old, ir], module.as_deref(), self.effort))
            }
            Kept::Table(old) => {
                let new = Arc::new(Snapshot::of(ir));
                surroundings.into_iter().for_each(|it| *lock(&it.0) = new.clone());
                let tables =
                    Tables { old, new: &new, anchor: innermost_anchor(pass), effort: self.effort };
                if is_explained { Vec::new() } else { tables.check() }
            }
        };
        if (is_explained || findings.iter().any(Finding::differs))
            && let Some(outer) = event.stashed::<Before>()
        {
            outer.is_explained.store(true, Ordering::Relaxed);
        }
        findings.into_iter().for_each(|finding| self.record(finding, pass.argument(), event));
    }

    fn report(&self, event: &mut Event) {
        if let Some(warning) = mem::take(&mut lock(&self.counts).unreported).warning() {
            event.emit(Output::Diagnostic(warning));
        }
    }
}

fn is_table(ir: &IsolatedOp) -> bool {
    ir.has(ir.root(), Traits::SYMBOL_TABLE)
}

/// What a batch pass, which gets the root, was nested under.
fn innermost_anchor(pass: &dyn DynPass) -> Option<&str> {
    let [member] = pass.downcast_ref::<Batch>()?.members() else { return None };
    member.anchors.last().map(String::as_str)
}

fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
