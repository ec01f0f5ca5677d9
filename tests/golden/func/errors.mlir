func.func @f()
// -----
func.func @f() {}
// -----
func.func @f(i8) {
  return
}
// -----
func.func @f(%a: i8, i8) {
  return
}
// -----
func.func private @f(i8 {plain})
// -----
func.func private @f() -> (i8 {plain})
// -----
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i8) -> (), arg_attrs = [{}, {}]}> ({}) : () -> ()
// -----
"func.func"() <{sym_name = "f", function_type = (i8) -> ()}> ({
^entry(%a: i16):
  "func.return"() : () -> ()
}) : () -> ()
// -----
"func.func"() <{sym_name = "f", function_type = i8}> ({}) : () -> ()
// -----
func.func private @f()
func.func private @f()
// -----
func.func @f() {
  %0 = arith.constant 1 : i8
}
// -----
func.func @f() -> i8 {
  return
}
// -----
func.func @f(%a: i16) -> i8 {
  return %a : i16
}
// -----
func.return
// -----
func.func private @helper()
func.func @f() {
  call @helpr() : () -> ()
  return
}
// -----
module @g {}
func.func @f() {
  call @g() : () -> ()
  return
}
// -----
func.func private @g(i8) -> i8
func.func @f() {
  %0 = call @g() : () -> i8
  return
}
// -----
func.func private @g(i8) -> i8
func.func @f(%a: i16) {
  %0 = call @g(%a) : (i16) -> i8
  return
}
// -----
func.func private @g(i8) -> i8
func.func @f(%a: i8) {
  call @g(%a) : (i8) -> ()
  return
}
// -----
func.func private @g(i8) -> i8
func.func @f(%a: i8) {
  %0 = call @g(%a) : (i8) -> i16
  return
}
// -----
func.func @f() {
  call @a::@b() : () -> ()
  return
}
// -----
func.func @f() {
  %0 = constant @g : () -> ()
  return
}
// -----
func.func private @g(i8) -> i8
func.func @f() {
  %0 = constant @g : () -> ()
  return
}
// -----
func.func @f(%g: (i8) -> ()) {
  "func.call_indirect"(%g) : ((i8) -> ()) -> ()
  return
}
// -----
func.func @f(%g: i8) {
  "func.call_indirect"(%g) : (i8) -> ()
  return
}
