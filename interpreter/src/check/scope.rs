//! Which functions must run to judge a pass, and among which symbols.

use ir_core::diagnostic::Position;
use ir_core::ir::Name;
use ir_core::pass::parallel_map;
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::FxHashSet;

use super::globals::{Writers, is_exported};
use super::private_state::PrivateState;
use super::search::{Change, Effort};
use super::snapshot::{Snapshot, is_function, is_same, references};
use super::tally::Reason;
use super::trial::Verdict;
use crate::Program;

/// How many symbols of its module a function has around it. The outside stands for further ones.
const MOST_SYMBOLS: usize = 256;

pub(super) struct Finding {
    pub(super) function: Name,
    pub(super) position: Option<Position>,
    pub(super) verdict: Verdict,
    /// The changed private symbols that it uses, if it is not changed itself.
    pub(super) suspects: Vec<Name>,
}

impl Finding {
    fn new(function: &IsolatedOp, verdict: Verdict) -> Self {
        let name = function.symbol_name(function.root()).expect("a function has a name");
        Self { function: name, position: function.position(), verdict, suspects: Vec::new() }
    }

    pub(super) fn differs(&self) -> bool {
        matches!(self.verdict, Verdict::Differs(_))
    }
}

/// Judges a pass that saw only this function. Both versions run among the same other symbols.
pub(super) fn check_function(
    functions: [&IsolatedOp; 2],
    module: Option<&Snapshot>,
    effort: Effort,
) -> Option<Finding> {
    let [old, new] = functions;
    if is_same(old, new) {
        return None;
    }
    let name = old.symbol_name(old.root())?;
    if !is_function(new) || new.symbol_name(new.root()) != Some(name) {
        return Some(Finding::new(old, Verdict::Unchecked(Reason::NewSignature)));
    }
    let used_before = references(old, old.root());
    let used = [used_before.clone(), references(new, new.root())].concat();
    let around = module.map_or(Vec::new(), |module| {
        let names = module.used_by(used).filter(|&it| it != name).take(MOST_SYMBOLS);
        names.filter_map(|name| Some(module.ir.enter(module.op(name)?))).collect()
    });
    let programs = functions.map(|function| {
        let symbols = around.iter().copied().chain([(function, function.root())]);
        Program::of_symbols(module.map_or(function, |module| &module.ir), symbols)
    });
    let is_lowered = has_lost_op_kinds(functions);
    let is_familiar = |symbol| {
        let is_declared = module.is_none_or(|module| module.op(symbol).is_some());
        let is_used = used_before.contains(&symbol) || module.is_some_and(|it| it.is_used(symbol));
        is_used || is_declared && !is_lowered
    };
    let programs = [&programs[0], &programs[1]];
    let writers = |global| module.map_or(Writers::Nobody, |module| module.writers(global, true));
    let change = Change {
        name,
        functions,
        programs,
        is_familiar: &is_familiar,
        is_visible: &|global| module.is_none_or(|module| module.may_be_read(global)),
        writers: &writers,
        peers: &[],
    };
    Some(Finding::new(old, change.check(effort)))
}

/// A symbol table before and after a pass.
pub(super) struct Tables<'a> {
    pub(super) old: &'a Snapshot,
    pub(super) new: &'a Snapshot,
    /// The kind of function that the pass saw one at a time, if it is nested.
    pub(super) anchor: Option<&'a str>,
    pub(super) effort: Effort,
}

