!z7 = !modular.int<7>

// x * x + c
func.func private @step(%x: !z7, %c: !z7) -> !z7 {
  %square = modular.mul %x, %x : !z7
  %sum = modular.add %c, %square : !z7
  return %sum : !z7
}

// (n * n + 3) * (n * n + 3 + 5), modulo 7
func.func @hash(%n: i64) -> i64 {
  %x = modular.reduce %n : i64 to !z7
  %three = modular.constant <3> : !z7
  %five = modular.constant <5> : !z7
  %a = call @step(%x, %three) : (!z7, !z7) -> !z7
  %b = call @step(%x, %three) : (!z7, !z7) -> !z7
  %c = modular.add %b, %five : !z7
  %product = modular.mul %a, %c : !z7
  %result = modular.lift %product : !z7 to i64
  return %result : i64
}
