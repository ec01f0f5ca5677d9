func.func @fill(%a: f32, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.fill ins(%a : f32) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @fill_rng_2d(%a: f64, %b: f64, %c: i32, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @copy(%a: tensor<2x3xi8>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.copy ins(%a : tensor<2x3xi8>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @elementwise(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @exp(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.exp ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @log(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.log ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @abs(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.abs ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @ceil(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.ceil ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @floor(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.floor ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @negf(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.negf ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @reciprocal(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.reciprocal ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @round(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.round ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @sqrt(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.sqrt ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @rsqrt(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.rsqrt ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @square(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.square ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @tanh(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.tanh ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @erf(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.erf ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @add(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.add ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @sub(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.sub ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @mul(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.mul ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @div(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.div ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @div_unsigned(%a: tensor<2x3xi16>, %b: tensor<2x3xi16>, %out: tensor<2x3xi16>) -> tensor<2x3xi16> {
  %0 = linalg.div_unsigned ins(%a, %b : tensor<2x3xi16>, tensor<2x3xi16>) outs(%out : tensor<2x3xi16>) -> tensor<2x3xi16>
  return %0 : tensor<2x3xi16>
}

// -----

func.func @max(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.max ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @min(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.min ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @powf(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.powf ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @select(%a: tensor<2x3xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.select ins(%a, %b, %c : tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @contract(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @matmul(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @batch_matmul(%a: tensor<2x3x1xf32>, %b: tensor<2x1x4xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.batch_matmul ins(%a, %b : tensor<2x3x1xf32>, tensor<2x1x4xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @batch_reduce_matmul(%a: tensor<2x3x1xf32>, %b: tensor<2x1x4xf32>, %out: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = linalg.batch_reduce_matmul ins(%a, %b : tensor<2x3x1xf32>, tensor<2x1x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// -----

func.func @quantized_matmul(%a: tensor<2x4xi8>, %b: tensor<4x3xi8>, %c: i32, %d: i32, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.quantized_matmul ins(%a, %b, %c, %d : tensor<2x4xi8>, tensor<4x3xi8>, i32, i32) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// -----

func.func @quantized_batch_matmul(%a: tensor<2x3x1xi8>, %b: tensor<2x1x4xi8>, %c: i32, %d: i32, %out: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.quantized_batch_matmul ins(%a, %b, %c, %d : tensor<2x3x1xi8>, tensor<2x1x4xi8>, i32, i32) outs(%out : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

// -----

func.func @mmt4d(%a: tensor<2x4x1x3xf32>, %b: tensor<3x4x2x3xf32>, %out: tensor<2x3x1x2xf32>) -> tensor<2x3x1x2xf32> {
  %0 = linalg.mmt4d ins(%a, %b : tensor<2x4x1x3xf32>, tensor<3x4x2x3xf32>) outs(%out : tensor<2x3x1x2xf32>) -> tensor<2x3x1x2xf32>
  return %0 : tensor<2x3x1x2xf32>
}

// -----

func.func @batch_mmt4d(%a: tensor<2x3x1x2x2xf32>, %b: tensor<2x4x1x3x2xf32>, %out: tensor<2x3x4x2x3xf32>) -> tensor<2x3x4x2x3xf32> {
  %0 = linalg.batch_mmt4d ins(%a, %b : tensor<2x3x1x2x2xf32>, tensor<2x4x1x3x2xf32>) outs(%out : tensor<2x3x4x2x3xf32>) -> tensor<2x3x4x2x3xf32>
  return %0 : tensor<2x3x4x2x3xf32>
}

// -----

func.func @matvec(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %out: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.matvec ins(%a, %b : tensor<2x3xf32>, tensor<3xf32>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @vecmat(%a: tensor<3xf32>, %b: tensor<3x2xf32>, %out: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.vecmat ins(%a, %b : tensor<3xf32>, tensor<3x2xf32>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @batch_matvec(%a: tensor<2x3x4xf32>, %b: tensor<2x4xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.batch_matvec ins(%a, %b : tensor<2x3x4xf32>, tensor<2x4xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @batch_vecmat(%a: tensor<2x4xf32>, %b: tensor<2x4x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.batch_vecmat ins(%a, %b : tensor<2x4xf32>, tensor<2x4x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @dot(%a: tensor<2xf32>, %b: tensor<2xf32>, %out: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @conv_1d(%a: tensor<3xf32>, %b: tensor<2xf32>, %out: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.conv_1d ins(%a, %b : tensor<3xf32>, tensor<2xf32>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @conv_2d(%a: tensor<4x4xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.conv_2d ins(%a, %b : tensor<4x4xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @conv_3d(%a: tensor<3x5x5xf32>, %b: tensor<2x3x2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.conv_3d ins(%a, %b : tensor<3x5x5xf32>, tensor<2x3x2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @conv_1d_nwc_wcf(%a: tensor<2x8x2xf32>, %b: tensor<2x2x4xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x2xf32>, tensor<2x2x4xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @conv_1d_ncw_fcw(%a: tensor<2x1x10xf32>, %b: tensor<3x1x2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x1x10xf32>, tensor<3x1x2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @conv_2d_nhwc_hwcf(%a: tensor<2x7x6x2xf32>, %b: tensor<3x2x2x1xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x2xf32>, tensor<3x2x2x1xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @conv_2d_nhwc_fhwc(%a: tensor<2x7x6x2xf32>, %b: tensor<1x3x2x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x2xf32>, tensor<1x3x2x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @conv_2d_nhwc_hwcf_q(%a: tensor<2x7x6x2xi8>, %b: tensor<3x2x2x1xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x7x6x2xi8>, tensor<3x2x2x1xi8>, i32, i32) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @conv_2d_nhwc_fhwc_q(%a: tensor<2x7x6x2xi8>, %b: tensor<1x3x2x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x7x6x2xi8>, tensor<1x3x2x2xi8>, i32, i32) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @conv_2d_nchw_fchw_q(%a: tensor<2x2x9x3xi8>, %b: tensor<3x2x3x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x2x9x3xi8>, tensor<3x2x3x2xi8>, i32, i32) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @conv_2d_nchw_fchw(%a: tensor<2x2x9x3xf32>, %b: tensor<3x2x3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.conv_2d_nchw_fchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x2x9x3xf32>, tensor<3x2x3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @conv_2d_ngchw_fgchw(%a: tensor<2x3x3x3x4xf32>, %b: tensor<4x3x3x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x3x3x4xf32>, tensor<4x3x3x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @conv_2d_ngchw_gfchw(%a: tensor<2x3x3x3x4xf32>, %b: tensor<3x4x3x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x3x3x4xf32>, tensor<3x4x3x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @conv_2d_nhwgc_gfhwc(%a: tensor<2x7x6x1x1xf32>, %b: tensor<1x2x3x2x1xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1x1xf32>, tensor<1x2x3x2x1xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @conv_2d_nhwgc_gfhwc_q(%a: tensor<2x7x6x1x1xi8>, %b: tensor<1x2x3x2x1xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32> {
  %0 = linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x7x6x1x1xi8>, tensor<1x2x3x2x1xi8>, i32, i32) outs(%out : tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32>
  return %0 : tensor<2x3x4x1x2xi32>
}

// -----

func.func @conv_2d_ngchw_gfchw_q(%a: tensor<2x3x3x3x4xi8>, %b: tensor<3x4x3x3x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32> {
  %0 = linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x3x3x3x4xi8>, tensor<3x4x3x3x2xi8>, i32, i32) outs(%out : tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32>
  return %0 : tensor<2x3x4x1x2xi32>
}

// -----

func.func @conv_3d_ndhwc_dhwcf(%a: tensor<2x6x8x3x3xf32>, %b: tensor<2x3x2x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x3xf32>, tensor<2x3x2x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @conv_3d_ndhwc_dhwcf_q(%a: tensor<2x6x8x3x3xi8>, %b: tensor<2x3x2x3x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32> {
  %0 = linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b, %c, %d : tensor<2x6x8x3x3xi8>, tensor<2x3x2x3x2xi8>, i32, i32) outs(%out : tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32>
  return %0 : tensor<2x3x4x1x2xi32>
}

// -----

func.func @conv_3d_ncdhw_fcdhw(%a: tensor<2x3x8x5x6xf32>, %b: tensor<3x3x2x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x3x8x5x6xf32>, tensor<3x3x2x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @depthwise_conv_1d_nwc_wc(%a: tensor<2x8x4xf32>, %b: tensor<2x4xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xf32>, tensor<2x4xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @depthwise_conv_1d_ncw_cw(%a: tensor<2x4x8xf32>, %b: tensor<4x2xf32>, %out: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %0 = linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x4x8xf32>, tensor<4x2xf32>) outs(%out : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// -----

func.func @depthwise_conv_1d_nwc_wcm(%a: tensor<2x8x4xf32>, %b: tensor<2x4x1xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xf32>, tensor<2x4x1xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc(%a: tensor<2x7x6x1xf32>, %b: tensor<3x2x1xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xf32>, tensor<3x2x1xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @depthwise_conv_2d_nchw_chw(%a: tensor<2x1x7x6xf32>, %b: tensor<1x3x2xf32>, %out: tensor<2x1x3x4xf32>) -> tensor<2x1x3x4xf32> {
  %0 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x1x7x6xf32>, tensor<1x3x2xf32>) outs(%out : tensor<2x1x3x4xf32>) -> tensor<2x1x3x4xf32>
  return %0 : tensor<2x1x3x4xf32>
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc_q(%a: tensor<2x7x6x1xi8>, %b: tensor<3x2x1xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x7x6x1xi8>, tensor<3x2x1xi8>, i32, i32) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm(%a: tensor<2x7x6x1xf32>, %b: tensor<3x2x1x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xf32>, tensor<3x2x1x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: tensor<2x7x6x1xi8>, %b: tensor<3x2x1x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x7x6x1xi8>, tensor<3x2x1x2xi8>, i32, i32) outs(%out : tensor<2x3x4x1x2xi32>) -> tensor<2x3x4x1x2xi32>
  return %0 : tensor<2x3x4x1x2xi32>
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwc(%a: tensor<2x6x8x3x1xf32>, %b: tensor<2x3x2x1xf32>, %out: tensor<2x3x4x1x1xf32>) -> tensor<2x3x4x1x1xf32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x1xf32>, tensor<2x3x2x1xf32>) outs(%out : tensor<2x3x4x1x1xf32>) -> tensor<2x3x4x1x1xf32>
  return %0 : tensor<2x3x4x1x1xf32>
}

// -----

func.func @depthwise_conv_3d_ncdhw_cdhw(%a: tensor<2x1x6x8x3xf32>, %b: tensor<1x2x3x2xf32>, %out: tensor<2x1x3x4x1xf32>) -> tensor<2x1x3x4x1xf32> {
  %0 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x1x6x8x3xf32>, tensor<1x2x3x2xf32>) outs(%out : tensor<2x1x3x4x1xf32>) -> tensor<2x1x3x4x1xf32>
  return %0 : tensor<2x1x3x4x1xf32>
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: tensor<2x6x8x3x3xf32>, %b: tensor<2x3x2x3x2xf32>, %out: tensor<2x3x4x1x3x2xf32>) -> tensor<2x3x4x1x3x2xf32> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x3xf32>, tensor<2x3x2x3x2xf32>) outs(%out : tensor<2x3x4x1x3x2xf32>) -> tensor<2x3x4x1x3x2xf32>
  return %0 : tensor<2x3x4x1x3x2xf32>
}

// -----

func.func @pooling_nhwc_sum(%a: tensor<2x7x6x1xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.pooling_nhwc_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @pooling_nchw_sum(%a: tensor<2x3x9x3xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.pooling_nchw_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x9x3xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @pooling_nhwc_max(%a: tensor<2x7x6x1xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.pooling_nhwc_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @pooling_nhwc_max_unsigned(%a: tensor<2x7x6x1xi8>, %b: tensor<3x2xi8>, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xi8>, tensor<3x2xi8>) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @pooling_nchw_max(%a: tensor<2x3x9x3xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.pooling_nchw_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x9x3xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @pooling_nhwc_min(%a: tensor<2x7x6x1xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32> {
  %0 = linalg.pooling_nhwc_min {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xf32>, tensor<3x2xf32>) outs(%out : tensor<2x3x4x1xf32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// -----

func.func @pooling_nhwc_min_unsigned(%a: tensor<2x7x6x1xi8>, %b: tensor<3x2xi8>, %out: tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32> {
  %0 = linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : tensor<2x7x6x1xi8>, tensor<3x2xi8>) outs(%out : tensor<2x3x4x1xi32>) -> tensor<2x3x4x1xi32>
  return %0 : tensor<2x3x4x1xi32>
}

// -----

func.func @pooling_nwc_sum(%a: tensor<2x8x4xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.pooling_nwc_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xf32>, tensor<2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @pooling_ncw_sum(%a: tensor<2x3x10xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.pooling_ncw_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x3x10xf32>, tensor<2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @pooling_nwc_max(%a: tensor<2x8x4xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.pooling_nwc_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xf32>, tensor<2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @pooling_nwc_max_unsigned(%a: tensor<2x8x4xi8>, %b: tensor<2xi8>, %out: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_max_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xi8>, tensor<2xi8>) outs(%out : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

// -----

func.func @pooling_ncw_max(%a: tensor<2x3x10xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.pooling_ncw_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x3x10xf32>, tensor<2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @pooling_nwc_min(%a: tensor<2x8x4xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.pooling_nwc_min {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xf32>, tensor<2xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

func.func @pooling_nwc_min_unsigned(%a: tensor<2x8x4xi8>, %b: tensor<2xi8>, %out: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.pooling_nwc_min_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : tensor<2x8x4xi8>, tensor<2xi8>) outs(%out : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

// -----

func.func @pooling_ndhwc_sum(%a: tensor<2x6x8x3x2xf32>, %b: tensor<2x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x2xf32>, tensor<2x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @pooling_ndhwc_max(%a: tensor<2x6x8x3x2xf32>, %b: tensor<2x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x2xf32>, tensor<2x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}

// -----

func.func @pooling_ndhwc_min(%a: tensor<2x6x8x3x2xf32>, %b: tensor<2x3x2xf32>, %out: tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32> {
  %0 = linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x8x3x2xf32>, tensor<2x3x2xf32>) outs(%out : tensor<2x3x4x1x2xf32>) -> tensor<2x3x4x1x2xf32>
  return %0 : tensor<2x3x4x1x2xf32>
}
