//! The page that explains one pass, and the same as JSON.

use std::collections::BTreeMap;

use ir_core::pass::{Definition, Registry};
use ir_core::prelude::*;
use serde_json::{Value, json};

use crate::passes::{Mode, Tile};

/// Spreads the work of a loop over the lanes of a vector unit, where that pays.
///
/// - A long item of a list is wrapped under its own first word.
///
/// ```text
/// but a line of code stays whole, however long it may be
/// ```
#[derive(Pass)]
#[pass(anchor = "func.func", alias = "simd")]
struct Spread {
    /// How many lanes.
    ///
    /// A later paragraph.
    #[option(required, validate = 2..65)]
    lanes: u8,
    #[option(help = "How boldly.", conflicts_with = tile, alias = "style")]
    mode: Mode,
    #[option(requires = costs)]
    tile: Option<Tile>,
    #[option(default = [("add", 1.5)], deprecated = "use a model")]
    costs: BTreeMap<String, f32>,
    /// Loops spread.
    #[statistic]
    spread: Counter,
}

idle!(Spread);

#[test]
fn one_page_explains_a_pass() {
    assert_eq!(Definition::pass::<Spread>().help_within(50), include_str!("help.txt"));
    assert!(Pipeline::parse("func.func(spread{lanes=2})").is_ok());
}

#[test]
fn the_list_wraps() {
    let listing = Registry::global().unwrap().search("vector unit").listing_within(40);
    let expected = "\
derive:
  --spread  Spreads the work of a loop
            over the lanes of a vector
            unit, where that pays.
";
    assert_eq!(listing, expected);
}

#[test]
fn json_has_a_schema_of_the_options() {
    let list = Registry::global().unwrap().search("vector unit").json();
    let pass = &serde_json::from_str::<Value>(&list).unwrap()[0];
    assert_eq!((&pass["argument"], &pass["anchor"]), (&json!("spread"), &json!("func.func")));
    assert_eq!(pass["statistics"], json!([{ "name": "spread", "summary": "Loops spread." }]));

    let schema = &pass["options"];
    assert_eq!(schema["required"], json!(["lanes"]));
    assert_eq!(schema["allOf"].as_array().unwrap().len(), 2);
    let Value::Object(options) = &schema["properties"] else { panic!("{schema}") };
    let lanes = json!({
        "type": "integer", "minimum": 2, "maximum": 255, "exclusiveMaximum": 65,
        "description": "How many lanes.\n\nA later paragraph.",
    });
    assert_eq!(options["lanes"], lanes);
    assert_eq!(options["mode"]["enum"], json!(["safe", "very-fast", "1d | 2d"]));
    assert_eq!(options["tile"]["anyOf"][0]["properties"]["width"]["default"], 8);
    let costs = json!({
        "type": "object", "additionalProperties": { "type": "number" },
        "default": { "add": 1.5 }, "deprecated": true,
    });
    assert_eq!(options["costs"], costs);
}

#[test]
fn a_struct_that_holds_itself_has_a_finite_schema() {
    #[derive(OptionValue, Clone)]
    struct Nest {
        inner: Vec<Nest>,
    }
    #[derive(Pass)]
    #[pass(unregistered)]
    struct Deep {
        #[option]
        nest: Nest,
    }
    idle!(Deep);

    assert_eq!(Definition::pass::<Deep>().options_schema().matches("\"inner\"").count(), 2);
}
