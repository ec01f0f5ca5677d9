// pipeline: builtin.module(control-flow-sink)

// Whole expressions move, each op to the innermost region with all its uses.
func.func @nested(%a: i32, %c: i1, %n: index) -> i32 {
  %both = arith.addi %a, %a : i32
  %outer = arith.muli %a, %both : i32
  %inner = arith.divsi %outer, %a : i32
  %r = scf.if %c -> i32 {
    %s = scf.index_switch %n -> i32
    case 1 {
      scf.yield %inner : i32
    }
    default {
      scf.yield %outer : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %both : i32
  }
  return %r : i32
}

// -----

// A load stays, and so does what is used in a loop or is also the condition.
func.func @kept(%a: i32, %c: i1, %n: index, %m: memref<i32>) {
  %loaded = memref.load %m[] : memref<i32>
  %condition = arith.cmpi eq, %a, %a : i32
  scf.if %condition {
    "a.use"(%loaded, %condition) : (i32, i1) -> ()
  }
  %invariant = arith.addi %a, %a : i32
  scf.for %i = %n to %n step %n {
    scf.if %c {
      "a.use"(%invariant) : (i32) -> ()
    }
  }
  return
}

// -----

// An op moves into a later block's region, unless that block is in a loop.
func.func @blocks(%a: i32, %c: i1) {
  %repeated = arith.addi %a, %a : i32
  %once = arith.muli %a, %a : i32
  cf.br ^loop
^loop:
  scf.if %c {
    "a.use"(%repeated) : (i32) -> ()
  }
  cf.cond_br %c, ^loop, ^end
^end:
  scf.if %c {
    "a.use"(%once) : (i32) -> ()
  }
  return
}
