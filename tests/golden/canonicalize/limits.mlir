// pipeline: builtin.module(canonicalize{max-iterations=1 test-convergence region-simplify=disabled})
// One sweep that changes something does not show that nothing is left.
func.func @changes(%a: i32) -> i32 {
  %0 = arith.andi %a, %a : i32
  return %0 : i32
}
// -----
// Blocks are left as they are.
func.func @stays() {
  return
^lost:
  return
}
