//! Input that is too deep or too large is refused by name.

use crate::text::reprint;

/// Runs with the stack of a main thread, which unoptimized code needs to reach the limits.
pub(crate) fn on_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_is_refused() {
    on_large_stack(|| {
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
    });
}

#[test]
fn wide_elements_cannot_fill_the_memory() {
    let text = format!("dense<[{}0]> : tensor<1000xi16000000>", "1, ".repeat(999));
    assert_eq!(reprint(&text), "error: the elements exceed the limit of 1073741824 bytes");
}
