//! Doc comments as help. The tables hold them raw, and only this module reads Markdown.
//!
//! The author's text is edited, not rebuilt, so lists, tables and code keep their looks.

use std::ops::Range;

use pulldown_cmark::{
    BrokenLink, CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd,
};

/// Without footnotes, `[^1]: Word` would be taken for the target of a link, and dropped.
const EXTENSIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES);

/// The first paragraph, on one line.
pub(super) fn summary(doc: &str) -> String {
    let text = normalized(doc);
    let edited = Editor::read(&text, Reader::Terminal);
    let first = edited.first_block.clone().unwrap_or_default();
    let words = edited.apply(first);
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The whole comment for a terminal: each paragraph on one line, and nothing that only rustdoc reads.
pub(super) fn plain(doc: &str) -> String {
    let text = normalized(doc);
    Editor::read(&text, Reader::Terminal).apply(0..text.len())
}

/// The whole comment as Markdown that fits under a third-level heading.
pub(super) fn markdown(doc: &str) -> String {
    let text = normalized(doc);
    Editor::read(&text, Reader::Markdown).apply(0..text.len())
}

/// Indents [`plain`] text, and wraps all but its code and tables. It ends with a newline.
pub(super) fn wrapped(plain: &str, indent: usize, width: usize) -> String {
    let events = Parser::new_ext(plain, EXTENSIONS).into_offset_iter();
    let rigid: Vec<_> = events
        .filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::Table(_))))
        .map(|(_, range)| range)
        .collect();
    let margin = " ".repeat(indent);
    let mut out = String::new();
    let mut end = 0;
    for line in plain.split_inclusive('\n') {
        end += line.len();
        let line = line.trim_end();
        if line.is_empty() {
            out.push('\n');
        } else if rigid.iter().any(|block| block.start < end && end <= block.end + 1) {
            out += &format!("{margin}{line}\n");
        } else {
            let hanging = " ".repeat(indent + marker_width(line));
            let options = textwrap::Options::new(width)
                .initial_indent(&margin)
                .subsequent_indent(&hanging)
                .word_splitter(textwrap::WordSplitter::NoHyphenation)
                .break_words(false);
            out += &textwrap::fill(line, options);
            out.push('\n');
        }
    }
    out
}

/// The width of a line's indentation and list marker.
fn marker_width(line: &str) -> usize {
    let text = line.trim_start_matches(' ');
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if rest.len() < text.len() { &['.', ')'] } else { &['-', '+', '*'] };
    let item = rest.strip_prefix(markers).and_then(|rest| rest.strip_prefix(' '));
    line.len() - item.unwrap_or(text).len()
}

/// The text with plain line ends, and without the indentation that all of its lines share.
fn normalized(doc: &str) -> String {
    let text = doc.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    textwrap::dedent(&text)
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Terminal,
    Markdown,
}

struct Editor<'a> {
    text: &'a str,
    reader: Reader,
    edits: Vec<(Range<usize>, String)>,
    /// The text of the first paragraph, heading or item.
    first_block: Option<Range<usize>>,
    /// Where the last piece of inline content ended.
    inline_end: usize,
    /// Where a line break inside a paragraph starts, until the next line's content is known.
    open_break: Option<usize>,
    /// For each link that is open, whether its markup goes.
    links: Vec<bool>,
    is_in_code: bool,
}

impl<'a> Editor<'a> {
    fn read(text: &'a str, reader: Reader) -> Self {
        let parser = Parser::new_with_broken_link_callback(text, EXTENSIONS, Some(item_link));
        let mut editor = Self {
            text,
            reader,
            edits: Vec::new(),
            first_block: None,
            inline_end: 0,
            open_break: None,
            links: Vec::new(),
            is_in_code: false,
        };
        for (_, definition) in parser.reference_definitions().iter() {
            editor.remove_lines(definition.span.clone());
        }
        for (event, range) in parser.into_offset_iter() {
            editor.visit(event, range);
        }
        editor
    }

