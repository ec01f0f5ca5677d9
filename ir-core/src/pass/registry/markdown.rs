//! A registry as a reference in Markdown.

use super::{Definition, Registry};
use crate::pass::{OptionHelp, doc};

impl Registry {
    /// The reference of all passes and named pipelines in Markdown, with headings from `##` down.
    pub fn markdown(&self) -> String {
        let section = |(title, pipelines)| {
            let chosen = self.visible().filter(|definition| definition.is_pipeline() == pipelines);
            let entries: String = chosen.map(entry).collect();
            (!entries.is_empty()).then(|| format!("## {title}\n{entries}"))
        };
        let sections = [("Passes", false), ("Pipelines", true)].into_iter().filter_map(section);
        sections.collect::<Vec<_>>().join("\n")
    }
}

fn entry(definition: &Definition) -> String {
    let aliases: Vec<_> = definition.aliases().collect();
    let paragraphs = [
        Some(format!("### `{}`", definition.argument())),
        Some(doc::markdown(definition.info.label.help)).filter(|text| !text.is_empty()),
        definition.anchor().map(|anchor| format!("Runs on `{anchor}`.")),
        Some(definition.order_facts("`").join(" ")).filter(|text| !text.is_empty()),
        (!aliases.is_empty()).then(|| format!("Formerly `{}`.", aliases.join("`, `"))),
        definition.deprecated().map(|advice| format!("Deprecated: {advice}")),
    ];
    let text: String = paragraphs.into_iter().flatten().map(|it| format!("\n{it}\n")).collect();
    let options = definition.options().into_iter().map(option_row);
    let statistics = definition.statistics().map(|(name, summary)| [code(name), summary]);
    text + &table(["Option", "Type", "Default", "Meaning"], options)
        + &table(["Statistic", "Meaning"], statistics)
}

fn option_row(option: OptionHelp) -> [String; 4] {
    let default = match option.default.as_deref() {
        None => "required".to_owned(),
        Some("") => "none".to_owned(),
        Some(default) => code(default),
    };
    let mut meaning = vec![option.markdown.clone()];
    meaning.extend(option.choices.iter().map(|choice| choice.described("`")));
    meaning.extend(option.facts("`"));
    meaning.retain(|line| !line.is_empty());
    [code(&option.name), option.type_name, default, meaning.join("\n")]
}

/// A code span, with more backticks around it than any run of them inside.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let space = if longest > 0 { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// Nothing, if there are no rows.
fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: String = rows.map(|row| format!("| {} |\n", row.map(cell).join(" | "))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n| {} |\n|{}\n{rows}", head.join(" | "), "---|".repeat(N))
}

/// A cell is one line, so it has breaks for line ends, and code spans for a fenced block.
fn cell(text: String) -> String {
    let mut is_code = false;
    let mut lines = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence)) {
            is_code = !is_code;
        } else {
            lines.push(if is_code { code(line) } else { line.to_owned() });
        }
    }
    lines.join("<br>").replace('|', "\\|")
}
