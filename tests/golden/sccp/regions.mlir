// pipeline: builtin.module(func.func(sccp))
func.func @conditions(%c: i1, %a: i32) -> (i32, i32, i32) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %key = arith.constant 7 : index
  %taken = scf.if %true -> i32 {
    "user.effect"() : () -> ()
    scf.yield %one : i32
  } else {
    scf.yield %a : i32
  }
  %agreed = scf.if %c -> i32 {
    scf.yield %one : i32
  } else {
    scf.yield %taken : i32
  }
  %chosen = scf.index_switch %key -> i32
  case 7 {
    %two = arith.addi %agreed, %one : i32
    scf.yield %two : i32
  }
  default {
    scf.yield %a : i32
  }
  return %taken, %agreed, %chosen : i32, i32, i32
}
// -----
func.func @for(%n: index) -> (index, index, index) {
  %one = arith.constant 1 : index
  %r:3 = scf.for %i = %one to %n step %one iter_args(%same = %one, %sum = %one, %last = %one) -> (index, index, index) {
    %square = arith.muli %same, %same : index
    %more = arith.addi %sum, %square : index
    scf.yield %square, %more, %i : index, index, index
  }
  return %r#0, %r#1, %r#2 : index, index, index
}
// -----
// From 0 to -56 is no turn at all if signed, and some if unsigned.
func.func @bounds() -> (i8, i8) {
  %lo = arith.constant 0 : i8
  %hi = arith.constant -56 : i8
  %by = arith.constant 100 : i8
  %signed = scf.for %i = %lo to %hi step %by iter_args(%x = %lo) -> i8 : i8 {
    scf.yield %by : i8
  }
  %unsigned = scf.for unsigned %i = %lo to %hi step %by iter_args(%x = %lo) -> i8 : i8 {
    scf.yield %by : i8
  }
  return %signed, %unsigned : i8, i8
}
// -----
func.func @while_that_ends_at_once(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.while (%x = %one) : (i32) -> i32 {
    %go = arith.cmpi ne, %x, %one : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %a : i32
  }
  return %r : i32
}
// -----
func.func @unknown_exit(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^known, ^unknown
  ^known:
    scf.yield %one : i32
  ^unknown:
    "user.leave"(%one) : (i32) -> ()
  }
  return %r : i32
}
// -----
// The region may be isolated, so its constant stays inside, and a graph, so cycles must end.
func.func @unknown_region() {
  "user.region"() ({
    %one = arith.constant 1 : i32
    %two = arith.addi %one, %one : i32
    %cycle = arith.addi %cycle, %two : i32
    "user.sink"(%cycle) : (i32) -> ()
  }) : () -> ()
  return
}
