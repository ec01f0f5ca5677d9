// pipeline: builtin.module(inline{default-pipeline=})
// Callees go first. Private ones go once nothing refers to them; declarations and public ones stay.
func.func private @extern(i32) -> i32
func.func private @never_called()
func.func @top(%a: i32) -> i32 {
  %r:2 = call @middle(%a) : (i32) -> (i32, i32)
  %s = arith.subi %r#0, %r#1 : i32
  return %s : i32
}
func.func private @middle(%a: i32) -> (i32, i32) {
  %r = call @leaf(%a) : (i32) -> i32
  return %r, %a : i32, i32
}
func.func @leaf(%a: i32) -> i32 {
  %r = call @extern(%a) : (i32) -> i32
  return %r : i32
}
// -----
// Each return of a body with several blocks becomes a branch.
func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
func.func @twice(%c: i1, %a: i32, %b: i32) -> i32 {
  %x = call @pick(%c, %a, %b) : (i1, i32, i32) -> i32
  %y = call @pick(%c, %b, %x) : (i1, i32, i32) -> i32
  return %y : i32
}
// -----
// Such a body fits only a region that may have several blocks.
func.func private @maybe(%c: i1) {
  cf.cond_br %c, ^end, ^end
^end:
  return
}
func.func @regions(%c: i1) {
  scf.if %c {
    func.call @maybe(%c) : (i1) -> ()
  }
  scf.execute_region {
    func.call @maybe(%c) : (i1) -> ()
    scf.yield
  }
  return
}
// -----
// A body that never returns leaves the rest of the caller unreachable.
func.func private @die() -> i32 {
  ub.unreachable
}
func.func @caller() -> i32 {
  %r = call @die() : () -> i32
  return %r : i32
}
// -----
// Each table has its own names.
func.func private @value() -> i32 {
  %c = arith.constant 1 : i32
  return %c : i32
}
func.func @outer() -> i32 {
  builtin.module {
    func.func private @value() -> i32 {
      %c = arith.constant 2 : i32
      return %c : i32
    }
    func.func @inner() -> i32 {
      %r = func.call @value() : () -> i32
      return %r : i32
    }
  }
  %r = call @value() : () -> i32
  return %r : i32
}
