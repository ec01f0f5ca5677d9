"a.b"(%missing) : (i32) -> ()
// -----
%a = "a.b"() : () -> i32
%a = "a.b"() : () -> i32
// -----
%a = "a.b"() : () -> i32
"a.c"(%a) : (i64) -> ()
// -----
"a.c"(%a) : (i64) -> ()
%a = "a.b"() : () -> i32
// -----
%a:2 = "a.b"() : () -> (i32, i32)
"a.c"(%a#2) : (i32) -> ()
// -----
%a, %b = "a.b"() : () -> i32
// -----
%a = "a.b"() : () -> i32
"a.c"(%a) : () -> ()
// -----
%a = arith.constant 1 : i32
func.func @f() -> i32 {
  return %a : i32
}
// -----
func.func @f() {
  "a.br"()[^nowhere] : () -> ()
}
// -----
func.func @f() {
^a:
  return
^a:
  return
}
// -----
func.func @f() {
  return
// -----
func.func @f(%a: i32) {
  %b = arith.adi %a, %a : i32
}
// -----
%a = shape.const_size 1
// -----
"arith.adi"() : () -> ()
// -----
%a = "arith.constant"() <{valeu = 1}> : () -> i64
// -----
%a = arith.constant {value = 1} 1
// -----
// Of two bad functions, the first is reported.
func.func @f() {
  nonsense
}
func.func @g( {
}
// -----
func.func @f() {
  %a = arith.addi %b, %b : i32
  %b = arith.constant 1 : i32
  return
}
// -----
func.func @f() -> i32 {
  "a.br"()[^left, ^join] : () -> ()
^left:
  %a = arith.constant 1 : i32
  "a.br"()[^join] : () -> ()
^join:
  return %a : i32
}
// -----
"a.use"(%inner) : (i32) -> ()
"a.b"() ({
  %inner = "a.c"() : () -> i32
}) : () -> ()
// -----
func.func @f() {
  %a = arith.constant 1 : i32
}
// -----
func.func @f() {
  return
  return
}
// -----
func.func @f() {
^entry:
  "a.br"()[^entry] : () -> ()
}
// -----
func.func private @f()
func.func private @f()
// -----
func.func @f() {
  func.func private @g()
  return
}
// -----
%a = "a.b"() : () -> i32
func.func @f() {
  %a = "a.b"() : () -> i32
  return
}

// -----

%0 = arith.constant 1 : i32
%1 = arith.addi %0, %0 overflow<nsw> i32

// -----

%0 = arith.constant 1 : i32
%1 = arith.shrui %0, %0 exact "x" : i32

// -----

func.func @f() {
  call @"\1B[31m"() : () -> ()
  return
}
