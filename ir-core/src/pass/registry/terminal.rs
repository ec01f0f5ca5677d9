//! A registry and its definitions as help on a terminal.

use std::collections::BTreeMap;
use std::env;

use super::{Definition, Registry};
use crate::pass::OptionHelp;
use crate::pass::doc::wrapped;

/// For a pipe, and the most that reads well.
const WIDEST: usize = 100;
const NARROWEST: usize = 40;

fn terminal_width() -> usize {
    let chosen = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size().map(|(width, _)| usize::from(width.0).min(WIDEST));
    chosen.or_else(measured).unwrap_or(WIDEST).max(NARROWEST)
}

impl Registry {
    /// Each pass and named pipeline with its summary, grouped by crate and wrapped to the terminal.
    pub fn listing(&self) -> String {
        self.listing_within(terminal_width())
    }

    /// The [`listing`](Self::listing) for so many columns.
    pub fn listing_within(&self, width: usize) -> String {
        let mut crates: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for definition in self.visible() {
            crates.entry(definition.crate_name()).or_default().push(definition);
        }
        let sections = crates.into_iter().map(|(name, definitions)| {
            let flags: Vec<_> =
                definitions.iter().map(|it| format!("  --{}  ", it.argument())).collect();
            let lengths = flags.iter().map(|flag| flag.chars().count());
            let column = lengths.filter(|&length| length <= width * 2 / 5).max().unwrap_or(8);
            let rows = flags.iter().zip(definitions);
            let rows =
                rows.map(|(flag, definition)| row(flag, &definition.one_line(), column, width));
            format!("{name}:\n{}", rows.collect::<String>())
        });
        sections.collect::<Vec<_>>().join("\n")
    }
}

/// A heading, and a text that starts at `column`: beside the heading if there is room.
fn row(heading: &str, text: &str, column: usize, width: usize) -> String {
    let body = wrapped(text, column, width);
    if body.is_empty() || heading.chars().count() > column {
        format!("{}\n{body}", heading.trim_end())
    } else {
        format!("{heading:column$}{}", body.trim_start())
    }
}

impl Definition {
    /// All about it, wrapped to the terminal: what it runs on, its options and statistics, and an
    /// example.
    pub fn help(&self) -> String {
        self.help_within(terminal_width())
    }

    /// The [`help`](Self::help) for so many columns.
    pub fn help_within(&self, width: usize) -> String {
        let kind = if self.is_pipeline() { "pipeline" } else { "pass" };
        let title = format!("{}: a {kind} of {}", self.argument(), self.crate_name());
        let options = self.options().into_iter().map(|option| option_help(&option, width));
        let statistics = self
            .statistics()
            .map(|(name, summary)| format!("  {name}\n{}", wrapped(&summary, 6, width)));
        let section = |title, body: String| (!body.is_empty()).then(|| format!("{title}:\n{body}"));
        let parts = [
            Some(wrapped(&title, 0, width)),
            Some(wrapped(&self.description(), 0, width)).filter(|text| !text.is_empty()),
            Some(wrapped(&self.facts().join("\n"), 0, width)),
            section("Options", options.collect::<Vec<_>>().join("\n")),
            section("Statistics", statistics.collect()),
            section("Example", self.example()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn one_line(&self) -> String {
        let mut parts = vec![self.summary()];
        parts.extend(self.is_pipeline().then(|| "[pipeline]".into()));
        parts.extend(self.deprecated().map(|advice| format!("[deprecated: {advice}]")));
        parts.join(" ").trim().into()
    }

    /// Sentences about where it runs and what has become of its name.
    fn facts(&self) -> Vec<String> {
        let mut facts = vec![match (self.anchor(), self.info.has_predicate) {
            (Some(anchor), false) => format!("Runs on {anchor}."),
            (Some(anchor), true) => format!("Runs on each {anchor} that it accepts."),
            (None, false) => "Runs on any unit.".into(),
            (None, true) => "Runs on any unit that it accepts.".into(),
        }];
        facts.extend(self.order_facts(""));
        let aliases: Vec<_> = self.aliases().collect();
        facts.extend((!aliases.is_empty()).then(|| format!("Formerly {}.", aliases.join(", "))));
        facts.extend(self.deprecated().map(|advice| format!("Deprecated: {advice}")));
        facts
    }

    /// As a flag, and as an element of a pipeline.
    fn example(&self) -> String {
        let mut flag = format!("--{}", self.argument());
        let mut element = self.argument().to_owned();
        let settings = self.with_options(|options| options.example());
        if !settings.is_empty() {
            flag += &format!("='{}'", settings.replace('\'', r"'\''"));
            element += &format!("{{{settings}}}");
        }
        if let Some(anchor) = self.anchor() {
            element = format!("{anchor}({element})");
        }
        format!("  as a flag:      {flag}\n  in a pipeline:  {element}\n")
    }
}

fn option_help(option: &OptionHelp, width: usize) -> String {
    let default = match option.default.as_deref() {
        None => " [required]".to_owned(),
        Some("") => String::new(),
        Some(default) => format!(" [default: {default}]"),
    };
    let mut out = format!("  {}=<{}>{default}\n", option.name, option.type_name);
    out += &wrapped(&option.description, 6, width);
    for choice in &option.choices {
        out += &wrapped(&format!("- {}", choice.described("")), 6, width);
    }
    out + &wrapped(&option.facts("").join("\n"), 6, width)
}
