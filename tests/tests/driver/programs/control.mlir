// Each kind of loop, branch and call. The result comes before the output that is still buffered.
func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @name(%x: i128) -> i64 {
  %a = arith.constant 10 : i64
  %b = arith.constant 20 : i64
  cf.switch %x : i128, [default: ^end(%a : i64), 3: ^end(%b : i64)]
^end(%r: i64):
  return %r : i64
}

func.func @main() -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %show = func.constant @show : (i64) -> ()

  %fib:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%a = %zero, %b = %one) -> (i64, i64) {
    %sum = arith.addi %a, %b : i64
    scf.yield %b, %sum : i64, i64
  }
  func.call_indirect %show(%fib#0) : (i64) -> ()

  %gcd:2 = scf.while (%a = %fib#1, %b = %fib#0) : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %b, %zero : i64
    scf.condition(%more) %b, %a : i64, i64
  } do {
  ^next(%b: i64, %a: i64):
    %rest = arith.remsi %a, %b : i64
    scf.yield %b, %rest : i64, i64
  }
  call @show(%gcd#1) : (i64) -> ()

  %total = scf.parallel (%i, %j) = (%c1, %c0) to (%c9, %c3) step (%c3, %c1) init (%zero) -> i64 {
    %product = arith.muli %i, %j : index
    %term = arith.index_cast %product : index to i64
    scf.reduce(%term : i64) {
    ^add(%a: i64, %b: i64):
      %sum = arith.addi %a, %b : i64
      scf.reduce.return %sum : i64
    }
  }
  call @show(%total) : (i64) -> ()

  scf.forall (%i) = (2) to (5) step (1) {
    %picked = scf.index_switch %i -> i64
    case 2 { scf.yield %one : i64 }
    default {
      %wide = arith.index_cast %i : index to i128
      %named = scf.execute_region -> i64 {
        %r = func.call @name(%wide) : (i128) -> i64
        cf.br ^end
      ^end:
        scf.yield %r : i64
      }
      scf.yield %named : i64
    }
    func.call @show(%picked) : (i64) -> ()
  }
  %result = arith.constant 42.5 : f32
  return %result : f32
}
