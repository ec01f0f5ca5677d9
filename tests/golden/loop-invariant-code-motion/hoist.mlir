// pipeline: builtin.module(loop-invariant-code-motion)
func.func @each_as_far_as_it_can_go(%n: index, %a: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %square = arith.muli %a, %a : index
      %row = arith.muli %square, %i : index
      %cube = arith.muli %square, %a : index
      %cell = arith.addi %row, %j : index
      "user.sink"(%cell, %cube) : (index, index) -> ()
    }
  }
  return
}
// -----
func.func @not_out_of_a_condition(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      scf.for %j = %n to %n step %n {
        %square = arith.muli %n, %n : index
        "user.sink"(%square) : (index) -> ()
      }
    }
  }
  return
}
// -----
func.func @whole_ops_with_regions(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    %same = scf.if %c -> index {
      %square = arith.muli %n, %n : index
      scf.yield %square : index
    } else {
      scf.yield %n : index
    }
    %varies = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %same : index
    }
    "user.sink"(%varies) : (index) -> ()
  }
  return
}
// -----
func.func @while_and_parallel(%n: index) {
  scf.while : () -> () {
    %go = arith.cmpi ult, %n, %n : index
    scf.condition(%go)
  } do {
    scf.parallel (%i) = (%n) to (%n) step (%n) {
      %square = arith.muli %n, %n : index
      "user.sink"(%square) : (index) -> ()
    }
    scf.yield
  }
  return
}
// -----
func.func @division_that_cannot_trap(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    %three = arith.constant 3 : i32
    %q = arith.divsi %x, %three : i32
    "user.sink"(%q) : (i32) -> ()
  }
  return
}
