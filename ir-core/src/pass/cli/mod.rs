//! The command-line flags that choose passes.

mod flags;
mod parts;

use std::any::Any;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use clap::builder::{EnumValueParser, StyledStr};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};

use self::parts::Parts;
use super::pipeline::PipelineFile;
use super::{Nesting, Output, PassManager, PassResult, Pipeline, Registry, Switches};
use crate::diagnostic::Diagnostic;

const PIPELINE: &str = "pass-pipeline";
const DUMP: &str = "dump-pass-pipeline";
const LIST: &str = "list-passes";
// These came later, so their ids keep clear of those that tools may have.
const FORMAT: &str = "passes:list-format";
const EXPLAIN: &str = "passes:help-pass";

/// `--pass-pipeline`, one flag for each pass and named pipeline, `--disable-pass`, `--stop-after`,
/// `--start-after`, `--input-property`, `--dump-pass-pipeline`, `--list-passes` and
/// `--help-pass`, for any tool to flatten into its own arguments. Named
/// pipelines whose arguments are `O0` to `O3`, `Os` or `Oz` are offered as `-O0` and so on.
///
/// Flatten it last: a pass then gets no flag if the tool has one of that name already. A tool with
/// hundreds of passes starts faster with [`augment_for`](Self::augment_for).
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
    /// What `@FILE` holds. It may be a pipe, so it is read only once.
    file: Arc<OnceLock<Result<PipelineFile, Diagnostic>>>,
    parts: Parts,
    /// The flags of single passes as pipeline elements, in the order given.
    flags: Vec<String>,
    dump: bool,
    question: Option<Question>,
}

/// What a flag asks about the passes, in place of a run.
#[derive(Clone, Debug)]
enum Question {
    List { word: String, format: ListFormat },
    Explain { name: String },
}

#[derive(ValueEnum, Clone, Copy, Debug, Default)]
enum ListFormat {
    #[default]
    Text,
    Markdown,
    Json,
}

impl PipelineArgs {
    /// Adds the flags for an explicit registry; [`from_matches`](Self::from_matches) reads them.
    pub fn augment(command: Command, registry: &Registry) -> Command {
        Self::augment_with(command, registry, flags::all_names(registry))
    }

    /// As [`augment`](Self::augment), but only the passes that `words` names get a flag, so the cost
    /// does not grow with the registry. The command must then parse those words.
    ///
    /// ```
    /// use ir_core::pass::{PipelineArgs, Registry};
    ///
    /// let registry = Registry::global()?;
    /// let words = ["tool", "--pass-pipeline=module()"].map(Into::into);
    /// let command = PipelineArgs::augment_for(clap::Command::new("tool"), registry, &words);
    /// let passes = PipelineArgs::from_matches(&command.get_matches_from(words), registry);
    /// assert!(passes.has_passes());
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn augment_for(command: Command, registry: &Registry, words: &[OsString]) -> Command {
        Self::augment_with(command, registry, flags::names_in(words, registry))
    }

    fn augment_with(command: Command, registry: &Registry, passes: BTreeSet<&str>) -> Command {
        let is_claimed = |name: &str| flags::is_claimed(name, registry);
        let command = flags::give_way_where(command, registry, is_switch);
        let is_free = |short| {
            let mut shorts = command.get_arguments().flat_map(|flag| {
                flag.get_short().into_iter().chain(flag.get_all_short_aliases().unwrap_or_default())
            });
            shorts.all(|taken| taken != short)
        };
        let is_taken = |name: &str| {
            is_claimed(name)
                || command.get_arguments().flat_map(flags::long_names).any(|it| it == name)
        };
        let level = flags::level_flag(registry).filter(|_| is_free('O'));
        let own = own_flags(is_free('p')).into_iter().chain(Parts::flags()).chain(level);
        let own = own.map(|flag| flags::give_way(flag, is_taken).help_heading("Choosing passes"));
        let own: Vec<_> = own.collect();
        flags::add_passes(command.args(own), passes)
    }

    /// Lets users' passes take the names of the command's flags, but for those that were reserved
    /// from the start.
    #[doc(hidden)]
    pub fn __give_way(command: Command, registry: &Registry) -> Command {
        flags::give_way_where(command, registry, |_| true)
    }

