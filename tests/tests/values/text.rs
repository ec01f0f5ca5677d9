//! Each line of a file in `cases/` is an attribute or a type. An indented line after it gives what
//! it prints as, or its error; without one, it prints as it is written.
//!
//! `mlir-opt` 22 prints the same text and rejects the same lines.

use ir_core::ir::Attribute;

pub(crate) fn reprint(text: &str) -> String {
    match text.parse::<Attribute>() {
        Ok(attribute) => attribute.to_string(),
        Err(error) => format!("error: {}", error.message()),
    }
}

fn check(cases: &str) {
    let mut lines = cases.lines().peekable();
    while let Some(input) = lines.next() {
        let expected = lines.next_if(|line| line.starts_with(' ')).map_or(input, str::trim_start);
        assert_eq!(reprint(input), expected, "for {input}");
        if !expected.starts_with("error: ") {
            assert_eq!(reprint(expected), expected, "when read again");
        }
    }
}

macro_rules! cases {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        }
    )*};
}

cases!(affine attributes dialects elements numbers types);
