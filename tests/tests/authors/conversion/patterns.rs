//! What patterns see and may do.

use ir_core::conversion::has_legal_types;
use ir_core::ir::Values;

use super::*;

const ROUND_TRIP: &str = "func.func @f(%x: i8, %y: f32) -> f32 {
    %p = bundle.pack(%x, %y) : (i8, f32) -> !p
    %e = bundle.pack() : () -> !e
    %n = bundle.pack(%e, %p) : (!e, !p) -> tuple<!e, !p>
    %f, %q = bundle.unpack(%n) : (tuple<!e, !p>) -> (!e, !p)
    %a, %b = bundle.unpack(%q) : (!p) -> (i8, f32)
    return %b : f32
}";
const FLAT: &str = "func.func @f(%x: i8, %y: f32) -> f32 { return %y : f32 }";

#[test]
fn nested_tuples_become_their_leaves_in_either_order() {
    check(&flatten(), ROUND_TRIP, FLAT);
    check(&flatten().last_op_first(), ROUND_TRIP, FLAT);
    assert_eq!(flatten().apply_full(&mut parse(ROUND_TRIP)).unwrap(), 5);
}

#[test]
fn two_partial_conversions_cancel_each_others_casts() {
    let half = || Conversion::new(Target::new()).with_types(flat_types());
    let mut ir = parse(ROUND_TRIP);
    half().pattern(lower_unpack).apply_partial(&mut ir).unwrap();
    ir.verify().unwrap();
    check(&half().pattern(lower_pack), &ir.to_string(), FLAT);
}

#[test]
fn new_ops_are_converted_in_turn_and_dynamic_legality_is_asked_each_time() {
    let is_small =
        |op: arith::Constant, ir: &IsolatedOp, _: &TypeConverter| op.value(ir).as_i64() <= Some(2);
    let halve = |op: arith::Constant, r: &mut Rewriter| {
        let half = op.value(r).as_i64().ok_or("is no integer")? / 2;
        let half = arith::Constant::integer(r, Type::I8, half);
        let sum = arith::AddI::build(r, half, half);
        r.replace_with(op, sum);
        Ok(())
    };
    check(
        &Conversion::new(target().legal_if(is_small)).pattern(halve),
        "%0 = arith.constant 8 : i8",
        "%0 = arith.constant 2 : i8  %1 = arith.addi %0, %0 : i8  %2 = arith.addi %1, %1 : i8",
    );
}

#[test]
fn renaming_converts_types_and_keeps_attributes() {
    let types = TypeConverter::new().map(|ty| (ty == Type::F64).then_some(Type::F32));
    let target = target().dialect_legal_if("arith", has_legal_types);
    check(
        &Conversion::new(target)
            .with_types(types)
            .rename::<arith::AddF, arith::AddF>()
            .rename::<arith::MaximumF, arith::MaxNumF>(),
        "func.func @f(%x: f64) -> f64 {
           %0 = arith.addf %x, %x fastmath<nnan> {my.tag} : f64
           %1 = arith.maximumf %0, %x : f64
           return %1 : f64
         }",
        "func.func @f(%x: f32) -> f32 {
           %0 = arith.addf %x, %x fastmath<nnan> {my.tag} : f32
           %1 = arith.maxnumf %0, %x : f32
           return %1 : f32
         }",
    );
}

#[test]
fn a_cast_follows_values_that_a_later_block_defines() {
    let through_a_block = |op: Pack, r: &mut Rewriter| {
        let fields = op.fields(r);
        let rest = r.split_block(InsertPoint::After(op.op()));
        let location = r.location(op);
        let types = r.types_of(&fields);
        let arguments: Values =
            types.iter().map(|&ty| r.add_argument(rest, ty, location)).collect();
        cf::Br::build(r, rest, &fields);
        r.replace_op(op, &arguments);
        Ok(())
    };
    check(
        &Conversion::new(target()).with_types(flat_types()).pattern(through_a_block),
        r#"func.func @f(%x: i8, %y: f32) {
             %p = bundle.pack(%x, %y) : (i8, f32) -> !p
             "other.use"(%p) : (!p) -> ()
             return
           }"#,
        r#"func.func @f(%x: i8, %y: f32) {
             cf.br ^rest(%x, %y : i8, f32)
           ^rest(%a: i8, %b: f32):
             %p = builtin.unrealized_conversion_cast %a, %b : i8, f32 to !p
             "other.use"(%p) : (!p) -> ()
             return
           }"#,
    );
}

#[test]
fn an_op_may_use_its_own_result_in_a_graph_region() {
    let mut ir = parse(
        "%0 = bundle.pack(%1) : (i8) -> tuple<i8>  %1 = bundle.unpack(%0) : (tuple<i8>) -> i8",
    );
    flatten().apply_full(&mut ir).unwrap();
    assert_eq!(ir.size(), 1);
}

#[test]
fn the_contents_of_an_op_can_be_left_alone() {
    let text = "func.func @f(%p: !p) { %a, %b = bundle.unpack(%p) : (!p) -> (i8, f32)  return }";
    let conversion = Conversion::new(target().legal_with_contents::<func::Func>())
        .with_types(flat_types())
        .pattern(lower_unpack);
    check(&conversion, text, text);
}

#[test]
fn many_functions_give_the_same_bytes_and_errors_on_any_number_of_threads() {
    let logged = |op: Pack, r: &mut Rewriter| {
        let name = r.symbol_name(r.root()).unwrap();
        ir_core::ensure!(!name.as_str().ends_with("77"), "{name} is unlucky");
        func::Call::external(r, format!("log_{name}").as_str(), &[], &[]);
        lower_pack(op, r)
    };
    let conversion =
        Conversion::new(target()).with_types(flat_types()).pattern(logged).pattern(lower_unpack);
    let text: String = (0..400).map(|it| ROUND_TRIP.replace("@f", &format!("@f{it}"))).collect();
    let run = |threads| {
        let mut ir = parse(&text);
        let threads =
            ir_core::pass::Threads::new(std::num::NonZero::new(threads).unwrap()).unwrap();
        let error = threads.install(|| conversion.apply_full(&mut ir)).unwrap_err();
        ir.verify().unwrap();
        (ir.to_string(), error.all().map(|it| it.to_string()).collect::<Vec<_>>())
    };
    let serial = run(1);
    assert_eq!(serial.1.len(), 4 * 3);
    assert!(serial == run(4));
}
