// pipeline: builtin.module(int-range-optimizations)
func.func @ranges(%a: index, %b: index) -> (index, i1, index, index, i1, i1) {
  %c8 = index.constant 8
  %c9 = index.constant 9
  %c32 = index.constant 32
  %c64 = index.constant 64
  %0 = index.remu %a, %c8
  %1 = index.cmp ult(%0, %c8)
  %2 = index.minu %0, %c9
  %3 = index.sizeof
  %4 = index.cmp uge(%3, %c32)
  %5 = index.cmp eq(%3, %c64)
  return %0, %1, %2, %3, %4, %5 : index, i1, index, index, i1, i1
}
