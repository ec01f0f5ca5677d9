//! Aliases, locations and resources, which only a whole file has.
//!
//! A case is `=== title | options`, the input, `---`, and the output or the error's first line.

use ir_core::text::{ParseOptions, PrintOptions};

pub(crate) fn reprint_file(text: &str, options: &str) -> String {
    let (mut parse, mut print) = (ParseOptions::default(), PrintOptions::default());
    (parse.file, parse.allow_unregistered) = ("<stdin>".to_owned(), true);
    for option in options.split_whitespace() {
        match option {
            "strict" => parse.allow_unregistered = false,
            "debuginfo" => print.debug_info = true,
            "local-scope" => print.local_scope = true,
            "elide" => print.elide_elements_above = Some(2),
            other => panic!("unknown option {other}"),
        }
    }
    match parse.parse(text.as_bytes()) {
        Ok(module) => print.print(&module),
        Err(error) => error.to_string().lines().take(1).collect(),
    }
}

#[test]
fn cases() {
    for case in include_str!("cases/files.txt").split("=== ").skip(1) {
        let (head, body) = case.split_once('\n').unwrap();
        let (input, expected) = body.split_once("---\n").unwrap();
        let options = head.split_once('|').map_or("", |(_, options)| options);
        assert_eq!(reprint_file(input, options).trim_end(), expected.trim_end(), "{head}");
    }
}

#[test]
fn bodies_read_in_parallel_share_aliases_and_distinct_ids() {
    let function = |n: usize| {
        let op = format!("\"a.b\"() {{id = distinct[{}]<>}} : () -> () loc(#late{n})\n", 9 - n % 3);
        format!("func.func @f{n}() {{\n{}return\n}}\n", op.repeat(200))
    };
    let aliases = (0..60).map(|n| format!("#late{n} = loc(\"place{n}\")\n"));
    let text: String = (0..60).map(function).chain(aliases).collect();
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| reprint_file(&text, "debuginfo local-scope"))
    };
    let alone = on_threads(1);
    assert!(alone.contains("{id = distinct[2]<>} : () -> () loc(\"place59\")"));
    assert_eq!(on_threads(4), alone);
}

#[test]
fn aliases_in_many_small_modules_are_numbered_in_the_order_of_the_text() {
    let map = |n: usize| format!("affine_map<(d0) -> (d0 + {n})>");
    let part = |n: usize| {
        let inner = format!("\"a.b\"() {{m = {}}} : () -> ()", map(2 * n + 1));
        let between = format!("\"a.c\"() {{m = {}}} : () -> ()", map(2 * n + 2));
        format!("module {{\nfunc.func @f() {{\n{inner}\nreturn\n}}\n}}\nmodule {{}}\n{between}\n")
    };
    let text: String = (0..1500).map(part).collect();
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| reprint_file(&text, ""))
    };
    let alone = on_threads(1);
    assert!(alone.contains(&format!("#map2998 = {}\n#map2999 = {}\n", map(2999), map(3000))));
    assert_eq!(on_threads(4), alone);
}
