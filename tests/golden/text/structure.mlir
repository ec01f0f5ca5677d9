// Blocks, predecessors, empty regions and result groups.
"a.b"() ({
  %0:3 = "a.three"() : () -> (i1, i8, i16)
  "a.br"(%0#2)[^next, ^next] : (i16) -> ()
^next:
  "a.br"()[^next] : () -> ()
^lost(%x: i32):
  "a.br"(%x)[^next] : (i32) -> ()
}, {}, {^empty:}) : () -> ()
// -----
// A graph region may use a value before its definition.
%a, %b:2 = "a.b"(%c) <{p = 1}> {q} : (i32) -> (i1, i8, i16)
%c = "a.c"(%b#1) : (i16) -> i32
// -----
// A block may use what a later block defines, if that dominates it.
func.func @f() -> i32 {
  "a.br"()[^define] : () -> ()
^use:
  return %v : i32
^define:
  %v = arith.constant 1 : i32
  "a.br"()[^use] : () -> ()
}
// -----
// A name that is taken outside a function is not given again inside it.
%c = arith.constant 1 : i32
func.func @f() {
  %d = arith.constant 1 : i32
  return
}
// -----
// Braces in strings and comments do not end a body.
func.func @f() {
  "a.b"() {s = "}\"{{"} : () -> () // } "
  return
}

// -----

!cell = memref<1xi32>
memref.global @alias_before_an_equals_sign : !cell = dense<0> loc(#later)
#later = loc("a":1:1)
