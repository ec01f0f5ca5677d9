// pipeline: builtin.module(canonicalize)
func.func @constants(%n: index) -> (index, index, index, index) {
  %c-7 = arith.constant -7 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 2 + i mod 4)>(%c-7)
  %1 = affine.min affine_map<(i) -> (i ceildiv 2, 0)>(%c-7)
  %2 = affine.max affine_map<(i, j) -> (i + j, 5, 3)>(%c-7, %n)
  %3 = affine.apply affine_map<(i, j) -> (i * 2 - j)>(%n, %n)
  return %0, %1, %2, %3 : index, index, index, index
}
// -----
func.func @compose(%m: memref<64xf32>, %n: index) {
  %any = memref.cast %m : memref<64xf32> to memref<?xf32>
  %half = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  affine.for %i = 0 to %half {
    %a = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %b = affine.apply affine_map<(i, j) -> (i + 1)>(%a, %n)
    %x = affine.load %any[%b + %a] : memref<?xf32>
    affine.store %x, %any[symbol(%half)] : memref<?xf32>
  }
  return
}
// -----
// The bounds and the step of a loop decide divisions, minima and conditions.
func.func @counts(%m: memref<4x4xindex>) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = 0 to 4 {
      %least = affine.min affine_map<(i) -> (16 - i, 4)>(%i)
      affine.if affine_set<(j) : (3 - j >= 0)>(%j) {
        affine.store %least, %m[%j floordiv 4, (%i + %j) mod 4] : memref<4x4xindex>
      }
      affine.if affine_set<(j) : (j - 4 == 0)>(%j) {
        affine.store %i, %m[1, 1] : memref<4x4xindex>
      }
      affine.if affine_set<(j) : (j - 3 == 0)>(%j) {
        affine.store %i, %m[2, 2] : memref<4x4xindex>
      } else {
      }
    }
  }
  return
}
// -----
func.func @extremes(%a: index, %b: index) -> (index, index) {
  %0 = affine.min affine_map<(a) -> (a + 2, 8, a)>(%a)
  %1 = affine.min affine_map<(m, b) -> (m, b, 6)>(%0, %b)
  %2 = affine.max affine_map<(a) -> (a * 2 + 1, a * 2)>(%a)
  return %1, %2 : index, index
}
// -----
func.func @loops(%m: memref<f32>, %n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %never = affine.for %i = %n to %n iter_args(%a = %x) -> f32 {
    affine.store %y, %m[] : memref<f32>
    affine.yield %y : f32
  }
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    affine.yield %a, %y : f32, f32
  }
  %maybe = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  return %never, %r#0, %r#1, %maybe : f32, f32, f32, f32
}
// -----
func.func @constant_digits() -> (index, index, index) {
  %c4 = arith.constant 4 : index
  %c-7 = arith.constant -7 : index
  %d:2 = affine.delinearize_index %c-7 into (%c4) : index, index
  %j = affine.linearize_index [%c4, %c-7] by (9, 10) : index
  return %d#0, %d#1, %j : index, index, index
}
// -----
func.func @idle_digits(%a: index, %b: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %d:3 = affine.delinearize_index %a into (1, %c4) : index, index, index
  %j = affine.linearize_index [%c0, %a, %c0, %b] by (8, 1, 4) : index
  return %d#0, %d#1, %d#2, %j : index, index, index, index
}
// -----
// Only a disjoint join is undone by a split.
func.func @inverses(%a: index, %b: index) -> (index, index, index) {
  %d:2 = affine.delinearize_index %a into (4) : index, index
  %same = affine.linearize_index [%d#0, %d#1] by (4) : index
  %tight = affine.linearize_index disjoint [%a, %b] by (8) : index
  %t:2 = affine.delinearize_index %tight into (8) : index, index
  %loose = affine.linearize_index [%a, %b] by (8) : index
  %l:2 = affine.delinearize_index %loose into (8) : index, index
  return %same, %t#1, %l#1 : index, index, index
}
// -----
// A division by zero is not folded, and a cycle in code that never runs is left alone.
func.func @undefined() -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<()[n] -> (4 floordiv n)>()[%c0]
  return %0 : index
^never:
  %1 = affine.apply affine_map<(i) -> (i + 1)>(%1)
  return %1 : index
}

// -----

func.func @single_trip(%m: memref<4xf32>, %x: f32) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %0:2 = affine.for %i = 3 to 5 step 2 iter_args(%sum = %x, %last = %c0) -> (f32, index) {
    %1 = affine.load %m[%i] : memref<4xf32>
    %2 = arith.addf %sum, %1 : f32
    affine.yield %2, %i : f32, index
  }
  return %0#0, %0#1 : f32, index
}
