func.func @loops(%n: index, %k: index, %x: f32) -> f32 {
  affine.for %i = -2 to %n step 3 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to min affine_map<(i)[n] -> (i + 4, n)>(%i)[%n] {
    } {unroll}
  }
  %sum = affine.for %i = max affine_map<()[k] -> (0, k)>()[%k] to 8 iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %x : f32
    affine.yield %b : f32
  }
  return %sum : f32
}
// -----
func.func @conditionals(%n: index, %x: f32, %y: f32) -> f32 {
  affine.if affine_set<(i) : (i >= 2, i mod 2 == 0)>(%n) {
  }
  affine.if affine_set<() : ()>() {
  } else {
  } {rare}
  %r = affine.if affine_set<()[n] : (n <= 4)>()[%n] -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %r : f32
}
// -----
func.func @parallel(%n: index, %k: index, %x: f32, %y: i8) {
  affine.parallel () = () to () {
  }
  affine.parallel (%i, %j) = (max(%n, %k + 1), 0) to (min(symbol(%n), 10), %n) step (2, 1) {
  } {grid}
  %r:2 = affine.parallel (%i) = (0) to (%k floordiv 2) reduce ("maximumf", "ori") -> (f32, i8) {
    affine.yield %x, %y : f32, i8
  }
  return
}
// -----
func.func @memory(%m: memref<?x8xf32>, %s: memref<f32>, %i: index, %n: index) {
  %x = affine.load %m[%i + symbol(%n), %i mod 8] {hot} : memref<?x8xf32>
  affine.store %x, %s[] : memref<f32>
  %v = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<2x4xf32>
  affine.vector_store %v, %m[%i * 2, 4] : memref<?x8xf32>, vector<2x4xf32>
  affine.prefetch %m[%i + 16, 0], write, locality<1>, data : memref<?x8xf32>
  affine.prefetch %s[], read, locality<3>, instr : memref<f32>
  return
}
// -----
func.func @dma(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<2xi32>, %i: index, %n: index) {
  affine.dma_start %far[%i * 8], %near[0], %tag[%i mod 2], %n : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
  affine.dma_start %near[0], %far[symbol(%n)], %tag[0], %n, %i, %i : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
  affine.dma_wait %tag[%i mod 2], %n : memref<2xi32>
  return
}
// -----
func.func @indices(%i: index, %n: index) {
  %a = affine.apply affine_map<(i)[n] -> (i * n + i ceildiv 4)>(%i)[%n]
  %b = affine.min affine_map<(i)[n] -> (i, n - 1)>(%i)[%n] {tight}
  %c = affine.max affine_map<(i)[n] -> (i, n)>(%i, %n)
  %d:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %e:2 = affine.delinearize_index %i into (2, 4) : index, index
  %f = affine.linearize_index [%d#0, %d#1] by (%n) : index
  %g = affine.linearize_index disjoint [%e#0, %e#1] by (2, 4) : index
  return
}
// -----
// Every way in which a value in a loop is a symbol or a dimension.
func.func @symbols(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %c0 = arith.constant 0 : index
    %sum = arith.addi %n, %c0 : index
    %size = memref.dim %m, %c0 : memref<?xf32>
    %buffer = memref.alloc(%sum) : memref<?xf32>
    %cast = memref.cast %buffer : memref<?xf32> to memref<?xf32, strided<[?]>>
    %length = memref.dim %cast, %c0 : memref<?xf32, strided<[?]>>
    %least = affine.min affine_map<()[a, b] -> (a, b)>()[%size, %length]
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %digits:2 = affine.delinearize_index %next into (4) : index, index
    %x = affine.load %m[%digits#1 + symbol(%least)] : memref<?xf32>
  }
  return
}
// -----
// An unregistered op may be pure, and may start a scope.
func.func @unknown(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %id = "accel.thread"() : () -> index
    %x = affine.load %m[symbol(%id)] : memref<?xf32>
    "accel.launch"() ({
    ^bb0(%block: index):
      %y = affine.load %m[symbol(%block) + symbol(%i)] : memref<?xf32>
      "accel.done"() : () -> ()
    }) : () -> ()
  }
  return
}
