//! The data in the page that `--pass-report` writes. `.ci/browser` tests the page itself.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use ir_core::diagnostic::Diagnostic;
use ir_core::pass::*;
use serde_json::{Value, json};

use crate::toy::*;

struct Page(String);

impl Page {
    fn of<Shape>(pipeline: Pipeline, root: &mut impl Unit<Shape>, flags: &[&str]) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        let flag = format!("--pass-report={}", file.path().display());
        log_of(&mut manager(pipeline, &[flags, &[&flag]].concat()).unwrap(), root);
        Self(fs::read_to_string(file).unwrap())
    }

    fn block(&self, name: &str) -> Value {
        let (_, rest) = self.0.split_once(&format!("text/plain\" id=\"{name}\">")).unwrap();
        let packed = BASE64_STANDARD.decode(rest.split_once('<').unwrap().0).unwrap();
        let json = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        serde_json::from_slice(&json).unwrap()
    }

    /// For each unit, its label and what caused each version.
    fn histories(&self) -> Vec<String> {
        let index = self.block("index");
        let cause = |version: &Value| {
            let row = version[0].as_u64().map(|row| &index["rows"][row as usize]["name"]);
            let name = row.and_then(Value::as_str).unwrap_or("input");
            if version[2] == 0 { format!("erased-by-{name}") } else { name.to_owned() }
        };
        let history = |unit: &Value| {
            let causes: Vec<_> = unit["versions"].as_array().unwrap().iter().map(cause).collect();
            format!("{}: {}", unit["label"].as_str().unwrap_or("?"), causes.join(" "))
        };
        index["units"].as_array().unwrap().iter().map(history).collect()
    }

    /// The histories of all but the root.
    fn nested_histories(&self) -> Vec<String> {
        self.histories().split_off(1)
    }
}

#[test]
fn a_module_pass_shows_in_the_history_of_each_function() {
    let shuffle = edit("shuffle", |top| {
        top.children[0].set(7);
        top.children[1] = func("d", 4);
    });
    let pipeline = on!("module": shuffle, on!("func": idle("idle"), double()));
    assert_eq!(
        Page::of(pipeline, &mut abc(), &[]).nested_histories(),
        [
            "@a: input shuffle double",
            "@b: input erased-by-shuffle",
            "@c: input double",
            "@d: shuffle double"
        ]
    );
}

#[test]
fn a_pass_and_the_pipeline_that_it_runs_each_get_their_own_changes() {
    let driver = pass("driver", |top, cx| {
        top.children[1].set(5);
        cx.run_pipeline(&mut Plan::new(on!("func": double())), &mut top.children[1])?;
        top.children[1].set(6);
        Ok(())
    });
    let page = Page::of(on!("module": driver), &mut abc(), &[]);
    assert_eq!(
        page.nested_histories(),
        ["@a: input", "@b: input driver double driver", "@c: input"]
    );
}

#[test]
fn a_changed_number_is_stored_as_a_shift() {
    let page = Page::of(on!("func": double()), &mut func("a", 21), &[]);
    assert_eq!(page.block("texts0")["0"][1], json!([[[1, 0, []]], [21]]));
}

#[test]
fn the_data_is_the_same_on_any_number_of_threads() {
    let [one, many] = ["--threads=1", "--threads=4"].map(|flag| {
        let mut root = module("top", (0..60).map(|it| func(&format!("f{it}"), it * 37 % 101)));
        let talk = pass("talk", |node, cx| {
            cx.remark(|| Diagnostic::remark(node.name.clone()));
            Ok(())
        });
        let page = Page::of(on!("module": on!("func": double(), talk)), &mut root, &[flag]);
        [page.block("index"), page.block("texts0")]
    });
    assert_eq!(one[0]["messages"].as_array().unwrap().len(), 60);
    assert_eq!(one, many);
}

#[test]
fn a_failure_stands_at_its_pass_and_unit() {
    for flags in [&[][..], &["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]] {
        let page = Page::of(on!("module": on!("func": double(), fail_on_b())), &mut abc(), flags);
        let index = page.block("index");
        assert_eq!(index["messages"], json!([["error", "error: not b", 3, 2, 2]]));
        assert_eq!(index["rows"][3]["name"], "picky");
        assert_eq!(index["units"][2]["label"], "@b");
        assert_eq!(index["blame"], "pass 'picky' failed on 'func' @b");
    }
}

/// An IR with no labels, ids or revisions, whose nested units are views.
struct Poem(Vec<String>);

#[derive(View)]
struct Verse<'a>(&'a mut String);

impl Unit for Poem {
    fn anchor(&self) -> &str {
        "poem"
    }

    fn lend(&mut self, nested: &mut Nested) {
        nested.all(&mut self.0.iter_mut().map(Verse).collect::<Vec<_>>());
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        out.extend(self.0.iter().map(|verse| format!("verse\n{verse}\n")));
    }
}

impl Unit<View> for Verse<'_> {
    fn anchor(&self) -> &str {
        "verse"
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &format!("verse\n{}\n", self.0);
    }
}

#[derive(Pass)]
#[pass(unit = Verse<'_>)]
struct ShoutVerse;

impl Run for ShoutVerse {
    fn run(&mut self, verse: &mut Verse, _: &mut PassContext) -> PassResult {
        verse.0.make_ascii_uppercase();
        Ok(())
    }
}

#[derive(Pass)]
#[pass(unit = Poem)]
struct DropVerse;

impl Run for DropVerse {
    fn run(&mut self, poem: &mut Poem, _: &mut PassContext) -> PassResult {
        poem.0.remove(0);
        Ok(())
    }
}

#[test]
fn nameless_views_keep_their_histories_apart() {
    let mut poem = Poem(["one", "twin", "LOUD", "twin"].map(String::from).to_vec());
    let page = Page::of("poem(drop-verse,verse(shout-verse))".parse().unwrap(), &mut poem, &[]);
    assert_eq!(
        page.histories(),
        [
            "?: input drop-verse",
            "?: input erased-by-drop-verse",
            "?: input shout-verse",
            "?: input",
            "?: input shout-verse"
        ]
    );
}

#[test]
fn a_page_that_cannot_be_written_fails_the_run() {
    let log = run(on!("module": idle("idle")), &mut abc(), &["--pass-report=/no/such/page.html"]);
    assert!(log.contains("=> cannot write '/no/such/page.html'"), "{log}");
}