    /// Adds the passes that an unknown flag may have meant to clap's error about it.
    pub fn explain(mut error: clap::Error, registry: &Registry) -> clap::Error {
        if error.kind() == ErrorKind::UnknownArgument
            && let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
            && let Some(name) = flag.strip_prefix("--").filter(|name| !name.contains('.'))
        {
            let mut tips: Vec<_> = registry.hints(name).into_iter().map(StyledStr::from).collect();
            if let Some(ContextValue::StyledStrs(earlier)) = error.remove(ContextKind::Suggested) {
                tips.extend(earlier);
            }
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
        error
    }

    /// No flags and no passes, for a field that [`from_matches`](Self::from_matches) fills later.
    pub fn none() -> Self {
        Self {
            registry: Ok(Registry::new()),
            text: None,
            file: Arc::default(),
            parts: Parts::default(),
            flags: Vec::new(),
            dump: false,
            question: None,
        }
    }

    /// Reads the flags that [`augment`](Self::augment) added for this registry.
    pub fn from_matches(matches: &ArgMatches, registry: &Registry) -> Self {
        let format = matches.get_one(FORMAT).copied().unwrap_or_default();
        let list = matches.get_one(LIST).cloned().map(|word| Question::List { word, format });
        let explain = matches.get_one(EXPLAIN).cloned().map(|name| Question::Explain { name });
        Self {
            registry: Ok(registry.clone()),
            text: matches.get_one(PIPELINE).cloned(),
            file: Arc::default(),
            parts: Parts::from_matches(matches),
            flags: flags::elements(matches, registry),
            dump: matches.get_flag(DUMP),
            question: explain.or(list),
        }
    }

    /// The passes that the flags can name, or the clashes among them.
    pub fn registry(&self) -> Result<&Registry, Diagnostic> {
        self.registry.as_ref().map_err(Clone::clone)
    }

    /// Gives the passes and named pipelines a value of the host's; see [`Registry::set_session`].
    pub fn set_session<T: Any + Send + Sync>(&mut self, session: Arc<T>) -> &mut Self {
        if let Ok(registry) = &mut self.registry {
            registry.set_session(session);
        }
        self
    }

    /// Whether any flag chose passes.
    pub fn has_passes(&self) -> bool {
        self.text.is_some() || !self.flags.is_empty()
    }

    /// The pipeline that the flags ask for. Single passes go under `root`, the input's anchor.
    ///
    /// Two passes with one argument are an error here, whatever the flags.
    pub fn pipeline(&self, root: &str) -> Result<Pipeline, Diagnostic> {
        let mut pipeline = self.uncut_pipeline(root)?;
        self.cut(&mut pipeline).map(|()| pipeline)
    }

    /// Applies `--disable-pass`, `--start-after`, `--stop-after` and `--input-property` to a pipeline
    /// from elsewhere, such as a reproducer's or the tool's own default.
    pub fn cut(&self, pipeline: &mut Pipeline) -> PassResult {
        self.parts.apply(pipeline)
    }

    /// The [`pipeline`](Self::pipeline) before it is [`cut`](Self::cut).
    pub fn uncut_pipeline(&self, root: &str) -> Result<Pipeline, Diagnostic> {
        let registry = self.registry()?;
        match (&self.text, self.flags.first()) {
            (Some(text), None) => match text.strip_prefix('@') {
                Some(path) => {
                    let file = self.file.get_or_init(|| PipelineFile::read(path.as_ref()));
                    file.as_ref().map_err(Clone::clone)?.parse(registry, root)
                }
                None => Pipeline::parse_in(text, registry, root),
            },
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
    /// `root`; or none after `--list-passes` or `--help-pass`. [`pipeline`](Self::pipeline), [`dump`](Self::dump) and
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

    /// What `--list-passes` or `--help-pass` prints on standard output in place of a run, if one of
    /// them was given.
    pub fn listing(&self) -> Result<Option<String>, Diagnostic> {
        let registry = self.registry()?;
        let (word, format) = match &self.question {
            None => return Ok(None),
            Some(Question::Explain { name }) => {
                return Ok(Some(registry.find(name.trim_start_matches('-'))?.help()));
            }
            Some(Question::List { word, format }) => (word, format),
        };
        let found = registry.search(word);
        let listing = match format {
            ListFormat::Text => found.listing(),
            ListFormat::Markdown => found.markdown(),
            ListFormat::Json => found.json(),
        };
        if listing.is_empty() && !word.is_empty() {
            let error = Diagnostic::error(format!("no pass or pipeline matches '{word}'"));
            return Err(registry.hints(word).into_iter().fold(error, Diagnostic::note));
        }
        Ok(Some(listing))
    }
}

fn own_flags(has_short: bool) -> [Arg; 5] {
    [
        Arg::new(PIPELINE)
            .long(PIPELINE)
            .short(has_short.then_some('p'))
            .value_name("PIPELINE")
            .help(
                "Run this pipeline: anchor(pass,pass{name=value name=value},anchor(...)), or @FILE",
            ),
        Arg::new(DUMP)
            .long(DUMP)
            .action(ArgAction::SetTrue)
            .help("Print the pipeline, with all options, before it runs"),
        Arg::new(LIST)
            .long(LIST)
            .value_name("WORD")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
            .help("List the passes, or those with this word, and exit; each is a flag too"),
        Arg::new(FORMAT)
            .long("list-format")
            .value_name("FORMAT")
            .value_parser(EnumValueParser::<ListFormat>::new())
            .requires(LIST)
            .help("How to write that list"),
        Arg::new(EXPLAIN)
            .long("help-pass")
            .value_name("NAME")
            .exclusive(true)
            .help("Explain one pass and its options, and exit"),
    ]
}

/// Whether a flag comes from [`Switches`], and not from the tool.
fn is_switch(flag: &Arg) -> bool {
    let switches = Switches::augment_args(Command::new("switches"));
    switches
        .get_arguments()
        .any(|it| it.get_id() == flag.get_id() && it.get_help() == flag.get_help())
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
            self.text = later.text;
            self.file = later.file;
            self.flags = later.flags;
        }
        self.parts.update(matches);
        self.dump |= later.dump;
        self.question = later.question.or(self.question.take());
        Ok(())
    }
}
