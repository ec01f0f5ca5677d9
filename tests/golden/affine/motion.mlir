// pipeline: builtin.module(sroa,mem2reg,sccp,int-range-optimizations,loop-invariant-code-motion,control-flow-sink,remove-dead-values)
// What a symbol is computed from is not sunk.
func.func @sink(%m: memref<8xindex>, %x: i32, %p: i1) {
  %n = arith.index_cast %x : i32 to index
  scf.if %p {
    %end = arith.andi %n, %n : index
    affine.for %i = 0 to %end {
      affine.store %i, %m[%i] : memref<8xindex>
    }
  }
  return
}
// -----
// A division by a symbol may trap, and so stays in the loop.
func.func @hoist(%m: memref<8xindex>, %a: index, %n: index) {
  affine.for %i = 0 to %n {
    %safe = affine.apply affine_map<()[a] -> (a mod 8)>()[%a]
    %risky = affine.apply affine_map<()[a, n] -> (a mod n)>()[%a, %n]
    affine.store %risky, %m[%safe] : memref<8xindex>
  }
  return
}
// -----
// A slot becomes a carried value, and a dead one goes.
func.func @promote(%n: index) -> index {
  %pair = memref.alloca() : memref<2xindex>
  affine.store %n, %pair[1] : memref<2xindex>
  %dead = affine.for %i = 0 to %n iter_args(%unused = %n) -> index {
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      affine.store %i, %pair[1] : memref<2xindex>
    }
    affine.yield %i : index
  }
  %last = affine.load %pair[1] : memref<2xindex>
  return %last : index
}
// -----
func.func @ranges(%m: memref<8xi1>) {
  %c15 = arith.constant 15 : index
  affine.for %i = 0 to 8 {
    %twice = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %fits = arith.cmpi slt, %twice, %c15 : index
    affine.store %fits, %m[%i] : memref<8xi1>
  }
  return
}
