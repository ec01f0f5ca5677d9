//! Input within the nesting limit works however little stack is left.

use std::hint::black_box;

use ir_core::ir::{InsertPoint, IsolatedOp, Mapping, Order, Walk};
use ir_core::pass::{PassManager, Threads};
use ir_core::text::PrintOptions;

use crate::{chain, function, parse};

const DEPTH: usize = 990;
const PASSES: &str = "builtin.module(print-op-stats,view-op-graph,func.func(mem2reg,cse,sccp,\
    loop-invariant-code-motion,canonicalize),sccp,inline,symbol-dce,cse,mem2reg,canonicalize,\
    loop-invariant-code-motion,reconcile-unrealized-casts,sroa,control-flow-sink,\
    int-range-optimizations,remove-dead-values,topological-sort,symbol-privatize,strip-debuginfo,\
    convert-scf-to-cf)";

/// Just more than makes the stack grow, so that a recursion without a check overflows.
const STACK: usize = 320 << 10;

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(STACK);
    thread.spawn(|| Threads::none().unwrap().install(work)).unwrap().join().unwrap();
}

fn visit_all(ir: &mut IsolatedOp) {
    ir.walk_mut(ir.root(), Order::Post, |ir, op| {
        black_box(ir.location(op).position());
        Walk::Continue
    });
    let holder = ir.children(ir.root()).find(|&op| ir.num_regions(op) > 0);
    if let Some(op) = holder {
        let copy = ir.clone_op(op, &mut Mapping::new());
        ir.insert(copy, InsertPoint::After(op));
        assert!(ir.are_equivalent(op, copy));
        ir.erase_op(copy);
    }
    ir.for_each_nested(visit_all);
}

fn check(text: String) {
    on_small_stack(move || {
        let mut module = parse(text.as_bytes()).unwrap();
        let copy = module.clone();
        assert_eq!(copy.size(), module.size());
        visit_all(&mut module);
        for (generic, local_scope) in [(false, false), (true, true)] {
            let mut options = PrintOptions::default();
            options.generic = generic;
            options.local_scope = local_scope;
            options.debug_info = true;
            assert_eq!(options.print(&module), options.print(&copy));
        }
        let mut manager = PassManager::new(PASSES.parse().unwrap());
        manager.set_threads(Threads::none().unwrap());
        manager.run_with(&mut module, drop).unwrap();
    });
}

fn nest(open: &str, inner: &str, close: &str) -> String {
    open.repeat(DEPTH) + inner + &close.repeat(DEPTH)
}

#[test]
fn loops() {
    let opens = chain(DEPTH, |level, _| format!("scf.for %i{level} = %n to %m step %n {{"));
    let body = format!(
        "%m = \"a.m\"() : () -> index
         %slot = memref.alloca() : memref<i32>
         {opens}
         memref.store %v0, %slot[] : memref<i32>
         \"a.effect\"() : () -> ()
         {}
         return %v0 : i32",
        "}".repeat(DEPTH)
    );
    let call = "%r = call @f(%v0, %c, %n) : (i32, i1, index) -> i32\nreturn %r : i32";
    check(function("private @f", &body) + &function("@main", call));
}

#[test]
fn modules() {
    let user = format!("\"a.use\"() {{of = {}@f}} : () -> ()", "@m::".repeat(DEPTH));
    check(nest("module @m {", &function("@f", "return %v0 : i32"), "}") + &user);
}

#[test]
fn types_attributes_and_locations() {
    let terms = chain(DEPTH / 2, |term, _| format!("(i floordiv {}) + j +", term + 2));
    let ones = "1x".repeat(DEPTH);
    let location = format!("loc({})", nest("\"name\"(", "\"file\":1:1", ")"));
    for value in [
        nest("[", "@f, affine_map<(i) -> (i)>", "]"),
        nest("{k = ", "i1", "}"),
        nest("tuple<", "i1", ">"),
        nest("(", "i1", ") -> i1"),
        format!("dense<{}> : tensor<{ones}i8>", nest("[", "1", "]")),
        format!("affine_map<(i, j) -> ({terms} 1)>"),
        format!("affine_map<(i)[s] -> ({})>", nest("(", "i", " floordiv s)")),
        format!("loc({})", nest("callsite(\"a\":1:1 at ", "unknown", ")")),
    ] {
        check(format!("\"a.b\"() {{x = {value}}} : () -> () {location}"));
    }
}

#[test]
fn the_threads_of_the_global_pool_are_enough() {
    let opens = chain(DEPTH, |level, _| format!("scf.for %i{level} = %n to %m step %n {{"));
    let closes = "}".repeat(DEPTH);
    // So many functions are read, run and printed in parallel.
    let others = chain(3000, |index, _| format!("func.func @p{index}() {{ return }}"));
    let text = format!(
        "func.func @f(%n: index, %m: index) {{ {opens} \"a.effect\"() : () -> () {closes} return }}
         {others}"
    );
    let mut module = parse(text.as_bytes()).unwrap();
    let pipeline = "builtin.module(func.func(cse,sccp,canonicalize),inline)";
    PassManager::new(pipeline.parse().unwrap()).run(&mut module).unwrap();
    assert_eq!(module.clone().to_string().matches("scf.for").count(), DEPTH);
}
