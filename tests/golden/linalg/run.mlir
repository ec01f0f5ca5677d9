// run: main

// A reduction sees its running value, and `index` the loops.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = arith.constant dense<[100, 200]> : tensor<2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<2x3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %j = linalg.index 1 : index
    %weight = arith.index_cast %j : index to i32
    %term = arith.muli %x, %weight : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  %all = vector.transfer_read %0[%c0], %pad : tensor<2xi32>, vector<2xi32>
  vector.print %all : vector<2xi32>
  %init_all = vector.transfer_read %init[%c0], %pad : tensor<2xi32>, vector<2xi32>
  vector.print %init_all : vector<2xi32>
  return
}

// -----

// Signed and unsigned casts, strides and dilations.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %a = arith.constant dense<[[-1, 2]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[3], [4]]> : tensor<2x1xi8>
  %zero = arith.constant dense<0> : tensor<1x1xi32>
  %signed = linalg.matmul ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%zero : tensor<1x1xi32>) -> tensor<1x1xi32>
  %unsigned = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%zero : tensor<1x1xi32>) -> tensor<1x1xi32>
  %image = arith.constant dense<[[[1, 2, 4, 8, 16, 32]]]> : tensor<1x1x6xi32>
  %window = tensor.empty() : tensor<2xi32>
  %init = arith.constant dense<0> : tensor<1x1x2xi32>
  %pooled = linalg.pooling_ncw_sum {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>} ins(%image, %window : tensor<1x1x6xi32>, tensor<2xi32>) outs(%init : tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  %signed_all = vector.transfer_read %signed[%c0, %c0], %pad : tensor<1x1xi32>, vector<1x1xi32>
  vector.print %signed_all : vector<1x1xi32>
  %unsigned_all = vector.transfer_read %unsigned[%c0, %c0], %pad : tensor<1x1xi32>, vector<1x1xi32>
  vector.print %unsigned_all : vector<1x1xi32>
  %pooled_all = vector.transfer_read %pooled[%c0, %c0, %c0], %pad : tensor<1x1x2xi32>, vector<1x1x2xi32>
  vector.print %pooled_all : vector<1x1x2xi32>
  return
}

// -----

// Buffers are written in place.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %m = memref.alloca() : memref<2x2xf32>
  %low = arith.constant -1.0 : f64
  %high = arith.constant 1.0 : f64
  %seed = arith.constant 7 : i32
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%m : memref<2x2xf32>)
  linalg.square ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>)
  %m_all = vector.transfer_read %m[%c0, %c0], %pad : memref<2x2xf32>, vector<2x2xf32>
  vector.print %m_all : vector<2x2xf32>
  return
}

// -----

// Packing pads the last tile, and unpacking drops that.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %nine = arith.constant 9 : i32
  %tiles = tensor.empty() : tensor<2x1x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %packed = linalg.pack %a padding_value(%nine : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %tiles : tensor<2x3xi32> -> tensor<2x1x2x2xi32>
  %again = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %plain : tensor<2x1x2x2xi32> -> tensor<2x3xi32>
  %packed_all = vector.transfer_read %packed[%c0, %c0, %c0, %c0], %pad : tensor<2x1x2x2xi32>, vector<2x1x2x2xi32>
  vector.print %packed_all : vector<2x1x2x2xi32>
  %again_all = vector.transfer_read %again[%c0, %c0], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %again_all : vector<2x3xi32>
  return
}

// -----

// Large inputs do not overflow.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %a = arith.constant dense<[[1000.0, 0.0], [1000.0, 1.0986123]]> : tensor<2x2xf32>
  %shares = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %shares_all = vector.transfer_read %shares[%c0, %c0], %pad : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %shares_all : vector<2x2xf32>
  return
}

// -----

// (1 + 2i)(3 - i) + (1 + i) is 6 + 6i, and that over 1 + i, less 1 + i, is 5 - i.
func.func @main() {
  %a = arith.constant dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>
  %b = arith.constant dense<(3.0, -1.0)> : tensor<1xcomplex<f64>>
  %c = arith.constant dense<(1.0, 1.0)> : tensor<complex<f64>>
  %wide = linalg.copy ins(%a : tensor<1xcomplex<f32>>) outs(%b : tensor<1xcomplex<f64>>) -> tensor<1xcomplex<f64>>
  %0 = linalg.dot ins(%wide, %b : tensor<1xcomplex<f64>>, tensor<1xcomplex<f64>>) outs(%c : tensor<complex<f64>>) -> tensor<complex<f64>>
  %1 = linalg.div ins(%0, %c : tensor<complex<f64>>, tensor<complex<f64>>) outs(%c : tensor<complex<f64>>) -> tensor<complex<f64>>
  %2 = linalg.sub ins(%1, %c : tensor<complex<f64>>, tensor<complex<f64>>) outs(%c : tensor<complex<f64>>) -> tensor<complex<f64>>
  %z = tensor.extract %2[] : tensor<complex<f64>>
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  vector.print %re : f64
  vector.print %im : f64
  return
}

