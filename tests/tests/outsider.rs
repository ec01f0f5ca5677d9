//! The core dialects once more, compiled as a user's own. So they can use only the public API.

#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../ir-core/src/dialects/mod.rs"]
mod dialects;

use std::fs;
use std::path::Path;

// What the dialects name as `crate::…`.
use ir_core::*;

#[test]
fn the_copies_replace_the_built_in_dialects() {
    let ir = text::parse("%0 = arith.constant 1 : i8").unwrap();
    let constant = ir.children(ir.root()).next().unwrap();
    assert!(ir.is::<dialects::arith::Constant>(constant));
    assert!(!ir.is::<ir_core::dialects::arith::Constant>(constant));
}

#[test]
fn they_do_not_name_what_is_public_only_for_macros() {
    fn check(path: &Path) {
        match fs::read_dir(path) {
            Ok(entries) => entries.for_each(|entry| check(&entry.unwrap().path())),
            Err(_) => assert!(!fs::read_to_string(path).unwrap().contains("__private"), "{path:?}"),
        }
    }
    check(Path::new("../ir-core/src/dialects"));
}

mod own_tensor {
    ir_core::dialect!("tensor");

    ir_core::op! {
        /// Has nothing in common with the built-in op of its name.
        pub Cast = "tensor.cast" {}
    }
}

#[test]
fn an_own_dialect_replaces_one_from_a_further_crate() {
    let ir = text::parse(r#""tensor.cast"() : () -> ()"#).unwrap();
    let cast = ir.children(ir.root()).next().unwrap();
    assert!(ir.is::<own_tensor::Cast>(cast));
    assert!(!ir.is::<ir_tensor::Cast>(cast));
    assert!(text::parse("%0 = tensor.empty() : tensor<2xf32>").is_err());
}
