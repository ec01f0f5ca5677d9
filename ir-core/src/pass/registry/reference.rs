//! A registry as documentation: help for a terminal, and a reference in Markdown.

use super::{Definition, OptionHelp, Registry};

impl Registry {
    /// Each pass and named pipeline with its summary and options, for a terminal.
    pub fn listing(&self) -> String {
        let width = self.iter().map(|definition| definition.argument().len()).max().unwrap_or(0);
        self.by_kind("", ":\n", |definition| {
            let heading = format!("  --{:width$}  {}", definition.argument(), definition.summary());
            let options = options_help(definition);
            let options = options.lines().map(|line| format!("      {line}\n"));
            format!("{}\n{}", heading.trim_end(), options.collect::<String>())
        })
    }

    /// The reference of all passes and named pipelines in Markdown, with headings from `##` down.
    pub fn markdown(&self) -> String {
        self.by_kind("## ", "\n", markdown)
    }

    /// A section for passes and one for named pipelines, with `before` and `after` around titles.
    fn by_kind(&self, before: &str, after: &str, entry: impl Fn(&Definition) -> String) -> String {
        let section = |(title, pipelines)| {
            let chosen = self.iter().filter(|definition| definition.is_pipeline() == pipelines);
            let entries: String = chosen.map(&entry).collect();
            (!entries.is_empty()).then(|| format!("{before}{title}{after}{entries}"))
        };
        let sections = [("Passes", false), ("Pipelines", true)].into_iter().filter_map(section);
        sections.collect::<Vec<_>>().join("\n")
    }
}

/// Each option with its type, default, summary and values.
pub(in crate::pass) fn options_help(definition: &Definition) -> String {
    let mut out = String::new();
    for option in definition.options() {
        let default = match option.default.as_deref() {
            None => " [required]".to_owned(),
            Some("") => String::new(),
            Some(default) => format!(" [default: {default}]"),
        };
        out += &format!("{}=<{}>{default}\n", option.name, option.type_name);
        if !option.summary.is_empty() {
            out += &format!("    {}\n", option.summary);
        }
        for choice in option.choices {
            out += &format!("    - {}\n", described(&choice.name, choice.summary));
        }
    }
    out
}

fn described(name: &str, summary: &str) -> String {
    if summary.is_empty() { name.to_owned() } else { format!("{name}: {summary}") }
}

fn markdown(definition: &Definition) -> String {
    let mut out = format!("\n### `{}`\n", definition.argument());
    if !definition.description().is_empty() {
        out += &format!("\n{}\n", definition.description());
    }
    if let Some(anchor) = definition.anchor() {
        out += &format!("\nRuns on `{anchor}`.\n");
    }
    let options = definition.options().into_iter().map(option_row);
    out += &table(["Option", "Type", "Default", "Meaning"], options);
    let statistics = definition.statistics().map(|(name, help)| [format!("`{name}`"), help.into()]);
    out + &table(["Statistic", "Meaning"], statistics)
}

fn option_row(option: OptionHelp) -> [String; 4] {
    let default = match option.default.as_deref() {
        None => "required".to_owned(),
        Some("") => "none".to_owned(),
        Some(default) => format!("`{default}`"),
    };
    let choices = option.choices.iter();
    let choices = choices.map(|choice| described(&format!("`{}`", choice.name), choice.summary));
    let meaning: Vec<_> = std::iter::once(option.description.to_owned()).chain(choices).collect();
    [format!("`{}`", option.name), option.type_name, default, meaning.join("<br>")]
}

/// Nothing, if there are no rows.
fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |text: String| text.replace('|', "\\|").replace("\n\n", "<br>").replace('\n', " ");
    let rows: String = rows.map(|row| format!("| {} |\n", row.map(cell).join(" | "))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n| {} |\n|{}\n{rows}", head.join(" | "), "---|".repeat(N))
}
