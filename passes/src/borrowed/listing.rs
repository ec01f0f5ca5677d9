//! Reading what `mlir-opt` and our own driver say about their passes.
//!
//! ```text
//! Passes:                                         my_crate:
//!   --fuse              -   Fuse loops              --fuse  Fuses loops.
//!     --mode=<value>    - How to fuse               --opt   Optimizes. [pipeline]
//!     =greedy           -   All that can be
//! ```

const PIPELINES: &str = "Pass Pipelines:";
const OUR_PIPELINE: &str = "[pipeline]";

/// A pass or a named pipeline of the program.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) summary: String,
    /// A list in Markdown.
    pub(super) options: String,
    pub(super) is_pipeline: bool,
    pub(super) anchor: Option<String>,
}

/// Whether the list has LLVM's layout, with a dash before each summary.
pub(super) fn is_from_mlir(list: &str) -> bool {
    let first = list.lines().find(|line| is_flag(line));
    first.is_some_and(|line| line.split_whitespace().nth(1) == Some("-"))
}

/// What `--list-passes` lists.
pub(super) fn passes(list: &str) -> Vec<Entry> {
    entries(list.lines())
}

/// The named pipelines in `mlir-opt`'s help.
pub(super) fn pipelines(help: &str) -> Vec<Entry> {
    let mut lines = help.lines();
    let Some(heading) = lines.find(|line| line.trim() == PIPELINES) else { return Vec::new() };
    let section = lines.take_while(|line| !is_flag(line) || indent(line) > indent(heading));
    entries(section).into_iter().map(|entry| Entry { is_pipeline: true, ..entry }).collect()
}

fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut entry_indent = None;
    for line in lines {
        let (word, text) = columns(line);
        if is_flag(line) && indent(line) <= *entry_indent.get_or_insert(indent(line)) {
            let summary = text.strip_suffix(OUR_PIPELINE);
            entries.push(Entry {
                name: word.trim_start_matches('-').to_owned(),
                summary: summary.unwrap_or(text).trim_end().to_owned(),
                options: String::new(),
                is_pipeline: summary.is_some(),
                anchor: None,
            });
        } else if let Some(entry) = entries.last_mut() {
            if let Some(choice) = word.strip_prefix('=') {
                entry.options += &format!("  - `{choice}`: {text}\n");
            } else if word.starts_with('-') {
                entry.options += &format!("- `{}`: {text}\n", word.trim_start_matches('-'));
            }
        }
    }
    entries
}

/// Sets the anchor of each pass that `--dump-pass-pipeline` shows one level below the root.
pub(super) fn read_anchors(dump: &str, entries: &mut [Entry]) {
    let mut anchors = Vec::new();
    for line in dump.lines().map(str::trim) {
        let name = line.split(['{', ',']).next().unwrap_or_default();
        if let Some(anchor) = name.strip_suffix('(') {
            anchors.push(anchor);
        } else if name == ")" {
            anchors.pop();
        } else if let [_, anchor] = anchors[..]
            && let Some(entry) = entries.iter_mut().find(|entry| entry.name == name)
        {
            entry.anchor = Some(anchor.to_owned());
        }
    }
}

/// The first word, and the text after it and its dash.
fn columns(line: &str) -> (&str, &str) {
    let (word, text) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let text = text.trim_start();
    (word, text.strip_prefix('-').unwrap_or(text).trim_start())
}

fn is_flag(line: &str) -> bool {
    line.trim_start().starts_with("--")
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
