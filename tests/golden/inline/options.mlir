// pipeline: builtin.module(inline{op-pipelines=func.func(cse) default-pipeline=print-ir inlining-threshold=100 max-iterations=1})
// Functions get `cse`, not the default. Then @small has 3 ops and @large 4, to the caller's 3.
func.func private @small(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %r = arith.subi %x, %y : i32
  return %r : i32
}
func.func private @large(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %x, %a : i32
  %r = arith.subi %x, %y : i32
  return %r : i32
}
func.func @caller(%a: i32) -> i32 {
  %x = call @small(%a) : (i32) -> i32
  %r = call @large(%x) : (i32) -> i32
  return %r : i32
}
