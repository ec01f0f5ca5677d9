// pipeline: builtin.module(func.func(sccp))
// Assuming that %x stays 1 proves that the block that would change it never runs.
func.func @optimistic(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %changed = arith.cmpi ne, %x, %one : i32
  cf.cond_br %changed, ^bump, ^latch(%x : i32)
^bump:
  %more = arith.addi %x, %one : i32
  cf.br ^latch(%more : i32)
^latch(%y: i32):
  cf.cond_br %c, ^head(%y : i32), ^done
^done:
  return %y : i32
}
// -----
func.func @counter_is_not_constant(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %more = arith.addi %x, %one : i32
  cf.cond_br %c, ^head(%more : i32), ^done
^done:
  return %more : i32
}
// -----
// The sum folds to %x, which is constant only in the first turn and is not one of its operands.
func.func @folds_to_a_distant_value(%c: i1, %b: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %less = arith.subi %x, %b : i32
  %same = arith.addi %less, %b : i32
  cf.cond_br %c, ^head(%b : i32), ^done
^done:
  return %same : i32
}
// -----
func.func @switch(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^join(%a : i32), 2: ^join(%two : i32)]
^join(%x: i32):
  %square = arith.muli %x, %x : i32
  return %square : i32
}
// -----
func.func @unknown_branch() -> i32 {
  %two = arith.constant 2 : i32
  "user.branch"(%two)[^next] : (i32) -> ()
^next(%x: i32):
  return %x : i32
}
// -----
func.func @undefined_division_stays() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %q = arith.divui %one, %zero : i32
  return %q : i32
}
