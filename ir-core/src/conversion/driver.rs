//! The loop that converts one storage, and then those in it.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bridge::Bridge;
use super::materialize::resolve_casts;
use super::order::{Order, collect};
use super::pattern::{Outcome, Pattern};
use super::report::{History, leftover_cast};
use super::structure::{self, Structure};
use super::target::{Legality, Target};
use super::types::TypeConverter;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Op, OpName, SideTable};

/// How many patterns may follow one another on one op and what it turns into.
const MAX_DEPTH: usize = 256;

/// How many ops were converted.
type Converted = Result<usize, Diagnostic>;

#[derive(Clone, Default)]
pub(super) struct Rules {
    pub(super) target: Target,
    pub(super) types: TypeConverter,
    pub(super) patterns: FxHashMap<OpName, Vec<Pattern>>,
    pub(super) for_any_op: Vec<Pattern>,
    pub(super) keep_signatures: bool,
    pub(super) order: Order,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Partial,
    Full,
}

impl Rules {
    pub(super) fn apply(&self, ir: &mut IsolatedOp, mode: Mode) -> Converted {
        let root = ir.root();
        if self.target.seals(ir.name(root)) {
            return Ok(0);
        }
        let converted = Driver::new(self, mode).run(ir);
        let requested = ir.add_requested_symbols();
        let is_illegal = self.legality(ir, root) == Legality::Illegal;
        let refused = is_illegal.then(|| History::default().error(ir, root, "is illegal"));
        let errors = refused.into_iter().chain(converted.clone().err()).chain(requested.err());
        errors.reduce(Diagnostic::and).map_or(converted, Err)
    }

    fn legality(&self, ir: &IsolatedOp, op: Op) -> Legality {
        self.target.legality(ir, op, &self.types)
    }

    /// The patterns to try on an op, which are none if it is legal.
    fn patterns_for(&self, ir: &IsolatedOp, op: Op) -> impl Iterator<Item = &Pattern> + use<'_> {
        let own = self.patterns.get(&ir.name(op)).map_or(&[][..], Vec::as_slice);
        let count = own.len() + self.for_any_op.len();
        let is_wanted = count > 0
            && op != ir.root()
            && matches!(self.legality(ir, op), Legality::Illegal | Legality::Unknown);
        own.iter().chain(&self.for_any_op).take(if is_wanted { count } else { 0 })
    }
}

struct Driver<'a> {
    rules: &'a Rules,
    mode: Mode,
    bridge: Bridge<'a>,
    history: SideTable<Op, History<'a>>,
    /// The ops to visit, the next one last.
    pending: Vec<Op>,
    converted: usize,
}

impl<'a> Driver<'a> {
    fn new(rules: &'a Rules, mode: Mode) -> Self {
        let bridge = Bridge::new(&rules.types);
        Self { rules, mode, bridge, history: SideTable::new(), pending: Vec::new(), converted: 0 }
    }

    fn run(mut self, ir: &mut IsolatedOp) -> Converted {
        // A pattern can make an op illegal that it does not touch, so sweep until all is still.
        while self.sweep(ir)? {}
        let nested = self.convert_nested(ir);
        // A conversion that has nothing to do with types leaves the input's casts alone.
        if self.converted > 0 && (self.bridge.has_cast || !self.rules.types.is_identity()) {
            let (resolved, new) = ir.record_new_ops(|ir| resolve_casts(ir, &self.bridge));
            resolved?;
            new.into_iter().for_each(|op| self.history[op].is_late = true);
        }
        self.judge(ir, nested)
    }

    /// Visits each op once, and each new op as soon as it is made. Gives whether any changed.
    fn sweep(&mut self, ir: &mut IsolatedOp) -> Result<bool, Diagnostic> {
        let rules = self.rules;
        let has_types = !rules.types.is_identity();
        self.pending = collect(ir, &rules.target, rules.order, &mut |op| {
            rules.patterns_for(ir, op).next().is_some() || has_types && structure::may_apply(ir, op)
        });
        self.pending.reverse();
        self.pending.push(ir.root());
        let before = self.converted;
        while let Some(op) = self.pending.pop() {
            let is_skipped = ir.is_erased(op)
                || self.bridge.casts[op].is_some()
                || ir.block_of(op).is_none() && op != ir.root();
            if !is_skipped && !self.try_patterns(ir, op)? && has_types {
                self.follow_interfaces(ir, op);
            }
        }
        Ok(self.converted > before)
    }

