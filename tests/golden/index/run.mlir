// run: main
func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: index) {
  %n = index.casts %x : index to i64
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @main() {
  %a = index.constant -7
  %b = index.constant 2
  %add = index.add %a, %b
  call @show(%add) : (index) -> ()
  %sub = index.sub %a, %b
  call @show(%sub) : (index) -> ()
  %mul = index.mul %a, %b
  call @show(%mul) : (index) -> ()
  %divs = index.divs %a, %b
  call @show(%divs) : (index) -> ()
  %divu = index.divu %a, %b
  call @show(%divu) : (index) -> ()
  %ceildivs = index.ceildivs %a, %b
  call @show(%ceildivs) : (index) -> ()
  %ceildivu = index.ceildivu %a, %b
  call @show(%ceildivu) : (index) -> ()
  %floordivs = index.floordivs %a, %b
  call @show(%floordivs) : (index) -> ()
  %rems = index.rems %a, %b
  call @show(%rems) : (index) -> ()
  %remu = index.remu %a, %b
  call @show(%remu) : (index) -> ()
  %maxs = index.maxs %a, %b
  call @show(%maxs) : (index) -> ()
  %maxu = index.maxu %a, %b
  call @show(%maxu) : (index) -> ()
  %mins = index.mins %a, %b
  call @show(%mins) : (index) -> ()
  %minu = index.minu %a, %b
  call @show(%minu) : (index) -> ()
  %shl = index.shl %a, %b
  call @show(%shl) : (index) -> ()
  %shrs = index.shrs %a, %b
  call @show(%shrs) : (index) -> ()
  %shru = index.shru %a, %b
  call @show(%shru) : (index) -> ()
  %and = index.and %a, %b
  call @show(%and) : (index) -> ()
  %or = index.or %a, %b
  call @show(%or) : (index) -> ()
  %xor = index.xor %a, %b
  call @show(%xor) : (index) -> ()
  %bits = index.sizeof
  call @show(%bits) : (index) -> ()
  %less = index.cmp slt(%a, %b)
  %one = index.castu %less : i1 to index
  call @show(%one) : (index) -> ()
  return
}
// -----
func.func @main() {
  %zero = index.constant 0
  %0 = index.divu %zero, %zero
  return
}
