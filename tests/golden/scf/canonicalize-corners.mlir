// pipeline: builtin.module(func.func(canonicalize))
// As a signed number, true is -1.
func.func @narrow_counts() {
  %true = arith.constant true
  %false = arith.constant false
  scf.for %i = %false to %true step %true : i1 {
    "t.never"(%i) : (i1) -> ()
  }
  scf.for unsigned %i = %false to %true step %true : i1 {
    "t.once"(%i) : (i1) -> ()
  }
  %least = arith.constant -128 : i8
  %most = arith.constant 127 : i8
  scf.for %i = %least to %most step %most : i8 {
    "t.often"(%i) : (i8) -> ()
  }
  return
}
// -----
// %live also feeds %dead, which must not keep that alive; %late reaches the sink only through %live.
func.func @dead_behind_live(%n: i32, %x: i32, %y: i32, %z: i32) {
  %r:3 = scf.for %i = %x to %n step %y iter_args(%live = %x, %dead = %y, %late = %z) -> (i32, i32, i32) : i32 {
    %before = arith.muli %live, %dead : i32
    "t.sink"(%live) : (i32) -> ()
    %after = arith.xori %live, %before : i32
    %sum = arith.addi %live, %late : i32
    scf.yield %sum, %after, %sum : i32, i32, i32
  }
  return
}
// -----
// Without the scope, the lowered loop would take more stack in each iteration.
func.func @scope_in_loop(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xi32>
      "t.use"(%a) : (memref<?xi32>) -> ()
    }
  }
  return
}

// -----

func.func @step_that_folds_to_zero(%from: index, %to: index, %c: i1) {
  %zero = arith.subi %to, %to : index
  scf.if %c {
    scf.parallel (%i) = (%from) to (%to) step (%zero) {
      "test.effect"(%i) : (index) -> ()
    }
  }
  return
}
