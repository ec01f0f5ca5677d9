//! Showing the remarks of the passes that the user has named.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::{Event, Instrument, lock};
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, Output, Unit};

/// The name that selects every pass.
const ALL: &str = "all";

pub(super) struct Remarks {
    selected: Vec<String>,
    /// The arguments of the passes that ran, to catch a misspelt one among those selected.
    seen: Mutex<BTreeSet<String>>,
}

/// The argument of the running pass, if it is selected.
struct Speaker(Option<String>);

impl Remarks {
    pub(super) fn new(selected: Vec<String>) -> Self {
        Self { selected, seen: Mutex::default() }
    }
}

impl Instrument for Remarks {
    fn wants_remarks(&self, pass: &dyn DynPass) -> bool {
        self.selected.iter().any(|name| name == ALL || name == pass.argument())
    }

    fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        lock(&self.seen).insert(pass.argument().to_owned());
        event.stash(Speaker(self.wants_remarks(pass).then(|| pass.argument().to_owned())));
    }

    fn on_remark(&self, remark: &Diagnostic, event: &mut Event) {
        if let Some(Speaker(Some(pass))) = event.stashed() {
            let remark = remark.clone().with_code(remark.code().unwrap_or(pass));
            event.emit(Output::Diagnostic(remark));
        }
    }

    fn report(&self, event: &mut Event) {
        let seen = lock(&self.seen);
        let selected: BTreeSet<_> = self.selected.iter().filter(|&name| name != ALL).collect();
        for name in selected.into_iter().filter(|&name| !seen.contains(name)) {
            let warning = Diagnostic::warning(format!("no remarks to show: no pass '{name}' ran"));
            event.emit(Output::Diagnostic(warning.suggest(name, seen.iter().map(String::as_str))));
        }
    }
}
