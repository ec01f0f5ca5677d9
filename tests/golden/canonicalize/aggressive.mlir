// pipeline: builtin.module(canonicalize{region-simplify=aggressive})
// Blocks that differ only in an operand become one.
func.func @merge(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %b, %b : i32
  return %1 : i32
}
