// pipeline: builtin.module(func.func(mem2reg{region-simplify=false}))
func.func @stored_back(%x: f32) -> f32 {
  %slot = memref.alloca() : memref<f32>
  memref.store %x, %slot[] : memref<f32>
  %a = memref.load %slot[] : memref<f32>
  memref.store %a, %slot[] : memref<f32>
  %b = memref.load %slot[] : memref<f32>
  return %b : f32
}
// -----
func.func @never_stored(%i: index) -> i32 {
  %slot = memref.alloca() : memref<1x1xi32>
  %a = memref.load %slot[%i, %i] : memref<1x1xi32>
  return %a : i32
}
// -----
func.func @unreachable_predecessor(%a: i32, %b: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  cf.cond_br %c, ^other, ^join
^other:
  memref.store %b, %slot[] : memref<i32>
  cf.br ^join
^orphan:
  %lost = memref.load %slot[] : memref<i32>
  "user.sink"(%lost) : (i32) -> ()
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
// Only %kept needs an argument: %copy is read only to be stored, and %late is overwritten first.
func.func @pruned(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %kept = memref.alloca() : memref<i32>
  %copy = memref.alloca() : memref<i32>
  %late = memref.alloca() : memref<i32>
  memref.store %a, %kept[] : memref<i32>
  cf.br ^head
^head:
  %old = memref.load %copy[] : memref<i32>
  memref.store %old, %late[] : memref<i32>
  memref.store %a, %late[] : memref<i32>
  cf.cond_br %c, ^body, ^done
^body:
  memref.store %b, %kept[] : memref<i32>
  memref.store %b, %copy[] : memref<i32>
  memref.store %b, %late[] : memref<i32>
  cf.br ^head
^done:
  %x = memref.load %kept[] : memref<i32>
  %y = memref.load %late[] : memref<i32>
  return %x, %y : i32, i32
}
// -----
func.func @swap_in_a_loop_with_two_entries(%a: i32, %b: i32, %c: i1) -> i32 {
  %p = memref.alloca() : memref<i32>
  %q = memref.alloca() : memref<i32>
  memref.store %a, %p[] : memref<i32>
  memref.store %b, %q[] : memref<i32>
  cf.cond_br %c, ^swap, ^test
^swap:
  %x = memref.load %p[] : memref<i32>
  %y = memref.load %q[] : memref<i32>
  memref.store %y, %p[] : memref<i32>
  memref.store %x, %q[] : memref<i32>
  cf.br ^test
^test:
  %again = "user.again"() : () -> i1
  cf.cond_br %again, ^swap, ^done
^done:
  %r = memref.load %p[] : memref<i32>
  return %r : i32
}
// -----
func.func @several_edges_to_one_block(%a: i32, %b: i32) -> (i32, i32) {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  cf.switch %a : i32, [default: ^join(%a : i32), 1: ^set, 2: ^join(%b : i32)]
^set:
  memref.store %b, %slot[] : memref<i32>
  cf.br ^join(%a : i32)
^join(%given: i32):
  %r = memref.load %slot[] : memref<i32>
  return %given, %r : i32, i32
}
// -----
func.func @fresh_in_each_turn(%a: i32, %c: i1) {
  cf.br ^head
^head:
  %slot = memref.alloca() : memref<i32>
  %r = memref.load %slot[] : memref<i32>
  "user.sink"(%r) : (i32) -> ()
  cf.br ^tail
^tail:
  memref.store %a, %slot[] : memref<i32>
  cf.br ^head
}
// -----
func.func @address_kept_in_a_slot(%a: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %pointer = memref.alloca() : memref<memref<i32>>
  memref.store %slot, %pointer[] : memref<memref<i32>>
  %address = memref.load %pointer[] : memref<memref<i32>>
  memref.store %a, %address[] : memref<i32>
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// -----

// Each load sees only the phis below the store that dominates it.
func.func @two_lifetimes(%c: i1, %x: i32, %y: i32) -> i32 {
  %s = memref.alloca() : memref<i32>
  cf.br ^outer
^outer:
  memref.store %x, %s[] : memref<i32>
  cf.br ^inner
^inner:
  %a = memref.load %s[] : memref<i32>
  %b = arith.addi %a, %y : i32
  memref.store %b, %s[] : memref<i32>
  cf.cond_br %c, ^inner, ^latch
^latch:
  cf.cond_br %c, ^outer, ^second
^second:
  cf.cond_br %c, ^overwrite, ^end
^overwrite:
  memref.store %y, %s[] : memref<i32>
  cf.br ^end
^end:
  %r = memref.load %s[] : memref<i32>
  return %r : i32
}
