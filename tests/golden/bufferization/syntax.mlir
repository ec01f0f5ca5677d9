func.func @allocate(%t: tensor<?xf32>, %n: index) {
  %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %1 = bufferization.alloc_tensor() size_hint=%n {memory_space = 1} : tensor<4xf32>
  %2 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.dealloc_tensor %0 : tensor<?xf32>
  return
}

// -----

func.func @convert(%m: memref<?xf32, strided<[2]>, 1>, %u: memref<*xf32>) {
  %0 = bufferization.to_tensor %m : memref<?xf32, strided<[2]>, 1> to tensor<?xf32>
  %1 = bufferization.to_tensor %u restrict writable : memref<*xf32> to tensor<*xf32>
  %2 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  %3 = bufferization.to_buffer %1 read_only {note} : tensor<*xf32> to memref<*xf32>
  %4 = bufferization.clone %2 : memref<?xf32> to memref<?xf32>
  %5 = bufferization.materialize_in_destination %0 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %0 in restrict writable %2 : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @dealloc(%a: memref<4xf32>, %b: memref<*xi8>, %c: i1) {
  bufferization.dealloc
  bufferization.dealloc (%a, %b : memref<4xf32>, memref<*xi8>) if (%c, %c) {note}
  %0 = bufferization.dealloc retain (%a : memref<4xf32>)
  %1:2 = bufferization.dealloc (%a : memref<4xf32>) if (%c) retain (%a, %b : memref<4xf32>, memref<*xi8>)
  return
}
