// pipeline: builtin.module(lower-affine)
func.func @divisions(%i: index, %n: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<(i)[n] -> (i mod n)>(%i)[%n]
  %1 = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
  %2 = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
  %3 = affine.max affine_map<(i) -> (i * 3 + 1, 0)>(%i)
  return %0, %1, %2, %3 : index, index, index, index
}
// -----
func.func @digits(%i: index, %n: index) -> index {
  %d:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %j = affine.linearize_index [%d#2, %d#1, %d#0] by (4, %n, 2) : index
  return %j : index
}
// -----
func.func @loop(%m: memref<8xf32>, %n: index, %x: f32) -> f32 {
  %sum = affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] step 2 iter_args(%s = %x) -> f32 {
    affine.if affine_set<(i)[n] : (i >= 2, n == 8)>(%i)[%n] {
      affine.store %s, %m[%i - 1] : memref<8xf32>
    }
    %y = affine.load %m[%i] : memref<8xf32>
    affine.yield %y : f32
  } {unroll}
  return %sum : f32
}
// -----
func.func @parallel(%x: f32, %y: i8, %z: si8) -> (f32, i8, si8) {
  affine.parallel () = () to () {
  }
  %r:3 = affine.parallel (%i) = (0) to (4) reduce ("minimumf", "andi", "maxs") -> (f32, i8, si8) {
    affine.yield %x, %y, %z : f32, i8, si8
  }
  return %r#0, %r#1, %r#2 : f32, i8, si8
}
// -----
func.func @vectors(%m: memref<8xf32>, %strided: memref<4xf32, strided<[2]>>) {
  affine.prefetch %m[4], read, locality<2>, data : memref<8xf32>
  %v = affine.vector_load %m[4] : memref<8xf32>, vector<4xf32>
  %w = affine.vector_load %strided[0] : memref<4xf32, strided<[2]>>, vector<4xf32>
  affine.vector_store %w, %m[0] : memref<8xf32>, vector<4xf32>
  affine.vector_store %v, %strided[0] : memref<4xf32, strided<[2]>>, vector<4xf32>
  return
}
// -----
func.func @dma(%far: memref<8xf32>, %near: memref<4xf32, 1>, %tag: memref<i32>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  affine.dma_start %far[1], %near[0], %tag[], %c4, %c4, %c2 : memref<8xf32>, memref<4xf32, 1>, memref<i32>
  affine.dma_wait %tag[], %c4 : memref<i32>
  return
}
// -----
func.func @too_many_indices(%tag: memref<i32>, %n: index) {
  affine.dma_wait %tag[0], %n : memref<i32>
  return
}
