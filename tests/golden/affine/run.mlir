// run: main
func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: index) {
  %n = arith.index_cast %x : index to i64
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @main() {
  %c3 = arith.constant 3 : index
  affine.for %i = -7 to 8 step 7 {
    %floor = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%i)[%c3]
    %ceil = affine.apply affine_map<(i) -> (i ceildiv 3)>(%i)
    %mod = affine.apply affine_map<(i) -> (i mod 3)>(%i)
    %least = affine.min affine_map<(i, j) -> (i, j)>(%floor, %mod)
    %most = affine.max affine_map<(i, j) -> (i, j)>(%ceil, %mod)
    %digit:3 = affine.delinearize_index %i into (%c3, 2) : index, index, index
    %joined = affine.linearize_index disjoint [%digit#0, %digit#1, %digit#2] by (10, 10) : index
    func.call @show(%least) : (index) -> ()
    func.call @show(%most) : (index) -> ()
    func.call @show(%joined) : (index) -> ()
  }
  return
}
// -----
func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: index) {
  %n = arith.index_cast %x : index to i64
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<2x4xindex>
  %near = memref.alloca() : memref<4xindex>
  %tag = memref.alloca() : memref<i32>
  affine.parallel (%i, %j) = (0, 0) to (2, min(9, symbol(%c4))) {
    %x = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    affine.store %x, %m[%i, %j] : memref<2x4xindex>
  }
  %v = affine.vector_load %m[0, 2] : memref<2x4xindex>, vector<2xindex>
  affine.vector_store %v, %m[1, 0] : memref<2x4xindex>, vector<2xindex>
  affine.prefetch %m[1, 0], read, locality<0>, data : memref<2x4xindex>
  affine.dma_start %m[1, 0], %near[0], %tag[], %c4 : memref<2x4xindex>, memref<4xindex>, memref<i32>
  affine.dma_wait %tag[], %c4 : memref<i32>
  %sum = affine.for %i = 0 to 4 iter_args(%s = %c0) -> index {
    %x = affine.if affine_set<(i) : (i mod 2 == 0, i >= 0)>(%i) -> index {
      %y = affine.load %near[3 - %i] : memref<4xindex>
      affine.yield %y : index
    } else {
      affine.yield %i : index
    }
    %next = arith.addi %s, %x : index
    affine.yield %next : index
  }
  call @show(%sum) : (index) -> ()
  %r:2 = affine.parallel (%i) = (1) to (8) step (2) reduce ("muli", "andi") -> (i64, i64) {
    %x = arith.index_cast %i : index to i64
    affine.yield %x, %x : i64, i64
  }
  call @printI64(%r#0) : (i64) -> ()
  call @printNewline() : () -> ()
  call @printI64(%r#1) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
// -----
func.func @main() {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xf32>
  %x = affine.load %m[%c0 + 4] : memref<4xf32>
  return
}
// -----
func.func @main() {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xf32>
  %x = affine.vector_load %m[2] : memref<4xf32>, vector<4xf32>
  return
}
// -----
func.func @main() {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xf32>
  %x = affine.apply affine_map<()[n] -> (7 mod n)>()[%c0]
  return
}
// -----
func.func @main() {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xf32>
  affine.for %i = 0 to 4 step 0 {}
  return
}

// -----

// A vector may be scalable, and may have further dimensions of size 1.
func.func @main() {
  %m = memref.alloca() : memref<4xi32>
  %row = arith.constant dense<[[1, 2, 3, 4]]> : vector<1x4xi32>
  affine.vector_store %row, %m[0] : memref<4xi32>, vector<1x4xi32>
  %scalable = affine.vector_load %m[2] : memref<4xi32>, vector<[2]xi32>
  affine.vector_store %scalable, %m[0] : memref<4xi32>, vector<[2]xi32>
  %all = affine.vector_load %m[0] : memref<4xi32>, vector<1x4xi32>
  vector.print %all : vector<1x4xi32>
  %too_many = affine.vector_load %m[0] : memref<4xi32>, vector<2x2xi32>
  return
}
