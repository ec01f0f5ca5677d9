func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %v: vector<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%v : vector<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%r: tensor<*xf32>, %t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%r : tensor<*xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%q : tensor<4x4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %u: tensor<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%u : tensor<5xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%i: tensor<4xi32>, %t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%i : tensor<4xi32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0, %x1 : f32, f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%i: tensor<4xi32>, %t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%i : tensor<4xi32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: i32, %x1: f32):
    linalg.yield %x0 : i32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %j = linalg.index 1 : index
    linalg.yield %x0 : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    "other.end"() : () -> ()
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {} -> tensor<4xf32>
  return
}

// -----

func.func @f() {
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f() {
  "other.op"() ({
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.add ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.add ins(%t : tensor<4xf32>) outs(%t, %t : tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %i: tensor<4xi32>) {
  linalg.add ins(%t, %i : tensor<4xf32>, tensor<4xi32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xindex>) {
  linalg.add ins(%x, %x : tensor<4xindex>, tensor<4xindex>) outs(%x : tensor<4xindex>) -> tensor<4xindex>
  return
}

// -----

func.func @f(%i: tensor<4xi32>) {
  linalg.exp ins(%i : tensor<4xi32>) outs(%i : tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.div_unsigned ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xindex>, %t: tensor<4xf32>) {
  linalg.copy ins(%x : tensor<4xindex>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.fill ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%s: f32, %i: tensor<4xi32>) {
  linalg.fill ins(%s : f32) outs(%i : tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<cos> ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%w: tensor<1x4x1xf32>, %k: tensor<1x1x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%w, %k : tensor<1x4x1xf32>, tensor<1x1x1xf32>) outs(%w : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%w: tensor<1x4x1xf32>, %k: tensor<1x1x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%w, %k : tensor<1x4x1xf32>, tensor<1x1x1xf32>) outs(%w : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%w: tensor<1x4x1xf32>, %k: tensor<1x1x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%w, %k : tensor<1x4x1xf32>, tensor<1x1x1xf32>) outs(%w : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : tensor<4x4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %q: tensor<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%t, %q : tensor<4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : tensor<4x4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%b: tensor<4x4x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%b, %b : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%b : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %b: tensor<4x4x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%q, %b : tensor<4x4xf32>, tensor<4x4x4xf32>) outs(%b : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %z: tensor<f32>) {
  linalg.contract ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%z : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %t: tensor<4xf32>, %z: tensor<f32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>] ins(%q, %t : tensor<4x4xf32>, tensor<4xf32>) outs(%z : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %z: tensor<f32>) {
  "linalg.dot"(%t, %t, %z) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    linalg.yield %x0 : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%d: tensor<?xf32>, %t: tensor<4xf32>) {
  linalg.map { arith.negf } ins(%d : tensor<?xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.map { arith.addf } ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %t: tensor<4xf32>) {
  linalg.reduce { arith.addf } ins(%q : tensor<4x4xf32>) outs(%t : tensor<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %z: tensor<f32>) {
  linalg.reduce { arith.addf } ins(%q : tensor<4x4xf32>) outs(%z : tensor<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>, %u: tensor<5xf32>) {
  linalg.reduce { arith.addf } ins(%q : tensor<4x4xf32>) outs(%u : tensor<5xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.reduce outs(%t : tensor<4xf32>) dimensions = [] (%x0: f32) {
    linalg.yield %x0 : f32
  }
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>) {
  linalg.transpose ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>) {
  linalg.transpose ins(%q : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @f(%o: tensor<2x3xf32>) {
  linalg.transpose ins(%o : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %q: tensor<4x4xf32>) {
  linalg.broadcast ins(%t : tensor<4xf32>) outs(%q : tensor<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%u: tensor<5xf32>, %q: tensor<4x4xf32>) {
  linalg.broadcast ins(%u : tensor<5xf32>) outs(%q : tensor<4x4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.softmax dimension(1) ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %u: tensor<5xf32>) {
  linalg.softmax dimension(0) ins(%t : tensor<4xf32>) outs(%u : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.softmax dimension(0) ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %p: tensor<2x2xf32>) {
  linalg.pack %t inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %p: tensor<2x2xf32>) {
  linalg.pack %t inner_dims_pos = [0] inner_tiles = [2, 1] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %q: tensor<4x4xf32>) {
  linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<4xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%u: tensor<5xf32>, %o: tensor<2x3xf32>) {
  linalg.pack %u inner_dims_pos = [0] inner_tiles = [3] into %o : tensor<5xf32> -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index, %p: tensor<2x2xf32>) {
  linalg.pack %t padding_value(%n : index) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index, %p: tensor<2x2xf32>) {
  linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%e: tensor<?x?xf32>, %d: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  linalg.unpack %e inner_dims_pos = [0] inner_tiles = [%zero] into %d : tensor<?x?xf32> -> tensor<?xf32>
  return
}

// -----

func.func @f(%q: tensor<4x4xf32>) {
  linalg.unpack %q outer_dims_perm = [0] inner_dims_pos = [] inner_tiles = [] into %q : tensor<4x4xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %g: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_2_5) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %g: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %h: tensor<4x4x1x1x2x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>) outs(%h : tensor<4x4x1x1x2x5xf32>) -> tensor<4x4x1x1x2x5xf32>
  return
}

// -----

func.func @f(%h: tensor<4x4x1x1x2x5xf32>, %f: tensor<2x3x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_4_3) ins(%h : tensor<4x4x1x1x2x5xf32>) outs(%f : tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32>
  return
}

// -----

func.func @f(%h: tensor<4x4x1x1x2x5xf32>, %f: tensor<2x3x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_2_3) ins(%h : tensor<4x4x1x1x2x5xf32>) outs(%f : tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32>
  return
}

// -----

// Only some of the complex dialect's ops are declared.
%0 = complex.constant [1.0, 2.0] : complex<f64>
