// pipeline: builtin.module(remove-dead-values)

// A private function loses what no caller needs, with the attributes.
func.func private @pair(%x: i32 {a.x}, %y: i32 {a.y}, %z: i32) -> (i32 {a.first}, i32 {a.second}) {
  %square = arith.muli %x, %x : i32
  %sum = arith.addi %y, %z : i32
  return %square, %sum : i32, i32
}
func.func @caller(%a: i32, %unused: i32) -> i32 {
  %dead = arith.subi %a, %unused : i32
  %r:2 = call @pair(%dead, %a, %a) {arg_attrs = [{a.p}, {a.q}, {}]} : (i32, i32, i32) -> (i32, i32)
  return %r#1 : i32
}

// -----

// An argument that only goes round a recursion is dead.
func.func private @spin(%go: i1, %count: i32) -> i32 {
  %r = scf.if %go -> i32 {
    %next = arith.addi %count, %count : i32
    %again = "a.decide"() : () -> i1
    %inner = func.call @spin(%again, %next) : (i1, i32) -> i32
    scf.yield %inner : i32
  } else {
    scf.yield %count : i32
  }
  return %r : i32
}
func.func @main(%go: i1, %a: i32) {
  %r = call @spin(%go, %a) : (i1, i32) -> i32
  return
}

// -----

// These keep their signatures: a public function, one whose address is taken, and an uncalled one.
func.func @public(%x: i32) { return }
func.func private @taken(%x: i32) { return }
func.func private @uncalled(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @main(%a: i32) -> ((i32) -> ()) {
  %b = arith.addi %a, %a : i32
  call @public(%b) : (i32) -> ()
  call @taken(%b) : (i32) -> ()
  %f = constant @taken : (i32) -> ()
  return %f : (i32) -> ()
}

// -----

// Loops and branches stop carrying dead values.
func.func @loops(%a: i32, %n: index, %c: i1) -> i32 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%dead = %a, %live = %a) -> (i32, i32) {
    %x = arith.muli %dead, %live : i32
    %y = arith.addi %live, %a : i32
    scf.yield %x, %y : i32, i32
  }
  %w:3 = scf.while (%dead = %r#0, %live = %r#1) : (i32, i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %live, %a : i32
    scf.condition(%go) %live, %dead, %a : i32, i32, i32
  } do {
  ^bb0(%live: i32, %dead: i32, %step: i32):
    %next = arith.addi %live, %step : i32
    scf.yield %dead, %next : i32, i32
  }
  cf.br ^head(%w#1, %w#0 : i32, i32)
^head(%idle: i32, %kept: i32):
  %more = arith.addi %idle, %kept : i32
  cf.cond_br %c, ^head(%more, %kept : i32, i32), ^end
^end:
  return %kept : i32
}

// -----

// What has an effect stays, and what only a dead loop needs goes.
func.func @effects(%a: i32, %c: i1, %m: memref<i32>) {
  %start = arith.addi %a, %a : i32
  %w = scf.while (%x = %start) : (i32) -> i32 {
    %go = arith.cmpi slt, %x, %a : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%x: i32):
    scf.yield %a : i32
  }
  %r = scf.if %c -> i32 {
    memref.store %a, %m[] : memref<i32>
    scf.yield %w : i32
  } else {
    %old = memref.load %m[] : memref<i32>
    scf.yield %old : i32
  }
  %unknown = "a.op"(%a) : (i32) -> i32
  return
}

// -----

// Code that cannot run gets poison for what it alone used.
func.func @dead_code(%a: i32, %m: memref<i32>) {
  %no = arith.constant false
  %x = arith.addi %a, %a : i32
  scf.if %no {
    memref.store %x, %m[] : memref<i32>
  }
  return
}
