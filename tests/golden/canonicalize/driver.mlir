// pipeline: builtin.module(canonicalize{test-convergence})
// Constants are shared at the top, but not across an op that may be isolated.
func.func @constants(%c: i1, %x: i32) {
  "t.first"() : () -> ()
  %a = arith.constant 7 : i32
  scf.if %c {
    %b = arith.constant 7 : i32
    %sum = arith.addi %b, %x : i32
    "t.use"(%a, %sum) : (i32, i32) -> ()
  }
  "t.region"() ({
    %d = arith.constant 7 : i32
    "t.use"(%d) : (i32) -> ()
  }) : () -> ()
  return
}
// -----
// A value that only feeds itself around a loop is dead, and so is an argument that never changes.
func.func @dead_cycle(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%dead: i32, %same: i32):
  %next = arith.muli %dead, %dead : i32
  %go = "t.more"(%same) : (i32) -> i1
  cf.cond_br %go, ^loop(%next, %same : i32, i32), ^exit
^exit:
  return
}
// -----
// The same through regions. Only a cycle that reaches an effect, at any depth, stays.
func.func @dead_cycle_through_regions(%x: i32, %c: i1, %d: i1, %m: memref<i32>) {
  cf.br ^loop(%x, %x, %x : i32, i32, i32)
^loop(%dead: i32, %stored: i32, %feeder: i32):
  %square = arith.muli %dead, %dead : i32
  %next = scf.if %c -> i32 {
    %cube = arith.muli %square, %dead : i32
    scf.yield %cube : i32
  } else {
    scf.yield %square : i32
  }
  %other = scf.if %d -> i32 {
    memref.store %stored, %m[] : memref<i32>
    scf.yield %feeder : i32
  } else {
    scf.yield %x : i32
  }
  %fed = arith.muli %feeder, %feeder : i32
  %go = "t.more"() : () -> i1
  cf.cond_br %go, ^loop(%next, %other, %fed : i32, i32, i32), ^exit
^exit:
  return
}
// -----
// An unknown branch does not say what it passes, so the arguments stay.
func.func @unknown_branch(%x: i32) {
  "t.br"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
^lost:
  %self = arith.addi %self, %x : i32
  cf.br ^next(%self : i32)
}
// -----
// The loop's counter comes to feed itself, and the comparison could be moved back over it for ever.
func.func @loop_cut_off_during_the_sweep(%x: i32) {
  %no = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.cond_br %no, ^head(%x : i32), ^exit
^head(%i: i32):
  %more = arith.cmpi ne, %i, %zero : i32
  cf.cond_br %more, ^latch, ^exit
^latch:
  %next = arith.subi %i, %one : i32
  cf.br ^head(%next : i32)
^exit:
  return
}
