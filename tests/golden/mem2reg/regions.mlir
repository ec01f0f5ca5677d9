// pipeline: builtin.module(mem2reg{region-simplify=false})
func.func @if_without_else(%a: i32, %b: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  scf.if %c {
    memref.store %b, %slot[] : memref<i32>
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @result_stored_in_another_slot(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %p = memref.alloca() : memref<i32>
  %q = memref.alloca() : memref<i32>
  memref.store %a, %p[] : memref<i32>
  %old = scf.if %c -> i32 {
    scf.yield %b : i32
  } else {
    memref.store %b, %p[] : memref<i32>
    scf.yield %a : i32
  }
  memref.store %old, %q[] : memref<i32>
  %x = memref.load %p[] : memref<i32>
  %y = memref.load %q[] : memref<i32>
  return %x, %y : i32, i32
}
// -----
// %step is only read, and %scratch is written before it is read, so neither is carried.
func.func @for(%n: index, %a: i32, %c: i1) -> i32 {
  %sum = memref.alloca() : memref<i32>
  %step = memref.alloca() : memref<i32>
  %scratch = memref.alloca() : memref<i32>
  memref.store %a, %sum[] : memref<i32>
  memref.store %a, %step[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %old = memref.load %sum[] : memref<i32>
    memref.store %old, %scratch[] : memref<i32>
    scf.if %c {
      %x = memref.load %scratch[] : memref<i32>
      %y = memref.load %step[] : memref<i32>
      %new = arith.addi %x, %y : i32
      memref.store %new, %sum[] : memref<i32>
    }
  }
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}
// -----
// %count goes all the way round, but %last only out of the condition.
func.func @while(%a: i32) -> i32 {
  %count = memref.alloca() : memref<i32>
  %last = memref.alloca() : memref<i32>
  memref.store %a, %count[] : memref<i32>
  scf.while : () -> () {
    %x = memref.load %count[] : memref<i32>
    %square = arith.muli %x, %x : i32
    memref.store %square, %last[] : memref<i32>
    %go = arith.cmpi ne, %square, %a : i32
    scf.condition(%go)
  } do {
    %x = memref.load %count[] : memref<i32>
    %y = arith.addi %x, %a : i32
    memref.store %y, %count[] : memref<i32>
    scf.yield
  }
  %r = memref.load %last[] : memref<i32>
  return %r : i32
}
// -----
func.func @index_switch(%key: index, %a: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  scf.index_switch %key
  case 1 {
    memref.store %a, %slot[] : memref<i32>
    scf.yield
  }
  default {
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @execute_region(%a: i32, %b: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  scf.execute_region {
    cf.cond_br %c, ^set, ^join
  ^set:
    memref.store %b, %slot[] : memref<i32>
    cf.cond_br %c, ^join, ^early
  ^early:
    scf.yield
  ^join:
    scf.yield
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @scope_and_dead_end(%a: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.alloca_scope {
    scf.execute_region {
      cf.cond_br %c, ^set, ^never
    ^set:
      memref.store %a, %slot[] : memref<i32>
      scf.yield
    ^never:
      ub.unreachable
    }
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @read_in_parallel(%n: index, %a: i32) {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  scf.forall (%i) in (%n) {
    %r = memref.load %slot[] : memref<i32>
    "user.sink"(%r) : (i32) -> ()
  }
  return
}
