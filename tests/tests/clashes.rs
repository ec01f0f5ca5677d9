//! Definitions that clash. They spoil the registries of a whole process, so they have their own.

use ir_core::ir::{Speculate, Traits};
use ir_core::prelude::*;

ir_core::dialect!("twin");
ir_core::dialect!("twin", partial);

ir_core::op! {
    One = "twin.op" {}
    Other = "twin.op" {}
    Both = "twin.both" { traits: COMMUTATIVE, SEQUENTIAL; }
}

ir_core::define_type!(static FIRST = "twin.value";);
ir_core::define_type!(static SECOND = "twin.value";);
ir_core::define_attribute!(static NO_CLASH = "twin.value";);

struct Commutative(Op);
struct Sequential(Op);

#[ir_core::attach(traits(COMMUTATIVE))]
impl Speculate for Commutative {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        ir.has(self.0, Traits::PURE)
    }
}

#[ir_core::attach(traits(SEQUENTIAL))]
impl Speculate for Sequential {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        ir.has(self.0, Traits::PURE)
    }
}

#[test]
fn each_clash_is_an_error_with_both_places() {
    let describe = |error: Diagnostic| {
        let line = |part: &Diagnostic| part.position().unwrap().line;
        assert_eq!(&*error.position().unwrap().file, file!());
        format!("{} at {} and {}", error.message(), line(&error.notes()[0]), line(&error))
    };
    let errors: Vec<_> = ir_core::text::parse("").unwrap_err().all().map(describe).collect();
    let expected = [
        "the dialect 'twin' is defined twice at 6 and 7",
        "the op 'twin.op' is defined twice at 10 and 11",
        "the type '!twin.value' is defined twice at 15 and 16",
        "the interface 'Speculate' of 'twin.both' is defined twice at 23 and 30",
    ];
    assert_eq!(errors, expected);
}
