//! The command-line flags that choose passes.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::registry::options_help;
use super::{Definition, Nesting, Output, PassManager, Pipeline, Registry, Switches};
use crate::diagnostic::Diagnostic;

const PIPELINE: &str = "pass-pipeline";
const DUMP: &str = "dump-pass-pipeline";
const LIST: &str = "list-passes";

/// `--pass-pipeline`, one flag for each pass and named pipeline, `--dump-pass-pipeline` and
/// `--list-passes`, for any tool to flatten into its own arguments.
///
/// Flatten it last: a pass then gets no flag if the tool has one of that name already.
///
/// ```
/// use clap::Parser;
/// use ir_core::pass::{PipelineArgs, Switches};
///
/// #[derive(Parser)]
/// struct Tool {
///     #[arg(required_unless_present = "list-passes")]
///     input: Option<String>,
///     #[command(flatten)]
///     switches: Switches,
///     #[command(flatten)]
///     passes: PipelineArgs,
/// }
///
/// let tool = Tool::parse_from(["tool", "a.wasm", "--pass-pipeline=module(function())"]);
/// let manager = tool.passes.manager("module", &tool.switches)?.unwrap();
/// assert_eq!(manager.pipeline().len(), 1);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct PipelineArgs {
    registry: Result<Registry, Diagnostic>,
    text: Option<String>,
    /// The flags of single passes as pipeline elements, in the order given.
    flags: Vec<String>,
    dump: bool,
    list: bool,
}

impl PipelineArgs {
    /// Adds the flags for an explicit registry; [`from_matches`](Self::from_matches) reads them.
    pub fn augment(command: Command, registry: &Registry) -> Command {
        let switch = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
        let pipeline = Arg::new(PIPELINE)
            .long(PIPELINE)
            .short(command.get_arguments().all(|arg| arg.get_short() != Some('p')).then_some('p'))
            .value_name("PIPELINE")
            .help("Run this pipeline: anchor(pass,pass{name=value name=value},anchor(...))");
        let own = [
            pipeline,
            switch(DUMP, "Print the pipeline, with all options, before it runs"),
            switch(LIST, "List the passes and named pipelines with their options, and exit"),
        ];
        let command = command.args(own.map(|arg| arg.help_heading("Choosing passes")));
        let taken = |name| {
            ["help", "version"].contains(&name)
                || command.get_arguments().any(|arg| arg.get_long() == Some(name))
        };
        let free = registry.iter().filter(|definition| !taken(definition.argument()));
        let flags: Vec<_> = free.map(flag).collect();
        command.args(flags)
    }

    /// Reads the flags that [`augment`](Self::augment) added for this registry.
    pub fn from_matches(matches: &ArgMatches, registry: &Registry) -> Self {
        let mut flags = Vec::new();
        for id in matches.ids().map(clap::Id::as_str) {
            if let Some(argument) = id.strip_prefix(FLAG_PREFIX) {
                let values = matches.get_many::<String>(id).into_iter().flatten();
                let elements = values.map(|options| element(argument, options));
                flags.extend(matches.indices_of(id).into_iter().flatten().zip(elements));
            }
        }
        flags.sort();
        Self {
            registry: Ok(registry.clone()),
            text: matches.get_one(PIPELINE).cloned(),
            flags: flags.into_iter().map(|(_, element)| element).collect(),
            dump: matches.get_flag(DUMP),
            list: matches.get_flag(LIST),
        }
    }

    /// Whether any flag chose passes.
    pub fn has_passes(&self) -> bool {
        self.text.is_some() || !self.flags.is_empty()
    }

    /// The pipeline that the flags ask for. Single passes go under `root`, the input's anchor.
    ///
    /// Two passes with one argument are an error here, whatever the flags.
    pub fn pipeline(&self, root: &str) -> Result<Pipeline, Diagnostic> {
        let registry = self.registry.as_ref().map_err(Clone::clone)?;
        match (&self.text, self.flags.first()) {
            (Some(text), None) => Pipeline::parse_in(text, registry, root),
            (Some(_), Some(flag)) => Err(Diagnostic::error(
                "--pass-pipeline cannot be mixed with flags for single passes",
            )
            .note(format!("put '{flag}' into the pipeline"))),
            (None, _) => {
                let mut pipeline = Pipeline::new(root);
                pipeline.set_nesting(Nesting::Implicit).set_registry(registry);
                self.flags.iter().try_for_each(|flag| pipeline.append(flag).map(drop))?;
                Ok(pipeline)
            }
        }
    }

    /// Does what all the flags ask for, and gives the manager to run on an input whose anchor is
    /// `root`; or none after `--list-passes`. [`pipeline`](Self::pipeline), [`dump`](Self::dump) and
    /// [`listing`](Self::listing) are its steps, for a tool that does its own printing.
    pub fn manager(
        &self,
        root: &str,
        switches: &Switches,
    ) -> Result<Option<PassManager>, Diagnostic> {
        if let Some(listing) = self.listing()? {
            Output::Stdout(listing).print();
            return Ok(None);
        }
        let mut manager = PassManager::new(self.pipeline(root)?);
        self.dump(manager.pipeline()).map(Output::Stderr).into_iter().for_each(Output::print);
        switches.apply(&mut manager)?;
        Ok(Some(manager))
    }

    /// What `--dump-pass-pipeline` prints on standard error, if it was given.
    pub fn dump(&self, pipeline: &Pipeline) -> Option<String> {
        self.dump.then(|| format!("Pass Manager with {} passes:\n{pipeline:#}\n", pipeline.len()))
    }

    /// What `--list-passes` prints on standard output in place of a run, if it was given.
    pub fn listing(&self) -> Result<Option<String>, Diagnostic> {
        let registry = self.registry.as_ref().map_err(Clone::clone)?;
        Ok(self.list.then(|| registry.listing()))
    }
}

/// Keeps the ids of pass flags apart from the tool's own.
const FLAG_PREFIX: &str = "pass:";

fn flag(definition: &Definition) -> Arg {
    let anchor = definition.anchor().map(|anchor| format!("Runs on {anchor}."));
    let options = options_help(definition);
    let parts = [definition.description(), anchor.as_deref().unwrap_or(""), options.trim_end()];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    Arg::new(format!("{FLAG_PREFIX}{}", definition.argument()))
        .long(definition.argument())
        .help_heading(if definition.is_pipeline() { "Pipelines" } else { "Passes" })
        .help(definition.summary())
        .long_help(parts.join("\n\n"))
        .action(ArgAction::Append)
        .value_name("OPTIONS")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
}

/// A flag as an element of pipeline text. Its options may come with or without their braces.
fn element(argument: &str, options: &str) -> String {
    match options.trim() {
        options if options.is_empty() || options.starts_with('{') => format!("{argument}{options}"),
        options => format!("{argument}{{{options}}}"),
    }
}

impl Args for PipelineArgs {
    fn augment_args(command: Command) -> Command {
        Self::augment(command, Registry::global_unchecked())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PipelineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = Self::from_matches(matches, Registry::global_unchecked());
        Ok(Self { registry: Registry::global().cloned(), ..flags })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let later = Self::from_arg_matches(matches)?;
        if later.has_passes() {
            (self.text, self.flags) = (later.text, later.flags);
        }
        self.dump |= later.dump;
        self.list |= later.list;
        Ok(())
    }
}
