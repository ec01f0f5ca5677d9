use ir_core::ir::{Definition, Mapping, Order, Use, Walk};
use ir_core::prelude::*;

use super::{find, function, outline, parse};

const NESTED: &str = r#"
func.func @f(%x: i32) {
  %a = "t.a"(%x) : (i32) -> i32
  "t.b"() ({
    %c = "t.c"(%a, %d) : (i32, i32) -> i32
    %d = "t.d"(%c) : (i32) -> i32
  }, {}, {
    "t.e"(%a) : (i32) -> ()
  }) : () -> ()
  return
}"#;

fn walked(order: Order, special: &str, answer: Walk) -> String {
    let (ir, mut seen) = (function(NESTED), Vec::new());
    ir.walk(ir.root(), order, |op| {
        seen.push(ir.name(op).as_str().rsplit('.').next().unwrap());
        if ir.name(op).as_str() == special { answer } else { Walk::Continue }
    });
    seen.join(" ")
}

#[test]
fn walks_keep_their_order_and_can_skip_or_stop() {
    assert_eq!(walked(Order::Pre, "", Walk::Continue), "func a b c d e return");
    assert_eq!(walked(Order::Post, "", Walk::Continue), "a c d e b return func");
    assert_eq!(walked(Order::Pre, "t.b", Walk::Skip), "func a b return");
    assert_eq!(walked(Order::Post, "t.d", Walk::Stop), "a c d");
}

#[test]
fn a_walk_may_erase_the_op_that_it_visits() {
    let mut ir = function(NESTED);
    ir.walk_mut(ir.root(), Order::Pre, |ir, op| {
        if ir.name(op).as_str() == "t.b" {
            ir.erase_op(op);
        }
        Walk::Continue
    });
    assert_eq!(outline(&ir), "a return");
    assert!(!ir.is_used(ir.result(find(&ir, "t.a"), 0)));
}

#[test]
fn ops_move_to_each_kind_of_point() {
    let mut ir = function(NESTED);
    let [c, d, e] = ["t.c", "t.d", "t.e"].map(|name| find(&ir, name));
    let block = ir.block_of(c).unwrap();
    for (point, expected) in [
        (InsertPoint::Before(d), "a b c e d return"),
        (InsertPoint::After(c), "a b c e d return"),
        (InsertPoint::Start(block), "a b e c d return"),
        (InsertPoint::End(block), "a b c d e return"),
        (InsertPoint::Before(e), "a b c d e return"),
    ] {
        ir.insert(e, point);
        assert_eq!(outline(&ir), expected, "{point:?}");
    }
}

#[test]
#[should_panic(expected = "cannot be inserted into itself")]
fn an_op_cannot_move_into_itself() {
    let mut ir = function(NESTED);
    let (outer, inner) = (find(&ir, "t.b"), find(&ir, "t.c"));
    ir.insert(outer, InsertPoint::Before(inner));
}

#[test]
fn use_lists_follow_operands_as_they_grow_and_shrink() {
    let mut ir = function(NESTED);
    let [a, c, e] = ["t.a", "t.c", "t.e"].map(|name| find(&ir, name));
    let (x, a) = (ir.operand(a, 0), ir.result(a, 0));
    for count in [2, 3, 9, 0, 4] {
        ir.set_operands(e, &vec![a; count]);
        let mut indices: Vec<_> = ir.uses(a).filter(|u| u.op == e).map(|u| u.index).collect();
        indices.sort();
        assert_eq!(indices, Vec::from_iter(0..count));
    }
    ir.replace_uses_if(a, x, |_, usage| usage.op == e);
    assert_eq!(ir.uses(a).collect::<Vec<_>>(), [Use { op: c, index: 0 }]);
    assert_eq!(ir.uses(x).count(), 5);
}

