//! Ops that follow the types through their interfaces.

use ir_core::ir::{Call, Callee, Values};

use super::*;

#[test]
fn signatures_and_calls_keep_their_attributes() {
    check(
        &flatten(),
        "func.func private @g(!e {a.gone}, !p {a.pair}, i1 {a.flag}) -> (!p {a.out})
         func.func @f(%e: !e {a.gone}, %p: !p, %c: i1) -> !p {
           %0 = call @g(%e, %p, %c) {arg_attrs = [{}, {a.x}, {}], res_attrs = [{a.y}]} : (!e, !p, i1) -> !p
           %g = constant @g : (!e, !p, i1) -> !p
           %1 = call_indirect %g(%e, %0, %c) : (!e, !p, i1) -> !p
           return %1 : !p
         }",
        "func.func private @g(i8 {a.pair}, f32 {a.pair}, i1 {a.flag}) -> (i8 {a.out}, f32 {a.out})
         func.func @f(%x: i8, %y: f32, %c: i1) -> (i8, f32) {
           %0:2 = call @g(%x, %y, %c) {arg_attrs = [{a.x}, {a.x}, {}], res_attrs = [{a.y}, {a.y}]} : (i8, f32, i1) -> (i8, f32)
           %g = constant @g : (i8, f32, i1) -> (i8, f32)
           %1:2 = call_indirect %g(%0#0, %0#1, %c) : (i8, f32, i1) -> (i8, f32)
           return %1#0, %1#1 : i8, f32
         }",
    );
}

#[test]
fn branches_keep_their_segments() {
    let input = "func.func @f(%p: !p, %e: !e, %c: i1, %n: i32) -> !p {
           cf.cond_br %c, ^a(%p, %e : !p, !e), ^b(%e : !e)
         ^end(%r: !p):
           return %r : !p
         ^a(%q: !p, %z: !e):
           cf.switch %n : i32, [default: ^b(%z : !e), 1: ^end(%q : !p), 2: ^a(%p, %z : !p, !e)]
         ^b(%w: !e):
           cf.br ^end(%p : !p)
         ^dead(%d: !p):
           cf.br ^end(%d : !p)
         }";
    let expected = "func.func @f(%x: i8, %y: f32, %c: i1, %n: i32) -> (i8, f32) {
           cf.cond_br %c, ^a(%x, %y : i8, f32), ^b
         ^end(%r: i8, %s: f32):
           return %r, %s : i8, f32
         ^a(%q: i8, %u: f32):
           cf.switch %n : i32, [default: ^b, 1: ^end(%q, %u : i8, f32), 2: ^a(%x, %y : i8, f32)]
         ^b:
           cf.br ^end(%x, %y : i8, f32)
         ^dead(%d: i8, %t: f32):
           cf.br ^end(%d, %t : i8, f32)
         }";
    check(&flatten(), input, expected);
    check(&flatten().last_op_first(), input, expected);
}

#[test]
fn region_ops_carry_the_parts() {
    let input = "func.func @f(%p: !p, %e: !e, %c: i1, %n: index) -> !p {
           %0:2 = scf.for %i = %n to %n step %n iter_args(%z = %e, %q = %p) -> (!e, !p) {
             %1 = scf.if %c -> !p { scf.yield %q : !p } else { scf.yield %p : !p }
             scf.yield %z, %1 : !e, !p
           }
           %2 = scf.while (%q = %0#1, %k = %c) : (!p, i1) -> !p {
             scf.condition(%k) %q : !p
           } do { ^body(%q: !p): scf.yield %q, %c : !p, i1 }
           return %2 : !p
         }";
    let expected = "func.func @f(%x: i8, %y: f32, %c: i1, %n: index) -> (i8, f32) {
           %0:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (i8, f32) {
             %1:2 = scf.if %c -> (i8, f32) { scf.yield %a, %b : i8, f32 } else { scf.yield %x, %y : i8, f32 }
             scf.yield %1#0, %1#1 : i8, f32
           }
           %2:2 = scf.while (%a = %0#0, %b = %0#1, %k = %c) : (i8, f32, i1) -> (i8, f32) {
             scf.condition(%k) %a, %b : i8, f32
           } do { ^body(%a: i8, %b: f32): scf.yield %a, %b, %c : i8, f32, i1 }
           return %2#0, %2#1 : i8, f32
         }";
    check(&flatten(), input, expected);
    check(&flatten().last_op_first(), input, expected);
}

