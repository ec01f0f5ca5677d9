// pipeline: builtin.module(int-range-optimizations)

// Comparisons of an induction variable are decided, and its remainder is needless.
func.func private @use(i1, i1, index)
func.func @counted() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c3 {
    %below = arith.cmpi ult, %i, %c7 : index
    %open = arith.cmpi ult, %i, %c3 : index
    %rest = arith.remsi %i, %c7 : index
    func.call @use(%below, %open, %rest) : (i1, i1, index) -> ()
  }
  scf.parallel (%i, %j) = (%c0, %c3) to (%c3, %c9) step (%c3, %c3) {
    %below = arith.cmpi slt, %i, %j : index
    %open = arith.cmpi eq, %j, %c3 : index
    func.call @use(%below, %open, %i) : (i1, i1, index) -> ()
  }
  scf.forall (%i, %j) in (4, %c9) {
    %below = arith.cmpi slt, %i, %c7 : index
    %open = arith.cmpi slt, %j, %c7 : index
    %least = arith.minsi %j, %c9 : index
    func.call @use(%below, %open, %least) : (i1, i1, index) -> ()
  }
  return
}

// -----

// A sum that may wrap may be negative, unless wrapping is poison.
func.func @wrapping(%x: i8) -> (i1, i1) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %natural = arith.maxsi %x, %c0 : i8
  %wraps = arith.addi %natural, %c1 : i8
  %exact = arith.addi %natural, %c1 overflow<nsw> : i8
  %open = arith.cmpi sgt, %wraps, %c0 : i8
  %sure = arith.cmpi sgt, %exact, %c0 : i8
  return %open, %sure : i1, i1
}

// -----

// A loop-carried value is widened. One that is masked is bounded all the same.
func.func @carried(%n: index) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %mask = arith.constant 1023 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%count = %zero, %low = %zero) -> (i32, i32) {
    %next = arith.addi %count, %one : i32
    %masked = arith.andi %next, %mask : i32
    scf.yield %next, %masked : i32, i32
  }
  %open = arith.cmpi ule, %r#0, %mask : i32
  %sure = arith.cmpi ule, %r#1, %mask : i32
  return %open, %sure : i1, i1
}

// -----

// A branch that ranges rule out adds nothing, and ranges go through calls.
func.func private @is_byte(%x: i32) -> i1 {
  %limit = arith.constant 256 : i32
  %r = arith.cmpi ult, %x, %limit : i32
  return %r : i1
}
func.func @caller(%byte: i8, %any: i32) -> i1 {
  %zero = arith.constant 0 : i32
  %wide = arith.extui %byte : i8 to i32
  %negative = arith.cmpi slt, %wide, %zero : i32
  cf.cond_br %negative, ^end(%any : i32), ^end(%wide : i32)
^end(%x: i32):
  %r = call @is_byte(%x) : (i32) -> i1
  return %r : i1
}

// -----

// What holds only for an `index` of 64 bits is not used.
func.func @index(%word: i32, %m: memref<?x4xf32>, %d: index) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %i = arith.index_castui %word : i32 to index
  %open = arith.cmpi sge, %i, %c0 : index
  %size = memref.dim %m, %d : memref<?x4xf32>
  %sure = arith.cmpi sge, %size, %c0 : index
  return %open, %sure : i1, i1
}

// -----

// A range covers all elements. Integers beyond 64 bits have none.
func.func @others(%v: vector<2xi8>, %big: i128) -> (vector<2xi1>, i1) {
  %masks = arith.constant dense<[3, 7]> : vector<2xi8>
  %limit = arith.constant dense<8> : vector<2xi8>
  %low = arith.andi %v, %masks : vector<2xi8>
  %sure = arith.cmpi ult, %low, %limit : vector<2xi8>
  %one = arith.constant 1 : i128
  %open = arith.cmpi ult, %big, %one : i128
  return %sure, %open : vector<2xi1>, i1
}
