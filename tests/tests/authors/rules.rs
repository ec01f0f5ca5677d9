//! Rules for an own dialect, and turning single rules off.

use ir_core::dialects::arith::{AddI, CmpI, IntPredicate, MulI, SubI};
use ir_core::rewrite::rules::Head;
use ir_core::testing::check;
use ir_passes as _;

ir_core::dialect!(
    "turn",
    constants = |b, value, ty| { Some(Constant::build(b, Angle::of(value)?, ty).result(b)) }
);

ir_core::define_attribute! {
    Angle = "turn.angle" { parameter degrees: i64; }
}

ir_core::op! {
    Constant = "turn.constant" {
        attribute value: Angle;
        result result: ANY;
        traits: CONSTANT;
        syntax: "$value attr-dict : type($result)";
    }

    Rotate = "turn.rotate" {
        operand input: ANY;
        operand angle: INDEX;
        result result = input;
        traits: PURE;
        syntax: "$input by $angle attr-dict : type($input)";
        fold: |op, ir, constants| FOLDS.fold(op, ir, constants);
    }

    Split = "turn.split" {
        operand input: ANY;
        result low = input;
        result high = input;
        traits: PURE;
        syntax: "$input attr-dict : type($input)";
    }

    Join = "turn.join" {
        operand parts: [ANY];
        result result: ANY;
        traits: PURE;
        syntax: "$parts attr-dict : signature($parts, $result)";
    }
}

type Sum = (AddI, SubI);

ir_core::rules! {
    static FOLDS = "turn" {
        full_turn: (Rotate x [a: Angle]) if a.degrees() % 360 == 0 => x;
    }

    #[ir_core::attach]
    static SIMPLIFY_TURNS = "turn" {
        merge: (Rotate (Rotate x [a: Angle]) [b: Angle])
            => (Rotate x [Angle::new(a.degrees().checked_add(b.degrees())?).attribute()]);
        join_low: (Join (Split x)) => x;
        join_four: (Join _ _ _ (op @ Sum x y)) => ({op} y x);
        join_none: (Join) => (MulI [2] [3]);
        test_pair: (Join x (= x)) => ({Head::of::<CmpI>().with("predicate", IntPredicate::Ult)} x [7]);
        #[cfg(not(test))]
        absent: (NoSuchOp x) => x;
    }
}

fn function(results: &str, body: &str) -> String {
    format!("func.func @f(%x: i8, %y: i8) -> ({results}) {{ {body} }}")
}

const TWO_TURNS: &str = "%a = turn.constant <90> : index
    %0 = turn.rotate %x by %a : i8
    %1 = turn.rotate %0 by %a : i8
    return %1 : i8";

const HALF_TURN: &str =
    "%a = turn.constant <180> : index  %0 = turn.rotate %x by %a : i8  return %0 : i8";

#[test]
fn rules_match_and_make_the_constants_of_their_dialect() {
    check(&function("i8", TWO_TURNS), "canonicalize", &function("i8", HALF_TURN));
    let full = function("i8", &TWO_TURNS.replace("90", "360"));
    check(&full, "canonicalize{disable-patterns=turn}", &function("i8", "return %x : i8"));
}

#[test]
fn a_shape_counts_operands_and_looks_only_at_first_results() {
    let before = "%0:2 = turn.split %x : i8
        %1 = turn.join %0#0 : (i8) -> i8
        %2 = turn.join %0#1 : (i8) -> i8
        %3 = arith.subi %x, %y : i8
        %4 = turn.join %x, %x, %x, %3 : (i8, i8, i8, i8) -> i8
        return %1, %2, %4 : i8, i8, i8";
    let after = "%0:2 = turn.split %x : i8
        %2 = turn.join %0#1 : (i8) -> i8
        %4 = arith.subi %y, %x : i8
        return %x, %2, %4 : i8, i8, i8";
    check(&function("i8, i8, i8", before), "canonicalize", &function("i8, i8, i8", after));
}

#[test]
fn a_replacement_is_typed_by_the_declarations_or_declines() {
    let before = "%0 = turn.join %x, %x : (i8, i8) -> i1
        %1 = turn.join %x, %x : (i8, i8) -> i8
        %2 = turn.join : () -> f32
        %3 = turn.join : () -> i16
        return %0, %1, %2, %3 : i1, i8, f32, i16";
    let after = "%six = arith.constant 6 : i16
        %seven = arith.constant 7 : i8
        %0 = arith.cmpi ult, %x, %seven : i8
        %1 = turn.join %x, %x : (i8, i8) -> i8
        %2 = turn.join : () -> f32
        return %0, %1, %2, %six : i1, i8, f32, i16";
    let results = "i1, i8, f32, i16";
    check(&function(results, before), "canonicalize", &function(results, after));
}

#[test]
fn a_rule_is_chosen_by_its_name_its_group_or_its_prefix() {
    let before = function("i8", TWO_TURNS);
    let after = function("i8", HALF_TURN);
    for name in ["turn.merge", "merge", "turn.simplify_turns", "simplify_turns", "turn"] {
        check(&before, &*format!("canonicalize{{disable-patterns={name}}}"), &before);
        check(&before, &*format!("canonicalize{{enable-patterns={name}}}"), &after);
    }
    for other in ["turn.join_low", "simplify_arith", "arith.merge_constants", "inline_known_arm"] {
        check(&before, &*format!("canonicalize{{disable-patterns={other}}}"), &after);
        check(&before, &*format!("canonicalize{{enable-patterns={other}}}"), &before);
    }
}

#[test]
fn the_other_rules_of_a_table_stay_on() {
    let before = "%zero = arith.constant 0 : i8
        %0 = arith.subi %zero, %y : i8
        %1 = arith.addi %x, %0 : i8
        %2 = arith.subi %x, %0 : i8
        return %1, %2 : i8, i8";
    let after = before.replace("arith.subi %x, %0", "arith.addi %x, %y");
    let pipeline = "canonicalize{disable-patterns=arith.add_negated}";
    check(&function("i8, i8", before), pipeline, &function("i8, i8", &after));
}
