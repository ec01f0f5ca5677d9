//! What makes the driver an author's own tool.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};
use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::ir::Dialect;
use ir_core::pass::{Output, PassManager, PassResult, PipelineArgs, Registry};

use super::args::Args;
use super::console::check_written;
use super::{STDOUT, passes_from, respell, response_file, unsupported};

type Configure<'a> = Box<dyn FnOnce(&mut PassManager) -> PassResult + 'a>;
type ReadFlags<'a> = Box<dyn FnOnce(&ArgMatches) -> Result<Configure<'a>, clap::Error> + 'a>;

/// A tool like `pass-opt`, with a name, a version, passes and flags of your own.
///
/// ```no_run
/// use ir_passes::driver::Driver;
///
/// #[derive(clap::Args)]
/// struct Flags {
///     /// Skip the checks between passes.
///     #[arg(long)]
///     reckless: bool,
/// }
///
/// fn main() -> std::process::ExitCode {
///     Driver::new()
///         .name("my-opt")
///         .version(env!("CARGO_PKG_VERSION"))
///         .flags(|flags: Flags, manager| {
///             manager.set_verify_each(!flags.reckless);
///             Ok(())
///         })
///         .run()
/// }
/// ```
#[derive(Default)]
#[must_use = "a driver does nothing until it is run"]
pub struct Driver<'a> {
    name: Option<String>,
    version: Option<String>,
    about: Option<String>,
    registry: Option<Registry>,
    add_flags: Vec<fn(Command) -> Command>,
    read_flags: Vec<ReadFlags<'a>>,
}

impl<'a> Driver<'a> {
    /// A tool that is named after its executable, and has every pass that is linked in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the name in the help, in `--version` and in completion scripts.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets what `--version` prints after the name.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Sets the first line of the help.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    /// Offers these passes in place of the global registry's.
    pub fn registry(self, registry: Registry) -> Self {
        Self { registry: Some(registry), ..self }
    }

    /// Adds flags of your own. `apply` gets their values and the manager before the input is read,
    /// and ends the run if it fails.
    ///
    /// The manager holds the command line's pipeline. `--run-reproducer` and `--no-implicit-module`
    /// choose the pipeline anew for each input.
    pub fn flags<F: clap::Args + 'a>(
        mut self,
        apply: impl FnOnce(F, &mut PassManager) -> PassResult + 'a,
    ) -> Self {
        self.add_flags.push(F::augment_args);
        self.read_flags.push(Box::new(|matches| {
            let flags = F::from_arg_matches(matches)?;
            Ok(Box::new(|manager| apply(flags, manager)))
        }));
        self
    }

    /// Runs the tool on the process's arguments, and gives the status to exit with: 0 or 1.
    ///
    /// It leaves its threads and the last input's memory for the exit to reclaim, so call it once.
    pub fn run(self) -> ExitCode {
        let mut renderer = Renderer::new();
        match self.try_run(&mut renderer) {
            Ok(true) => return ExitCode::SUCCESS,
            Ok(false) => {}
            Err(error) => Output::Stderr(renderer.render(&error)).print(),
        }
        ExitCode::FAILURE
    }

    /// Whether all went well. `renderer` becomes the one that the flags ask for.
    fn try_run(mut self, renderer: &mut Renderer<'static>) -> Result<bool, Diagnostic> {
        let mut registry = self.checked_registry()?;
        let words = response_file::expand(env::args_os())?;
        let program = words.first().cloned();
        let tool = self.command(&registry, program.as_ref())?;
        let has_borrowed = passes_from::borrow(&tool, &words, &mut registry)?;
        let mut command = PipelineArgs::augment_for(tool, &registry, &words);
        if has_borrowed {
            command = passes_from::allow_help(command);
        }
        let words = respell::respell(&command, words.into_iter());

        let mut read_flags = std::mem::take(&mut self.read_flags);
        let parsed = command.try_get_matches_from_mut(words).and_then(|matches| {
            let mut args = Args::from_arg_matches(&matches)?;
            args.passes = PipelineArgs::from_matches(&matches, &registry);
            let own = read_flags.drain(..).map(|read| read(&matches));
            Ok((args, own.collect::<Result<Vec<_>, _>>()?))
        });
        let (mut args, own) = match parsed {
            Ok(parsed) => parsed,
            // This is help or the version, unless it is meant for standard error.
            Err(message) => {
                let message = PipelineArgs::explain(unsupported::explain(message), &registry);
                return check_written(message.print(), STDOUT).map(|()| !message.use_stderr());
            }
        };
        args.switches.color = args.diagnostics.use_color.unwrap_or(args.switches.color);
        *renderer = args.renderer();
        let tool = || self.command(&registry, program.as_ref());
        super::run(args, &tool, |manager| own.into_iter().try_for_each(|apply| apply(manager)))
    }

    /// The registry, unless any of the program's definitions clash.
    fn checked_registry(&self) -> Result<Registry, Diagnostic> {
        let registry = self.registry.clone().map_or_else(|| Registry::global().cloned(), Ok);
        match (registry, Dialect::check_definitions()) {
            (Err(passes), Err(dialects)) => Err(passes.and(dialects)),
            (registry, dialects) => dialects.and(registry),
        }
    }

    /// The command with all flags but those that choose passes.
    fn command(
        &self,
        registry: &Registry,
        program: Option<&OsString>,
    ) -> Result<Command, Diagnostic> {
        let standard = PipelineArgs::__give_way(Args::command(), registry);
        let about = self.about.clone().map(Into::into).or_else(|| standard.get_about().cloned());
        let mut command = standard.next_help_heading("This tool's own");
        for add in &self.add_flags {
            command = add(command);
        }
        if !self.add_flags.is_empty() {
            check_distinct(&command)?;
        }
        let stem = program.and_then(|program| Path::new(program).file_stem());
        let name = self.name.clone().or_else(|| Some(stem?.to_string_lossy().into_owned()));
        let ours = || concat!("(ir-passes ", env!("CARGO_PKG_VERSION"), ")").to_owned();
        let name = name.unwrap_or_default();
        Ok(command
            .bin_name(&name)
            .name(name)
            .version(self.version.clone().unwrap_or_else(ours))
            .about(about.unwrap_or_default())
            .long_about(None))
    }
}

/// Two flags of one name would be a panic in clap, or in a release build a flag that is never read.
fn check_distinct(command: &Command) -> PassResult {
    let names = |flag: &Arg| {
        let long = flag.get_long().map(|long| format!("the name --{long}"));
        let short = flag.get_short().map(|short| format!("the name -{short}"));
        [long, short, Some(format!("the id '{}'", flag.get_id()))].into_iter().flatten()
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let clashes = command.get_arguments().filter_map(|flag| {
        let taken: Vec<_> = names(flag).filter(|name| !seen.insert(name.clone())).collect();
        let error = Diagnostic::error(format!("two flags of this tool have {}", taken.first()?));
        Some(error.note(format!(
            "rename the field '{}', or give it `#[arg(id = …, long = …)]`",
            flag.get_id()
        )))
    });
    clashes.reduce(Diagnostic::and).map_or(Ok(()), Err)
}
