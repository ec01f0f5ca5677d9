// pipeline: builtin.module(func.func(cse,control-flow-sink))

// Each index belongs to the op that it is directly in.
func.func @nested(%a: memref<2xindex>, %b: memref<3xindex>) {
  linalg.map outs(%a : memref<2xindex>) (%x: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%b : memref<3xindex>) (%y: index) {
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    }
    %k = linalg.index 0 : index
    linalg.yield %k : index
  }
  return
}

// -----

func.func @not_sunk(%a: memref<2xindex>, %c: i1) {
  linalg.map outs(%a : memref<2xindex>) (%x: index) {
    %i = linalg.index 0 : index
    %r = scf.if %c -> index {
      %s = arith.addi %i, %x : index
      scf.yield %s : index
    } else {
      scf.yield %x : index
    }
    linalg.yield %r : index
  }
  return
}
