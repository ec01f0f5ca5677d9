#traits = {
  doc = "two copies", library_call = "copy_twice", note,
  indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}
func.func @generic(%a: tensor<4x?xf32>, %s: f32, %b: tensor<?x4xf32>, %c: tensor<?xindex>) {
  %0:2 = linalg.generic #traits ins(%a, %s : tensor<4x?xf32>, f32) outs(%b, %c : tensor<?x4xf32>, tensor<?xindex>) attrs = {other = 1} {
  ^bb0(%x: f32, %y: f32, %p: f32, %q: index):
    %j = linalg.index 1 : index
    linalg.yield %x, %j {last} : f32, index
  } -> (tensor<?x4xf32>, tensor<?xindex>)
  return
}

// -----

func.func @generic_without_outputs(%m: memref<3xvector<2xi8>>, %v: vector<2xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} ins(%m, %v : memref<3xvector<2xi8>>, vector<2xi8>) {
  ^bb0(%x: vector<2xi8>, %y: vector<2xi8>):
    linalg.yield
  }
  return
}

// -----

func.func @map(%a: tensor<8xf32>, %m: memref<8xi32>, %s: f32) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) {note}
  linalg.map { arith.muli } ins(%m, %m : memref<8xi32>, memref<8xi32>) outs(%m : memref<8xi32>)
  %1 = linalg.map outs(%a : tensor<8xf32>) (%old: f32) {
    linalg.yield %s : f32
  }
  %2 = linalg.map ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) (%x: f32, %old: f32) {
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @reduce(%a: tensor<2x3x?xf32>, %b: tensor<3xf32>) {
  %0 = linalg.reduce { arith.subf } ins(%a : tensor<2x3x?xf32>) outs(%b : tensor<3xf32>) dimensions = [0, 2] {note}
  %1 = linalg.reduce ins(%a : tensor<2x3x?xf32>) outs(%b : tensor<3xf32>) dimensions = [0, 2] (%x: f32, %sum: f32) {
    %y = arith.subf %x, %sum : f32
    linalg.yield %y : f32
  }
  %2:2 = linalg.reduce ins(%a, %a : tensor<2x3x?xf32>, tensor<2x3x?xf32>) outs(%b, %b : tensor<3xf32>, tensor<3xf32>) dimensions = [0, 2] (%x: f32, %y: f32, %p: f32, %q: f32) {
    linalg.yield %y, %p : f32, f32
  }
  return
}

// -----

func.func @transpose_and_broadcast(%a: tensor<2x3x4xi8>, %b: tensor<3x4x2xi8>, %m: memref<3xi8>, %n: memref<2x3x?xi8>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%b : tensor<3x4x2xi8>) permutation = [1, 2, 0] {note}
  linalg.broadcast ins(%m : memref<3xi8>) outs(%n : memref<2x3x?xi8>) dimensions = [2, 0]
  return
}

// -----

func.func @products(%a: tensor<5x3xi8>, %b: tensor<5xi8>, %c: tensor<3x7xf32>, %x: memref<2x3x5xi1>, %y: memref<5x7xi1>, %z: memref<2x3x7xi1>, %w: memref<3x7xi1>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<5x3xi8>, tensor<5xi8>) outs(%c : tensor<3x7xf32>) {note} -> tensor<3x7xf32>
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%x, %y : memref<2x3x5xi1>, memref<5x7xi1>) outs(%z : memref<2x3x7xi1>)
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_signed>} ins(%x, %y : memref<2x3x5xi1>, memref<5x7xi1>) outs(%w : memref<3x7xi1>)
  return
}

// -----

func.func @elementwise(%v: tensor<4xf32>, %a: tensor<4x2xf32>, %c: tensor<4x2xi1>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<erf> indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>] ins(%v : tensor<4xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%c, %a, %0 : tensor<4x2xi1>, tensor<4x2xf32>, tensor<4x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  return {a = #linalg.unary_fn<negf>, b = #linalg.binary_fn<max_unsigned>, c = #linalg.ternary_fn<select>}
}

// -----

func.func @complex(%a: memref<2xcomplex<f32>>, %b: memref<complex<f32>>, %c: memref<complex<f64>>, %r: memref<2xi8>, %x: complex<f32>) {
  linalg.dot ins(%a, %a : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%b : memref<complex<f32>>)
  linalg.copy ins(%b : memref<complex<f32>>) outs(%c : memref<complex<f64>>)
  linalg.copy ins(%r : memref<2xi8>) outs(%a : memref<2xcomplex<f32>>)
  linalg.map { complex.div } ins(%a, %a : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%a : memref<2xcomplex<f32>>)
  %0 = complex.add %x, %x fastmath<nnan> : complex<f32>
  %1 = complex.sub %0, %x : complex<f32>
  %2 = complex.mul %1, %x : complex<f32>
  %3 = complex.re %2 : complex<f32>
  %4 = complex.im %2 : complex<f32>
  %5 = complex.create %4, %3 : complex<f32>
  return
}

// -----

func.func @relayout(%a: tensor<7x?xf32>, %b: tensor<?x4x?x2xf32>, %n: index, %zero: f32, %c: tensor<6xi8>, %d: tensor<2x3xi8>) {
  %0 = linalg.pack %a padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%n, 2] into %b {note} : tensor<7x?xf32> -> tensor<?x4x?x2xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%n, 2] into %a : tensor<?x4x?x2xf32> -> tensor<7x?xf32>
  %2 = linalg.pack %c outer_dims_perm = [] inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<6xi8> -> tensor<2x3xi8>
  %3 = linalg.unpack %2 inner_dims_pos = [0] inner_tiles = [3] into %c : tensor<2x3xi8> -> tensor<6xi8>
  return
}

// -----

func.func @softmax(%a: tensor<2x?xf32>, %b: tensor<2x5xf32>, %m: memref<4xf16>) {
  %0 = linalg.softmax {note} dimension(1) ins(%a : tensor<2x?xf32>) outs(%b : tensor<2x5xf32>) -> tensor<2x5xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf16>) outs(%m : memref<4xf16>)
  return
}

// -----

func.func @winograd(%f: tensor<2x3x3x5xf32>, %g: tensor<6x6x5x2xf32>, %i: tensor<1x10x6x5xf32>, %j: tensor<6x6x2x1x1x5xf32>, %y: tensor<6x1x2x3x1x2xf32>, %o: tensor<1x4x3x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%i : tensor<1x10x6x5xf32>) outs(%j : tensor<6x6x2x1x1x5xf32>) -> tensor<6x6x2x1x1x5xf32>
  %2 = linalg.winograd_output_transform {note} fmr(F_2_5) ins(%y : tensor<6x1x2x3x1x2xf32>) outs(%o : tensor<1x4x3x2xf32>) -> tensor<1x4x3x2xf32>
  return
}

// -----

// Inherent attributes among the others, as older files have them.
func.func @old_generic_form(%a: memref<4xf32>, %s: f32) {
  "linalg.fill"(%s, %a) ({
  ^bb0(%x: f32, %y: f32):
    "linalg.yield"(%x) : (f32) -> ()
  }) {operand_segment_sizes = array<i32: 1, 1>} : (f32, memref<4xf32>) -> ()
  linalg.fill {operand_segment_sizes = array<i32: 1, 1>} ins(%s : f32) outs(%a : memref<4xf32>)
  linalg.fill <{operandSegmentSizes = array<i32: 1, 1>}> ins(%s : f32) outs(%a : memref<4xf32>)
  return
}
