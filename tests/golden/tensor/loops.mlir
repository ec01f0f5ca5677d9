// pipeline: builtin.module(canonicalize)

func.func @carried(%t: tensor<2x2xf32>, %x: f32) -> (tensor<2x2xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<2x2xf32> to tensor<?x?xf32>
  %1 = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %0) -> tensor<?x?xf32> {
    %2 = scf.for %j = %i to %c2 step %c1 iter_args(%inner = %outer) -> tensor<?x?xf32> {
      %3 = tensor.insert %x into %inner[%i, %j] : tensor<?x?xf32>
      scf.yield %3 : tensor<?x?xf32>
    }
    scf.yield %2 : tensor<?x?xf32>
  }
  %4 = tensor.cast %1 : tensor<?x?xf32> to tensor<2x2xf32>
  %5 = tensor.dim %1, %c0 : tensor<?x?xf32>
  return %4, %5 : tensor<2x2xf32>, index
}

// -----

// The tensor doubles in each iteration, so its first size says nothing of the later ones.
func.func @growing(%t: tensor<2xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %1:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%it = %0, %size = %c0) -> (tensor<?xf32>, index) {
    %2 = tensor.concat dim(0) %it, %it : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %3 = tensor.dim %it, %c0 : tensor<?xf32>
    scf.yield %2, %3 : tensor<?xf32>, index
  }
  return %1#0, %1#1 : tensor<?xf32>, index
}

// -----

func.func @size_of_carried(%t: tensor<?xindex>) -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xindex>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%it = %t) -> tensor<?xindex> {
    %1 = tensor.dim %it, %c0 : tensor<?xindex>
    %2 = tensor.insert %1 into %it[%i] : tensor<?xindex>
    scf.yield %2 : tensor<?xindex>
  }
  return %0 : tensor<?xindex>
}

// -----

func.func @shared(%t: tensor<4xindex>) -> tensor<4xindex> {
  %c0 = arith.constant 0 : index
  %0 = tensor.cast %t : tensor<4xindex> to tensor<?xindex>
  %1 = scf.forall (%i) in (3) shared_outs(%out = %0) -> tensor<?xindex> {
    %2 = tensor.dim %out, %c0 : tensor<?xindex>
    %3 = tensor.splat %2 : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %3 into %out[%i] [1] [1] : tensor<1xindex> into tensor<?xindex>
    }
  }
  %4 = tensor.cast %1 : tensor<?xindex> to tensor<4xindex>
  return %4 : tensor<4xindex>
}

// -----

// With the static size the write would be invalid.
func.func @write_past_the_end(%t: tensor<4xf32>, %part: tensor<2xf32>, %threads: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = scf.forall (%i) in (%threads) shared_outs(%out = %0) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[3] [2] [1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  return %1 : tensor<?xf32>
}

// -----

func.func @one_thread(%t: tensor<4xf32>, %part: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0:2 = scf.forall (%i) = (1) to (2) step (1) shared_outs(%a = %t, %b = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %b[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %a[3] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0#0, %0#1 : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @unused_result(%t: tensor<4xf32>, %part: tensor<2xf32>) -> tensor<4xf32> {
  %0:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%a = %t, %b = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    %1 = arith.negf %part : tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %a[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %b[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %0#1 : tensor<4xf32>
}