// -----

// The transforms of F_2_3 around an elementwise product are a convolution with a 3x3 filter.
func.func @main() {
  %filter = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x3x3x1xf64>
  %image = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x6x6x1xf64>
  %g = tensor.empty() : tensor<4x4x1x1xf64>
  %d = tensor.empty() : tensor<4x4x2x2x1x1xf64>
  %init = arith.constant dense<1.0> : tensor<1x4x4x1xf64>
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf64>) outs(%g : tensor<4x4x1x1xf64>) -> tensor<4x4x1x1xf64>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x6x1xf64>) outs(%d : tensor<4x4x2x2x1x1xf64>) -> tensor<4x4x2x2x1x1xf64>
  %2 = linalg.broadcast ins(%0 : tensor<4x4x1x1xf64>) outs(%d : tensor<4x4x2x2x1x1xf64>) dimensions = [2, 3]
  %3 = linalg.mul ins(%1, %2 : tensor<4x4x2x2x1x1xf64>, tensor<4x4x2x2x1x1xf64>) outs(%d : tensor<4x4x2x2x1x1xf64>) -> tensor<4x4x2x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_3) ins(%3 : tensor<4x4x2x2x1x1xf64>) outs(%init : tensor<1x4x4x1xf64>) -> tensor<1x4x4x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x6x1xf64>, tensor<1x3x3x1xf64>) outs(%init : tensor<1x4x4x1xf64>) -> tensor<1x4x4x1xf64>
  %error = linalg.sub ins(%fast, %plain : tensor<1x4x4x1xf64>, tensor<1x4x4x1xf64>) outs(%init : tensor<1x4x4x1xf64>) -> tensor<1x4x4x1xf64>
  %true = arith.constant dense<true> : tensor<i1>
  %close = linalg.reduce ins(%error : tensor<1x4x4x1xf64>) outs(%true : tensor<i1>) dimensions = [0, 1, 2, 3] (%x: f64, %all: i1) {
    %bound = arith.constant 1.0e-9 : f64
    %size = math.absf %x : f64
    %small = arith.cmpf olt, %size, %bound : f64
    %both = arith.andi %all, %small : i1
    linalg.yield %both : i1
  }
  %answer = tensor.extract %close[] : tensor<i1>
  vector.print %answer : i1
  return
}

func.func @scatter(%y: index, %x: index) -> f64 {
  %0 = arith.muli %y, %y : index
  %1 = arith.subi %0, %x : index
  %2 = arith.index_cast %1 : index to i32
  %3 = arith.sitofp %2 : i32 to f64
  %4 = math.cos %3 : f64
  return %4 : f64
}

// -----

// The transforms of F_4_3 around an elementwise product are a convolution with a 3x1 filter.
func.func @main() {
  %filter = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x3x1x1xf64>
  %image = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x10x2x1xf64>
  %g = tensor.empty() : tensor<6x1x1x1xf64>
  %d = tensor.empty() : tensor<6x1x2x2x1x1xf64>
  %init = arith.constant dense<1.0> : tensor<1x8x2x1xf64>
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x1x1xf64>) outs(%g : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x10x2x1xf64>) outs(%d : tensor<6x1x2x2x1x1xf64>) -> tensor<6x1x2x2x1x1xf64>
  %2 = linalg.broadcast ins(%0 : tensor<6x1x1x1xf64>) outs(%d : tensor<6x1x2x2x1x1xf64>) dimensions = [2, 3]
  %3 = linalg.mul ins(%1, %2 : tensor<6x1x2x2x1x1xf64>, tensor<6x1x2x2x1x1xf64>) outs(%d : tensor<6x1x2x2x1x1xf64>) -> tensor<6x1x2x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_4_3) ins(%3 : tensor<6x1x2x2x1x1xf64>) outs(%init : tensor<1x8x2x1xf64>) -> tensor<1x8x2x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x10x2x1xf64>, tensor<1x3x1x1xf64>) outs(%init : tensor<1x8x2x1xf64>) -> tensor<1x8x2x1xf64>
  %error = linalg.sub ins(%fast, %plain : tensor<1x8x2x1xf64>, tensor<1x8x2x1xf64>) outs(%init : tensor<1x8x2x1xf64>) -> tensor<1x8x2x1xf64>
  %true = arith.constant dense<true> : tensor<i1>
  %close = linalg.reduce ins(%error : tensor<1x8x2x1xf64>) outs(%true : tensor<i1>) dimensions = [0, 1, 2, 3] (%x: f64, %all: i1) {
    %bound = arith.constant 1.0e-9 : f64
    %size = math.absf %x : f64
    %small = arith.cmpf olt, %size, %bound : f64
    %both = arith.andi %all, %small : i1
    linalg.yield %both : i1
  }
  %answer = tensor.extract %close[] : tensor<i1>
  vector.print %answer : i1
  return
}

