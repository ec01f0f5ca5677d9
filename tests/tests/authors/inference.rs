//! The types of results, from an op's name, operands and attributes.

use ir_core::ir::{AttributeValue, Dictionary, Inputs, OpName};
use ir_core::prelude::*;

use crate::{error, parse};

ir_core::op! {
    Copies = "infer.copies" {
        operand input: ANY;
        attribute count: i32;
        result copies: [ANY];
        infer: copies;
    }
}

fn copies(op: &Inputs) -> Option<Vec<Type>> {
    let count = usize::try_from(op.attribute::<i32>("count")?).ok().filter(|&it| it < 100)?;
    Some(vec![op.types("input")[0]; count])
}

fn infer(name: &str, operands: &[Type], attributes: Dictionary) -> String {
    match OpName::new(name).infer_result_types(operands, attributes) {
        Ok(types) => format!("{types:?}"),
        Err(error) => error.message().rsplit(": ").next().unwrap().to_owned(),
    }
}

#[test]
fn declared_rules_give_the_types() {
    let none = Dictionary::EMPTY;
    let vector = "vector<2xi8>".parse().unwrap();
    let one = none.with("value", Attribute::integer(Type::I16, 1));
    assert_eq!(infer("arith.cmpi", &[vector; 2], none), "[vector<2xi1>]");
    assert_eq!(infer("arith.select", &[Type::I1, Type::F32, Type::F32], none), "[f32]");
    assert_eq!(infer("arith.constant", &[], one), "[i16]");
    assert_eq!(infer("memref.load", &["memref<f32>".parse().unwrap()], none), "[f32]");
    assert_eq!(infer("func.return", &[Type::I8], none), "[]");
    assert_eq!(
        infer("infer.copies", &[Type::I8], none.with("count", 2.to_attribute())),
        "[i8, i8]"
    );
}

#[test]
fn what_cannot_be_inferred_is_an_error_with_its_cause() {
    let none = Dictionary::EMPTY;
    assert_eq!(infer("arith.addi", &[], none), "the number of operands does not fit");
    assert_eq!(infer("memref.alloc", &[], none), "the number of operands does not fit");
    assert_eq!(infer("func.call", &[], none), "nothing given says what 'results' is");
    assert_eq!(infer("infer.copies", &[Type::I8], none), "its operands or attributes do not fit");
    assert_eq!(infer("other.op", &[], none), "it is not registered");
}

#[test]
fn the_builder_and_the_verifier_use_the_function() {
    let mut ir = parse("%0 = arith.constant 1 : i8");
    let constant = ir.children(ir.root()).next().unwrap();
    let input = ir.result(constant, 0);
    let copies = Copies::build(&mut Builder::new(&mut ir, InsertPoint::After(constant)), input, 3);
    assert_eq!(copies.copies(&ir).len(), 3);
    ir.verify().unwrap();

    let wrong = r#"%0 = arith.constant 1 : i8 "infer.copies"(%0) {count = 1 : i32} : (i8) -> i1"#;
    assert_eq!(error(wrong), "'infer.copies' op must have the result types [i8], but has [i1]");
}