#[test]
fn a_clone_refers_to_its_own_values_even_before_their_definition() {
    let mut ir = function(NESTED);
    let (a, original) = (find(&ir, "t.a"), find(&ir, "t.b"));
    let mut mapping = Mapping::new();
    mapping.map(ir.result(a, 0), ir.operand(a, 0));
    let copy = ir.clone_op(original, &mut mapping);
    ir.insert(copy, InsertPoint::After(original));
    ir.erase_op(original);
    ir.verify().unwrap();
    assert!(ir.to_string().contains(r#"%1 = "t.c"(%arg0, %2)"#), "{ir}");
}

#[test]
fn splitting_and_inlining_blocks_undo_each_other() {
    let mut ir = function(NESTED);
    let (before, b) = (ir.to_string(), find(&ir, "t.b"));
    let head = ir.block_of(b).unwrap();
    let tail = ir.split_block(InsertPoint::Before(b));
    assert_eq!(
        (ir.ops(head).count(), ir.ops(tail).count(), ir.next_block(head)),
        (1, 2, Some(tail))
    );
    ir.inline_block(tail, InsertPoint::End(head), &[]);
    assert_eq!(ir.to_string(), before);
}

#[test]
fn arguments_know_their_index_after_others_come_and_go() {
    let mut ir = function(NESTED);
    let block = ir.entry_block(ir.region(ir.root(), 0)).unwrap();
    let (x, location) = (ir.argument(block, 0), ir.location(ir.root()));
    let added = ir.insert_argument(block, 0, Type::I1, location);
    assert_eq!(ir.definition(x), Definition::Argument(block, 1));
    ir.erase_arguments(block, |index| index == 0);
    assert_eq!(ir.definition(x), Definition::Argument(block, 0));
    assert!(ir.is_erased(added));
}

#[test]
#[should_panic(expected = "erased but still used")]
fn a_used_op_cannot_be_erased() {
    let mut ir = function(NESTED);
    ir.erase_op(find(&ir, "t.a"));
}

#[test]
fn an_isolated_op_keeps_its_id_and_handles_when_it_moves() {
    let (func, mut module) = (function(NESTED), parse("module {}"));
    let (id, inner) = (func.id(), find(&func, "t.c"));
    let op = module.adopt(func, &[], &[]);
    let body = module.cast::<builtin::Module>(module.root()).unwrap().body(&module);
    module.insert(op, InsertPoint::End(body));
    module.verify().unwrap();
    let func = module.isolated(op).unwrap();
    assert_eq!((func.id(), func.name(inner).as_str()), (id, "t.c"));
    assert_ne!(func.clone().id(), id);
}

#[test]
fn the_revision_moves_with_each_change_and_only_then() {
    let mut module = parse("func.func private @f()  func.func private @g()");
    let (f, _) = module.isolated_ops().next().unwrap();
    let mut last = module.revision();
    let mut changed = |module: &IsolatedOp| std::mem::replace(&mut last, module.revision()) != last;

    module.set_attribute(f, "sym_name", Attribute::string("f"));
    module.isolated_ops_mut();
    assert!(!changed(&module));
    let inner = module.isolated_mut(f).unwrap();
    inner.set_attribute(inner.root(), "sym_name", Attribute::string("g"));
    assert!(changed(&module));
    assert!(module.verify().unwrap_err().message().contains("redefinition"));
    let mut both = module.isolated_ops_mut();
    let [(_, one), (_, other)] = &mut both[..] else { panic!("there are two functions") };
    std::mem::swap(*one, *other);
    assert!(changed(&module));
}

#[test]
fn invalid_ir_prints_in_generic_form() {
    let mut ir = function("func.func @f() { return }");
    ir.set_attribute(ir.root(), "function_type", None);
    assert!(ir.to_string().starts_with("\"func.func\"()"), "{ir}");
}

#[test]
fn a_write_keeps_a_nest_only_while_it_is_in_there() {
    let mut ir = parse(
        "%m = memref.alloc() : memref<i8>
         %x = arith.constant 1 : i8
         scf.execute_region {
           scf.execute_region { memref.store %x, %m[] : memref<i8> scf.yield }
           scf.yield
         }",
    );
    let nest: Vec<_> = ir.ops_of_type::<scf::ExecuteRegion>().map(|it| it.op()).collect();
    let store = ir.ops_of_type::<memref::Store>().next().unwrap().op();
    let removable = |ir: &IsolatedOp| [nest[0], nest[1]].map(|op| ir.is_removable(op));
    assert_eq!(removable(&ir), [false, false]);
    ir.insert(store, InsertPoint::Before(nest[1]));
    assert_eq!(removable(&ir), [false, true]);
    ir.erase_op(store);
    assert_eq!(removable(&ir), [true, true]);
    Builder::before(&mut ir, nest[1]).constant(Attribute::bool(true), Type::I1).unwrap();
    assert_eq!(removable(&ir), [true, true]);
}
