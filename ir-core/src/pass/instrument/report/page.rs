//! Packing a recording into the page.
//!
//! The data is JSON, deflated and in base64, so nothing from the IR is ever read as HTML. The block
//! `index` has all but the texts and the times. Each `texts` block has some units' versions, and is
//! unpacked only when one of them is shown or searched.

use std::collections::BTreeMap;
use std::mem;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};

use super::histories::History;
use super::recording::{Message, Recording, Row};

const HTML: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");

/// Each uses only those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/diff.js"),
    include_str!("page/overview.js"),
    include_str!("page/history.js"),
    include_str!("page/search.js"),
    include_str!("page/page.js"),
];

/// A block of texts ends with the unit that takes it past this many bytes.
const BLOCK_BYTES: usize = 256 * 1024;

/// Zlib's default.
const COMPRESSION_LEVEL: u8 = 6;

pub(super) fn render(recording: &Recording) -> String {
    let histories = &recording.histories.units;
    let mut data = String::new();
    let mut units = Vec::new();
    let mut texts = Vec::new();
    let mut blocks = 0;
    let mut bytes = 0;
    for (id, history) in histories.iter().enumerate() {
        units.push(unit_json(history, blocks));
        let deltas: Vec<&str> = history.versions.iter().map(|version| &*version.delta).collect();
        let entry = format!("\"{id}\":[{}]", deltas.join(","));
        bytes += entry.len();
        texts.push(entry);
        if bytes >= BLOCK_BYTES || id + 1 == histories.len() {
            let json = format!("{{{}}}", mem::take(&mut texts).join(","));
            data += &block(&format!("texts{blocks}"), &json);
            blocks += 1;
            bytes = 0;
        }
    }
    let index = json!({
        "rows": Value::from_iter(recording.rows.iter().map(row_json)),
        "units": units,
        "messages": Value::from_iter(recording.messages.iter().map(message_json)),
        "blame": recording.blame,
        "hasSizes": recording.histories.has_sizes,
    });
    data += &block("index", &index.to_string());
    data += &block("times", &times_json(recording).to_string());
    HTML.replacen("/* style */", STYLE, 1).replacen("/* scripts */", &SCRIPTS.concat(), 1).replacen(
        "<!-- data -->",
        &data,
        1,
    )
}

fn block(name: &str, json: &str) -> String {
    let packed = BASE64_STANDARD.encode(compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL));
    format!("<script type=\"text/plain\" id=\"{name}\">{packed}</script>\n")
}

fn row_json(row: &Row) -> Value {
    let mut sums: BTreeMap<_, u64> = BTreeMap::new();
    for first in row.counters.values() {
        let sum = sums.entry((first.name, first.summary())).or_default();
        *sum += first.counter.get() - first.value;
    }
    let statistics = sums.into_iter().map(|((name, summary), sum)| json!([name, sum, summary]));
    json!({
        "parent": row.place.parent,
        "position": row.place.position,
        "name": row.place.name,
        "options": row.place.options,
        "runs": row.runs,
        "statistics": Value::from_iter(statistics),
    })
}

fn unit_json(history: &History, block: usize) -> Value {
    let versions = history.versions.iter().map(|it| json!([it.cause, it.size, it.lines]));
    json!({
        "anchor": history.name.anchor,
        "label": history.name.label,
        "parent": history.parent,
        "block": block,
        "versions": Value::from_iter(versions),
    })
}

fn message_json(message: &Message) -> Value {
    let Message { severity, text, row, unit, versions } = message;
    json!([severity.to_string(), text, row, unit, versions])
}

/// Each execution of a pass, in microseconds. A start counts from the one before, to stay short.
fn times_json(recording: &Recording) -> Value {
    let mut previous = recording.spans.first().map_or(0, |it| it.2.start.as_micros() as i64);
    Value::from_iter(recording.spans.iter().map(|(row, unit, span)| {
        let start = span.start.as_micros() as i64;
        let length = span.end.saturating_sub(span.start).as_micros() as u64;
        json!([row, unit, span.worker, start - mem::replace(&mut previous, start), length])
    }))
}