    /// Gives whether a pattern converted the op.
    fn try_patterns(&mut self, ir: &mut IsolatedOp, op: Op) -> Result<bool, Diagnostic> {
        if !self.history[op].declined.is_empty() {
            return Ok(false);
        }
        let mut declined = Vec::new();
        for pattern in self.rules.patterns_for(ir, op) {
            if self.history[op].depth == MAX_DEPTH {
                let problem = format!("is not legal after {MAX_DEPTH} patterns in a row");
                let maker = self.history[op].maker.map_or("", |maker| &maker.name);
                let note = format!("it comes from {maker}, and would go to {}", pattern.name);
                return Err(ir.error(op, problem).note(note));
            }
            match pattern.apply(ir, &mut self.bridge, op)? {
                Outcome::Declined(reason) => declined.push((pattern, reason)),
                Outcome::Converted(new) => {
                    self.converted += 1;
                    let depth = self.history.remove(op).depth + 1;
                    for op in new.into_iter().rev().chain([op]) {
                        if !ir.is_erased(op) && !self.is_sealed(ir, op) {
                            self.history[op] =
                                History { maker: Some(pattern), depth, ..History::default() };
                            self.pending.push(op);
                        }
                    }
                    return Ok(true);
                }
            }
        }
        if !declined.is_empty() {
            self.history[op].declined = declined;
        }
        Ok(false)
    }

    fn is_sealed(&self, ir: &IsolatedOp, op: Op) -> bool {
        let target = &self.rules.target;
        target.seals_any() && ir.ancestors(op).chain([op]).any(|op| target.seals(ir.name(op)))
    }

    fn follow_interfaces(&mut self, ir: &mut IsolatedOp, op: Op) {
        if self.history[op].stuck.is_some() || !structure::may_apply(ir, op) {
            return;
        }
        let keep_signatures = self.rules.keep_signatures;
        match (Structure { ir, bridge: &mut self.bridge, keep_signatures }).convert(op) {
            Ok(changed) => self.converted += usize::from(changed),
            Err(reason) => self.history[op].stuck = Some(reason),
        }
    }

    /// Converts the isolated ops in this one, in parallel. Gives each one's result by its id.
    fn convert_nested(&self, ir: &mut IsolatedOp) -> FxHashMap<u64, Converted> {
        let sealed = ir.isolated_ops().filter(|&(op, _)| self.is_sealed(ir, op));
        let sealed: FxHashSet<u64> = sealed.map(|(_, unit)| unit.id()).collect();
        let results = Mutex::new(FxHashMap::default());
        ir.for_each_nested(|unit| {
            if !sealed.contains(&unit.id()) {
                let result = Driver::new(self.rules, self.mode).run(unit);
                results.lock().expect("nothing panics under the lock").insert(unit.id(), result);
            }
        });
        results.into_inner().expect("nothing panics under the lock")
    }

    /// Lists what remains and may not, in the order of the text.
    fn judge(&self, ir: &IsolatedOp, mut nested: FxHashMap<u64, Converted>) -> Converted {
        let mut converted = self.converted;
        let mut errors = Vec::new();
        let mut casts = Vec::new();
        let root = &self.history[ir.root()];
        errors.extend(root.stuck.as_ref().map(|_| root.error(ir, ir.root(), "")));
        collect(ir, &self.rules.target, Order::Text, &mut |op| {
            let history = &self.history[op];
            let problem = match self.rules.legality(ir, op) {
                Legality::Illegal => Some("is illegal"),
                Legality::Unknown if self.mode == Mode::Full => Some("is not known to be legal"),
                _ => history.stuck.as_ref().map(|_| ""),
            };
            match (problem, self.bridge.casts[op]) {
                (Some(_), Some(direction)) => casts.push(leftover_cast(ir, op, direction)),
                (Some(problem), None) => errors.push(history.error(ir, op, problem)),
                (None, _) => {}
            }
            match ir.isolated(op).and_then(|unit| nested.remove(&unit.id())) {
                Some(Ok(count)) => converted += count,
                Some(Err(error)) => errors.push(error),
                None => {}
            }
            false
        });
        // An op that remains has casts around it, which are no further fault.
        let errors = if errors.is_empty() { casts } else { errors };
        errors.into_iter().reduce(Diagnostic::and).map_or(Ok(converted), Err)
    }
}
