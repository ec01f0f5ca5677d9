// pipeline: builtin.module(canonicalize)
func.func private @g(i8) -> i8
func.func @f(%a: i8) -> i8 {
  %g = constant @g : (i8) -> i8
  %0 = call_indirect %g(%a) {my.note} : (i8) -> i8
  return %0 : i8
}
