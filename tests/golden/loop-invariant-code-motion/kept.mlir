// pipeline: builtin.module(func.func(loop-invariant-code-motion))
func.func @may_trap(%n: index, %x: i32, %d: i32, %c: i1) {
  %m1 = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.divui %x, %d : i32
    %1 = arith.divsi %x, %m1 : i32
    %2 = arith.remsi %x, %d : i32
    %3 = arith.remui %x, %d : i32
    %4 = scf.if %c -> i32 {
      %q = arith.divui %x, %d : i32
      scf.yield %q : i32
    } else {
      scf.yield %x : i32
    }
  }
  return
}
// -----
func.func @has_effects(%n: index, %cell: memref<i32>, %x: i32) {
  scf.for %i = %n to %n step %n {
    %fresh = memref.alloca() : memref<i32>
    %old = memref.load %cell[] : memref<i32>
    memref.store %x, %cell[] : memref<i32>
    %unknown = "user.source"() : () -> i32
  }
  return
}
// -----
func.func @may_not_end(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.while : () -> () {
      scf.condition(%c)
    } do {
      scf.yield
    }
  }
  return
}