func.func @scatter(%y: index, %x: index) -> f64 {
  %0 = arith.muli %y, %y : index
  %1 = arith.subi %0, %x : index
  %2 = arith.index_cast %1 : index to i32
  %3 = arith.sitofp %2 : i32 to f64
  %4 = math.cos %3 : f64
  return %4 : f64
}

// -----

// The transforms of F_2_5 around an elementwise product are a convolution with a 1x5 filter.
func.func @main() {
  %filter = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x1x5x1xf64>
  %image = tensor.generate {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %value = func.call @scatter(%y, %x) : (index, index) -> f64
    tensor.yield %value : f64
  } : tensor<1x2x8x1xf64>
  %g = tensor.empty() : tensor<1x6x1x1xf64>
  %d = tensor.empty() : tensor<1x6x2x2x1x1xf64>
  %init = arith.constant dense<1.0> : tensor<1x2x4x1xf64>
  %0 = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : tensor<1x1x5x1xf64>) outs(%g : tensor<1x6x1x1xf64>) -> tensor<1x6x1x1xf64>
  %1 = linalg.winograd_input_transform fmr(F_2_5) ins(%image : tensor<1x2x8x1xf64>) outs(%d : tensor<1x6x2x2x1x1xf64>) -> tensor<1x6x2x2x1x1xf64>
  %2 = linalg.broadcast ins(%0 : tensor<1x6x1x1xf64>) outs(%d : tensor<1x6x2x2x1x1xf64>) dimensions = [2, 3]
  %3 = linalg.mul ins(%1, %2 : tensor<1x6x2x2x1x1xf64>, tensor<1x6x2x2x1x1xf64>) outs(%d : tensor<1x6x2x2x1x1xf64>) -> tensor<1x6x2x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_5) ins(%3 : tensor<1x6x2x2x1x1xf64>) outs(%init : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x2x8x1xf64>, tensor<1x1x5x1xf64>) outs(%init : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %error = linalg.sub ins(%fast, %plain : tensor<1x2x4x1xf64>, tensor<1x2x4x1xf64>) outs(%init : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %true = arith.constant dense<true> : tensor<i1>
  %close = linalg.reduce ins(%error : tensor<1x2x4x1xf64>) outs(%true : tensor<i1>) dimensions = [0, 1, 2, 3] (%x: f64, %all: i1) {
    %bound = arith.constant 1.0e-9 : f64
    %size = math.absf %x : f64
    %small = arith.cmpf olt, %size, %bound : f64
    %both = arith.andi %all, %small : i1
    linalg.yield %both : i1
  }
  %answer = tensor.extract %close[] : tensor<i1>
  vector.print %answer : i1
  return
}

func.func @scatter(%y: index, %x: index) -> f64 {
  %0 = arith.muli %y, %y : index
  %1 = arith.subi %0, %x : index
  %2 = arith.index_cast %1 : index to i32
  %3 = arith.sitofp %2 : i32 to f64
  %4 = math.cos %3 : f64
  return %4 : f64
}

// -----

// Tensors must agree on each size.
func.func @main() {
  %c2 = arith.constant 2 : index
  %a = tensor.empty(%c2) : tensor<?xi32>
  %b = tensor.empty() : tensor<3xi32>
  %0 = linalg.copy ins(%a : tensor<?xi32>) outs(%b : tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

// A buffer must be large enough.
func.func @main() {
  %c4 = arith.constant 4 : index
  %a = memref.alloca(%c4) : memref<?xi32>
  %b = memref.alloca() : memref<3xi32>
  linalg.copy ins(%a : memref<?xi32>) outs(%b : memref<3xi32>)
  return
}

// -----

// A partial tile needs a padding value.
func.func @main() {
  %c3 = arith.constant 3 : index
  %a = tensor.empty(%c3) : tensor<?xi32>
  %b = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<?xi32> -> tensor<2x2xi32>
  return
}

// -----

// A fault in a body that is not written out is reported at the op.
func.func @main() {
  %a = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = linalg.div ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return
}
