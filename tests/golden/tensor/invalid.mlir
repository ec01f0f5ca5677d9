func.func @f(%n: index) {
  %0 = tensor.empty(%n) : tensor<4xf32>
  return
}

// -----

func.func @f(%n: index) {
  %0 = tensor.empty() : tensor<*xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %y: f64) {
  %0 = "tensor.from_elements"(%x, %y) : (f32, f64) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    "other.end"() : () -> ()
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = "tensor.generate"() ({}) : () -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  scf.execute_region { tensor.yield %x : f32 }
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  %0 = tensor.rank %m : memref<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract %t[] : tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) {
  %0 = tensor.insert %x into %t[%i, %i] : tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi64>
  return
}

// -----

func.func @f(%t: tensor<4xi64>) {
  %0 = tensor.bitcast %t : tensor<4xi64> to tensor<4xindex>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %s: tensor<?xi32>) {
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<?xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[1, 0]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.collapse_shape %t [] : tensor<4xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<?x2xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2x2xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0, 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[-1] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[1] [2] [3] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.insert_slice %t into %t[1] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.insert_slice %t into %t[0] [3] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (2) { scf.forall.in_parallel { tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32> } }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %t low[1, 1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f64) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f64
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %at: tensor<2x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %at: tensor<2xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %at: tensor<2x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %at: tensor<4x1xindex>) {
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xindex>) -> tensor<4xf32>
  return
}
