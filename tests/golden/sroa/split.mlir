// pipeline: builtin.module(sroa)

// Each element that is used gets a slot, with the alignment and the memory space.
func.func @split(%x: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() {alignment = 16} : memref<2x3xf32, 1>
  memref.store %x, %m[%c1, %c0] : memref<2x3xf32, 1>
  scf.if %c {
    memref.store %x, %m[%c0, %c2] : memref<2x3xf32, 1>
  }
  %y = memref.load %m[%c1, %c0] : memref<2x3xf32, 1>
  return %y : f32
}

// -----

// These stay: an index that varies, one out of bounds, an address that escapes or is stored,
// elements that overlap, and the heap.
func.func @kept(%x: f32, %i: index, %box: memref<memref<2xf32>>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %varying = memref.alloca() : memref<2xf32>
  memref.store %x, %varying[%i] : memref<2xf32>
  %beyond = memref.alloca() : memref<2x2xf32>
  memref.store %x, %beyond[%c0, %c2] : memref<2x2xf32>
  %escaping = memref.alloca() : memref<2xf32>
  "a.use"(%escaping) : (memref<2xf32>) -> ()
  %stored = memref.alloca() : memref<2xf32>
  memref.store %stored, %box[] : memref<memref<2xf32>>
  %overlapping = memref.alloca() : memref<2xf32, affine_map<(d0) -> (0)>>
  memref.store %x, %overlapping[%c0] : memref<2xf32, affine_map<(d0) -> (0)>>
  %heap = memref.alloc() : memref<2xf32>
  memref.store %x, %heap[%c0] : memref<2xf32>
  return
}
