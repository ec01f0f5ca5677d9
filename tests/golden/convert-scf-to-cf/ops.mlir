// pipeline: builtin.module(convert-scf-to-cf)
func.func @ifs(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.if %c { "my.op"() : () -> () }
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// -----
func.func @fors(%n: index, %x: i32) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.for unsigned %j = %x to %a step %x : i32 {
      "my.op"(%i, %j) : (index, i32) -> ()
    } {hint = #llvm.loop_annotation<disableNonforced = true>, my.tag}
    scf.yield %a : i32
  }
  return %r : i32
}
// -----
func.func @whiles(%x: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %more = "my.test"(%a) : (i32) -> i1
    scf.condition(%more) %a : i32
  } do {
  ^bb0(%b: i32):
    %next = "my.op"(%b) : (i32) -> i32
    scf.yield %next : i32
  }
  %s = scf.while (%a = %r) : (i32) -> i32 {
    %more, %next = "my.test"(%a) : (i32) -> (i1, i32)
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %s : i32
}
// -----
func.func @cases_that_differ_above_32_bits(%n: index, %x: i32, %y: i32, %z: i32) -> i32 {
  %r = scf.index_switch %n -> i32
  case 7 { scf.yield %x : i32 }
  case 4294967303 { scf.yield %y : i32 }
  default { scf.yield %z : i32 }
  return %r : i32
}
// -----
func.func @region(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.execute_region -> i32 no_inline {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    scf.yield %x : i32
  ^no:
    scf.yield %y : i32
  }
  return %r : i32
}
// -----
func.func @parallel(%n: index, %m: index, %x: i32) -> i32 {
  %r = scf.parallel (%i, %j) = (%n, %m) to (%m, %n) step (%n, %m) init (%x) -> i32 {
    %v = "my.op"(%i, %j) : (index, index) -> i32
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %less = arith.cmpi slt, %a, %b : i32
      %least = scf.if %less -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
      scf.reduce.return %least : i32
    }
  }
  return %r : i32
}
// -----
func.func @forall(%n: index) {
  scf.forall (%i, %j) in (%n, 4) { "my.op"(%i, %j) : (index, index) -> () }
  return
}
// -----
func.func @forall_of_no_dimensions() {
  scf.forall () in () { "my.op"() : () -> () }
  return
}
// -----
func.func @shared_tensors(%t: tensor<4xf32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { }
  return
}
// -----
%c = arith.constant true
scf.if %c { }

// -----

func.func @in_a_graph(%c: i1) {
  "test.graph"() ({
    "test.use"(%later) : (i32) -> ()
    scf.if %c {
      "test.effect"() : () -> ()
    }
    %later = "test.define"() : () -> i32
    "test.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
func.func @in_the_one_block_of_an_unknown_op(%c: i1) {
  "test.loop"() ({
    scf.if %c { "test.effect"() : () -> () }
    "test.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
func.func @in_an_unknown_op_of_several_blocks(%c: i1) {
  "test.body"() ({
    scf.if %c { "test.effect"() : () -> () }
    cf.br ^end
  ^end:
    "test.end"() : () -> ()
  }) : () -> ()
  return
}
