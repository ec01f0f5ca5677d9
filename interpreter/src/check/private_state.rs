//! Judging a pass that sees all the users of a private global.
//!
//! Such a pass may rely on what the module stores there, drop what nothing will read, or keep the
//! same state in another form. So the content of the global proves nothing. Only calls of public
//! functions, from the initial values on, can show that the pass is wrong.

use ir_core::ir::{Name, Visibility};
use rustc_hash::FxHashSet;

use super::globals::Writers;
use super::search::{Change, Effort};
use super::snapshot::Snapshot;
use super::tally::Reason;
use super::trial::Verdict;

/// Among more functions, a few random calls would rarely meet the ones that matter.
const MOST_PEERS: usize = 16;

/// The globals of a symbol table that can be written, and that only the table names.
pub(super) struct PrivateState<'a> {
    tables: [&'a Snapshot; 2],
    globals: FxHashSet<Name>,
    /// The symbols that use any of them, in either version.
    users: FxHashSet<Name>,
    /// The symbols that use one which the pass has added, removed or changed.
    users_of_redefined: FxHashSet<Name>,
}

impl<'a> PrivateState<'a> {
    pub(super) fn of(old: &'a Snapshot, new: &'a Snapshot) -> Self {
        let tables = [old, new];
        let is_variable = |table: &Snapshot, name| {
            table.global(name).is_some_and(|global| !global.constant(&table.ir))
        };
        let is_open = |table: &Snapshot, name| {
            table.op(name).is_some_and(|op| table.ir.visibility(op) != Visibility::Private)
        };
        let mut globals = [&old.names[..], &new.names].concat();
        globals.retain(|&name| is_variable(old, name) || is_variable(new, name));
        globals.retain(|&name| !is_open(old, name) || !is_open(new, name));
        let mut redefined = globals.clone();
        redefined.retain(|&name| !old.has_same(new, name));
        Self {
            tables,
            users: users_in(tables, &globals),
            users_of_redefined: users_in(tables, &redefined),
            globals: globals.into_iter().collect(),
        }
    }

    /// Checks a public function. `change` takes the private globals for as open as any others.
    pub(super) fn check(&self, change: Change, effort: Effort) -> Verdict {
        // A function that treats all contents as before is right, whatever the others do.
        let verdict = change.check(effort);
        let is_settled =
            matches!(verdict, Verdict::Same) && !self.users_of_redefined.contains(&change.name);
        if is_settled || !self.users.contains(&change.name) {
            return verdict;
        }
        let is_visible = |global| !self.globals.contains(&global);
        let writers = |global| match (change.writers)(global) {
            Writers::Module => Writers::Nobody,
            others => others,
        };
        let from_any_state = Change { is_visible: &is_visible, ..change };
        let alone = Change { writers: &writers, ..from_any_state };
        let peers = self.peers(change);
        let among_peers = Change { peers: &peers, ..alone };

        // The call alone comes first, since it makes the shorter report.
        let mut obstacle = None;
        for search in [alone, among_peers] {
            match search.check(effort) {
                Verdict::Same => {}
                Verdict::Unchecked(reason) => obstacle = obstacle.or(Some(reason)),
                differs => return differs,
            }
        }
        obstacle.map(Verdict::Unchecked).unwrap_or_else(|| match from_any_state.check(effort) {
            // A longer series of calls might lead to that state.
            Verdict::Differs(_) => Verdict::Unchecked(Reason::PrivateState),
            _ => Verdict::Same,
        })
    }

    /// The function itself, and the other public ones that share a private global with it.
    fn peers(&self, change: Change) -> Vec<Name> {
        let used = self.tables.iter().flat_map(|table| table.used_by(vec![change.name]));
        let shared: Vec<_> = used.filter(|name| self.globals.contains(name)).collect();
        let users = users_in(self.tables, &shared);
        let can_be_called = |name: Name| {
            let [before, after] = change.programs.map(|program| program.signature(name));
            let is_entry = |it: &&Snapshot| it.is_public(name) && it.function(name).is_some();
            before == after && self.tables.iter().all(is_entry)
        };
        let others = self.tables[0].names.iter().copied();
        let others = others.filter(|&name| name != change.name && users.contains(&name));
        let all = [change.name].into_iter().chain(others);
        all.filter(|&name| can_be_called(name)).take(MOST_PEERS).collect()
    }
}

fn users_in(tables: [&Snapshot; 2], globals: &[Name]) -> FxHashSet<Name> {
    tables.iter().flat_map(|table| table.users_of(globals.to_vec())).collect()
}
