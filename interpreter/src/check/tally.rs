//! Counting what was checked, and what was not.

use std::collections::BTreeMap;
use std::fmt;

use ir_core::diagnostic::Diagnostic;

/// Why the change to a function could not be checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// The interpreter's own words on an op or a type that it cannot run.
    CannotRun(String),
    OutOfFuel,
    AlwaysUndefined,
    Inexact,
    NewFastMath,
    NewSignature,
    NewCallee,
    Private,
    PrivateState,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CannotRun(words) => words,
            Self::OutOfFuel => "out of fuel or memory",
            Self::AlwaysUndefined => "undefined behaviour before the pass, on every input",
            Self::Inexact => "results differ, but fast-math flags or inexact ops allow that",
            Self::NewFastMath => "the pass added fast-math flags, which allow other results",
            Self::NewSignature => "the pass replaced it, or changed its signature",
            Self::NewCallee => "it uses an external symbol that the pass declared or changed",
            Self::Private => "it is private and acts differently, and no public function runs it",
            Self::PrivateState => {
                "it acts differently on values of a private global that no calls were found to \
                 store"
            }
        })
    }
}

/// How many changes to functions a [`MeaningCheck`](super::MeaningCheck) has met. A function counts
/// once for each pass that changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    checked: usize,
    miscompiled: usize,
    unchecked: BTreeMap<Reason, Unchecked>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Unchecked {
    count: usize,
    /// The first in the order of the module.
    example: String,
}

impl Tally {
    /// How many were compared on at least one input, with nothing in the way of the others.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// How many of those had changed their meaning.
    pub fn miscompiled(&self) -> usize {
        self.miscompiled
    }

    /// How many could not be checked.
    pub fn unchecked(&self) -> usize {
        self.unchecked.values().map(|it| it.count).sum()
    }

    /// The warning that says what was not checked and why, if there is any.
    pub fn warning(&self) -> Option<Diagnostic> {
        let unchecked = self.unchecked();
        let all = self.checked + unchecked;
        let summary =
            format!("could not check the meaning of {unchecked} of {all} changed functions");
        let explain = |warning: Diagnostic, (reason, it): (&Reason, &Unchecked)| {
            let more =
                if it.count > 1 { format!(" and {} more", it.count - 1) } else { String::new() };
            warning.note(format!("{}{more}: {reason}", it.example))
        };
        (unchecked > 0).then(|| self.unchecked.iter().fold(Diagnostic::warning(summary), explain))
    }

    pub(super) fn add_checked(&mut self, differs: bool) {
        self.miscompiled += usize::from(differs);
        self.checked += 1;
    }

    pub(super) fn add_unchecked(&mut self, reason: Reason, example: String) {
        self.unchecked.entry(reason).or_insert(Unchecked { count: 0, example }).count += 1;
    }
}
