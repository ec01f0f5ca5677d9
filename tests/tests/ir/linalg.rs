//! Building linalg's ops, and a structured op of an outsider's.

use ir_core::ir::{AffineMap, Effects};
use ir_core::prelude::*;
use ir_core::text::PrintOptions;
use ir_interpreter::check::assert_keeps_meaning;
use ir_interpreter::{Compiler, Meaning, Step};
use ir_linalg::{self as linalg, IndexingMaps, IteratorType, Iterators, Steps, Structured};

use crate::parse;

fn generic_form(ir: &IsolatedOp) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    options.print(ir)
}

/// Checks that `build` makes what `expected` reads as, bodies included.
fn check(arguments: &str, build: impl FnOnce(&mut Builder, &[Value]), expected: &str) {
    let function = |body| parse(&format!("func.func @f({arguments}) {{ {body}\n return }}"));
    let mut module = function("");
    let (_, ir) = module.isolated_ops_mut().remove(0);
    let entry = ir.entry_block(ir.region(ir.root(), 0)).unwrap();
    let values: Vec<Value> = ir.arguments(entry).collect();
    build(&mut Builder::new(ir, InsertPoint::Start(entry)), &values);
    module.verify().unwrap();
    assert_eq!(generic_form(&module), generic_form(&function(expected)));
}

#[test]
fn named_builders_make_the_body_and_the_results() {
    let build = |b: &mut Builder, values: &[Value]| {
        let &[bytes, floats] = values else { unreachable!() };
        linalg::Matmul::with_cast(b, &[bytes, bytes], floats, linalg::TypeFn::CastUnsigned);
        linalg::Elementwise::build(b, &[floats], floats, linalg::ElementwiseKind::Tanh);
        let maps = [[0, 1], [1, 0]].map(|order| AffineMap::permutation(order).intern());
        let swapped = linalg::Generic::with_body(
            b,
            &[floats],
            &[floats],
            &maps,
            &[IteratorType::Parallel; 2],
            |_, it| [it[0]],
        );
        assert_eq!(b.effects(swapped.op()), Effects::NONE);
    };
    let expected = r#"
        linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
        linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
        linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
            ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) {
        ^bb0(%x: f32, %y: f32):
          linalg.yield %x : f32
        } -> tensor<2x2xf32>"#;
    check("%a: tensor<2x2xi8>, %b: tensor<2x2xf32>", build, expected);
}

#[test]
fn primitive_builders_make_the_body() {
    let build = |b: &mut Builder, values: &[Value]| {
        let &[matrix, row] = values else { unreachable!() };
        linalg::Transpose::build(b, matrix, matrix, &[1, 0]);
        linalg::Broadcast::build(b, row, matrix, &[0]);
        linalg::Map::build(b, &[row], row, |b, it| arith::NegF::build(b, it[0]).result(b));
        linalg::Reduce::build(b, &[matrix], &[row], &[1], |b, it| {
            [arith::SubF::build(b, it[1], it[0]).result(b)]
        });
    };
    let expected = "
        linalg.transpose ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>) permutation = [1, 0]
        linalg.broadcast ins(%r : memref<2xf32>) outs(%m : memref<2x2xf32>) dimensions = [0]
        linalg.map { arith.negf } ins(%r : memref<2xf32>) outs(%r : memref<2xf32>)
        linalg.reduce { arith.subf } ins(%m : memref<2x2xf32>) outs(%r : memref<2xf32>) dimensions = [1]";
    check("%m: memref<2x2xf32>, %r: memref<2xf32>", build, expected);
}

#[test]
fn the_generic_form_shows_the_maps_of_the_present_strides() {
    let text = "%0 = memref.alloc() : memref<1x1x1xf32>
        linalg.conv_1d_nwc_wcf ins(%0, %0 : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%0 : memref<1x1x1xf32>)";
    let mut module = parse(&generic_form(&parse(text)));
    let op = module.ops_of_type::<linalg::Conv1DNwcWcf>().next().unwrap();
    assert_eq!(op.strides(&module), Steps([1]));
    op.set_strides(&mut module, Steps([3]));
    let printed = generic_form(&module);
    assert!(
        printed.starts_with("#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 3 + d3, d4)>"),
        "{printed}"
    );
    assert!(
        printed.contains("{linalg.memoized_indexing_maps = [#map, #map1, #map2]}"),
        "{printed}"
    );
}

#[test]
fn complex_bodies_need_no_unregistered_dialect() {
    let text = "%0 = memref.alloc() : memref<complex<f32>>
        linalg.mul ins(%0, %0 : memref<complex<f32>>, memref<complex<f32>>) outs(%0 : memref<complex<f32>>)";
    let printed = generic_form(&ir_core::text::parse(text).unwrap());
    assert!(
        printed.contains(r#""complex.mul"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}>"#)
    );
}

ir_core::op! {
    /// Replaces each element of a buffer of rank 1.
    pub Update = "outsider.update" {
        operand buffer: MEMREF;
        region body;
        implements: Structured, Meaning;
        verify: linalg::verify_structured;
    }
}

impl Structured for Update {
    fn num_inputs(&self, _: &IsolatedOp) -> usize {
        0
    }

    fn iterators(&self, _: &IsolatedOp) -> Iterators {
        Iterators::from_slice(&[IteratorType::Parallel])
    }

    fn maps(&self, _: &IsolatedOp) -> IndexingMaps {
        IndexingMaps::from_slice(&[AffineMap::identity(1).intern()])
    }
}

impl Meaning for Update {
    fn compile(&self, cx: &mut Compiler) -> ir_interpreter::Result<Step> {
        linalg::compile_structured(cx)
    }
}

#[test]
fn an_outsiders_structured_op_is_verified_run_and_lowered() {
    let text = r#"func.func @f(%m: memref<3xindex>) {
          "outsider.update"(%m) ({
          ^bb0(%x: index):
            %i = linalg.index 0 : index
            %y = arith.addi %x, %i : index
            linalg.yield %y : index
          }) : (memref<3xindex>) -> ()
          return
        }"#;
    assert_eq!(assert_keeps_meaning(text, "convert-linalg-to-loops").checked(), 1);
    let error = ir_core::text::parse(text.replace("3x", "3x3x")).unwrap_err();
    assert!(error.message().contains("has rank 2, but its map gives 1 indices"), "{error}");
}

#[test]
fn a_nest_of_too_many_loops_is_refused() {
    let ty = format!("memref<{}i8>", "1x".repeat(65));
    let mut module = parse(&format!(
        "func.func @f(%m: {ty}, %x: i8) {{ linalg.fill ins(%x : i8) outs(%m : {ty}) return }}"
    ));
    let pipeline: Pipeline = "builtin.module(convert-linalg-to-loops)".parse().unwrap();
    let mut said = String::new();
    let outcome =
        PassManager::new(pipeline).run_with(&mut module, |output| said += &format!("{output:?}"));
    assert!(outcome.is_err() && said.contains("more than 64 loops"), "{said}");
}
