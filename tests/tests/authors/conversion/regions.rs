//! Patterns for ops with regions and groups of results, and the rule for all other ops.

use ir_core::conversion::has_legal_types;

use super::*;

ir_core::op! {
    pub Scope = "stage.scope" {
        operand inputs: [ANY];
        region body;
        traits: NO_TERMINATOR, SINGLE_BLOCK;
    }
}

fn body_of(ir: &IsolatedOp, op: Scope) -> Block {
    ir.entry_block(op.body(ir)).unwrap()
}

const SCOPE: &str = r#"func.func @f(%x: i8, %y: f32) {
    %p = bundle.pack(%x, %y) : (i8, f32) -> !p
    "stage.scope"(%p) ({
    ^body(%q: !p):
      %a, %b = bundle.unpack(%q) : (!p) -> (i8, f32)
      "other.use"(%b, %a) : (f32, i8) -> ()
    }) : (!p) -> ()
    return
}"#;

fn with_scopes(lower: fn(Scope, &mut Rewriter) -> ConversionResult) -> Conversion {
    let target = target().legal_if(|op: Scope, ir, types| has_legal_types(op, ir, types));
    Conversion::new(target)
        .with_types(flat_types())
        .pattern(lower_pack)
        .pattern(lower_unpack)
        .pattern(lower)
}

#[test]
fn a_pattern_converts_the_arguments_of_its_region() {
    let conversion = with_scopes(|op, r| {
        let inputs = r.flattened(&op.inputs(r))?;
        r.convert_arguments(body_of(r, op))?;
        op.set_inputs(r, &inputs);
        Ok(())
    });
    let expected = r#"func.func @f(%x: i8, %y: f32) {
        "stage.scope"(%x, %y) ({
        ^body(%a: i8, %b: f32):
          "other.use"(%b, %a) : (f32, i8) -> ()
        }) : (i8, f32) -> ()
        return
    }"#;
    check(&conversion, SCOPE, expected);
}

#[test]
fn a_value_is_replaced_with_several() {
    let conversion = with_scopes(|op, r| {
        let body = body_of(r, op);
        let parts = r.flattened(&op.inputs(r))?;
        let whole = r.argument(body, 0);
        r.replace_value(whole, &parts);
        r.erase_arguments(body, |_| true);
        op.set_inputs(r, &[]);
        Ok(())
    });
    let expected = r#"func.func @f(%x: i8, %y: f32) {
        "stage.scope"() ({ "other.use"(%y, %x) : (f32, i8) -> () }) : () -> ()
        return
    }"#;
    check(&conversion, SCOPE, expected);
}

#[test]
fn groups_of_results_keep_their_sizes() {
    ir_core::op! {
        pub Groups = "stage.groups" {
            result results: [ANY];
        }
    }
    let target = target().dialect_legal_if("stage", has_legal_types);
    check(
        &Conversion::new(target).with_types(flat_types()).rename::<Groups, Groups>(),
        r#"%r:4 = "stage.groups"() {resultSegmentSizes = array<i32: 2, 1, 1>} : () -> (!p, i1, !e, !p)"#,
        r#"%r:5 = "stage.groups"() {resultSegmentSizes = array<i32: 3, 0, 2>} : () -> (i8, f32, i1, i8, f32)"#,
    );
}

#[test]
fn the_rule_for_other_ops_comes_last() {
    let target = Target::new().legal_dialects(["kept"]).others_legal_if(has_legal_types);
    let conversion = Conversion::new(target).with_types(flat_types());
    let mut legal = parse(r#"%p = "kept.make"() : () -> !p  %x = "other.make"() : () -> i8"#);
    assert_eq!(conversion.apply_full(&mut legal).unwrap(), 0);
    let error =
        conversion.apply_partial(&mut parse(r#"%p = "other.make"() : () -> !p"#)).unwrap_err();
    assert!(error.message().contains("'other.make' op is illegal"), "{error}");
}
