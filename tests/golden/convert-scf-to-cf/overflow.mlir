// pipeline: builtin.module(convert-scf-to-cf)
// The last step is shortened where it could leave the type.
func.func @overflows(%n: i32) {
  %c0 = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %c127 = arith.constant 127 : i8
  %c255 = arith.constant 255 : i8
  scf.for %i = %c0 to %c127 step %c100 : i8 { "my.signed"(%i) : (i8) -> () }
  scf.for unsigned %i = %c0 to %c255 step %c100 : i8 { "my.unsigned"(%i) : (i8) -> () }
  scf.for %i = %n to %n step %n : i32 { "my.unknown"(%i) : (i32) -> () }
  return
}

// -----

func.func @fits(%x: i8, %n: index) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c100 = arith.constant 100 : i8
  %c127 = arith.constant 127 : i8
  scf.for %i = %x to %x step %c1 : i8 { "my.by_one"(%i) : (i8) -> () }
  scf.for %i = %c0 to %c100 step %c100 : i8 { "my.lands_on_bound"(%i) : (i8) -> () }
  scf.for unsigned %i = %x to %c127 step %c100 : i8 { "my.unsigned"(%i) : (i8) -> () }
  scf.for %i = %n to %n step %n { "my.index"(%i) : (index) -> () }
  return
}

// -----

func.func @nests() {
  %c0 = arith.constant 0 : index
  %step = arith.constant 0x4000000000000000 : index
  %most = arith.constant 0x7FFFFFFFFFFFFFFF : index
  scf.parallel (%i) = (%c0) to (%most) step (%step) { "my.parallel"(%i) : (index) -> () }
  scf.forall (%i) = (0) to (9223372036854775807) step (4611686018427387904) { "my.forall"(%i) : (index) -> () }
  return
}
