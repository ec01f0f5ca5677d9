//! Types and attributes that a dialect declares.

use ir_core::dialects::arith::{FastMath, Overflow};
use ir_core::ir::{Attribute, Type};

use crate::text::reprint;

ir_core::define_type! {
    static BOX = "crate.box" {
        parse: |parser| Ok(vec![parser.attribute()?]),
        print: |printer, parameters| {
            printer.text(" ");
            printer.attribute(parameters[0]);
        },
    }
}

#[test]
fn a_body_without_angle_brackets_is_wrapped_in_them() {
    let ty: Type = "!crate<box   i8>".parse().unwrap();
    assert_eq!(ty, BOX.ty(["i8".parse().unwrap()]));
    assert_eq!(ty.to_string(), "!crate<box i8>");
    assert_eq!(reprint("#crate<box i8>"), "error: dialect 'crate' has no attribute 'box'");
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    let error = "#arith.fastmat<fast>".parse::<Attribute>().unwrap_err();
    assert_eq!(error.notes()[0].message(), "did you mean 'arith.fastmath'?");
}

#[test]
fn flags_convert_to_and_from_attributes() {
    let both: Attribute = "#arith.overflow<nuw, nsw>".parse().unwrap();
    assert_eq!((Overflow::NSW | Overflow::NUW).to_attribute(), both);
    assert!(Overflow::from_attribute(both).unwrap().contains(Overflow::NUW));
    assert_eq!(FastMath::from_attribute(both), None);
    assert_eq!((FastMath::FAST & FastMath::NSZ).to_attribute().to_string(), "#arith.fastmath<nsz>");
}

ir_core::built_in!();
ir_core::dialect!("later");
ir_core::define_attribute!(static KNOWN = "later.known";);

#[test]
fn stored_text_still_reads_once_its_dialect_is_built_in() {
    let text =
        r#"%0 = "later.my_op"() {a = #later.known, b = #later<mine 1>} : () -> !later.t<//>"#;
    let mut options = ir_core::text::ParseOptions::default();
    assert!(options.parse(text.as_bytes()).is_err());
    options.allow_unregistered = true;
    let ir = options.parse(text.as_bytes()).unwrap();
    assert!(ir.to_string().contains(text));
    let op = ir.children(ir.root()).next().unwrap();
    assert_eq!(ir.attribute(op, "a"), Some(KNOWN.attribute([])));
}
