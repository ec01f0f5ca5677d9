//! Input that is too deep or too large is refused by name.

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
    assert_eq!(reprint(&text), "error: the elements exceed the limit of 1073741824 bytes");
}

#[test]
fn aliases_cannot_get_round_the_limits() {
    let chain = |first: &str, next: &str, length: usize| {
        let link = |n: usize| format!("#a{} = {}\n", n + 1, next.replace('_', &format!("#a{n}")));
        reprint_file(&format!("#a0 = {first}\n{}", (0..length).map(link).collect::<String>()), "")
    };
    assert!(chain("[1]", "[_, _]", 60).contains("aliases expand this past the limit"));
    assert!(chain("loc(\"a\")", "loc(callsite(_ at _))", 60).contains("past the limit"));
    assert!(chain(&format!("{:?}", "x".repeat(100_000)), "[_, _]", 15).contains("past the limit"));
    assert!(chain("[1]", "[_]", 5000).contains("deeper than the limit"));
    assert!(chain("[1]", "#a.b<_>", 5000).contains("deeper than the limit"));
}

#[test]
fn aliases_in_opaque_text_are_not_expanded() {
    let links: String = (0..60).map(|n| format!("#a{} = #a.b<#a{n}, #a{n}>\n", n + 1)).collect();
    let text = format!("#a0 = #a.c\n{links}module attributes {{a.x = #a.d<#a60>}} {{\n}}\n");
    assert_eq!(reprint_file(&text, ""), text);
}
