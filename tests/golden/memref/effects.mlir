// pipeline: builtin.module(func.func(cse,loop-invariant-code-motion))

// A view shares its source's memory, so the second load stays.
func.func @write_through_view(%x: f32, %i: index) -> (f32, f32) {
  %0 = memref.alloc() : memref<4xf32>
  %1 = memref.subview %0[%i] [1] [1] : memref<4xf32> to memref<f32, strided<[], offset: ?>>
  %2 = memref.load %0[%i] : memref<4xf32>
  memref.store %x, %1[] : memref<f32, strided<[], offset: ?>>
  %3 = memref.load %0[%i] : memref<4xf32>
  return %2, %3 : f32, f32
}

// -----

// A reshape reads its list of sizes.
func.func @reshape_twice(%m: memref<*xf32>, %sizes: memref<1xindex>, %i: index) -> (memref<?xf32>, memref<?xf32>) {
  %0 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>
  memref.store %i, %sizes[%i] : memref<1xindex>
  %1 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>
  return %0, %1 : memref<?xf32>, memref<?xf32>
}

// -----

// Only a dimension that is sure to exist may be asked for ahead of the loop.
func.func @sizes_in_loop(%m: memref<?xf32>, %any: memref<*xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %n {
    %0 = memref.dim %m, %c0 : memref<?xf32>
    %1 = memref.dim %m, %n : memref<?xf32>
    %2 = memref.dim %any, %c0 : memref<*xf32>
    "test.use"(%0, %1, %2) : (index, index, index) -> ()
  }
  return
}
