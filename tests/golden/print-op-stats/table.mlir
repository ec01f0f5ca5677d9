// pipeline: builtin.module(print-op-stats,func.func(print-op-stats{json}))
func.func @f(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  %c = arith.addi %b, %b : i32
  "other.\"quoted\""() : () -> ()
  return %c : i32
}
func.func private @g()
