//! The flags of single passes, and who gets a flag that two want.

use std::collections::BTreeSet;
use std::ffi::OsString;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::pass::registry::BUILT_IN;
use crate::pass::{Definition, Registry};

/// Keeps the ids of pass flags apart from the tool's own.
const PASS_ID: &str = "pass:";
const LEVEL_ID: &str = "passes:level";
const LEVELS: [&str; 6] = ["0", "1", "2", "3", "s", "z"];

/// The flags that no pass could ever take, since the first release had them. A user's pass wins over
/// any other flag of ours, so a new one breaks no tool. Never add to this list.
const RESERVED: &str = "allow-unregistered-dialect completions dump-pass-pipeline help list-passes \
    mlir-disable-threading mlir-elide-elementsattrs-if-larger mlir-generate-reproducer \
    mlir-output-format mlir-pass-pipeline-crash-reproducer mlir-pass-pipeline-local-reproducer \
    mlir-pass-statistics mlir-pass-statistics-display mlir-print-debuginfo mlir-print-ir-after \
    mlir-print-ir-after-all mlir-print-ir-after-change mlir-print-ir-after-failure \
    mlir-print-ir-before mlir-print-ir-before-all mlir-print-ir-module-scope \
    mlir-print-ir-tree-dir mlir-print-local-scope mlir-print-op-generic mlir-timing \
    mlir-timing-display no-implicit-module output output-split-marker pass-bisect-limit \
    pass-pipeline pass-trace print-ir-diff run-reproducer show-dialects split-input-file threads \
    verify-diagnostics verify-each verify-roundtrip version";

/// The names that a flag answers to after `--`.
pub(super) fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten())
}

/// Whether a user's pass has this name, and may take it from a flag of ours.
pub(super) fn is_claimed(name: &str, registry: &Registry) -> bool {
    registry.get(name).is_some_and(|definition| !definition.is_built_in())
        && !RESERVED.split(' ').any(|reserved| reserved == name)
}

/// Moves a flag of ours to `--builtin.NAME`, and drops its aliases, where these are `taken`.
pub(super) fn give_way(mut flag: Arg, is_taken: impl Fn(&str) -> bool) -> Arg {
    let aliases = flag.get_all_aliases().unwrap_or_default();
    if aliases.iter().any(|alias| is_taken(alias)) {
        let free: Vec<_> =
            aliases.into_iter().filter(|it| !is_taken(it)).map(String::from).collect();
        flag = flag.alias(None).aliases(free);
    }
    match flag.get_long().filter(|long| is_taken(long)).map(|long| format!("{BUILT_IN}{long}")) {
        Some(long) => flag.long(long),
        None => flag,
    }
}

/// The same for the command's flags that pass a test, where users' passes claim their names.
pub(super) fn give_way_where(
    command: Command,
    registry: &Registry,
    is_ours: fn(&Arg) -> bool,
) -> Command {
    let is_claimed = |name: &str| is_claimed(name, registry);
    let must_yield = |flag: &Arg| long_names(flag).any(is_claimed) && is_ours(flag);
    // Moving all flags to a new list shows in the time of a short run.
    if !command.get_arguments().any(must_yield) {
        return command;
    }
    command.mut_args(|flag| if must_yield(&flag) { give_way(flag, is_claimed) } else { flag })
}

/// Every argument and alias.
pub(super) fn all_names(registry: &Registry) -> BTreeSet<&str> {
    registry.iter().flat_map(|it| it.aliases().chain([it.argument()])).collect()
}

/// The arguments and aliases that a command line has as flags.
pub(super) fn names_in<'a>(words: &'a [OsString], registry: &Registry) -> BTreeSet<&'a str> {
    let flags = words.iter().filter_map(|word| word.as_encoded_bytes().strip_prefix(b"-"));
    let names =
        flags.filter_map(|flag| str::from_utf8(flag.split(|&byte| byte == b'=').next()?).ok());
    let names = names.map(|name| name.trim_start_matches('-'));
    names.filter(|name| registry.get(name).is_some()).collect()
}

/// Adds a flag for each of these passes whose name the command does not use.
pub(super) fn add_passes(command: Command, mut names: BTreeSet<&str>) -> Command {
    let subcommands = command.get_subcommands().flat_map(|subcommand| {
        subcommand.get_long_flag().into_iter().chain(subcommand.get_all_long_flag_aliases())
    });
    let flags = command.get_arguments().flat_map(long_names);
    for taken in flags.chain(subcommands).chain(["help", "version"]) {
        names.remove(taken);
    }
    command.args(names.into_iter().map(|name| {
        Arg::new(format!("{PASS_ID}{name}"))
            .long(name.to_owned())
            .hide(true)
            .action(ArgAction::Append)
            .value_name("OPTIONS")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
    }))
}

/// The named pipeline `O2` for the level 2. A struct of that name has the argument `o2`.
fn level_pipeline<'a>(level: &str, registry: &'a Registry) -> Option<&'a Definition> {
    let mut named = ["O", "o"].into_iter().filter_map(|o| registry.get(&format!("{o}{level}")));
    named.find(|definition| definition.is_pipeline())
}

/// `-O`, if the registry has a pipeline for any level.
pub(super) fn level_flag(registry: &Registry) -> Option<Arg> {
    let offered = LEVELS.into_iter().filter(|level| level_pipeline(level, registry).is_some());
    let offered: Vec<_> = offered.map(PossibleValue::new).collect();
    let flag = Arg::new(LEVEL_ID).short('O').value_name("LEVEL").action(ArgAction::Append);
    let flag = flag.help("Run the pipeline of this optimization level, as in -O2");
    (!offered.is_empty()).then(|| flag.value_parser(PossibleValuesParser::new(offered)))
}

/// The flags that name passes, as pipeline elements in the order given. Only the last `-O` counts.
pub(super) fn elements(matches: &ArgMatches, registry: &Registry) -> Vec<String> {
    let uses = |id| {
        let values = matches.get_many::<String>(id).into_iter().flatten();
        matches.indices_of(id).into_iter().flatten().zip(values)
    };
    let mut elements = Vec::new();
    for id in matches.ids().map(clap::Id::as_str) {
        if let Some(argument) = id.strip_prefix(PASS_ID) {
            elements.extend(uses(id).map(|(index, options)| (index, element(argument, options))));
        } else if id == LEVEL_ID
            && let Some((index, level)) = uses(id).last()
        {
            elements
                .extend(level_pipeline(level, registry).map(|it| (index, it.argument().into())));
        }
    }
    elements.sort();
    elements.into_iter().map(|(_, element)| element).collect()
}

/// A flag as an element of pipeline text. Its options may come with or without their braces.
fn element(argument: &str, options: &str) -> String {
    match options.trim() {
        options if options.is_empty() || options.starts_with('{') => format!("{argument}{options}"),
        options => format!("{argument}{{{options}}}"),
    }
}
