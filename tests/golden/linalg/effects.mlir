// pipeline: builtin.module(func.func(cse,loop-invariant-code-motion))

// Ops on tensors are shared and dropped. Those on buffers stay, and part the loads around them.
func.func @cse(%s: i32, %t: tensor<4xi32>, %m: memref<i32>) -> (tensor<4xi32>, tensor<4xi32>, i32, i32, i32) {
  %before = memref.load %m[] : memref<i32>
  %0 = linalg.fill ins(%s : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %1 = linalg.fill ins(%s : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %unused = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %between = memref.load %m[] : memref<i32>
  linalg.fill ins(%s : i32) outs(%m : memref<i32>)
  %after = memref.load %m[] : memref<i32>
  return %0, %1, %before, %between, %after : tensor<4xi32>, tensor<4xi32>, i32, i32, i32
}

// -----

func.func @body_with_effects(%t: tensor<4xi32>, %m: memref<i32>) {
  %0 = linalg.map outs(%t : tensor<4xi32>) (%x: i32) {
    memref.store %x, %m[] : memref<i32>
    linalg.yield %x : i32
  }
  return
}

// -----

// Dynamic sizes may disagree and a divisor may be zero, so those two ops stay in the loop.
func.func @hoist(%n: index, %s: i32, %t: tensor<4xi32>, %d: tensor<?xi32>, %e: tensor<?xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %t, %q = %t, %u = %d, %v = %d) -> (tensor<4xi32>, tensor<4xi32>, tensor<?xi32>, tensor<?xi32>) {
    %0 = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %1 = linalg.div ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %2 = linalg.fill ins(%s : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
    %3 = linalg.copy ins(%e : tensor<?xi32>) outs(%d : tensor<?xi32>) -> tensor<?xi32>
    scf.yield %0, %1, %2, %3 : tensor<4xi32>, tensor<4xi32>, tensor<?xi32>, tensor<?xi32>
  }
  return %r#0, %r#1, %r#2, %r#3 : tensor<4xi32>, tensor<4xi32>, tensor<?xi32>, tensor<?xi32>
}
