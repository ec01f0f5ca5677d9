// Multiplies a vector by a matrix again and again, and adds up the vectors on the way.
!any = tensor<*xf64>
!state = !toy.struct<!any, !any>

toy.func private @step(%state: !state, %weights: !any) -> !state {
  %x = field %state[0] : (!state) -> !any
  %sum = field %state[1] : (!state) -> !any
  %product = matmul %weights, %x : (!any, !any) -> !any
  %y = relu %product : (!any) -> !any
  %total = add %sum, %y : (!any, !any) -> !any
  %next = struct %y, %total : (!any, !any) -> !state
  return %next : !state
}

toy.func private @iterate(%first: !state, %weights: !any, %count: index) -> !state attributes {no_inline} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = scf.for %i = %zero to %count step %one iter_args(%state = %first) -> !state {
    %next = toy.call @step(%state, %weights) : (!state, !any) -> !state
    scf.yield %next : !state
  }
  return %last : !state
}

toy.func @main() {
  %weights = constant dense<[[1.0, 1.0], [1.0, 0.0]]> : tensor<2x2xf64>
  %x = constant dense<[[1.0], [0.0]]> : tensor<2x1xf64>
  %first = struct %x, %x : (tensor<2x1xf64>, tensor<2x1xf64>) -> !state
  %count = arith.constant 10 : index
  %last = call @iterate(%first, %weights, %count) : (!state, tensor<2x2xf64>, index) -> !state
  %sum = field %last[1] : (!state) -> !any
  print %sum : !any
  return
}
