// pipeline: builtin.module(cse)

// Each buffer may be written, so the two stay apart.
func.func @storage(%t: tensor<2xf32>, %x: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %1 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  memref.store %x, %0[%c0] : memref<2xf32>
  %2 = bufferization.to_tensor %1 : memref<2xf32> to tensor<2xf32>
  %3 = bufferization.to_tensor %1 : memref<2xf32> to tensor<2xf32>
  %4 = bufferization.materialize_in_destination %t in %2 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %5 = bufferization.materialize_in_destination %t in %3 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  bufferization.materialize_in_destination %t in writable %0 : (tensor<2xf32>, memref<2xf32>) -> ()
  return %4, %5 : tensor<2xf32>, tensor<2xf32>
}
