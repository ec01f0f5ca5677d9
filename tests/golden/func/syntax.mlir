func.func private @declared(i32 {my.a}, f32) -> (i32 {my.r = 1}, f32)
func.func nested @nested() attributes {my.note, no_inline}
func.func private @higher((i32) -> i32) -> ((i32) -> i32)
func.func private @named(%a: i32) -> (i32)
func.func public @"odd name"(%a: i32 {my.a}, %b: f32) -> (i32, f32) {
  %0:2 = call @declared(%a, %b) {my.note, no_inline} : (i32, f32) -> (i32, f32)
  func.call @nested() : () -> ()
  %f = constant @named : (i32) -> i32
  %g = call @higher(%f) : ((i32) -> i32) -> ((i32) -> i32)
  %1 = call_indirect %g(%0#0) {my.note} : (i32) -> i32
  %2 = call @named(%a) {arg_attrs = [{my.a}], res_attrs = [{}]} : (i32) -> i32
  return {my.note} %1, %b : i32, f32
^unreached(%c: i32):
  func.return %c, %b : i32, f32
}
