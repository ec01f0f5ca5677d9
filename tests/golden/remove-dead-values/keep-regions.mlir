// pipeline: builtin.module(remove-dead-values{canonicalize=false})

func.func @loop(%a: i32, %n: index) -> i32 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%dead = %a, %live = %a) -> (i32, i32) {
    %x = arith.muli %dead, %live : i32
    %y = arith.addi %live, %a : i32
    scf.yield %x, %y : i32, i32
  }
  return %r#1 : i32
}
