//! A registry as JSON, for editors and other tools.

use serde_json::{Value, json};

use super::{Definition, Registry};

impl Registry {
    /// A JSON array with an object for each pass and named pipeline. Its `options` is a JSON Schema.
    pub fn json(&self) -> String {
        format!("{:#}\n", self.visible().map(entry).collect::<Value>())
    }
}

fn entry(definition: &Definition) -> Value {
    let statistic = |(name, summary)| json!({ "name": name, "summary": summary });
    json!({
        "argument": definition.argument(),
        "name": definition.name(),
        "kind": if definition.is_pipeline() { "pipeline" } else { "pass" },
        "crate": definition.crate_name(),
        "summary": definition.summary(),
        "description": definition.description(),
        "anchor": definition.anchor(),
        "needs": definition.needs(),
        "establishes": definition.establishes(),
        "destroys": definition.destroys(),
        "offers": definition.offers(),
        "extends": definition.extends(),
        "rank": definition.rank(),
        "aliases": definition.aliases().collect::<Value>(),
        "deprecated": definition.deprecated(),
        "options": definition.schema(),
        "statistics": definition.statistics().map(statistic).collect::<Value>(),
    })
}
