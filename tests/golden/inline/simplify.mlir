// pipeline: builtin.module(inline)
// Simplifying makes the indirect call direct, and the next iteration inlines it.
func.func @main(%a: i32) -> i32 {
  %f = constant @square : (i32) -> i32
  %r = call @apply(%f, %a) : ((i32) -> i32, i32) -> i32
  return %r : i32
}
func.func private @apply(%f: (i32) -> i32, %a: i32) -> i32 {
  %r = call_indirect %f(%a) : (i32) -> i32
  return %r : i32
}
func.func private @square(%a: i32) -> i32 {
  %dead = arith.xori %a, %a : i32
  %r = arith.muli %a, %a : i32
  return %r : i32
}
