// pipeline: builtin.module(canonicalize)
func.func @f(%a: i8, %b: f32) -> (i8, i8, f32, i16, f32, i8) {
  %same = builtin.unrealized_conversion_cast %a : i8 to i8
  %there:2 = builtin.unrealized_conversion_cast %a, %b : i8, f32 to index, index
  %back:2 = builtin.unrealized_conversion_cast %there#0, %there#1 : index, index to i8, f32
  %part = builtin.unrealized_conversion_cast %there#0 : index to i16
  %swapped:2 = builtin.unrealized_conversion_cast %there#1, %there#0 : index, index to i8, f32
  return %same, %back#0, %back#1, %part, %swapped#1, %swapped#0 : i8, i8, f32, i16, f32, i8
}
