module @outer attributes {my.note = 1, sym_visibility = "private"} {
  module {}
  builtin.module @"a name" {}
}
// -----
%0 = unrealized_conversion_cast to i8
%1:2 = builtin.unrealized_conversion_cast %0 : i8 to f32, index {my.note}
%2 = unrealized_conversion_cast %1#0, %1#1 : f32, index to tuple<>
// -----
func.func @f(%a: i8) {
  %0 = builtin.unrealized_conversion_cast %a : i8 to f32
  return
}
// -----
%0 = arith.addi %1, %1 : i8
%1 = arith.constant 1 : i8
// -----
module attributes {plain} {}
// -----
"builtin.module"() ({}) : () -> ()
// -----
module {
^a:
  "my.op"() : () -> ()
^b:
  "my.op"() : () -> ()
}
// -----
module {
^a(%x: i8):
}
// -----
module @a {}
module @a {}
// -----
module @a attributes {sym_visibility = "secret"} {}
// -----
%0 = arith.constant 1 : i8
module {
  %1 = arith.addi %0, %0 : i8
}
// -----
"builtin.unrealized_conversion_cast"() : () -> ()
