// pipeline: builtin.module(loop-invariant-code-motion)

// An inner loop moves if it is known to end: its step is a positive constant, and an index
// cannot overflow.
func.func @ends(%n: index, %m: memref<?xf32>, %a: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c99 = arith.constant 99 : index
  scf.for %i = %c0 to %n step %c1 {
    %size = memref.dim %m, %c0 : memref<?xf32>
    %x = scf.for %j = %c0 to %size step %c1 iter_args(%p = %a) -> i32 {
      %q = arith.muli %p, %p : i32
      scf.yield %q : i32
    }
    %y = scf.for %j = %n to %c99 step %c4 iter_args(%p = %x) -> i32 {
      %q = arith.addi %p, %p : i32
      scf.yield %q : i32
    }
    %four = arith.constant 4 : i32
    scf.for %j = %four to %a step %four : i32 {}
    "a.use"(%y) : (i32) -> ()
  }
  return
}

// -----

// These stay: a step that may be zero, an index that may overflow, a bound that may be poison, and a
// body that may trap.
func.func @may_not_end(%n: index, %a: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c4 = arith.constant 4 : i8
  %four = arith.constant 4 : index
  %risky = arith.addi %a, %a overflow<nsw> : i8
  scf.for %i = %n to %n step %n {
    scf.for %j = %c0 to %c4 step %a : i8 {}
    scf.for %j = %four to %n step %four {}
    scf.for %j = %c0 to %risky step %c1 : i8 {}
    scf.for %j = %c0 to %c4 step %c1 : i8 {
      %q = arith.divui %a, %j : i8
    }
  }
  return
}

// -----

// One large divisor is safe for unsigned division, and not for signed.
func.func @large_divisor(%n: index, %v: vector<17xi8>) {
  %d = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, -1]> : vector<17xi8>
  scf.for %i = %n to %n step %n {
    %a = arith.divui %v, %d : vector<17xi8>
    %b = arith.divsi %v, %d : vector<17xi8>
    %c = arith.divui %a, %d : vector<17xi8>
  }
  return
}
