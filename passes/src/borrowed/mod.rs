//! The passes of another program that works like `mlir-opt`.
//!
//! Start with [`Program`]. Each file imports only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `pass` | A borrowed pass, and which one of a batch is to blame |
//! | `exchange` | Sends the IR through the program |
//! | `listing`, `messages` | Read the program's lists, and its standard error |
//! | `process` | Starts the program, and waits for it |

mod exchange;
mod listing;
mod messages;
mod pass;
mod process;

use std::path::PathBuf;
use std::sync::Arc;

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{DefinitionBuilder, PassResult, Registry};

use exchange::Lender;
use listing::Entry;
use pass::Borrowed;
use process::Executable;

/// A program that lends its passes: `mlir-opt`, a tool like it, or one built on our
/// [driver](crate::driver). This is what `--passes-from` calls.
///
/// ```no_run
/// use ir_core::pass::{PassManager, Registry};
/// use ir_passes::borrowed::Program;
///
/// let mut registry = Registry::global()?.clone();
/// Program::open("mlir-opt")?.lend("mlir", &mut registry)?;
///
/// let pipeline = registry.parse("builtin.module(func.func(cse),mlir-convert-to-llvm)")?;
/// let mut module = ir_core::text::parse("func.func @main() { return }")?;
/// PassManager::new(pipeline).run(&mut module)?;
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Program {
    lender: Arc<Lender>,
    entries: Vec<Entry>,
}

impl Program {
    /// Asks the program for its passes. A path with no folder is looked for in `PATH`.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Diagnostic> {
        let executable = Executable::new(path.into());
        let answer = executable.ask(&["--list-passes".into()])?;
        let list = String::from_utf8_lossy(&answer.stdout);
        let mut entries = listing::passes(&list);
        if !answer.status.success() || entries.is_empty() {
            let mut error = Diagnostic::error(format!("{executable} lists no passes"));
            if !answer.status.success() {
                error = error.note(format!("--list-passes ended with {}", answer.status));
            }
            return Err(messages::with_log(error, &String::from_utf8_lossy(&answer.stderr)));
        }
        let is_mlir = listing::is_from_mlir(&list);
        if is_mlir {
            // Its named pipelines are only in the help.
            let help = executable.ask(&["--help".into()])?;
            entries.extend(listing::pipelines(&String::from_utf8_lossy(&help.stdout)));
        }
        Ok(Self { lender: Arc::new(Lender { executable, is_mlir }), entries })
    }

    /// Adds each of its passes and named pipelines to the registry as `PREFIX-NAME`, but for those
    /// names that the registry has already.
    pub fn lend(&self, prefix: &str, registry: &mut Registry) -> PassResult {
        check_prefix(prefix)?;
        for entry in &self.entries {
            let argument = format!("{prefix}-{}", entry.name);
            if registry.get(&argument).is_some() {
                continue;
            }
            let pass = Borrowed {
                lender: self.lender.clone(),
                argument: argument.clone(),
                own_name: entry.name.clone(),
                anchor: entry.anchor.clone(),
                options: String::new(),
            };
            let mut builder = DefinitionBuilder::new(argument, move |options| {
                Ok(Box::new(Borrowed { options: options.to_owned(), ..pass.clone() }))
            });
            if let Some(anchor) = &entry.anchor {
                builder = builder.anchor(anchor);
            }
            let builder = builder.help(self.help(entry)).source(self.lender.executable.name());
            registry.add(builder.pipeline(entry.is_pipeline).built_in().build()?)?;
        }
        Ok(())
    }

    /// Learns where the program nests the passes among these flags, each `NAME` or `NAME=OPTIONS`.
    /// No list says so, and a flag needs it. If the program refuses a flag, the run will say why.
    pub(crate) fn learn_anchors<'a>(&mut self, flags: impl Iterator<Item = &'a str>) -> PassResult {
        let mut words = Vec::new();
        for flag in flags {
            let name = flag.split_once('=').map_or(flag, |(name, _)| name);
            // A pipeline of MLIR's nests its own passes, and its passes need no options.
            let is_asked =
                |entry: &Entry| entry.name == name && !(self.lender.is_mlir && entry.is_pipeline);
            if self.entries.iter().any(is_asked) {
                words.push(format!("--{}", if self.lender.is_mlir { name } else { flag }));
            }
        }
        if words.is_empty() {
            return Ok(());
        }
        words.push("--dump-pass-pipeline".into());
        let answer = self.lender.executable.ask(&words)?;
        listing::read_anchors(&String::from_utf8_lossy(&answer.stderr), &mut self.entries);
        Ok(())
    }

    fn help(&self, entry: &Entry) -> String {
        let Entry { name, summary, options, .. } = entry;
        let program = self.lender.executable.name();
        let mut help = if summary.is_empty() { "Has no summary.".into() } else { summary.clone() };
        help += &format!("\n\nThis is `{name}` of `{program}`, which gets the options unchanged.");
        if !self.lender.is_mlir {
            help += &format!(" `{program} --help={name}` explains them.");
        } else if !options.is_empty() {
            help += &format!("\n\n{options}");
        }
        help
    }
}

pub(crate) fn check_prefix(prefix: &str) -> PassResult {
    let is_plain = prefix.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    if is_plain && prefix.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("'{prefix}' cannot be the prefix of a program's passes"))
        .note("use a short word, such as 'mlir'"))
}
