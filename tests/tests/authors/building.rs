//! Loops with closures, moved bodies, deep walks and requested symbols.

use ir_core::dialects::arith::IntPredicate;
use ir_core::ir::{Location, OpName, SymbolName};
use ir_core::prelude::*;
use ir_core::text::parse;

#[track_caller]
fn assert_ir(ir: &IsolatedOp, expected: &str) {
    ir.verify().unwrap();
    assert_eq!(ir.to_string(), parse(expected).unwrap().to_string());
}

fn build(fill: impl FnOnce(&mut Builder)) -> IsolatedOp {
    let mut module = builtin::Module::empty(Location::UNKNOWN);
    let body = module.entry_block(module.region(module.root(), 0)).unwrap();
    fill(&mut Builder::new(&mut module, InsertPoint::End(body)));
    module
}

fn symbols(module: &IsolatedOp) -> Vec<&'static str> {
    let ops = module.children(module.root());
    ops.filter_map(|op| Some(module.symbol_name(op)?.as_str())).collect()
}

#[test]
fn a_nest_carries_values_through_each_loop() {
    let module = build(|b| {
        func::Func::with_body(b, "f", &[Type::INDEX], |b, n| {
            let bounds = [[n[0]; 3]; 2];
            scf::For::nest(b, &bounds, n, |b, at, sum| {
                let step = arith::MulI::build(b, at[0], at[1]).result(b);
                [arith::AddI::build(b, sum[0], step).result(b)]
            })
        });
    });
    let expected = "func.func @f(%n: index) -> index {
      %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
        %s = scf.for %j = %n to %n step %n iter_args(%b = %a) -> index {
          %p = arith.muli %i, %j : index
          %q = arith.addi %b, %p : index
          scf.yield %q : index
        }
        scf.yield %s : index
      }
      return %r : index
    }";
    assert_ir(&module, expected);
}

#[test]
fn conditionals_and_while_loops_take_their_types_from_their_bodies() {
    let module = build(|b| {
        func::Func::with_body(b, "f", &[Type::I8, Type::I1], |b, arguments| {
            let x = arguments[0];
            scf::If::with_body(b, arguments[1], |b| scf::For::over(b, [0; 0], |_, _| {}));
            let test = |b: &mut Builder, it: &[Value]| {
                arith::CmpI::build(b, IntPredicate::Ne, it[0], x).result(b)
            };
            let repeat =
                |b: &mut Builder| scf::While::with_body(b, &[x], test, |_, it| [it[0]]).results(b);
            scf::If::with_arms(b, arguments[1], repeat, |_| [x]).results(b)
        });
    });
    let expected = "func.func @f(%x: i8, %c: i1) -> i8 {
      scf.if %c {}
      %r = scf.if %c -> i8 {
        %w = scf.while (%a = %x) : (i8) -> i8 {
          %t = arith.cmpi ne, %a, %x : i8
          scf.condition(%t) %a : i8
        } do { ^body(%b: i8): scf.yield %b : i8 }
        scf.yield %w : i8
      } else { scf.yield %x : i8 }
      return %r : i8
    }";
    assert_ir(&module, expected);
}

#[test]
fn a_body_moves_between_isolated_ops_with_its_handles() {
    let mut module = parse("func.func @f() { %0 = arith.constant 1 : i8  return }").unwrap();
    let (function, unit) = module.isolated_ops().next().unwrap();
    let constant = unit.ops_of_type::<arith::Constant>().next().unwrap();
    let end = unit.ops_of_type::<func::Return>().next().unwrap();
    let inner = builtin::Module::build(&mut Builder::before(&mut module, function));
    module.move_body(function, inner);
    assert_eq!(module.symbol_name(function).unwrap().as_str(), "f");
    module.erase_op(function);
    let unit = module.isolated_mut(inner).unwrap();
    assert_eq!(unit.name(unit.root()), OpName::new("builtin.module"));
    assert_eq!(constant.value(unit).as_i64(), Some(1));
    unit.erase_op(end);
    assert_ir(&module, "module { module { %0 = arith.constant 1 : i8 } }");
}

#[test]
fn a_body_moves_into_and_out_of_isolation() {
    let text = "module { scf.execute_region { %0 = arith.constant 1 : i8  scf.yield } }";
    let mut module = parse(text).unwrap();
    let first = module.children(module.root()).next().unwrap();
    let b = &mut Builder::before(&mut module, first);
    let inner = builtin::Module::build(b);
    let second = scf::ExecuteRegion::build(b, &[]);
    let third = scf::ExecuteRegion::build(b, &[]);
    b.move_body(first, inner);
    b.move_body(inner, second);
    b.move_body(second, third);
    module.erase_ops(&[first, inner.op(), second.op()]);
    assert_ir(&module, text);
}

