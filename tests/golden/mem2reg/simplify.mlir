// pipeline: builtin.module(func.func(mem2reg))
func.func @what_promotion_leaves_dead_goes(%a: i32, %b: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %overwritten = arith.muli %a, %b : i32
  memref.store %overwritten, %slot[] : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  cf.cond_br %c, ^other, ^join
^other:
  memref.store %b, %slot[] : memref<i32>
  cf.br ^join
^orphan:
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @no_slot_no_change(%a: i32) {
  %dead = arith.muli %a, %a : i32
  return
}
