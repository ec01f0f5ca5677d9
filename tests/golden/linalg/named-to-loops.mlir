// pipeline: builtin.module(convert-linalg-to-loops)

func.func @fill(%a: f32, %out: memref<2x3xf32>) {
  linalg.fill ins(%a : f32) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @fill_rng_2d(%a: f64, %b: f64, %c: i32, %out: memref<2x3xf32>) {
  linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @copy(%a: memref<2x3xi8>, %out: memref<2x3xf32>) {
  linalg.copy ins(%a : memref<2x3xi8>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @elementwise(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @exp(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.exp ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @log(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.log ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @abs(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.abs ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @ceil(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.ceil ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @floor(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.floor ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @negf(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.negf ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @reciprocal(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.reciprocal ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @round(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.round ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @sqrt(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.sqrt ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @rsqrt(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.rsqrt ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @square(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.square ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @tanh(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.tanh ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @erf(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.erf ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @add(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.add ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @sub(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.sub ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @mul(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.mul ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @div(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.div ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @div_unsigned(%a: memref<2x3xi16>, %b: memref<2x3xi16>, %out: memref<2x3xi16>) {
  linalg.div_unsigned ins(%a, %b : memref<2x3xi16>, memref<2x3xi16>) outs(%out : memref<2x3xi16>)
  return
}

// -----

func.func @max(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.max ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @min(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.min ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @powf(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.powf ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @select(%a: memref<2x3xi1>, %b: memref<2x3xf32>, %c: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.select ins(%a, %b, %c : memref<2x3xi1>, memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @contract(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %out: memref<2x2xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----

func.func @matmul(%a: memref<2x4xf32>, %b: memref<4x3xf32>, %out: memref<2x3xf32>) {
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<4x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @batch_matmul(%a: memref<2x3x1xf32>, %b: memref<2x1x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<2x3x1xf32>, memref<2x1x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @batch_reduce_matmul(%a: memref<2x3x1xf32>, %b: memref<2x1x4xf32>, %out: memref<3x4xf32>) {
  linalg.batch_reduce_matmul ins(%a, %b : memref<2x3x1xf32>, memref<2x1x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @quantized_matmul(%a: memref<2x4xi8>, %b: memref<4x3xi8>, %c: i32, %d: i32, %out: memref<2x3xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : memref<2x4xi8>, memref<4x3xi8>, i32, i32) outs(%out : memref<2x3xi32>)
  return
}

// -----

func.func @quantized_batch_matmul(%a: memref<2x3x1xi8>, %b: memref<2x1x4xi8>, %c: i32, %d: i32, %out: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %c, %d : memref<2x3x1xi8>, memref<2x1x4xi8>, i32, i32) outs(%out : memref<2x3x4xi32>)
  return
}

// -----

func.func @mmt4d(%a: memref<2x4x1x3xf32>, %b: memref<3x4x2x3xf32>, %out: memref<2x3x1x2xf32>) {
  linalg.mmt4d ins(%a, %b : memref<2x4x1x3xf32>, memref<3x4x2x3xf32>) outs(%out : memref<2x3x1x2xf32>)
  return
}

// -----

func.func @batch_mmt4d(%a: memref<2x3x1x2x2xf32>, %b: memref<2x4x1x3x2xf32>, %out: memref<2x3x4x2x3xf32>) {
  linalg.batch_mmt4d ins(%a, %b : memref<2x3x1x2x2xf32>, memref<2x4x1x3x2xf32>) outs(%out : memref<2x3x4x2x3xf32>)
  return
}

// -----

func.func @matvec(%a: memref<2x3xf32>, %b: memref<3xf32>, %out: memref<2xf32>) {
  linalg.matvec ins(%a, %b : memref<2x3xf32>, memref<3xf32>) outs(%out : memref<2xf32>)
  return
}

// -----

func.func @vecmat(%a: memref<3xf32>, %b: memref<3x2xf32>, %out: memref<2xf32>) {
  linalg.vecmat ins(%a, %b : memref<3xf32>, memref<3x2xf32>) outs(%out : memref<2xf32>)
  return
}

// -----

func.func @batch_matvec(%a: memref<2x3x4xf32>, %b: memref<2x4xf32>, %out: memref<2x3xf32>) {
  linalg.batch_matvec ins(%a, %b : memref<2x3x4xf32>, memref<2x4xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @batch_vecmat(%a: memref<2x4xf32>, %b: memref<2x4x3xf32>, %out: memref<2x3xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x4xf32>, memref<2x4x3xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @dot(%a: memref<2xf32>, %b: memref<2xf32>, %out: memref<f32>) {
  linalg.dot ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%out : memref<f32>)
  return
}

// -----

func.func @conv_1d(%a: memref<3xf32>, %b: memref<2xf32>, %out: memref<2xf32>) {
  linalg.conv_1d ins(%a, %b : memref<3xf32>, memref<2xf32>) outs(%out : memref<2xf32>)
  return
}

// -----

func.func @conv_2d(%a: memref<4x4xf32>, %b: memref<3x2xf32>, %out: memref<2x3xf32>) {
  linalg.conv_2d ins(%a, %b : memref<4x4xf32>, memref<3x2xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @conv_3d(%a: memref<3x5x5xf32>, %b: memref<2x3x2xf32>, %out: memref<2x3x4xf32>) {
  linalg.conv_3d ins(%a, %b : memref<3x5x5xf32>, memref<2x3x2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @conv_1d_nwc_wcf(%a: memref<2x8x2xf32>, %b: memref<2x2x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x2xf32>, memref<2x2x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @conv_1d_ncw_fcw(%a: memref<2x1x10xf32>, %b: memref<3x1x2xf32>, %out: memref<2x3x4xf32>) {
  linalg.conv_1d_ncw_fcw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x1x10xf32>, memref<3x1x2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @conv_2d_nhwc_hwcf(%a: memref<2x7x6x2xf32>, %b: memref<3x2x2x1xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x2xf32>, memref<3x2x2x1xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @conv_2d_nhwc_fhwc(%a: memref<2x7x6x2xf32>, %b: memref<1x3x2x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x2xf32>, memref<1x3x2x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @conv_2d_nhwc_hwcf_q(%a: memref<2x7x6x2xi8>, %b: memref<3x2x2x1xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x7x6x2xi8>, memref<3x2x2x1xi8>, i32, i32) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x7x6x2xi8>, %b: memref<1x3x2x2xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x7x6x2xi8>, memref<1x3x2x2xi8>, i32, i32) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @conv_2d_nchw_fchw_q(%a: memref<2x2x9x3xi8>, %b: memref<3x2x3x2xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1xi32>) {
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x2x9x3xi8>, memref<3x2x3x2xi8>, i32, i32) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @conv_2d_nchw_fchw(%a: memref<2x2x9x3xf32>, %b: memref<3x2x3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x2x9x3xf32>, memref<3x2x3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @conv_2d_ngchw_fgchw(%a: memref<2x3x3x3x4xf32>, %b: memref<4x3x3x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x3x3x3x4xf32>, memref<4x3x3x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @conv_2d_ngchw_gfchw(%a: memref<2x3x3x3x4xf32>, %b: memref<3x4x3x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x3x3x3x4xf32>, memref<3x4x3x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @conv_2d_nhwgc_gfhwc(%a: memref<2x7x6x1x1xf32>, %b: memref<1x2x3x2x1xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1x1xf32>, memref<1x2x3x2x1xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x7x6x1x1xi8>, %b: memref<1x2x3x2x1xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1x2xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x7x6x1x1xi8>, memref<1x2x3x2x1xi8>, i32, i32) outs(%out : memref<2x3x4x1x2xi32>)
  return
}

// -----

func.func @conv_2d_ngchw_gfchw_q(%a: memref<2x3x3x3x4xi8>, %b: memref<3x4x3x3x2xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1x2xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x3x3x3x4xi8>, memref<3x4x3x3x2xi8>, i32, i32) outs(%out : memref<2x3x4x1x2xi32>)
  return
}

// -----

func.func @conv_3d_ndhwc_dhwcf(%a: memref<2x6x8x3x3xf32>, %b: memref<2x3x2x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x3xf32>, memref<2x3x2x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @conv_3d_ndhwc_dhwcf_q(%a: memref<2x6x8x3x3xi8>, %b: memref<2x3x2x3x2xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1x2xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b, %c, %d : memref<2x6x8x3x3xi8>, memref<2x3x2x3x2xi8>, i32, i32) outs(%out : memref<2x3x4x1x2xi32>)
  return
}

// -----

func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x3x8x5x6xf32>, %b: memref<3x3x2x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x3x8x5x6xf32>, memref<3x3x2x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_nwc_wc(%a: memref<2x8x4xf32>, %b: memref<2x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xf32>, memref<2x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x4x8xf32>, %b: memref<4x2xf32>, %out: memref<2x4x3xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x4x8xf32>, memref<4x2xf32>) outs(%out : memref<2x4x3xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_nwc_wcm(%a: memref<2x8x4xf32>, %b: memref<2x4x1xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xf32>, memref<2x4x1xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x7x6x1xf32>, %b: memref<3x2x1xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xf32>, memref<3x2x1xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nchw_chw(%a: memref<2x1x7x6xf32>, %b: memref<1x3x2xf32>, %out: memref<2x1x3x4xf32>) {
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x1x7x6xf32>, memref<1x3x2xf32>) outs(%out : memref<2x1x3x4xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc_q(%a: memref<2x7x6x1xi8>, %b: memref<3x2x1xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x7x6x1xi8>, memref<3x2x1xi8>, i32, i32) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm(%a: memref<2x7x6x1xf32>, %b: memref<3x2x1x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xf32>, memref<3x2x1x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: memref<2x7x6x1xi8>, %b: memref<3x2x1x2xi8>, %c: i32, %d: i32, %out: memref<2x3x4x1x2xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x7x6x1xi8>, memref<3x2x1x2xi8>, i32, i32) outs(%out : memref<2x3x4x1x2xi32>)
  return
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwc(%a: memref<2x6x8x3x1xf32>, %b: memref<2x3x2x1xf32>, %out: memref<2x3x4x1x1xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x1xf32>, memref<2x3x2x1xf32>) outs(%out : memref<2x3x4x1x1xf32>)
  return
}

// -----

func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x1x6x8x3xf32>, %b: memref<1x2x3x2xf32>, %out: memref<2x1x3x4x1xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x1x6x8x3xf32>, memref<1x2x3x2xf32>) outs(%out : memref<2x1x3x4x1xf32>)
  return
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: memref<2x6x8x3x3xf32>, %b: memref<2x3x2x3x2xf32>, %out: memref<2x3x4x1x3x2xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x3xf32>, memref<2x3x2x3x2xf32>) outs(%out : memref<2x3x4x1x3x2xf32>)
  return
}

// -----

func.func @pooling_nhwc_sum(%a: memref<2x7x6x1xf32>, %b: memref<3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.pooling_nhwc_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xf32>, memref<3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @pooling_nchw_sum(%a: memref<2x3x9x3xf32>, %b: memref<3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.pooling_nchw_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x3x9x3xf32>, memref<3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @pooling_nhwc_max(%a: memref<2x7x6x1xf32>, %b: memref<3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.pooling_nhwc_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xf32>, memref<3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @pooling_nhwc_max_unsigned(%a: memref<2x7x6x1xi8>, %b: memref<3x2xi8>, %out: memref<2x3x4x1xi32>) {
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xi8>, memref<3x2xi8>) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @pooling_nchw_max(%a: memref<2x3x9x3xf32>, %b: memref<3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.pooling_nchw_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x3x9x3xf32>, memref<3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @pooling_nhwc_min(%a: memref<2x7x6x1xf32>, %b: memref<3x2xf32>, %out: memref<2x3x4x1xf32>) {
  linalg.pooling_nhwc_min {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xf32>, memref<3x2xf32>) outs(%out : memref<2x3x4x1xf32>)
  return
}

// -----

func.func @pooling_nhwc_min_unsigned(%a: memref<2x7x6x1xi8>, %b: memref<3x2xi8>, %out: memref<2x3x4x1xi32>) {
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%a, %b : memref<2x7x6x1xi8>, memref<3x2xi8>) outs(%out : memref<2x3x4x1xi32>)
  return
}

// -----

func.func @pooling_nwc_sum(%a: memref<2x8x4xf32>, %b: memref<2xf32>, %out: memref<2x3x4xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xf32>, memref<2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @pooling_ncw_sum(%a: memref<2x3x10xf32>, %b: memref<2xf32>, %out: memref<2x3x4xf32>) {
  linalg.pooling_ncw_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x10xf32>, memref<2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @pooling_nwc_max(%a: memref<2x8x4xf32>, %b: memref<2xf32>, %out: memref<2x3x4xf32>) {
  linalg.pooling_nwc_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xf32>, memref<2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @pooling_nwc_max_unsigned(%a: memref<2x8x4xi8>, %b: memref<2xi8>, %out: memref<2x3x4xi32>) {
  linalg.pooling_nwc_max_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xi8>, memref<2xi8>) outs(%out : memref<2x3x4xi32>)
  return
}

// -----

func.func @pooling_ncw_max(%a: memref<2x3x10xf32>, %b: memref<2xf32>, %out: memref<2x3x4xf32>) {
  linalg.pooling_ncw_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x10xf32>, memref<2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @pooling_nwc_min(%a: memref<2x8x4xf32>, %b: memref<2xf32>, %out: memref<2x3x4xf32>) {
  linalg.pooling_nwc_min {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xf32>, memref<2xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @pooling_nwc_min_unsigned(%a: memref<2x8x4xi8>, %b: memref<2xi8>, %out: memref<2x3x4xi32>) {
  linalg.pooling_nwc_min_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x8x4xi8>, memref<2xi8>) outs(%out : memref<2x3x4xi32>)
  return
}

// -----

func.func @pooling_ndhwc_sum(%a: memref<2x6x8x3x2xf32>, %b: memref<2x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x2xf32>, memref<2x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @pooling_ndhwc_max(%a: memref<2x6x8x3x2xf32>, %b: memref<2x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x2xf32>, memref<2x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}

// -----

func.func @pooling_ndhwc_min(%a: memref<2x6x8x3x2xf32>, %b: memref<2x3x2xf32>, %out: memref<2x3x4x1x2xf32>) {
  linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x8x3x2xf32>, memref<2x3x2xf32>) outs(%out : memref<2x3x4x1x2xf32>)
  return
}
