// pipeline: builtin.module(inline,sroa,mem2reg,sccp,canonicalize,cse,loop-invariant-code-motion,int-range-optimizations,control-flow-sink,remove-dead-values)
func.func @not_shared_with_unmasked(%k: vector<4xi1>, %l: vector<4xi1>, %v: vector<4xi32>) -> (i32, i32, i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xi32> into i32
  %1 = vector.mask %k { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %2 = vector.mask %l { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %same = vector.mask %k { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1, %2, %same : i32, i32, i32, i32
}

// -----

func.func @not_folded(%k: vector<1xi1>, %b: memref<4xi32>, %t: tensor<4xi32>, %v: vector<1xi32>, %x: i32) -> (i32, vector<1xi32>, vector<1xi32>, vector<1xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %five = arith.constant dense<5> : vector<1xi32>
  %step = vector.step : vector<1xindex>
  %on = vector.constant_mask [1] : vector<1xi1>
  %0 = vector.mask %k { vector.reduction <mul>, %five : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %1 = vector.mask %k { vector.gather %b[%c0][%step], %on, %v : memref<4xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  %written = vector.transfer_write %v, %t[%c0] : vector<1xi32>, tensor<4xi32>
  %2 = vector.mask %k { vector.transfer_read %written[%c0], %x : tensor<4xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  %perhaps = vector.mask %k { vector.transfer_write %five, %written[%c0] : vector<1xi32>, tensor<4xi32> } : vector<1xi1> -> tensor<4xi32>
  %3 = vector.transfer_read %perhaps[%c0], %x : tensor<4xi32>, vector<1xi32>
  return %0, %1, %2, %3, %perhaps : i32, vector<1xi32>, vector<1xi32>, vector<1xi32>, tensor<4xi32>
}

// -----

func.func @hoisted_only_with_its_mask(%k: vector<4xi1>, %v: vector<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %zero) -> i32 {
    %some = vector.create_mask %i : vector<4xi1>
    %varies = vector.mask %some { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
    %same = vector.mask %k { vector.reduction <xor>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
    %product = arith.muli %varies, %same : i32
    %next = arith.addi %total, %product : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// -----

func.func private @sum(%k: vector<4xi1>, %v: vector<4xi32>, %start: i32) -> i32 {
  %0 = vector.mask %k { vector.reduction <add>, %v, %start : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0 : i32
}

func.func @no_constant_or_sunk_op_inside(%k: vector<4xi1>, %x: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %v = vector.broadcast %x : i32 to vector<4xi32>
  %0 = scf.if %c -> i32 {
    %1 = func.call @sum(%k, %v, %two) : (vector<4xi1>, vector<4xi32>, i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  return %0 : i32
}

// -----

func.func @effects_show_through(%k: vector<4xi1>, %b: memref<4xi32>, %v: vector<4xi32>, %x: i32) -> (vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %before = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>
  %unused = vector.mask %k { vector.transfer_read %b[%c0], %x : memref<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.mask %k { vector.transfer_write %v, %b[%c0] : vector<4xi32>, memref<4xi32> } : vector<4xi1>
  %after = vector.load %b[%c0] : memref<4xi32>, vector<4xi32>
  return %before, %after : vector<4xi32>, vector<4xi32>
}
