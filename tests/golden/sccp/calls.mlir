// pipeline: builtin.module(sccp)
func.func private @scale(%by: i32, %x: i32) -> (i32, i32) {
  %square = arith.muli %by, %by : i32
  %scaled = arith.muli %square, %x : i32
  return %square, %scaled : i32, i32
}
func.func @agreeing_and_differing_arguments() -> (i32, i32) {
  %two = arith.constant 2 : i32
  %a:2 = call @scale(%two, %two) : (i32, i32) -> (i32, i32)
  %b:2 = call @scale(%two, %a#0) : (i32, i32) -> (i32, i32)
  return %b#0, %b#1 : i32, i32
}
// -----
func.func @public(%x: i32) -> (i32, i32) {
  %two = arith.constant 2 : i32
  return %x, %two : i32, i32
}
func.func private @declared(i32) -> i32
func.func @only_results_come_from_a_public_function() -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %a:2 = call @public(%one) : (i32) -> (i32, i32)
  %b = call @declared(%one) : (i32) -> i32
  return %a#0, %a#1, %b : i32, i32, i32
}
// -----
func.func private @recursive(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^again, ^done(%x : i32)
^again:
  %r = call @recursive(%x, %c) : (i32, i1) -> i32
  cf.br ^done(%r : i32)
^done(%y: i32):
  return %y : i32
}
func.func @dead_calls_do_not_count(%a: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %false = arith.constant false
  scf.if %false {
    %never = func.call @recursive(%a, %c) : (i32, i1) -> i32
  }
  %r = call @recursive(%one, %c) : (i32, i1) -> i32
  return %r : i32
}
// -----
func.func private @taken(%x: i32) -> i32 {
  return %x : i32
}
func.func private @named(%x: i32) -> i32 {
  return %x : i32
}
func.func private @called_in_unknown_op(%x: i32) -> i32 {
  return %x : i32
}
"user.export"() {table = [@named]} : () -> ()
func.func @escapes(%a: i32) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %address = constant @taken : (i32) -> i32
  "user.region"(%address) ({
    %r = func.call @called_in_unknown_op(%a) : (i32) -> i32
  }) : ((i32) -> i32) -> ()
  %x = call @taken(%one) : (i32) -> i32
  %y = call @named(%one) : (i32) -> i32
  %z = call @called_in_unknown_op(%one) : (i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
// -----
func.func private @f() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}
module @inner {
  func.func private @f() -> i32 {
    %two = arith.constant 2 : i32
    return %two : i32
  }
  func.func @each_table_has_its_own_names() -> i32 {
    %r = call @f() : () -> i32
    return %r : i32
  }
}
