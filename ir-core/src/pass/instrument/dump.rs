//! Printing the IR around passes: whole or as a diff, to the log or to a tree of files.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use clap::builder::styling::{AnsiColor, Style};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, Instrument, Schedule, Switches, UnitName, cannot_write, lock, spelling};
use crate::diagnostic::{Diagnostic, diff};
use crate::pass::{DynPass, Output, PassResult, PrintScope, Unit};

/// Characters of a name that go into a file's name, which file systems limit to 255 bytes.
const LONGEST_NAME: usize = 100;

pub(super) struct Dump {
    switches: Switches,
    tree: Option<Arc<Tree>>,
    /// The arguments of the passes that ran, to catch a misspelt one among those asked for.
    seen: Mutex<FxHashSet<String>>,
}

/// The text before a pass, kept to see what the pass changes.
struct Before(String);

impl Dump {
    /// The instrument, if the switches ask for any dump.
    pub(super) fn new(switches: &Switches) -> Result<Option<Self>, Diagnostic> {
        let mut switches = switches.clone();
        let narrows_after =
            switches.print_after_change || switches.print_after_failure || switches.print_diff;
        switches.print_after_all |= narrows_after && switches.print_after.is_empty();
        let names_passes = !(switches.print_before.is_empty() && switches.print_after.is_empty());
        if switches.print_before_all || switches.print_after_all || names_passes {
            let tree = switches.print_tree_dir.clone();
            let tree = tree.map(|root| Arc::new(Tree { root, numbers: Mutex::default() }));
            return Ok(Some(Self { switches, tree, seen: Mutex::default() }));
        }
        if switches.print_module_scope || switches.print_tree_dir.is_some() {
            let error = "a scope or a folder for dumps is given, but no dump is asked for";
            let flag = switches.flag("print-ir-after-all");
            return Err(Diagnostic::error(error).note(format!("add {flag}, for one")));
        }
        Ok(None)
    }

    fn wants_after(&self, pass: &dyn DynPass) -> bool {
        self.switches.print_after_all || is_among(pass, &self.switches.print_after)
    }

    fn text_of(&self, unit: &dyn Unit, event: &Event) -> String {
        let is_root = self.switches.print_module_scope || event.path().len() == 1;
        event.text_of(unit, if is_root { PrintScope::File } else { PrintScope::Local })
    }

    fn after(&self, pass: &dyn DynPass, has_failed: bool, unit: &dyn Unit, event: &mut Event) {
        let Switches { print_after_failure, print_after_change, print_diff, .. } = self.switches;
        let wants_success = !print_after_failure || print_after_change || print_diff;
        if !(self.wants_after(pass) && (has_failed || wants_success)) {
            return;
        }
        let text = self.text_of(unit, event);
        let body = match event.unstash() {
            Some(Before(before)) if before == text && !has_failed => return,
            Some(Before(before)) if print_diff => {
                highlight(&diff(&before, &text), self.switches.color && self.tree.is_none())
            }
            _ => text,
        };
        let title = format!("After {}{}", pass.name(), if has_failed { " Failed" } else { "" });
        self.write(&title, pass, &body, event);
    }

    /// MLIR's header, which tests match, and after it the options and the unit.
    fn header(&self, title: &str, pass: &dyn DynPass, unit: &UnitName) -> String {
        let mut mlir = format!("{title} ({})", pass.argument());
        if self.switches.print_module_scope {
            let label = unit.label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
            mlir += &format!(" ('{}' operation{label})", unit.anchor);
        }
        // It must stay one comment, whatever the options and the label hold.
        format!("// -----// IR Dump {mlir} //----- // {} on {unit}", spelling(pass))
            .replace(char::is_control, " ")
    }

    fn write(&self, title: &str, pass: &dyn DynPass, body: &str, event: &mut Event) {
        let path: Vec<UnitName> = event.path().into_iter().cloned().collect();
        let Some(unit) = path.last() else { return };
        let text = format!("{}\n{body}\n", self.header(title, pass, unit));
        match self.tree.clone() {
            None => event.emit(Output::Stderr(text)),
            Some(tree) => {
                let argument = pass.argument().to_owned();
                event.in_order(move || tree.write(&path, &argument, &text));
            }
        }
    }
}

impl Instrument for Dump {
    fn schedule(&self) -> Schedule {
        if self.switches.print_module_scope { Schedule::FromRoot } else { Schedule::InOrder }
    }

    fn before_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        lock(&self.seen).insert(pass.argument().to_owned());
        let switches = &self.switches;
        let prints = switches.print_before_all || is_among(pass, &switches.print_before);
        let compares =
            (switches.print_after_change || switches.print_diff) && self.wants_after(pass);
        if !(prints || compares) {
            return;
        }
        let text = self.text_of(unit, event);
        if prints {
            self.write(&format!("Before {}", pass.name()), pass, &text, event);
        }
        if compares {
            event.stash(Before(text));
        }
    }

    fn after_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        self.after(pass, false, unit, event);
    }

    fn after_failure(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        self.after(pass, true, unit, event);
    }

    fn report(&self, event: &mut Event) {
        let seen = lock(&self.seen);
        let mut done = seen.clone();
        for name in self.switches.print_before.iter().chain(&self.switches.print_after) {
            if done.insert(name.clone()) {
                let warning = Diagnostic::warning(format!("nothing to dump: no pass '{name}' ran"));
                let warning = warning.suggest(name, seen.iter().map(String::as_str));
                event.emit(Output::Diagnostic(warning));
            }
        }
    }
}

fn is_among(pass: &dyn DynPass, arguments: &[String]) -> bool {
    arguments.iter().any(|argument| argument == pass.argument())
}

fn highlight(diff: &str, color: bool) -> String {
    let mut out = String::new();
    for line in diff.lines() {
        let style = match line.as_bytes().first() {
            Some(b'-') if color => AnsiColor::Red.on_default(),
            Some(b'+') if color => AnsiColor::Green.on_default(),
            Some(b'@') if color => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        let _ = writeln!(out, "{style}{line}{style:#}");
    }
    out
}

/// A folder for each unit. A file's name has the number of the latest dump of each unit around it,
/// and then its own.
struct Tree {
    root: PathBuf,
    /// The latest number in each folder. As in `mlir-opt`, a dump further in uses up the 0.
    numbers: Mutex<FxHashMap<PathBuf, usize>>,
}

impl Tree {
    fn write(&self, units: &[UnitName], argument: &str, text: &str) -> PassResult {
        let mut numbers = lock(&self.numbers);
        let mut folder = self.root.clone();
        let mut name = String::new();
        for (depth, UnitName { anchor, label }) in units.iter().enumerate() {
            let label = label.as_deref().map_or("no-symbol-name", |it| it.trim_start_matches('@'));
            folder.push(format!("{}_{}", file_safe(anchor), file_safe(label)));
            let step = usize::from(depth + 1 == units.len());
            let number = numbers.entry(folder.clone()).and_modify(|it| *it += step).or_default();
            name += &format!("{number}_");
        }
        let file = folder.join(format!("{name}{}.mlir", file_safe(argument)));
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&file, text));
        written.map_err(|error| cannot_write(&file, &error))
    }
}

/// A name from the input must not lead out of its folder. Units whose names become equal share a
/// folder and its count, so no dump is lost.
fn file_safe(name: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(LONGEST_NAME).map(safe).collect()
}
