//! Parts of `op!` that the core dialects do not reach.

use ir_core::ir::{Callable, FunctionType, Location, OpState, TypeConstraint};
use ir_core::prelude::*;

use super::{find, parse, try_parse};

ir_core::dialect!("own");

const WORD: TypeConstraint = TypeConstraint::exactly("i32", Type::I32);

ir_core::op! {
    /// An isolated op that has operands and results.
    pub Launch = "own.launch" {
        operand inputs: [ANY];
        result output: ANY;
        attribute width: i64 = 1;
        region body;
        traits: ISOLATED, NO_TERMINATOR, SINGLE_BLOCK;
        syntax: "($inputs) (width $width)? : signature($inputs, $output) attr-dict-with-keyword $body";
    }

    /// An op with several operand groups.
    pub Groups = "own.groups" {
        operand first: [INDEX];
        operand middle: I1;
        operand last: Option<INDEX>;
        syntax: "[$first] $middle (then $last)? attr-dict";
    }

    /// An op whose types are fixed by a constraint of its own.
    pub Swap = "own.swap" {
        operand input: WORD;
        result output: WORD;
        syntax: "$input attr-dict";
    }

    /// An op in which a colon follows an attribute that could take it.
    pub Literal = "own.literal" {
        attribute value: Attribute;
        result output: ANY;
        syntax: "$value attr-dict : type($output)";
    }

    /// An op with a dotted word, and a group that starts with any attribute.
    pub Hint = "own.hint" {
        attribute value: Option<Attribute>;
        syntax: "v1.x ($value)? ; attr-dict";
    }

    /// A function that must stay one block.
    pub Kernel = "own.kernel" {
        region body;
        traits: ISOLATED, SINGLE_BLOCK, NO_TERMINATOR;
        implements: Callable;
        syntax: "$body attr-dict";
    }

    /// An op with no syntax.
    pub Plain = "own.plain" {}
}

impl Callable for Kernel {
    fn signature(&self, _: &IsolatedOp) -> &'static FunctionType {
        Type::function([], []).as_function().unwrap()
    }
}

const LAUNCH: &str = r#"module {
  %0 = "t.a"() : () -> i32
  %1 = own.launch(%0) width 4 : (i32) -> i64 {
  ^bb0(%arg0: i32):
    "t.b"(%arg0) : (i32) -> ()
  }
}
"#;

#[test]
fn a_type_that_a_constraint_fixes_need_not_be_written() {
    let module = parse("%0 = arith.constant 1 : i32  %1 = own.swap %0");
    let swap: Swap = module.cast(find(&module, "own.swap")).unwrap();
    assert_eq!(module.type_of(swap.output(&module)), Type::I32);
    assert!(try_parse("%0 = arith.constant 1 : i8  %1 = own.swap %0").is_err());
}

#[test]
fn an_isolated_op_leaves_its_operands_and_results_with_its_parent() {
    let module = parse(LAUNCH);
    assert_eq!(module.to_string(), LAUNCH);
    let launch: Launch = module.cast(find(&module, "own.launch")).unwrap();
    assert_eq!((launch.inputs(&module).len(), launch.width(&module)), (1, 4));
    let inside = module.isolated(launch).unwrap();
    assert_eq!(inside.num_operands(inside.root()), 0);

    let mut generic = ir_core::text::PrintOptions::default();
    generic.generic = true;
    assert_eq!(parse(&generic.print(&module)).to_string(), LAUNCH);
}

#[test]
fn an_isolated_op_takes_the_regions_that_it_is_made_with() {
    let mut module = builtin::Module::empty(Location::UNKNOWN);
    let mut state = OpState::new(Launch::op_name(), Location::UNKNOWN);
    let region = module.create_region();
    let block = module.append_block(region, &[Type::I1]);
    Plain::build(&mut Builder::new(&mut module, InsertPoint::End(block)));
    state.regions.push(region);
    let op = module.create_op(state);
    assert!(module.is_erased(block));
    assert_eq!(super::outline(module.isolated(op).unwrap()), "plain");
}

#[test]
fn setters_keep_operand_groups_apart() {
    let mut module = parse(r#"%i, %b = "t.a"() : () -> (index, i1)  own.groups[] %b"#);
    let op: Groups = module.cast(find(&module, "own.groups")).unwrap();
    let index = module.result(find(&module, "t.a"), 0);
    op.set_first(&mut module, &[index, index]);
    op.set_last(&mut module, Some(index));
    assert!(module.to_string().contains("own.groups[%0#0, %0#0] %0#1 then %0#0\n"), "{module}");
}

#[test]
fn wrong_group_sizes_and_missing_syntax_are_errors() {
    let message = |text| try_parse(text).unwrap_err().message().to_owned();
    assert!(
        message(r#""own.groups"() <{operandSegmentSizes = array<i32: 0>}> : () -> ()"#)
            .contains("requires attribute 'operandSegmentSizes'")
    );
    let sized = r#""own.groups"() <{operandSegmentSizes = array<i32: 0, 1, 0>}> : () -> ()"#;
    assert!(message(sized).contains("has 0 operands, but 'operandSegmentSizes' adds up to 1"));
    assert!(message("own.plain").contains("has only the generic form"));
}

#[test]
fn an_attribute_leaves_the_last_colon_to_its_op() {
    let values =
        ["\"a\"", "\"a\" : i8", "1 : i8", "#arith.overflow<nsw>", "#t.a", "#t.a : i8", "@f"];
    for value in values {
        for rest in [": i32", "{note} : i32", ": (i1) -> i1"] {
            let op = format!("%0 = own.literal {value} {rest}");
            assert_eq!(parse(&op).to_string(), format!("module {{\n  {op}\n}}\n"));
        }
    }
    assert!(try_parse("%0 = own.literal \"a\"").unwrap_err().message().contains("':'"));
}

#[test]
fn a_group_may_start_with_any_attribute() {
    for value in ["", " true", " i32", " dense<1> : vector<2xi8>", " @f", " -1 : i8"] {
        let op = format!("own.hint v1.x{value} ;");
        assert_eq!(parse(&op).to_string(), format!("module {{\n  {op}\n}}\n"));
    }
}

#[test]
fn a_function_of_one_block_stays_so() {
    let text = r#"own.kernel {
      scf.execute_region {
        "t.loop"()[^again] : () -> ()
      ^again:
        scf.yield
      }
    }"#;
    ir_core::testing::check(text, "canonicalize", text);
}
