func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.load %m[symbol(%i)] : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %v = affine.load %m[%i] : memref<?xindex>
    affine.store %i, %m[%v] : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %v = arith.addi %i, %n : index
    affine.if affine_set<(i) : (i >= 0)>(%v) {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %v = arith.divsi %n, %n : index
    affine.for %j = 0 to %v {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %v = affine.min affine_map<(i) -> (i, 2)>(%i)
    affine.parallel (%j) = (0) to (%v) {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %b = memref.alloc(%i) : memref<?xf32>
    %v = memref.dim %b, %c0 : memref<?xf32>
    affine.dma_wait %m[%v], %n : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 iter_args(%a = %n) -> index {
      %v = affine.load %m[%a] : memref<?xindex>
      affine.yield %v : index
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.apply affine_map<()[n] -> (n + 1)>()[%i]
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.apply affine_map<(i) -> (i, i)>(%i)
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.apply affine_map<(i)[n] -> (i + n)>(%i, %n)
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.apply affine_set<(i) : (i >= 0)>(%i)
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.min affine_map<(i) -> ()>(%i)
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.max affine_map<(i, j) -> (i, j)>(%i)
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = affine_map<() -> (0, 1)>() to 4 {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<() -> ()>() {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 step -1 {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 iter_args(%a = %x) -> f32 {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
    ^bb0(%j: i32):
      affine.yield
    }) : () -> ()
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
    ^bb0(%j: index, %a: f32):
      affine.yield
    }) : (f32) -> ()
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      ub.unreachable
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.if affine_set<() : ()>() -> f32 {
      affine.yield %x : f32
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    scf.execute_region {
      affine.yield
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j, %k) = (0) to (4) {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (max()) to (4) {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (0) to (4) step (%n) {}
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (0) to (4) -> f32 {
      affine.yield %x : f32
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (0) to (4) reduce ("addi") -> f32 {
      affine.yield %x : f32
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (0) to (4) reduce ("sum") -> f32 {
      affine.yield %x : f32
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.load %m[%i, %i] : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.vector_load %m[%i] : memref<?xindex>, vector<4xf32>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.vector_load %m[%i] : memref<?xindex>, vector<index>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.prefetch %m[%i], read, locality<4>, data : memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.dma_start %m[0], %m[1], %m[2], %n, %n : memref<?xindex>, memref<?xindex>, memref<?xindex>
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.dma_wait %x[], %n : f32
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    "affine.dma_wait"(%m, %n) : (memref<?xindex>, index) -> ()
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.delinearize_index %n into (2, 3, 4) : index, index
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.delinearize_index %n into (0) : index, index
  }
  return
}
// -----
func.func @f(%m: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.linearize_index [%n] by (2, 3) : index
  }
  return
}
