//! Input that is too deep or too large is refused by name.

use ir_core::ir::Location;
use ir_core::text::{ParseOptions, PrintOptions};

use crate::files::reprint_file;
use crate::text::reprint;

#[test]
fn deep_nesting_is_refused() {
    for (prefix, level) in [
        ("", "["),
        ("", "{a = "),
        ("", "tuple<"),
        ("", "memref<"),
        ("", "("),
        ("", "distinct[0]<"),
        ("dense<", "["),
        ("loc(", "fused["),
        ("loc(", "\"name\"("),
        ("affine_map<(i) -> ", "("),
        ("affine_map<(i) -> (", "-"),
        ("affine_map<(i, j) -> (", "i + j mod 2 + "),
    ] {
        let found = reprint(&(prefix.to_owned() + &level.repeat(100_000)));
        assert!(found.contains("deeper than the limit"), "{level}: {found}");
    }
}

#[test]
fn wide_elements_cannot_fill_the_memory() {
    let text = format!("dense<[{}0]> : tensor<1000xi16000000>", "1, ".repeat(999));
    assert_eq!(
        reprint(&text),
        "error: the data in this input exceeds the limit of 256 MiB in memory"
    );
}

#[test]
fn aliases_cannot_get_round_the_limits() {
    let chain = |first: &str, next: &str, length: usize| {
        let link = |n: usize| format!("#a{} = {}\n", n + 1, next.replace('_', &format!("#a{n}")));
        reprint_file(&format!("#a0 = {first}\n{}", (0..length).map(link).collect::<String>()), "")
    };
    assert!(chain("[1]", "[_]", 5000).contains("deeper than the limit"));
    assert!(chain("[1]", "#a.b<_>", 5000).contains("deeper than the limit"));
}

#[test]
fn shared_parts_are_read_printed_and_searched_once() {
    let long = format!("{:?}", "x".repeat(10_000));
    for (sigil, first, next) in [
        ("#", "[@f]", "[_, _]"),
        ("#", long.as_str(), "{a = _, b = [_]}"),
        ("#", "affine_map<(i) -> (i)>", "[_, _]"),
        ("#", "loc(\"a\")", "loc(callsite(_ at _))"),
        ("#", "loc(\"a\")", "loc(fused<[_, _]>[\"b\"])"),
        ("#", "#a.b<@f>", "#a.b<_, _>"),
        ("#", "[1]", "[#a.b<_>, _, _]"),
        ("!", "i8", "tuple<_, _>"),
        ("!", "i8", "(_) -> (_)"),
    ] {
        let link =
            |n| format!("{sigil}a{} = {}\n", n + 1, next.replace('_', &format!("{sigil}a{n}")));
        let links: String = (0..60).map(link).collect();
        let text = format!(
            "{sigil}a0 = {first}\n{links}func.func private @g(i8 {{a.x = {sigil}a60}})
             func.func @f(%x: i8 {{a.x = {sigil}a60}}) attributes {{a.x = {sigil}a59}} {{ return }}"
        );
        let mut reader = ParseOptions::default();
        reader.allow_unregistered = true;
        let ir = reader.parse(text.as_bytes()).unwrap();
        let (function, _) = ir.isolated_ops().last().unwrap();
        let value = ir.attribute(function, "a.x").unwrap();
        assert!(value.to_string().len() < 100_000, "{next}");
        assert_eq!(Location::from_attribute(value).and_then(Location::position), None);
        let mut references = 0;
        ir.for_each_symbol_ref(function, |_| references += 1);
        assert_eq!((1..100).contains(&references), first.contains('@'), "{next}: {references}");

        for local_scope in [false, true] {
            let mut options = PrintOptions::default();
            options.local_scope = local_scope;
            options.debug_info = true;
            let printed = options.print(&ir);
            assert!(printed.len() < 100_000, "{next}");
            let again = reader.parse(printed.as_bytes()).unwrap();
            assert!(options.print(&again) == printed, "{next}");
        }
    }
}

#[test]
fn aliases_in_opaque_text_are_not_expanded() {
    let links: String = (0..60).map(|n| format!("#a{} = #a.b<#a{n}, #a{n}>\n", n + 1)).collect();
    let text = format!("#a0 = #a.c\n{links}module attributes {{a.x = #a.d<#a60>}} {{\n}}\n");
    assert_eq!(reprint_file(&text, ""), text);
}
