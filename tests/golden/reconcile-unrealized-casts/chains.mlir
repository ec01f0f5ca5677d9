// pipeline: builtin.module(reconcile-unrealized-casts)
// A round trip goes, though a cast on it that has another user stays.
func.func @round_trip(%a: i64) -> (i64, i32) {
  %b = builtin.unrealized_conversion_cast %a : i64 to i32
  %c = builtin.unrealized_conversion_cast %b : i32 to i16
  %d = builtin.unrealized_conversion_cast %c : i16 to i64
  %e = builtin.unrealized_conversion_cast %d : i64 to i64
  return %e, %b : i64, i32
}
// -----
// Several values must come back whole and in order.
func.func @groups(%a: i64) -> (i64, i64) {
  %b:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %c = builtin.unrealized_conversion_cast %b#0 : i32 to f32
  %d = builtin.unrealized_conversion_cast %c : f32 to i32
  %whole = builtin.unrealized_conversion_cast %d, %b#1 : i32, i32 to i64
  %swapped = builtin.unrealized_conversion_cast %b#1, %b#0 : i32, i32 to i64
  return %whole, %swapped : i64, i64
}
// -----
// In a graph region casts may form cycles. The unused one goes.
%a = builtin.unrealized_conversion_cast %b : i8 to i16
%b = builtin.unrealized_conversion_cast %a : i16 to i8
%c = builtin.unrealized_conversion_cast %c : i32 to i32
%d = builtin.unrealized_conversion_cast to f32
"other.use"(%c, %d) : (i32, f32) -> ()
