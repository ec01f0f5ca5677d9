// pipeline: builtin.module(func.func(canonicalize))
func.func @only_true_assertions_go() {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  return
}
// -----
func.func @run_of_blocks(%x: i32) -> i32 {
  %false = arith.constant false
  cf.br ^a(%x : i32)
^b(%z: i32):
  return %z : i32
^a(%y: i32):
  %square = arith.muli %y, %y : i32
  cf.cond_br %false, ^a(%x : i32), ^b(%square : i32)
}
// -----
func.func @empty_blocks(%c: i1, %d: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^swap(%x, %y : i32, i32), ^other
^other:
  "my.op"() : () -> ()
  cf.cond_br %d, ^swap(%y, %x : i32, i32), ^out
^swap(%a: i32, %b: i32):
  cf.br ^end(%b, %a : i32, i32)
^end(%p: i32, %q: i32):
  "my.use"(%p, %q) : (i32, i32) -> ()
  cf.cond_br %d, ^end(%q, %q : i32, i32), ^out
^out:
  return
}
// -----
func.func @cycle_of_empty_blocks(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a(%x : i32), ^b(%y : i32)
^a(%p: i32):
  cf.br ^b(%p : i32)
^b(%q: i32):
  cf.br ^c
^c:
  cf.br ^a(%x : i32)
}
// -----
func.func @ring_that_nothing_enters(%x: i32) {
  return
^a:
  cf.br ^b(%sum : i32)
^b(%k: i32):
  cf.br ^c
^c:
  %sum = arith.addi %k, %x : i32
  cf.br ^a
}
// -----
func.func @equal_destinations(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^join(%x, %x : i32, i32), ^join(%x, %y : i32, i32)
^join(%a: i32, %b: i32):
  return %a, %b : i32, i32
}
// -----
func.func @unreachable_arm(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^never, ^always
^never:
  ub.unreachable
^always:
  return %x : i32
}
// -----
func.func @negated(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  cf.cond_br %not weights([1, 9]), ^rare, ^usual
^rare:
  return %x : i32
^usual:
  return %y : i32
}
// -----
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^yes, ^shared
^yes:
  "my.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^shared, ^never
^never:
  "my.never"() : () -> ()
  return
^shared:
  "my.use"(%c) : (i1) -> ()
  return
}
// -----
func.func @constant_switch(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^end(%x : i32), 3: ^end(%x : i32), 255: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}
// -----
// The second case 1 is never taken, and must not take over when the first goes.
func.func @needless_cases(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%x : i32), 1: ^end(%y : i32), 2: ^via]
^via:
  cf.br ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}
// -----
func.func @switch_after_switch(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^others, 1: ^one]
^one:
  "my.one"() : () -> ()
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%y : i32)]
^others:
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%y : i32), 2: ^end(%flag : i32)]
^end(%r: i32):
  return %r : i32
}
