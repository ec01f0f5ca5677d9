//! Each input that fuzzing found now has the properties that it broke.

use std::fs;
use std::path::Path;

use ir_core::ir::Attribute;
use ir_tests::properties::{check_ir, check_pipeline};

fn replay(target: &str, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/findings").join(target);
    let mut broken: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!broken.is_empty());
    broken.retain(|file| std::panic::catch_unwind(|| check(&fs::read(file).unwrap())).is_err());
    broken.sort();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn ir() {
    replay("ir", check_ir);
}

#[test]
fn pipeline() {
    replay("pipeline", check_pipeline);
}

/// Text that reads back equal may still have lost something on the way in.
#[test]
fn what_was_found_keeps_its_value() {
    for (text, expected) in [
        ("sparse<[[]], [7]> : tensor<i8>", "sparse<[[]], 7> : tensor<i8>"),
        ("sparse<[1, 1], [7, 8]> : tensor<2xi8>", "sparse<[[1], [1]], [7, 8]> : tensor<2xi8>"),
        (
            "affine_map<(i) -> (i - 9223372036854775807 - 1)>",
            "affine_map<(d0) -> (d0 + (-9223372036854775807 - 1))>",
        ),
        (
            "affine_map<(i)[n] -> (n * 3 + i + (i floordiv 2) * -2)>",
            "affine_map<(d0)[s0] -> (d0 mod 2 + s0 * 3)>",
        ),
    ] {
        assert_eq!(text.parse::<Attribute>().unwrap().to_string(), expected);
    }
}
