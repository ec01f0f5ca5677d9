func.func @scale(%x: i32) -> (i32, i32, i32, i32) {
  %c8 = arith.constant 8 : i32
  %c1024 = arith.constant 1024 : i32
  %c-4 = arith.constant -4 : i32
  %c6 = arith.constant 6 : i32
  %small = arith.muli %x, %c8 overflow<nsw> : i32
  %large = arith.muli %c1024, %x : i32
  %negative = arith.muli %x, %c-4 overflow<nsw> : i32
  %other = arith.muli %x, %c6 : i32
  return %small, %large, %negative, %other : i32, i32, i32, i32
}

func.func @a(%x: i64) -> i64 {
  %c2 = arith.constant 2 : i64
  %twice = arith.muli %x, %c2 : i64
  return %twice : i64
}
