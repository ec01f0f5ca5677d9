// pipeline: builtin.module(inline{default-pipeline=})
// Recursive functions stay calls, but take in their other callees.
func.func private @step(%a: i32) -> i32 {
  %r = arith.muli %a, %a : i32
  return %r : i32
}
func.func private @ping(%a: i32) -> i32 {
  %b = call @step(%a) : (i32) -> i32
  %r = call @pong(%b) : (i32) -> i32
  return %r : i32
}
func.func private @pong(%a: i32) -> i32 {
  %r = call @ping(%a) : (i32) -> i32
  return %r : i32
}
func.func @itself(%a: i32) -> i32 {
  %b = call @ping(%a) : (i32) -> i32
  %r = call @itself(%b) : (i32) -> i32
  return %r : i32
}
// -----
// `no_inline` counts on the callee and on the call.
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @plain() {
  return
}
func.func @caller() {
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @plain() : () -> ()
  return
}
// -----
// An unregistered op may need its function, and may be a table that hides the callee.
func.func private @strange() {
  "other.frame"() : () -> ()
  return
}
func.func private @plain() {
  return
}
func.func @caller() {
  call @strange() : () -> ()
  "other.scope"() ({
    "other.end"() : () -> ()
  }, {
    func.call @plain() : () -> ()
    "other.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
// A callee that is inlined stays if something else refers to it.
func.func private @kept() {
  return
}
func.func @caller() -> (() -> ()) {
  call @kept() : () -> ()
  %f = constant @kept : () -> ()
  return %f : () -> ()
}
// -----
// Calls that never run may feed each other.
func.func private @same(%a: i32) -> i32 {
  return %a : i32
}
func.func @caller() {
  return
^dead:
  %a = call @same(%b) : (i32) -> i32
  %b = call @same(%a) : (i32) -> i32
  return
}
