// pipeline: builtin.module(canonicalize{region-simplify=disabled test-convergence})
// Joining these blocks would put the use before its definition.
func.func @use_comes_first(%p: i1) {
  return
^a:
  scf.if %p { "a.use"(%x) : (i32) -> () }
  cf.br ^b
^b:
  %x = "a.def"() : () -> i32
  return
}
// -----
// Looking through the sum would never end.
func.func @sum_feeds_itself() {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  return
^a:
  %x = arith.addi %x, %c1 : i32
  %c = arith.cmpi ne, %x, %c2 : i32
  "a.use"(%c) : (i1) -> ()
  return
}
