// pipeline: builtin.module(func.func(canonicalize))
func.func @trip_counts(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %c200 = arith.constant 200 : i8
  scf.for %i = %n to %n step %c100 : i8 { "my.never"() : () -> () }
  scf.for %i = %c0 to %c200 step %c100 : i8 { "my.never"() : () -> () }
  scf.for %i = %c0 to %c100 step %c100 : i8 { "my.once"(%i) : (i8) -> () }
  scf.for unsigned %i = %c0 to %c100 step %c200 : i8 { "my.once"(%i) : (i8) -> () }
  scf.for unsigned %i = %c0 to %c200 step %c100 : i8 { "my.twice"(%i) : (i8) -> () }
  scf.for %i = %c200 to %c100 step %c100 : i8 { "my.twice"(%i) : (i8) -> () }
  %exact = arith.addi %n, %c100 overflow<nsw> : i8
  scf.for %i = %n to %exact step %c100 : i8 { "my.once"(%i) : (i8) -> () }
  scf.for unsigned %i = %n to %exact step %c100 : i8 { "my.maybe"(%i) : (i8) -> () }
  return
}
// -----
func.func @empty_bodies(%n: index, %x: i32, %y: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %runs = scf.for %i = %c1 to %c9 step %c1 iter_args(%a = %x) -> i32 { scf.yield %y : i32 }
  %may = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> i32 { scf.yield %y : i32 }
  return %runs, %may : i32, i32
}
// -----
func.func @carried(%n: index, %m: index, %x: i32) -> (i32, i32, i32) {
  %r:5 = scf.for %i = %n to %m step %n
      iter_args(%same = %x, %a = %x, %twin = %x, %dead = %x, %partner = %x) -> (i32, i32, i32, i32, i32) {
    %next = "my.op"(%same, %a, %twin) : (i32, i32, i32) -> i32
    %square = arith.muli %dead, %partner : i32
    scf.yield %same, %next, %next, %square, %dead : i32, i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
// -----
func.func @unused_result_feeds_a_used_one(%n: index, %m: index, %x: i32, %y: i32) -> i32 {
  %r:2 = scf.for %i = %n to %m step %n iter_args(%a = %x, %b = %y) -> (i32, i32) {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum : i32, i32
  }
  return %r#0 : i32
}
// -----
func.func @first_test_fails(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = scf.while (%left = %c0) : (i32) -> i32 {
    %seen = "my.test"(%left) : (i32) -> i32
    %more = arith.cmpi sgt, %left, %c0 : i32
    scf.condition(%more) %seen : i32
  } do {
  ^bb0(%a: i32):
    scf.yield %a : i32
  }
  return %r : i32
}
// -----
func.func @while_carried(%x: i32, %y: i32) -> (i32, i32, i32) {
  %r:4 = scf.while (%same = %y, %a = %x, %dead = %x) : (i32, i32, i32) -> (i32, i32, i32, i32) {
    %more = "my.test"(%same, %a) : (i32, i32) -> i1
    scf.condition(%more) %same, %a, %a, %dead : i32, i32, i32, i32
  } do {
  ^bb0(%s: i32, %b: i32, %twin: i32, %d: i32):
    %next = "my.op"(%b, %twin) : (i32, i32) -> i32
    %square = arith.muli %d, %d : i32
    scf.yield %s, %next, %square : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
// -----
func.func @while_condition(%x: i32, %limit: i32) -> i1 {
  %r:2 = scf.while (%a = %x) : (i32) -> (i32, i1) {
    %more = arith.cmpi ult, %a, %limit : i32
    scf.condition(%more) %a, %more : i32, i1
  } do {
  ^bb0(%b: i32, %held: i1):
    %same = arith.cmpi ult, %b, %limit : i32
    %opposite = arith.cmpi uge, %b, %limit : i32
    %other = arith.cmpi slt, %b, %limit : i32
    %next = "my.op"(%held, %same, %opposite, %other) : (i1, i1, i1, i1) -> i32
    scf.yield %next : i32
  }
  return %r#1 : i1
}
// -----
func.func @while_guard(%x: i32, %other: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x) : (i32) -> (i32, i32) {
    %more = "my.test"(%a) : (i32) -> i1
    %pick = scf.if %more -> i32 {
      %v = "my.guarded"(%a) : (i32) -> i32
      scf.yield %v : i32
    } else {
      scf.yield %other : i32
    }
    scf.condition(%more) %pick, %pick : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    "my.use"(%q) : (i32) -> ()
    scf.yield %p : i32
  }
  return %r#0, %r#1 : i32, i32
}
// -----
func.func @parallel(%n: index, %x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c2) to (%n, %c1) step (%c1, %c1) { "my.never"() : () -> () }
  scf.parallel (%i, %j) = (%c1, %c1) to (%c2, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c2) to (%n) step (%c2) { "my.op"(%i, %j, %k) : (index, index, index) -> () }
  }
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.parallel (%j) = (%i) to (%n) step (%c1) { "my.triangle"(%j) : (index) -> () }
  }
  %r = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%x) -> i32 {
    scf.reduce(%y : i32) {
    ^bb0(%a: i32, %b: i32):
      %product = arith.muli %a, %b : i32
      scf.reduce.return %product : i32
    }
  }
  return %r : i32
}
// -----
func.func @forall(%n: index, %t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) in (%n, 0) { "my.never"() : () -> () }
  scf.forall (%i) = (3) to (%c4) step (1) { "my.once"(%i) : (index) -> () }
  scf.forall (%i) in (1) { "my.mapped"(%i) : (index) -> () } {mapping = [#gpu.thread<x>]}
  %r:2 = scf.forall (%i, %j) in (1, %c4) shared_outs(%read = %t, %written = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    %part = "my.op"(%i, %j, %read) : (index, index, tensor<4xf32>) -> f32
    scf.forall.in_parallel { "my.insert"(%part, %written) : (f32, tensor<4xf32>) -> () }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
