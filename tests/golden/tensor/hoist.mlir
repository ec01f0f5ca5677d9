// pipeline: builtin.module(func.func(loop-invariant-code-motion))

// The loop may not run, so only ops that cannot go out of bounds leave it.
func.func @hoist(%t: tensor<4xf32>, %d: tensor<?xf32>, %n: index, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %j = %c0 to %n step %c1 iter_args(%acc = %zero) -> f32 {
    %size = tensor.dim %d, %c0 : tensor<?xf32>
    %safe_splat = tensor.splat %zero[%size] : tensor<?xf32>
    %safe_slice = tensor.extract_slice %t[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %safe = tensor.extract %safe_slice[%c1] : tensor<2xf32>
    %root = math.absf %safe : f32
    %asserted = tensor.cast %safe_splat : tensor<?xf32> to tensor<2xf32>
    %slice = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %both = arith.addf %asserted, %slice : tensor<2xf32>
    %element = tensor.extract %both[%i] : tensor<2xf32>
    %next = math.fma %root, %element, %acc : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
