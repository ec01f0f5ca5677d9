// pipeline: builtin.module(convert-linalg-to-loops)

func.func @generic(%a: memref<?x4xi32>, %s: i32, %b: memref<?xi32>, %c: memref<4x?xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, 3 - j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "reduction"]} ins(%a, %s : memref<?x4xi32>, i32) outs(%b, %c : memref<?xi32>, memref<4x?xindex>) {
  ^bb0(%x: i32, %scale: i32, %sum: i32, %unread: index):
    %j = linalg.index 1 : index
    %scaled = arith.muli %x, %scale : i32
    %next = arith.addi %sum, %scaled : i32
    linalg.yield %next, %j : i32, index
  }
  return
}

// -----

func.func @no_loops(%a: memref<i32>, %b: memref<i32>) {
  linalg.add ins(%a, %a : memref<i32>, memref<i32>) outs(%b : memref<i32>)
  return
}

// -----

func.func @nested(%a: memref<2xindex>, %b: memref<3xindex>) {
  linalg.map outs(%a : memref<2xindex>) (%x: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%b : memref<3xindex>) (%y: index) {
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    }
    linalg.yield %i : index
  }
  return
}

// -----

func.func @primitives(%a: memref<2x3x4xi32>, %b: memref<3x4x2xi32>, %c: memref<3xi32>) {
  linalg.transpose ins(%a : memref<2x3x4xi32>) outs(%b : memref<3x4x2xi32>) permutation = [1, 2, 0]
  linalg.reduce { arith.subi } ins(%b : memref<3x4x2xi32>) outs(%c : memref<3xi32>) dimensions = [1, 2]
  linalg.broadcast ins(%c : memref<3xi32>) outs(%a : memref<2x3x4xi32>) dimensions = [0, 2]
  return
}

// -----

func.func @kept(%t: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %0 = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return %0 : tensor<4xf32>
}
