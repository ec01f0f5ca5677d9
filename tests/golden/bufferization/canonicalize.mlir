// pipeline: builtin.module(canonicalize)

func.func @alloc_tensor(%n: index, %t: tensor<?xf32>) -> (tensor<?x?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = bufferization.alloc_tensor(%c2, %n) : tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  %2 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %3 = tensor.dim %2, %c0 : tensor<?xf32>
  return %0, %1, %3 : tensor<?x?xf32>, index, index
}

// -----

func.func @only_read(%t: tensor<2xf32>) -> (f32, tensor<2xf32>) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %1 = memref.load %0[%c1] : memref<2xf32>
  %2 = bufferization.to_tensor %0 : memref<2xf32> to tensor<2xf32>
  return %1, %2 : f32, tensor<2xf32>
}

// -----

// What is read after the store is not the tensor.
func.func @written(%t: tensor<2xf32>, %x: f32) -> (tensor<2xf32>, f32, tensor<2xf32>) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %before = bufferization.to_tensor %0 : memref<2xf32> to tensor<2xf32>
  memref.store %x, %0[%c1] : memref<2xf32>
  %1 = memref.load %0[%c1] : memref<2xf32>
  %after = bufferization.to_tensor %0 : memref<2xf32> to tensor<2xf32>
  return %before, %1, %after : tensor<2xf32>, f32, tensor<2xf32>
}

// -----

func.func @handed_on(%m: memref<2xf32>) -> memref<2xf32> {
  %a = memref.alloc() : memref<2xf32>
  memref.copy %m, %a : memref<2xf32> to memref<2xf32>
  %0 = bufferization.to_tensor %a : memref<2xf32> to tensor<2xf32>
  %1 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  return %1 : memref<2xf32>
}

// -----

// The tensor keeps the elements from before the store.
func.func @still_in_use(%m: memref<2xf32>, %x: f32) -> (memref<2xf32>, memref<2xf32>) {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<2xf32>
  memref.copy %m, %a : memref<2xf32> to memref<2xf32>
  %0 = bufferization.to_tensor %a : memref<2xf32> to tensor<2xf32>
  memref.store %x, %a[%c1] : memref<2xf32>
  %1 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  return %1, %a : memref<2xf32>, memref<2xf32>
}

// -----

func.func @sizes(%t: tensor<?xf32>, %m: memref<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %1 = memref.dim %0, %c0 : memref<?xf32>
  %2 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %3 = tensor.dim %2, %c0 : tensor<?xf32>
  return %1, %3 : index, index
}

// -----

func.func @casts(%t: tensor<2xf32>, %u: tensor<2xf32>, %m: memref<2xf32>) -> (memref<?xf32>, tensor<?xf32>, memref<?xf32>) {
  %0 = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  %2 = tensor.cast %u : tensor<2xf32> to tensor<?xf32>
  %3 = bufferization.materialize_in_destination %0 in %2 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = memref.cast %m : memref<2xf32> to memref<?xf32>
  %5 = bufferization.clone %4 : memref<?xf32> to memref<?xf32>
  return %1, %3, %5 : memref<?xf32>, tensor<?xf32>, memref<?xf32>
}

// -----

// Only the clone that is followed by a store is needed.
func.func @clones(%m: memref<2xf32>, %x: f32) -> (f32, f32, memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  %1 = memref.load %0[%c0] : memref<2xf32>
  memref.dealloc %0 : memref<2xf32>
  %2 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  memref.store %x, %m[%c0] : memref<2xf32>
  %3 = memref.load %2[%c0] : memref<2xf32>
  %4 = bufferization.clone %2 : memref<2xf32> to memref<2xf32>
  memref.dealloc %2 : memref<2xf32>
  return %1, %3, %4 : f32, f32, memref<2xf32>
}

// -----

func.func @dealloc(%p: i1, %q: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %unused = memref.alloc() : memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<2xf32> -> memref<f32>, index, index, index
  %0:2 = bufferization.dealloc (%a, %base, %b, %unused : memref<2xf32>, memref<f32>, memref<2xf32>, memref<2xf32>) if (%p, %q, %false, %p) retain (%a, %a : memref<2xf32>, memref<2xf32>)
  %1 = bufferization.dealloc (%b : memref<2xf32>) if (%false) retain (%b : memref<2xf32>)
  return %0#0, %0#1, %1 : i1, i1, i1
}

// -----

func.func @only_read_again(%m: memref<2xf32>, %t: tensor<2xf32>) -> memref<2xf32> {
  %0 = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %1 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  %2 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %3 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %sum = memref.alloc() : memref<2xf32>
  linalg.add ins(%1, %2 : memref<2xf32>, memref<2xf32>) outs(%sum : memref<2xf32>)
  %first = memref.subview %3[0] [1] [1] : memref<2xf32> to memref<f32>
  %4 = affine.load %first[] : memref<f32>
  affine.store %4, %sum[0] : memref<2xf32>
  return %sum : memref<2xf32>
}

// -----

// The two arguments may be one buffer, and the second iteration reads after the first has written.
func.func @written_meanwhile(%m: memref<2xf32>, %other: memref<2xf32>) {
  %0 = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %1 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  affine.for %i = 0 to 2 {
    %2 = affine.load %1[%i] : memref<2xf32>
    affine.store %2, %other[1 - %i] : memref<2xf32>
  }
  return
}

// -----

func.func @written_through_a_view(%m: memref<2xf32>, %x: f32) -> (f32, f32) {
  %0 = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %1 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  %2 = bufferization.to_buffer %0 : tensor<2xf32> to memref<2xf32>
  %first = memref.subview %1[0] [1] [1] : memref<2xf32> to memref<f32>
  affine.store %x, %first[] : memref<f32>
  %3 = affine.load %1[0] : memref<2xf32>
  %4 = affine.load %2[0] : memref<2xf32>
  return %3, %4 : f32, f32
}

// -----

func.func @dealloc_base_of_clone(%m: memref<2xf32>, %p: i1) -> i1 {
  %0 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<2xf32> -> memref<f32>, index, index, index
  %1 = bufferization.dealloc (%base : memref<f32>) if (%p) retain (%0 : memref<2xf32>)
  return %1 : i1
}
