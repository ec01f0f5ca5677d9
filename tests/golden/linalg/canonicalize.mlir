// pipeline: builtin.module(func.func(canonicalize))

func.func @empty_buffer(%m: memref<0x3xf32>, %n: memref<?x3xf32>, %s: f32) {
  linalg.fill ins(%s : f32) outs(%m : memref<0x3xf32>)
  linalg.fill ins(%s : f32) outs(%n : memref<?x3xf32>)
  return
}

// -----

func.func @buffer_casts(%a: memref<3xi32>, %b: memref<3xi32>, %c: memref<4xi32>) {
  %x = memref.cast %a : memref<3xi32> to memref<?xi32>
  %y = memref.cast %b : memref<3xi32> to memref<?xi32>
  %z = memref.cast %c : memref<4xi32> to memref<?xi32>
  linalg.copy ins(%x : memref<?xi32>) outs(%y : memref<?xi32>)
  // Without its casts this one would be invalid.
  linalg.copy ins(%x : memref<?xi32>) outs(%z : memref<?xi32>)
  return
}

// -----

func.func @tensor_casts(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %c: tensor<2xi32>, %d: tensor<?x?xi32>) -> (tensor<?xi32>, tensor<?x?xi32>) {
  %x = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
  %y = tensor.cast %c : tensor<2xi32> to tensor<?xi32>
  %0 = linalg.matvec ins(%x, %b : tensor<?x?xi32>, tensor<3xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
  // A transpose needs dynamic sizes on both sides or on neither.
  %1 = linalg.transpose ins(%x : tensor<?x?xi32>) outs(%d : tensor<?x?xi32>) permutation = [1, 0]
  return %0, %1 : tensor<?xi32>, tensor<?x?xi32>
}

// -----

func.func @static_output(%a: tensor<2x?xi32>, %m: index, %n: index) -> tensor<?x?xi32> {
  %empty = tensor.empty(%m, %n) : tensor<?x?xi32>
  %0 = linalg.add ins(%a, %a : tensor<2x?xi32>, tensor<2x?xi32>) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----

func.func @cast_of_result(%s: i32, %n: index) -> tensor<3xi32> {
  %empty = tensor.empty(%n) : tensor<?xi32>
  %0 = linalg.fill ins(%s : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<3xi32>
  return %1 : tensor<3xi32>
}

// -----

func.func @size_of_result(%s: i32, %t: tensor<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = linalg.fill ins(%s : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  %1 = tensor.dim %0, %c0 : tensor<?xi32>
  return %1 : index
}

// -----

#same = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
func.func @identity(%a: tensor<2x2xi8>, %b: tensor<?x2xi8>) -> (tensor<?x2xi8>, tensor<2x2xi8>, tensor<?x2xi8>) {
  %0:2 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]} outs(%b, %a : tensor<?x2xi8>, tensor<2x2xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %y, %x : i8, i8
  } -> (tensor<?x2xi8>, tensor<2x2xi8>)
  %1 = linalg.generic {indexing_maps = [#swap, #same], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<2x2xi8>) outs(%b : tensor<?x2xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %x : i8
  } -> tensor<?x2xi8>
  return %0#0, %0#1, %1 : tensor<?x2xi8>, tensor<2x2xi8>, tensor<?x2xi8>
}

// -----

func.func @self_copy(%m: memref<3xi8>, %n: memref<3xi8>, %a: tensor<3xi8>, %b: tensor<3xi8>) -> (tensor<3xi8>, tensor<3xi8>) {
  linalg.copy ins(%m : memref<3xi8>) outs(%m : memref<3xi8>)
  linalg.transpose ins(%m : memref<3xi8>) outs(%n : memref<3xi8>) permutation = [0]
  %0 = linalg.copy ins(%a : tensor<3xi8>) outs(%a : tensor<3xi8>) -> tensor<3xi8>
  %1 = linalg.copy ins(%a : tensor<3xi8>) outs(%b : tensor<3xi8>) -> tensor<3xi8>
  return %0, %1 : tensor<3xi8>, tensor<3xi8>
}

// -----

func.func @transposes(%a: tensor<2x3x4xi8>, %b: tensor<3x4x2xi8>, %c: tensor<4x3x2xi8>, %d: tensor<2x3x4xi8>) -> (tensor<4x3x2xi8>, tensor<2x3x4xi8>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%b : tensor<3x4x2xi8>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xi8>) outs(%c : tensor<4x3x2xi8>) permutation = [1, 0, 2]
  %2 = linalg.transpose ins(%0 : tensor<3x4x2xi8>) outs(%d : tensor<2x3x4xi8>) permutation = [2, 0, 1]
  return %1, %2 : tensor<4x3x2xi8>, tensor<2x3x4xi8>
}

// -----

func.func @broadcasts(%a: tensor<2xi8>, %b: tensor<2x3xi8>, %c: tensor<4x2x3xi8>, %d: tensor<2xi8>) -> (tensor<4x2x3xi8>, tensor<2xi8>) {
  %0 = linalg.broadcast ins(%a : tensor<2xi8>) outs(%b : tensor<2x3xi8>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<2x3xi8>) outs(%c : tensor<4x2x3xi8>) dimensions = [0]
  %2 = linalg.broadcast ins(%a : tensor<2xi8>) outs(%d : tensor<2xi8>) dimensions = []
  return %1, %2 : tensor<4x2x3xi8>, tensor<2xi8>
}

// -----

func.func @index_of_one_step(%a: tensor<1x3xindex>) -> tensor<1x3xindex> {
  %0 = linalg.map outs(%a : tensor<1x3xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return %0 : tensor<1x3xindex>
}

// -----

func.func @moved_fill(%s: i8, %a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x3xi8>, %d: tensor<2x3xi32>) -> (tensor<3x2xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi32>) {
  %fill = linalg.fill ins(%s : i8) outs(%a : tensor<2x3xi8>) -> tensor<2x3xi8>
  %0 = linalg.transpose ins(%fill : tensor<2x3xi8>) outs(%b : tensor<3x2xi8>) permutation = [1, 0]
  %1 = linalg.copy ins(%fill : tensor<2x3xi8>) outs(%c : tensor<2x3xi8>) -> tensor<2x3xi8>
  %2 = linalg.copy ins(%c : tensor<2x3xi8>) outs(%fill : tensor<2x3xi8>) -> tensor<2x3xi8>
  // This copy converts.
  %3 = linalg.copy ins(%fill : tensor<2x3xi8>) outs(%d : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0, %1, %2, %3 : tensor<3x2xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi32>
}

// -----

func.func @tensor_ops_on_fill(%s: i8, %i: index) -> (i8, tensor<6xi8>, tensor<2x1x3xi8>, tensor<4x3xi8>) {
  %empty = tensor.empty() : tensor<2x3xi8>
  %fill = linalg.fill ins(%s : i8) outs(%empty : tensor<2x3xi8>) -> tensor<2x3xi8>
  %0 = tensor.extract %fill[%i, %i] : tensor<2x3xi8>
  %1 = tensor.collapse_shape %fill [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %2 = tensor.expand_shape %fill [[0, 1], [2]] output_shape [2, 1, 3] : tensor<2x3xi8> into tensor<2x1x3xi8>
  %3 = tensor.concat dim(0) %fill, %fill : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<4x3xi8>
  return %0, %1, %2, %3 : i8, tensor<6xi8>, tensor<2x1x3xi8>, tensor<4x3xi8>
}

// -----

func.func @pad_of_fill(%s: i8, %other: i8, %a: tensor<2xi8>) -> (tensor<5xi8>, tensor<5xi8>) {
  %fill = linalg.fill ins(%s : i8) outs(%a : tensor<2xi8>) -> tensor<2xi8>
  %0 = tensor.pad %fill low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %s : i8
  } : tensor<2xi8> to tensor<5xi8>
  %1 = tensor.pad %fill low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %other : i8
  } : tensor<2xi8> to tensor<5xi8>
  return %0, %1 : tensor<5xi8>, tensor<5xi8>
}

// -----

func.func @pack_of_uniform(%s: i8, %other: i8, %a: tensor<5xi8>, %b: tensor<2x3xi8>) -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>) {
  %fill = linalg.fill ins(%s : i8) outs(%a : tensor<5xi8>) -> tensor<5xi8>
  %0 = linalg.pack %fill padding_value(%s : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  %1 = linalg.pack %fill padding_value(%other : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  %seven = arith.constant 7 : i8
  %sevens = arith.constant dense<7> : tensor<5xi8>
  %2 = linalg.pack %sevens padding_value(%seven : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  %3 = linalg.pack %sevens padding_value(%other : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  return %0, %1, %2, %3 : tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>
}

// -----

func.func @round_trips(%s: i8, %a: tensor<5xi8>, %b: tensor<2x3xi8>, %c: tensor<6xi8>) -> (tensor<5xi8>, tensor<2x3xi8>, tensor<2x3xi8>) {
  %packed = linalg.pack %a padding_value(%s : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  %empty = tensor.empty() : tensor<5xi8>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %empty : tensor<2x3xi8> -> tensor<5xi8>
  %whole = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [3] into %c : tensor<2x3xi8> -> tensor<6xi8>
  %1 = linalg.pack %whole padding_value(%s : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<6xi8> -> tensor<2x3xi8>
  // The last element becomes padding, and the fill is overwritten.
  %fill = linalg.fill ins(%s : i8) outs(%a : tensor<5xi8>) -> tensor<5xi8>
  %part = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [3] into %fill : tensor<2x3xi8> -> tensor<5xi8>
  %2 = linalg.pack %part padding_value(%s : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  return %0, %1, %2 : tensor<5xi8>, tensor<2x3xi8>, tensor<2x3xi8>
}

// -----

func.func @tiled_casts(%a: tensor<6xi8>, %b: tensor<2x3xi8>, %n: index) -> (tensor<?x3xi8>, tensor<?xi8>) {
  %x = tensor.cast %a : tensor<6xi8> to tensor<?xi8>
  %y = tensor.cast %b : tensor<2x3xi8> to tensor<?x3xi8>
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [3] into %y : tensor<?xi8> -> tensor<?x3xi8>
  // A dynamic tile size needs a dynamic dimension.
  %z = tensor.cast %b : tensor<2x3xi8> to tensor<2x?xi8>
  %1 = linalg.unpack %z inner_dims_pos = [0] inner_tiles = [%n] into %x : tensor<2x?xi8> -> tensor<?xi8>
  return %0, %1 : tensor<?x3xi8>, tensor<?xi8>
}

// -----

// The tile becomes a constant that the verifier refuses.
func.func @refused_tile(%a: tensor<5xi8>, %b: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %c1 = arith.constant 1 : index
  %tile = arith.addi %c1, %c1 : index
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%tile] into %b : tensor<5xi8> -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// -----

func.func @constant_tiles(%t: tensor<6xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<6xf32>) {
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2, %c4) : tensor<?x?xf32>
  %1 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%c4] into %0 : tensor<6xf32> -> tensor<?x?xf32>
  %2 = linalg.negf ins(%1 : tensor<?x?xf32>) outs(%1 : tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = linalg.unpack %2 inner_dims_pos = [0] inner_tiles = [%c4] into %t : tensor<?x?xf32> -> tensor<6xf32>
  return %1, %3 : tensor<?x?xf32>, tensor<6xf32>
}

// -----

func.func @softmax_of_casts(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = linalg.softmax dimension(0) ins(%0 : tensor<?xf32>) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// The second transpose swaps the dimensions of the input too, and stays.
func.func @transposed_broadcast(%t: tensor<2x3xf32>, %a: tensor<2x3x4xf32>, %b: tensor<4x2x3xf32>, %c: tensor<4x3x2xf32>) -> (tensor<4x2x3xf32>, tensor<4x3x2xf32>) {
  %0 = linalg.broadcast ins(%t : tensor<2x3xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [2]
  %1 = linalg.transpose ins(%0 : tensor<2x3x4xf32>) outs(%b : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  %2 = linalg.transpose ins(%0 : tensor<2x3x4xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [2, 1, 0]
  return %1, %2 : tensor<4x2x3xf32>, tensor<4x3x2xf32>
}

// -----

func.func @padded_into_fill(%t: tensor<2xf32>, %whole: tensor<8xf32>, %x: f32, %y: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<5xf32>
  %same = linalg.fill ins(%x : f32) outs(%whole : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.insert_slice %0 into %same[1] [5] [1] : tensor<5xf32> into tensor<8xf32>
  %other = linalg.fill ins(%y : f32) outs(%whole : tensor<8xf32>) -> tensor<8xf32>
  %2 = tensor.insert_slice %0 into %other[1] [5] [1] : tensor<5xf32> into tensor<8xf32>
  return %1, %2 : tensor<8xf32>, tensor<8xf32>
}