#[test]
fn deep_walks_follow_the_text() {
    let text = "%a = arith.constant 1 : i8
        module { func.func @f() { %b = arith.constant 2 : i8  return } }
        %c = arith.constant 3 : i8";
    let mut module = parse(text).unwrap();
    let constants = module.ops_of_type_deep::<arith::Constant>();
    let read: Vec<_> = constants.filter_map(|(ir, op)| op.value(ir).as_i64()).collect();
    assert_eq!(read, [1, 2, 3]);
    let mut erased = Vec::new();
    module.ops_of_type_deep_mut(|ir, op: arith::Constant| {
        erased.extend(op.value(ir).as_i64());
        ir.erase_op(op);
    });
    assert_eq!(erased, read);
    assert_eq!(module.descendants_deep(module.root()).count(), 3);
}

#[test]
fn requests_merge_and_are_added_in_the_order_of_the_text() {
    let text = "func.func @f() { return }  func.func @g() { return }  module @m { func.func @h() { return } }";
    let mut module = parse(text).unwrap();
    let helper = |b: &mut Builder| func::Func::with_body(b, "same", &[Type::I8], |_, x| [x[0]]);
    for (_, unit) in module.isolated_ops_mut().into_iter().rev() {
        let name = unit.symbol_name(unit.root()).unwrap();
        func::Func::request(unit, format!("for_{name}").as_str(), &[], &[]);
        func::Func::request(unit, "f", &[], &[]);
        unit.request_symbol(helper);
    }
    let error = module.verify().unwrap_err().to_string();
    assert!(error.contains("asked for the symbol '@for_m', which was never added"), "{error}");
    module.add_requested_symbols().unwrap();
    module.verify().unwrap();
    assert_eq!(symbols(&module), ["f", "g", "m", "for_f", "same", "for_g"]);
    assert_eq!(symbols(module.isolated_ops().nth(2).unwrap().1), ["h", "for_m", "f", "same"]);
}

#[test]
fn a_request_for_a_taken_name_is_an_error() {
    let mut module = parse("func.func @f(%x: i8) -> i8 { return %x : i8 }").unwrap();
    let (_, f) = module.isolated_ops_mut().pop().unwrap();
    func::Func::request(f, "f", &[Type::I32], &[]);
    f.request_symbol(|b| {
        memref::Global::build(b, SymbolName("f".into()), Type::memref(&[], Type::I8))
    });
    f.request_symbol(|b| {
        func::Func::with_body(b, "f", &[Type::I8], |b, _| {
            [arith::Constant::integer(b, Type::I8, 0)]
        })
    });
    let error = module.add_requested_symbols().unwrap_err();
    let text = error.to_string();
    assert!(text.contains("was requested as '@f', but a different symbol has that name"), "{text}");
    assert!(text.contains("wanted: 'func.func' of type '(i32) -> ()'"), "{text}");
    assert!(text.contains("found: 'func.func' of type '(i8) -> i8', with a body"), "{text}");
    assert_eq!(error.all().count(), 3);
}

#[test]
fn a_request_outlives_the_function_that_made_it() {
    let mut module = parse("func.func @f() { return }").unwrap();
    let (op, f) = module.isolated_ops_mut().pop().unwrap();
    func::Func::request(f, "g", &[], &[]);
    module.erase_op(op);
    module.add_requested_symbols().unwrap();
    assert_ir(&module, "func.func private @g()");
}

/// Calls `@enter` at the start of each function.
#[derive(Pass)]
#[pass(anchor = func::Func, unregistered)]
struct Announce;

impl Run for Announce {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        if let Some(entry) = ir.entry_block(ir.region(ir.root(), 0)) {
            func::Call::external(
                &mut Builder::new(ir, InsertPoint::Start(entry)),
                "enter",
                &[],
                &[],
            );
        }
        Ok(())
    }
}

#[test]
fn the_manager_adds_what_function_passes_ask_for() {
    ir_core::testing::check(
        "func.func @f() { return }  func.func @g() { return }",
        Announce,
        "func.func @f() { call @enter() : () -> ()  return }
         func.func @g() { call @enter() : () -> ()  return }
         func.func private @enter()",
    );
    let outcome = ir_core::testing::run("func.func @enter(%x: i8) { return }", Announce);
    assert!(outcome.error().unwrap().message().contains("a different symbol has that name"));
}

#[test]
fn a_run_on_a_lone_function_cannot_grant_a_request() {
    let mut module = parse("func.func @f() { return }").unwrap();
    let (_, function) = module.isolated_ops_mut().pop().unwrap();
    let mut manager = PassManager::new(pipeline!("func.func" => [Announce]).unwrap());
    let error = manager.run(function).unwrap_err().to_string();
    assert!(error.contains("asked for the symbol '@enter'"), "{error}");
}