    fn visit(&mut self, event: Event<'_>, range: Range<usize>) {
        let is_escaped = range.start > self.inline_end && self.text[..range.start].ends_with('\\');
        if let Some(start) = self.open_break.take() {
            self.replace(start..(range.start - usize::from(is_escaped)).max(start), " ");
        }
        let source = &self.text[range.clone()];
        match event {
            Event::Start(tag) => return self.start(&tag, range),
            Event::End(TagEnd::CodeBlock) => self.is_in_code = false,
            Event::End(TagEnd::Link | TagEnd::Image) if self.links.pop() == Some(true) => {
                self.replace(self.inline_end..range.end, "");
            }
            Event::SoftBreak => self.open_break = Some(self.inline_end),
            Event::HardBreak if self.reader == Reader::Terminal => {
                self.replace(range.clone(), "\n")
            }
            Event::Code(code) if source.contains('\n') && !code.contains('`') => {
                self.replace(range.clone(), format!("`{code}`"));
            }
            Event::InlineHtml(_) if source.starts_with("<!--") => self.replace(range.clone(), ""),
            // This undoes escapes and entities.
            Event::Text(text) if self.reader == Reader::Terminal && !self.is_in_code => {
                self.replace(range.start - usize::from(is_escaped)..range.end, text.into_string());
            }
            _ => {}
        }
        self.inline_end = range.end;
    }

    fn start(&mut self, tag: &Tag<'_>, range: Range<usize>) {
        let source = &self.text[range.clone()];
        match tag {
            Tag::Paragraph | Tag::Item => _ = self.first_block.get_or_insert(range),
            Tag::Heading { .. } => {
                let title = source.trim_start_matches('#').lines().next().unwrap_or_default();
                let start = range.end - source.trim_start_matches('#').len();
                self.first_block.get_or_insert(start..start + title.len());
                if self.reader == Reader::Markdown && source.starts_with('#') {
                    let level = (start - range.start + 3).min(6);
                    self.replace(range.start..start, "#".repeat(level));
                }
            }
            Tag::CodeBlock(kind) => {
                self.is_in_code = true;
                if is_rust(kind) {
                    self.remove_hidden_lines(range);
                }
            }
            Tag::HtmlBlock if source.starts_with("<!--") => self.remove_lines(range),
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } => {
                let is_for_web = self.reader == Reader::Markdown && dest_url.contains("://");
                let is_whole = matches!(link_type, LinkType::Inline | LinkType::Autolink);
                self.inline_end = range.start + if source.starts_with('!') { 2 } else { 1 };
                self.links.push(!(is_for_web && is_whole));
                if !is_for_web {
                    self.replace(range.start..self.inline_end, "");
                } else if !is_whole {
                    // The definition that it refers to goes, so the target moves here.
                    self.replace(range.end..range.end, format!("]({dest_url})"));
                }
            }
            _ => {}
        }
    }

    fn remove_hidden_lines(&mut self, block: Range<usize>) {
        let mut start = block.start;
        for line in self.text[block].split_inclusive('\n') {
            let code = line.trim();
            if code == "#" || code.starts_with("# ") {
                self.replace(start..start + line.len(), "");
            } else if code.starts_with("##") {
                let hash = start + line.len() - line.trim_start().len();
                self.replace(hash..hash + 1, "");
            }
            start += line.len();
        }
    }

    /// Removes a block with the empty lines after it.
    fn remove_lines(&mut self, block: Range<usize>) {
        let rest = self.text[block.end..].trim_start_matches('\n');
        self.replace(block.start..self.text.len() - rest.len(), "");
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push((range, text.into()));
    }

    /// A part of the text, with its edits made.
    fn apply(mut self, part: Range<usize>) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut out = String::new();
        let mut done = part.start;
        for (range, text) in &self.edits {
            if done <= range.start && range.end <= part.end {
                out += &self.text[done..range.start];
                out += text;
                done = range.end;
            }
        }
        out += &self.text[done..part.end];
        out.trim().to_owned()
    }
}

/// Takes ``[`Name`]`` and `[path::Name]` for links, as rustdoc does, but not `a[i]` or `[0, 1]`.
fn item_link(link: BrokenLink<'_>) -> Option<(CowStr<'_>, CowStr<'_>)> {
    let name = &*link.reference;
    let is_code = name.len() > 2 && name.starts_with('`') && name.ends_with('`');
    let is_path = name.chars().all(|c| c.is_alphanumeric() || "_:@!()".contains(c));
    let is_type = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    (is_code || (is_path && (is_type || name.contains("::")))).then(|| ("".into(), "".into()))
}

/// Whether rustdoc takes the block for a test.
fn is_rust(kind: &CodeBlockKind<'_>) -> bool {
    const WORDS: [&str; 7] =
        ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition", "standalone"];
    let CodeBlockKind::Fenced(info) = kind else { return true };
    info.is_empty() || WORDS.iter().any(|word| info.starts_with(word))
}
