func.func @create(%x: f32, %n: index) {
  %0 = tensor.empty() : tensor<f32>
  %1 = tensor.empty(%n, %n) {note} : tensor<?x2x?xf32, "sparse">
  %2 = tensor.splat %x : tensor<2x3xf32>
  %3 = tensor.splat %x[%n, %n] : tensor<?x?xf32>
  %4 = tensor.from_elements %x, %x : tensor<2x1xf32>
  %5 = tensor.from_elements %n : tensor<index>
  %6 = tensor.from_elements : tensor<0xf32>
  %7 = tensor.generate %n {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } {note} : tensor<?x3xf32>
  %8 = tensor.generate {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32>
  return
}

// -----

func.func @access(%t: tensor<?x4xf32>, %u: tensor<*xf32>, %s: tensor<f32>, %i: index) {
  %0 = tensor.rank %u : tensor<*xf32>
  %1 = tensor.dim {note} %u, %i : tensor<*xf32>
  %2 = tensor.extract %t[%i, %i] : tensor<?x4xf32>
  %3 = tensor.extract %s[] : tensor<f32>
  %4 = tensor.insert %2 into %t[%i, %i] : tensor<?x4xf32>
  %5 = tensor.insert %2 into %s[] {note} : tensor<f32>
  return
}

// -----

func.func @retype(%t: tensor<?x4xf32>, %sizes: tensor<3xi32>, %any: tensor<?xindex>, %one: tensor<f32>, %n: index) {
  %0 = tensor.cast %t : tensor<?x4xf32> to tensor<2x?xf32>
  %1 = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  %2 = tensor.bitcast %t : tensor<?x4xf32> to tensor<?x4xui32>
  %3 = tensor.reshape %t(%sizes) : (tensor<?x4xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
  %4 = tensor.reshape %1(%any) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  %5 = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %6 = tensor.expand_shape %t [[0, 1], [2, 3]] output_shape [%n, 3, 2, 2] : tensor<?x4xf32> into tensor<?x3x2x2xf32>
  %7 = tensor.expand_shape %one [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %8 = tensor.collapse_shape %7 [] : tensor<1x1xf32> into tensor<f32>
  return
}

// -----

func.func @parts(%t: tensor<?x4xf32>, %x: f32, %n: index) {
  %0 = tensor.extract_slice %t[%n, 0] [%n, 2] [1, 2] : tensor<?x4xf32> to tensor<?x2xf32>
  %1 = tensor.extract_slice %t[3, 0] [1, 4] [%n, 1] {note} : tensor<?x4xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %1 into %t[%n, 3] [1, 4] [1, -1] : tensor<4xf32> into tensor<?x4xf32>
  %3 = tensor.concat dim(1) %t, %0 : (tensor<?x4xf32>, tensor<?x2xf32>) -> tensor<5x6xf32>
  %4 = tensor.pad %t low[%n, 1] high[0, 2] {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  %5 = tensor.pad %t nofold low[0, 0] high[0, %n] {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } {note} : tensor<?x4xf32> to tensor<3x9xf32>
  %6 = scf.forall (%i) in (%n) shared_outs(%out = %t) -> (tensor<?x4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x4xf32>
    }
  }
  return
}

// -----

func.func @gather(%t: tensor<3x4x5xf32>, %at: tensor<?x2xi16>) {
  %0 = tensor.gather %t[%at] gather_dims([0, 2]) : (tensor<3x4x5xf32>, tensor<?x2xi16>) -> tensor<?x1x4x1xf32>
  %1 = tensor.gather %t[%at] gather_dims([0, 1]) unique : (tensor<3x4x5xf32>, tensor<?x2xi16>) -> tensor<?x5xf32>
  %2 = tensor.scatter %1 into %t[%at] scatter_dims([0, 1]) unique : (tensor<?x5xf32>, tensor<3x4x5xf32>, tensor<?x2xi16>) -> tensor<3x4x5xf32>
  return
}

// -----

// A stored file may use the dialect's name for ops of its own.
"tensor.my_op"() : () -> ()
