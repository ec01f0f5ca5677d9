//! What `syntax` can say. Several ops here are written as those of MLIR's further dialects are.

use ir_core::ir::{AffineMap, Dictionary, Inputs, List, Name, OpState, Shape};
use ir_core::prelude::*;
use ir_core::text::directives::{AffineIndices, MapOperands};
use ir_core::text::{Argument, OpParser, OpPrinter, ParseResult};

use crate::{error, parse, round_trip};

ir_core::keyword_enum! {
    enum Mark: I32 { Comma = "comma", Open = "open" }
}

ir_core::define_attribute! {
    Punctuation = "shapes.punctuation" { parameter mark: Mark; }
}

ir_core::op! {
    Load = "shapes.load" {
        operand memref: MEMREF;
        operand indices: [INDEX];
        attribute map: &'static AffineMap;
        result result = element(memref);
        syntax: "$memref``custom<AffineIndices>($indices, $map) attr-dict : type($memref)";
    }

    Apply = "shapes.apply" {
        operand inputs: [INDEX];
        attribute map: &'static AffineMap;
        result result: INDEX;
        syntax: "$map``custom<MapOperands>(ref($map), $inputs) attr-dict";
    }

    Print = "shapes.print" {
        operand source: Option<ANY>;
        attribute text: Option<Name>;
        attribute punctuation: Option<Punctuation>;
        attribute end: Option<Punctuation>;
        syntax: "($source : type($source))? \
            any-order(str $text | punctuation $punctuation | end = qualified($end)) attr-dict";
    }

    Dealloc = "shapes.dealloc" {
        operand memrefs: [MEMREF];
        operand conditions: [I1];
        operand retained: [MEMREF];
        result updated: [I1];
        syntax: "(($memrefs^ : type($memrefs)) if ($conditions))? \
            (retain ($retained : type($retained)))? attr-dict";
        infer: |op: &Inputs| Some(vec![Type::I1; op.types("retained").len()]);
    }

    Gather = "shapes.gather" {
        operand source: ANY;
        operand indices: [ANY];
        result result: ANY;
        flag unique;
        attribute order: Option<Shape>;
        syntax: "$source[$indices] (unique$unique^):(shared)? (by $order^)? attr-dict : \
            signature(operands, results)";
    }

    Repeat = "shapes.repeat" {
        operand count: INTEGER;
        operand inits: [ANY];
        result results: [ANY];
        region body;
        traits: SINGLE_BLOCK;
        syntax: "block-args($body, $count) below $count : type($count) \
            (carrying(block-inits($body, $inits)) arrow-types($inits, $results))? $body attr-dict";
        terminator: Next;
    }

    Next = "shapes.next" {
        operand values: [ANY];
        traits: TERMINATOR;
        syntax: "attr-dict ($values : type($values))?";
    }

    Reduce = "shapes.reduce" {
        attribute axis: i64 = 0;
        region body;
        syntax: "custom<Leading>(attr-dict, self)\n  custom<Combiner>(block-args($body)) $body";
    }

    Fill = "shapes.fill" {
        operand value: ANY;
        result result: ANY;
        region implied;
        traits: NO_TERMINATOR;
        syntax: "attr-dict $value : type($value)";
        after_parse: complete_fill;
    }
}

fn element(memref: Type) -> Option<Type> {
    memref.element()
}

/// `with {…}`, and the op's name.
struct Leading;

impl Leading {
    fn parse(p: &mut OpParser) -> ParseResult<Dictionary> {
        p.expect("with")?;
        let entries = p.dictionary()?;
        p.expect("shapes.reduce")?;
        Ok(entries)
    }

    fn print(p: &mut OpPrinter, entries: Dictionary, op: Op) {
        p.text("with ");
        p.dictionary(entries.iter());
        let name = p.outside(op).0.name(op);
        p.text(&format!(" {name}"));
    }
}

/// `(%a: f32, %b: f32)`
struct Combiner;

impl Combiner {
    fn parse<'a>(p: &mut OpParser<'a>) -> ParseResult<List<Argument<'a>>> {
        let mut arguments = List::new();
        p.delimited("(", ")", |p| p.argument().map(|it| arguments.push(it)))?;
        Ok(arguments)
    }

    fn print(p: &mut OpPrinter, arguments: &[Value]) {
        p.text("(");
        p.separated(arguments, |p, &it| p.argument(it, Dictionary::EMPTY));
        p.text(")");
    }
}

fn complete_fill(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    state.results.push(p.ir().type_of(state.operands[0]));
    p.empty_region(state);
    Ok(())
}

#[test]
fn affine_expressions_name_values() {
    round_trip(
        "%arg0: memref<4x4xf32>, %arg1: index, %arg2: index",
        "%0 = shapes.load %arg0[%arg2 * 2 + symbol(%arg1) - 1, %arg2 floordiv 4] : memref<4x4xf32>
%1 = shapes.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg1)[%arg2]",
    );
    let wrong = "%0 = shapes.apply affine_map<(d0) -> (d0)>()";
    assert_eq!(error(wrong), "the map takes 1 dimensions and 0 symbols");
    assert!(error("%0 = shapes.load %m[%i * %j] : memref<1xf32>").starts_with("non-affine"));
}

#[test]
fn clauses_are_read_in_any_order_and_once() {
    let printed = r#"shapes.print str "a" punctuation <comma> end = #shapes.punctuation<open>"#;
    round_trip("%arg0: i8", &format!("shapes.print %arg0 : i8\nshapes.print\n{printed}"));
    let shuffled = r#"shapes.print end = #shapes.punctuation<open> punctuation <comma> str "a""#;
    assert!(parse(shuffled).to_string().contains(printed));
    assert_eq!(error(r#"shapes.print str "a" str "b""#), "this clause is given twice");
}

#[test]
fn a_group_may_have_several_fields_and_another_branch() {
    round_trip(
        "%arg0: memref<f32>, %arg1: i1",
        "%0:2 = shapes.dealloc (%arg0 : memref<f32>) if (%arg1) retain (%arg0, %arg0 : memref<f32>, memref<f32>)
shapes.dealloc
%1 = shapes.gather %arg0[%arg1, %arg1] unique by [1, 0] : (memref<f32>, i1, i1) -> f32
%2 = shapes.gather %arg1[] shared : (i1) -> f32",
    );
    assert_eq!(
        error("%0 = shapes.gather %a[%b] shared : (i1) -> i1"),
        "2 operands are given 1 types"
    );
}

#[test]
fn a_region_takes_named_arguments_and_may_leave_out_its_terminator() {
    round_trip(
        "%arg0: i8, %arg1: f32",
        "shapes.repeat %arg2 below %arg0 : i8 {
}
%0 = shapes.repeat %arg2 below %arg0 : i8 carrying(%arg3 = %arg1) -> f32 {
  shapes.next %arg3 : f32
}
shapes.reduce with {axis = 1 : i64} shapes.reduce
  (%arg2: f32, %arg3: f32) {
  shapes.next %arg2 : f32
}
%1 = shapes.fill %arg1 : f32",
    );
}

#[test]
fn an_op_that_its_syntax_cannot_say_is_printed_in_the_generic_form() {
    round_trip(
        "%arg0: i1",
        r#""shapes.dealloc"(%arg0) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i1) -> ()
%0 = "shapes.repeat"(%arg0, %arg0) ({
^bb0(%arg1: i1, %arg2: i1):
  shapes.next
}) : (i1, i1) -> f32
"shapes.repeat"(%arg0) ({
^bb0(%arg1: f32):
  shapes.next
}) : (i1) -> ()"#,
    );
}