impl Tables<'_> {
    /// Judges a pass that could change anything in the table.
    pub(super) fn check(&self) -> Vec<Finding> {
        let Self { old, new, .. } = *self;
        let mut changed = old.names.clone();
        changed.retain(|&name| !old.has_same(new, name));
        // Whatever used a private symbol that is gone has changed too.
        changed.retain(|&name| new.op(name).is_some() || old.is_public(name));
        let (entries, inner): (Vec<_>, Vec<_>) = changed.iter().partition(|&&it| self.is_entry(it));

        // A pass may rely on all the callers of a private function. So if that acts differently
        // alone, it is left to the public functions that use it.
        let mut inner_findings = self.check_each(&inner, None).0;
        let is_same = |it: &&Finding| matches!(it.verdict, Verdict::Same);
        let settled: FxHashSet<_> =
            inner_findings.iter().filter(is_same).map(|it| it.function).collect();
        let suspects: Vec<_> = inner.into_iter().filter(|name| !settled.contains(name)).collect();
        let mut to_run: FxHashSet<_> = old.users_of(suspects.clone()).collect();
        to_run.retain(|&name| self.is_entry(name));
        to_run.extend(entries);
        let to_run: Vec<_> = old.names.iter().copied().filter(|it| to_run.contains(it)).collect();
        let changed: FxHashSet<_> = changed.into_iter().collect();
        let state = PrivateState::of(old, new);
        let (mut findings, have_run) = self.check_each(&to_run, Some(&state));

        let judged = findings.iter().filter(|it| !matches!(it.verdict, Verdict::Unchecked(_)));
        let covered: FxHashSet<_> = old.used_by(judged.map(|it| it.function).collect()).collect();
        for finding in &mut inner_findings {
            if covered.contains(&finding.function) && have_run.contains(&finding.function) {
                finding.verdict = Verdict::Same;
            } else if finding.differs() {
                finding.verdict = Verdict::Unchecked(Reason::Private);
            }
        }
        self.spare_callers(&mut findings);
        findings.retain(|it| it.differs() || changed.contains(&it.function));
        let suspects: FxHashSet<_> = suspects.into_iter().collect();
        for finding in findings.iter_mut().filter(|it| it.differs()) {
            let used = old.used_by(vec![finding.function]);
            finding.suspects = used.filter(|name| suspects.contains(name)).collect();
        }
        findings.extend(inner_findings);
        findings.extend(self.check_inner_tables());
        findings
    }

    /// Whether the function must keep its meaning for any caller.
    fn is_entry(&self, name: Name) -> bool {
        let stays_public =
            self.old.is_public(name) && (self.new.is_public(name) || self.new.op(name).is_none());
        self.old.function(name).is_some_and(|it| stays_public || self.was_alone(it))
    }

    fn was_alone(&self, function: &IsolatedOp) -> bool {
        self.anchor == Some(function.anchor())
    }

    /// Checks those of the symbols that are functions. Also gives all functions that ran for it.
    ///
    /// Without `state`, any difference in a private global counts.
    fn check_each(
        &self,
        names: &[Name],
        state: Option<&PrivateState>,
    ) -> (Vec<Finding>, FxHashSet<Name>) {
        let Self { old, new, .. } = *self;
        let programs = [&Program::new(&old.ir), &Program::new(&new.ir)];
        let is_new_global = |&name: &Name| new.global(name).is_some() && old.op(name).is_none();
        let has_new_globals = new.names.iter().any(is_new_global);
        let functions = names.iter().filter_map(|&name| Some((name, old.function(name)?)));
        let findings = parallel_map(functions, 1, |(name, before)| {
            let Some(after) = new.function(name) else {
                return Finding::new(before, Verdict::Unchecked(Reason::NewSignature));
            };
            let functions = [before, after];
            let is_lowered = has_lost_op_kinds(functions);
            let is_familiar = |symbol| {
                let signatures = programs.map(|program| program.signature(symbol));
                let is_alike = old.op(symbol).is_some() && old.function(symbol).is_none();
                is_alike && signatures[0] == signatures[1] && (old.is_used(symbol) || !is_lowered)
            };
            let is_visible = |global| !self.was_alone(before) || old.may_be_read(global);
            let change = Change {
                name,
                functions,
                programs,
                is_familiar: &is_familiar,
                is_visible: &is_visible,
                writers: &|global| self.writers(global, has_new_globals),
                peers: &[],
            };
            let verdict = match state.filter(|_| !self.was_alone(before)) {
                Some(state) => state.check(change, self.effort),
                None => change.check(self.effort),
            };
            Finding::new(before, verdict)
        });
        (findings, programs[0].called_functions().collect())
    }

    /// Nobody, for a global whose content the new version may keep elsewhere or in another form.
    fn writers(&self, name: Name, has_new_globals: bool) -> Writers {
        let Self { old, new, .. } = *self;
        match (old.global(name), new.global(name)) {
            (Some(before), Some(after)) if before.ty(&old.ir) == after.ty(&new.ir) => {
                old.writers(name, is_exported(&new.ir, after))
            }
            (_, None) if !has_new_globals => old.writers(name, false),
            _ => Writers::Nobody,
        }
    }

    /// Drops the differences that one in a callee explains.
    fn spare_callers(&self, findings: &mut Vec<Finding>) {
        let mut culprits: FxHashSet<_> =
            findings.iter().filter(|it| it.differs()).map(|it| it.function).collect();
        findings.retain(|it| {
            let mut used = self.old.used_by(vec![it.function]).skip(1);
            let is_explained = it.differs() && used.any(|name| culprits.contains(&name));
            // Of functions that call each other, the last one stays.
            !(is_explained && culprits.remove(&it.function))
        });
    }

    fn check_inner_tables(&self) -> Vec<Finding> {
        let mut news = inner_tables(&self.new.ir);
        let mut findings = Vec::new();
        for old in inner_tables(&self.old.ir) {
            let place = news.iter().position(|new| new.label() == old.label());
            let blank = || IsolatedOp::new(old.name(old.root()), old.location(old.root()), 1);
            let new =
                place.map_or_else(|| Snapshot::of(&blank()), |it| Snapshot::of(news.remove(it)));
            let tables = Tables { old: &Snapshot::of(old), new: &new, ..*self };
            findings.extend(with_room(|| tables.check()));
        }
        findings
    }
}

fn inner_tables(table: &IsolatedOp) -> Vec<&IsolatedOp> {
    let units = table.isolated_ops().map(|(_, unit)| unit);
    units.filter(|unit| unit.has(unit.root(), Traits::SYMBOL_TABLE)).collect()
}

/// Whether some op is gone altogether, as when it is lowered to a call of a library.
fn has_lost_op_kinds([old, new]: [&IsolatedOp; 2]) -> bool {
    let kinds: FxHashSet<_> = new.descendants(new.root()).map(|op| new.name(op)).collect();
    old.descendants(old.root()).any(|op| !kinds.contains(&old.name(op)))
}
