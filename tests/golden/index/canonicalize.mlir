// pipeline: builtin.module(canonicalize)
func.func @constants(%a: index, %b: index) -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i8, i64) {
  %c7 = index.constant 7
  %c2 = index.constant 2
  %c-7 = index.constant -7
  %0 = index.add %c7, %c2
  %1 = index.sub %c7, %c2
  %2 = index.mul %c7, %c2
  %3 = index.divs %c-7, %c2
  %4 = index.divu %c7, %c2
  %5 = index.ceildivs %c-7, %c2
  %6 = index.ceildivu %c7, %c2
  %7 = index.floordivs %c-7, %c2
  %8 = index.rems %c-7, %c2
  %9 = index.remu %c7, %c2
  %10 = index.maxs %c-7, %c2
  %11 = index.maxu %c-7, %c2
  %12 = index.mins %c-7, %c2
  %13 = index.minu %c-7, %c2
  %14 = index.shl %c7, %c2
  %15 = index.shrs %c-7, %c2
  %16 = index.shru %c7, %c2
  %17 = index.and %c7, %c2
  %18 = index.or %c7, %c2
  %19 = index.xor %c7, %c2
  %20 = index.cmp slt(%c-7, %c2)
  %21 = index.cmp ult(%c-7, %c2)
  %22 = index.casts %c-7 : index to i8
  %23 = index.castu %c7 : index to i64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i8, i64
}
// -----
func.func @identities(%a: index, %b: index) -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1) {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c-1 = index.constant -1
  %0 = index.add %c0, %a
  %1 = index.sub %a, %c0
  %2 = index.mul %a, %c1
  %3 = index.mul %a, %c0
  %4 = index.sub %a, %a
  %5 = index.xor %a, %a
  %6 = index.and %a, %c-1
  %7 = index.or %a, %c-1
  %8 = index.mins %a, %a
  %9 = index.maxu %a, %c0
  %10 = index.minu %a, %c0
  %11 = index.shl %a, %c0
  %12 = index.floordivs %a, %c1
  %13 = index.remu %a, %c1
  %14 = index.cmp sle(%a, %a)
  %15 = index.cmp ult(%a, %c0)
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1
}
// -----
// The results differ between 32 and 64 bits, so all stay.
func.func @width(%a: index, %b: index) -> (index, index, index, index, index, index, i1, i1, i64, i40) {
  %c-7 = index.constant -7
  %c2 = index.constant 2
  %c4294967298 = index.constant 4294967298
  %c5 = index.constant 5
  %c4294967296 = index.constant 4294967296
  %c1 = index.constant 1
  %c32 = index.constant 32
  %c-1 = index.constant -1
  %c0 = index.constant 0
  %c2147483648 = index.constant 2147483648
  %0 = index.divu %c-7, %c2
  %1 = index.divs %c4294967298, %c2
  %2 = index.remu %c5, %c4294967296
  %3 = index.maxs %c4294967296, %c1
  %4 = index.shl %c1, %c32
  %5 = index.shru %c-1, %c1
  %6 = index.cmp eq(%c4294967296, %c0)
  %7 = index.cmp slt(%c2147483648, %c0)
  %8 = index.casts %c4294967296 : index to i64
  %9 = index.castu %c-1 : index to i40
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : index, index, index, index, index, index, i1, i1, i64, i40
}
// -----
func.func @undefined(%a: index, %b: index) -> (index, index, index) {
  %c1 = index.constant 1
  %c0 = index.constant 0
  %c-2147483648 = index.constant -2147483648
  %c-1 = index.constant -1
  %c64 = index.constant 64
  %0 = index.divs %c1, %c0
  %1 = index.divs %c-2147483648, %c-1
  %2 = index.shl %c1, %c64
  return %0, %1, %2 : index, index, index
}
// -----
func.func @chains(%a: index, %b: index) -> (index, index, index, index, index, i1, i1, i1, index) {
  %c1 = index.constant 1
  %c2 = index.constant 2
  %c3 = index.constant 3
  %c4 = index.constant 4
  %c9 = index.constant 9
  %c0 = index.constant 0
  %c4294967296 = index.constant 4294967296
  %0 = index.add %a, %c1
  %1 = index.add %0, %c2
  %2 = index.add %1, %c3
  %3 = index.maxs %a, %c4
  %4 = index.maxs %3, %c9
  %5 = index.cmp sgt(%3, %c3)
  %6 = index.cmp ne(%3, %c0)
  %7 = index.cmp sgt(%3, %c4)
  %8 = index.maxs %3, %c4294967296
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : index, index, index, index, index, i1, i1, i1, index
}
// -----
// A difference may wrap, so only equality carries over.
func.func @differences(%a: index, %b: index) -> (index, i1, i1, i1) {
  %c0 = index.constant 0
  %0 = index.sub %a, %b
  %1 = index.cmp eq(%0, %c0)
  %2 = index.cmp ne(%c0, %0)
  %3 = index.cmp slt(%0, %c0)
  return %0, %1, %2, %3 : index, i1, i1, i1
}
// -----
func.func @widen() -> (index, index) {
  %x = arith.constant -1 : i8
  %0 = index.casts %x : i8 to index
  %1 = index.castu %x : i8 to index
  return %0, %1 : index, index
}
