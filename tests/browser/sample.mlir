func.func private @scale(%x: f32, %by: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %factor = arith.mulf %by, %two : f32
  %scaled = arith.mulf %x, %factor : f32
  return %scaled : f32
}

func.func private @log(f32)

func.func @sum(%data: memref<?xf32>, %n: index, %by: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%partial = %zero) -> f32 {
    %x = memref.load %data[%i] : memref<?xf32>
    %y = func.call @scale(%x, %by) : (f32, f32) -> f32
    %next = arith.addf %partial, %y : f32
    scf.yield %next : f32
  }
  func.call @log(%sum) : (f32) -> ()
  return %sum : f32
}

func.func @mix(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b : i32
  %1 = arith.muli %a, %b : i32
  %2 = arith.xori %0, %a : i32
  %3 = arith.muli %2, %b : i32
  %4 = arith.muli %3, %2 : i32
  %5 = arith.xori %4, %3 : i32
  %6 = arith.addi %5, %1 : i32
  return %6 : i32
}
