//! `alias`, `deprecated` and `hidden`, on all that text can name.

use ir_core::pass::Registry;
use ir_core::prelude::*;

use crate::{assert_refused, parse, printed, warnings};

#[derive(OptionValue, Clone, Default)]
enum Order {
    #[default]
    Rows,
    #[option(alias = "cols")]
    Columns,
    #[option(deprecated = "use rows")]
    Snake,
    #[option(hidden)]
    Spiral,
}

/// Blocks loops.
#[derive(Pass)]
#[pass(alias = ["block-loops", "blocks"], alias = "oldest")]
struct TileLoops {
    #[option(alias = "layout")]
    order: Order,
    #[option(deprecated = "it has no effect", default = 3)]
    effort: u8,
    #[option(hidden, omit_default)]
    tracing: bool,
}

#[derive(Pass)]
#[pass(deprecated = "use tile-loops")]
struct Chop;

#[derive(NamedPipeline)]
#[pipeline(hidden, alias = "confidential", deprecated = "say nothing")]
struct Secret;

impl Build for Secret {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.add(Chop).map(drop)
    }
}

idle!(TileLoops, Chop);

#[test]
fn an_old_name_reads_warns_and_prints_as_the_new_one() {
    let stored = "block-loops{layout=cols}";
    assert_eq!(printed(stored), "tile-loops{order=columns}");
    let expected = [
        "pass 'block-loops' is now called 'tile-loops'",
        "option 'layout' is now called 'order'",
        "value 'cols' is now called 'columns'",
    ];
    assert_eq!(warnings(stored), expected);
    assert_eq!(printed("oldest,blocks"), printed("tile-loops,tile-loops"));
    assert_eq!(printed("repeat{body=oldest}"), "repeat{body={tile-loops{order=rows}}}");
    assert!(warnings("tile-loops{order=rows layout=rows}")[1].contains("given twice"));
}

#[test]
fn what_is_deprecated_warns_only_when_text_uses_it() {
    assert_eq!(warnings("chop"), ["pass 'chop' is deprecated: use tile-loops"]);
    assert_eq!(
        warnings("tile-loops{effort=1 order=snake}"),
        [
            "option 'effort' is deprecated: it has no effect",
            "value 'snake' is deprecated: use rows"
        ]
    );
    assert_eq!(
        warnings("confidential"),
        [
            "pipeline 'confidential' is now called 'secret'",
            "pipeline 'secret' is deprecated: say nothing"
        ]
    );
    assert!(warnings(&printed("tile-loops")).is_empty());
}

#[test]
fn what_is_hidden_works_and_is_never_shown() {
    assert_eq!(
        printed("secret,tile-loops{tracing order=spiral}"),
        "chop,tile-loops{order=spiral tracing=true}"
    );
    let registry = Registry::global().unwrap();
    let errors = ["secrte", "tile-loops{tracign}", "tile-loops{order=spirla}"];
    let errors = errors.map(|text| parse(text).unwrap_err().to_string());
    let help = registry.find("tile-loops").unwrap().help();
    for shown in
        [registry.listing(), registry.markdown(), registry.json(), help].iter().chain(&errors)
    {
        assert!(
            ["secret", "tracing", "spiral"].iter().all(|word| !shown.contains(word)),
            "{shown}"
        );
    }
    assert_refused(parse("tile-loops{order=x}"), &["one of rows, columns, snake,"]);
}
