func.func @f(%c: i1, %x: i32, %n: index) {
  scf.yield
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.if %c -> i32 { scf.yield %x : i32 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %c : i1 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.if %c { scf.yield %x : i32 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.if %c { ub.unreachable }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.index_switch %n -> i32 case 1 { scf.yield } default { scf.yield %x : i32 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.index_switch %n -> i32 default { scf.yield %c : i1 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.execute_region {}
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.execute_region -> i32 { cf.br ^a
^a:
    scf.yield %c : i1 }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.for %i = %x to %x step %x { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> i32 { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.for"(%n, %n, %n) ({
^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.for"(%n, %n, %n, %x) ({
^bb0(%i: index):
    scf.yield
  }) : (index, index, index, i32) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.for"(%n, %n, %n) ({
^bb0(%i: index, %a: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.while (%a = %x) : (i32) -> () { scf.condition(%c) } do { scf.yield }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.while : () -> i32 { scf.condition(%c) %x : i32 } do { scf.yield }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.while : () -> i32 { scf.condition(%c) } do { scf.yield }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.while"(%x) ({ scf.condition(%c) }, { scf.yield }) : (i32) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.parallel () = () to () step () { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.parallel (%i, %j) = (%n) to (%n) step (%n) { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({ scf.reduce }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce
  }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32)
  }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
^bb0(%a: i32):
      scf.reduce.return %a : i32
    }
  }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
^bb0(%a: i32, %b: i32):
      scf.reduce.return %c : i1
    }
  }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.forall (%i, %j) in (4) { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.forall (%i, %j) in (4, 4) { } {mapping = [#gpu.thread<x>]}
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.forall (%i) in (4) { } {mapping = [1]}
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = scf.forall (%i) in (4) shared_outs(%a = %x) -> i32 { }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  scf.forall (%i) in (4) { scf.forall.in_parallel { %a = arith.addi %x, %x : i32 } }
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4, 4>}> ({
^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: -9223372036854775808>}> ({
^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
^bb0(%i: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
^bb0(%i: index, %j: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  %r = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> i32
  return
}

// -----

scf.forall (%i) in (4) {
  scf.forall.in_parallel {
    "test.write"(%i) : (index) -> ()
  }
}
// -----
func.func @arrow_without_types(%i: index) {
  scf.index_switch %i -> default {}
  return
}
