// pipeline: builtin.module(cse)
// Equal ops merge, in either order if commutative; different flags keep them apart.
func.func @pure(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  %dead = arith.muli %a, %b : i32
  "t.use"(%0, %1, %2, %3, %4) : (i32, i32, i32, i32, i32) -> ()
  return
}
// -----
// Only what dominates is reused.
func.func @branches(%c: i1, %a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %1, %1 : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}
// -----
// An unknown op may be isolated, and may do anything.
func.func @unknown(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = "t.op"(%0) : (i32) -> i32
  %2 = "t.op"(%0) : (i32) -> i32
  "t.region"() ({
    %3 = arith.addi %a, %a : i32
    "t.use"(%3) : (i32) -> ()
  }) : () -> ()
  return
}
// -----
// Ops with equal regions merge.
func.func @regions(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 {
    %x = arith.addi %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %x = arith.addi %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %c -> i32 {
    %x = arith.addi %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %b : i32
  }
  return %0, %1, %2 : i32, i32, i32
}