#[test]
fn bounds_and_induction_variables_keep_their_type() {
    let cast = |b: &mut Builder, value, ty| arith::IndexCast::build(b, value, ty).output(b);
    let types = TypeConverter::new()
        .map(|ty| (ty == Type::INDEX).then_some(Type::I32))
        .source_materialization(move |b, values, ty| Some(cast(b, values[0], ty)))
        .target_materialization(move |b, value, types| Some([cast(b, value, types[0])]));
    check(
        &Conversion::new(target()).with_types(types),
        "func.func @f(%n: index) -> index {
           %0 = scf.for %i = %n to %n step %n iter_args(%last = %n) -> index { scf.yield %i : index }
           return %0 : index
         }",
        "func.func @f(%m: i32) -> i32 {
           %n = arith.index_cast %m : i32 to index
           %0 = scf.for %i = %n to %n step %n iter_args(%last = %m) -> i32 {
             %j = arith.index_cast %i : index to i32
             scf.yield %j : i32
           }
           return %0 : i32
         }",
    );
}

#[test]
fn signatures_can_be_kept() {
    check(
        &flatten().keep_signatures(),
        "func.func @f(%p: !p) -> !p {
           %x, %y = bundle.unpack(%p) : (!p) -> (i8, f32)
           %z = arith.negf %y : f32
           %q = bundle.pack(%x, %z) : (i8, f32) -> !p
           %r = call @f(%q) : (!p) -> !p
           return %r : !p
         }",
        "func.func @f(%p: !p) -> !p {
           %0:2 = builtin.unrealized_conversion_cast %p : !p to i8, f32
           %z = arith.negf %0#1 : f32
           %q = builtin.unrealized_conversion_cast %0#0, %z : i8, f32 to !p
           %r = call @f(%q) : (!p) -> !p
           return %r : !p
         }",
    );
}

#[test]
fn a_block_that_an_unknown_op_leads_to_keeps_its_arguments() {
    check(
        &flatten(),
        r#"func.func @f(%p: !p) -> !p { "other.jump"(%p)[^a] : (!p) -> ()  ^a(%q: !p): return %q : !p }"#,
        r#"func.func @f(%x: i8, %y: f32) -> (i8, f32) {
             %p = builtin.unrealized_conversion_cast %x, %y : i8, f32 to !p
             "other.jump"(%p)[^a] : (!p) -> ()
           ^a(%q: !p):
             %0:2 = builtin.unrealized_conversion_cast %q : !p to i8, f32
             return %0#0, %0#1 : i8, f32
           }"#,
    );
}

ir_core::op! {
    pub Launch = "grid.launch" {
        attribute callee: Attribute;
        operand arguments: [ANY];
        operand hints: [ANY];
        implements: Call;
    }
}

impl Call for Launch {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        Callee::Symbol(Launch::callee(*self, ir).as_symbol_ref().unwrap())
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        Launch::arguments(*self, ir)
    }

    fn first_argument(&self, _: &IsolatedOp) -> Option<usize> {
        Some(0)
    }
}

#[test]
fn a_call_of_another_dialect_converts_only_its_arguments() {
    check(
        &flatten(),
        r#"func.func @f(%p: !p) {
             "grid.launch"(%p, %p) {callee = @f, operandSegmentSizes = array<i32: 1, 1>} : (!p, !p) -> ()
             return
           }"#,
        r#"func.func @f(%x: i8, %y: f32) {
             %p = builtin.unrealized_conversion_cast %x, %y : i8, f32 to !p
             "grid.launch"(%x, %y, %p) {callee = @f, operandSegmentSizes = array<i32: 2, 1>} : (i8, f32, !p) -> ()
             return
           }"#,
    );
}
