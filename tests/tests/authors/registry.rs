//! A user's definitions win over built-in ones, and a dialect may be partial.

use ir_core::ir::{Dialect, OpName};
use ir_core::prelude::*;

use crate::{error, parse, parse_allowing};

ir_core::dialect!("ub");
ir_core::dialect!("half", partial);

ir_core::op! {
    Poison = "ub.poison" { syntax: "of mine attr-dict"; }
    Assert = "cf.assert" { syntax: "nothing attr-dict"; }
    Extra = "cf.extra" { syntax: "attr-dict"; }
    Known = "half.known" { operand input: INDEX; }
}

#[test]
fn an_own_dialect_replaces_the_built_in_one_as_a_whole() {
    assert!(parse("ub.poison of mine").to_string().contains("ub.poison of mine"));
    assert_eq!(OpName::registered("ub.unreachable"), None);
    assert_eq!(
        error("module attributes {a.b = #ub.poison} {}"),
        "dialect 'ub' has no attribute 'poison'"
    );
    assert_eq!(Dialect::all().iter().filter(|dialect| dialect.name() == "ub").count(), 1);
}

#[test]
fn an_op_of_a_replaced_dialect_does_not_verify() {
    let mut ir = parse("ub.poison of mine");
    let first = ir.children(ir.root()).next().unwrap();
    ub::Poison::build(&mut Builder::before(&mut ir, first), Type::I8);
    assert!(ir.verify().unwrap_err().message().ends_with("defines its own in its place"));
}

#[test]
fn an_own_op_without_a_dialect_replaces_only_its_namesake() {
    assert_eq!(OpName::new("cf.assert"), Assert::op_name());
    assert_eq!(OpName::new("cf.extra"), Extra::op_name());
    assert_eq!(OpName::new("cf.br"), cf::Br::op_name());
}

#[test]
fn a_partial_dialect_keeps_what_it_does_not_declare_and_checks_the_rest() {
    assert!(parse(r#""half.other"() : () -> ()"#).to_string().contains("half.other"));
    assert!(error(r#""half.known"() : () -> ()"#).contains("requires 1 operand"));
    let typed = r#"%0 = "half.other"() : () -> !half.thing<1>"#;
    assert_eq!(error(typed), "dialect 'half' has no type 'thing'");
    assert!(parse_allowing(typed, true).unwrap().to_string().contains("!half.thing<1>"));
}

#[test]
fn a_whole_dialect_refuses_other_ops_even_if_unregistered_ones_are_allowed() {
    for name in ["arith.other", "ub.other"] {
        let error = parse_allowing(&format!("\"{name}\"() : () -> ()"), true).unwrap_err();
        assert_eq!(error.message(), format!("unknown operation '{name}'"));
    }
}
