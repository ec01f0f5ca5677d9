//! The toy compiler, step by step and as a whole.

use ir_core::testing::{check, run};
use toy::CompileToy;

const SAMPLE: &str = include_str!("../sample.mlir");

/// The text, after aliases for the types that the tests use.
fn program(text: &str) -> String {
    format!("!any = tensor<*xf64> !two = tensor<2xf64> !wide = tensor<1x2xf64>\n{text}")
}

fn error(text: &str, passes: &str) -> String {
    run(&program(text), passes).error().expect("it fails").message().to_owned()
}

#[test]
fn the_sample_compiles_to_the_core_dialects() {
    let outcome = check(SAMPLE, CompileToy, include_str!("sample.out.mlir"));
    assert_eq!(outcome.statistic("dropped"), 1);
}

#[test]
fn inlining_casts_where_shapes_differ() {
    check(
        &program(
            "toy.func private @id(%x: !any) -> !any { return %x : !any }
             toy.func @f(%x: !two) -> !any { %0 = call @id(%x) : (!two) -> !any  return %0 : !any }",
        ),
        "inline",
        &program("toy.func @f(%x: !two) -> !any { %0 = cast %x : (!two) -> !any  return %0 : !any }"),
    );
}

#[test]
fn shapes_reach_callees_and_code_that_never_runs() {
    let text = "toy.func private @twice(%x: T) -> T {
          %no = arith.constant false
          %0 = scf.if %no -> T {
            %1 = toy.add %x, %x : (T, T) -> T
            scf.yield %1 : T
          } else { scf.yield %x : T }
          return %0 : T
        }
        toy.func @f(%x: !two) -> T { %0 = call @twice(%x) : (!two) -> T  return %0 : T }";
    let [before, after] = ["!any", "!two"].map(|ty| program(&text.replace('T', ty)));
    check(&before, "infer-shapes", &after);
}

#[test]
fn a_value_needs_one_shape() {
    let changing_loop = "toy.func @f(%x: !two, %y: !wide, %n: index) {
          %first = cast %x : (!two) -> !any
          %next = cast %y : (!wide) -> !any
          %0 = scf.for %i = %n to %n step %n iter_args(%it = %first) -> !any { scf.yield %next : !any }
          return
        }";
    assert!(
        error(changing_loop, "infer-shapes")
            .starts_with("'scf.for' op has a value with no single shape")
    );
    let wrong_cast = "toy.func @f(%x: !two) {
          %0 = cast %x : (!two) -> !any
          %1 = cast %0 : (!any) -> !wide
          return
        }";
    assert!(error(wrong_cast, "infer-shapes").ends_with("where it declares 'tensor<1x2xf64>'"));
    let generic = "toy.func @f(%x: !any) { return }";
    assert!(
        error(generic, "lower-toy")
            .ends_with("'tensor<*xf64>' is illegal, and no rule converts it")
    );
}

#[test]
fn a_relu_stays_if_a_later_iteration_may_be_negative() {
    let dropped = |step: &str| {
        let text = "toy.func @f(%n: index) {
              %first = constant dense<1.0> : !two
              %step = constant dense<[2.0, STEP]> : !two
              %0 = scf.for %i = %n to %n step %n iter_args(%x = %first) -> !two {
                %y = toy.relu %x : (!two) -> !two
                %z = toy.add %y, %step : (!two, !two) -> !two
                scf.yield %z : !two
              }
              return
            }";
        run(&program(&text.replace("STEP", step)), "drop-relus").statistic("dropped")
    };
    assert_eq!(["0.0", "-3.0"].map(dropped), [1, 0]);
}

#[test]
fn a_relu_lowers_to_a_loop() {
    check(
        &program(
            "toy.func @f(%x: !two) -> !two { %0 = relu %x : (!two) -> !two  return %0 : !two }",
        ),
        "lower-toy",
        "func.func @f(%x: memref<2xf64>) -> memref<2xf64> {
           %y = memref.alloc() : memref<2xf64>
           %0 = arith.constant 0 : index
           %1 = arith.constant 1 : index
           %2 = arith.constant 2 : index
           scf.for %i = %0 to %2 step %1 {
             %element = memref.load %x[%i] : memref<2xf64>
             %zero = arith.constant 0.0 : f64
             %greater = arith.maximumf %element, %zero : f64
             memref.store %greater, %y[%i] : memref<2xf64>
           }
           return %y : memref<2xf64>
         }",
    );
}

#[test]
fn the_verifier_knows_the_shape_rules() {
    let cases = [
        ("%0 = matmul %w, %w : (!wide, !wide) -> !any", "has operands that do not fit it"),
        ("%0 = relu %w : (!wide) -> !two", "gives 'tensor<1x2xf64>', not 'tensor<2xf64>'"),
        ("%0 = field %s[1] : (!toy.struct<!two>) -> !any", "has operands that do not fit it"),
        (
            "call @f(%s, %s) : (!toy.struct<!two>, !toy.struct<!two>) -> ()",
            "the callee needs 'tensor<1x2xf64>'",
        ),
    ];
    for (op, message) in cases {
        let text = format!("toy.func @f(%w: !wide, %s: !toy.struct<!two>) {{ {op}  return }}");
        let error = ir_core::text::parse(program(&text)).unwrap_err();
        assert!(error.message().ends_with(message), "{error}");
    }
}
