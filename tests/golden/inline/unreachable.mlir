// pipeline: builtin.module(inline{default-pipeline=""},reconcile-unrealized-casts)
// In a block that never runs a use may come before its definition, but not from inside a region.
// So neither the call's argument nor the cast's input may be forwarded there.
func.func @identity(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%c: i1) {
  return
^lost:
  %called = func.call @identity(%late) : (i32) -> i32
  %wide = builtin.unrealized_conversion_cast %late : i32 to i64
  %back = builtin.unrealized_conversion_cast %wide : i64 to i32
  scf.if %c {
    "t.use"(%called, %back) : (i32, i32) -> ()
  }
  %late = "t.make"() : () -> i32
  return
}
