// run: main

func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @main() {
  %x = arith.constant 0.625 : f32
  %y = arith.constant 2.5 : f64
  %z = arith.constant -3.0 : f64
  %n = arith.constant -24 : i32
  %three = arith.constant 3 : i32
  %absf = math.absf %x : f32
  call @printF32(%absf) : (f32) -> ()
  call @printNewline() : () -> ()
  %ceil = math.ceil %x : f32
  call @printF32(%ceil) : (f32) -> ()
  call @printNewline() : () -> ()
  %floor = math.floor %x : f32
  call @printF32(%floor) : (f32) -> ()
  call @printNewline() : () -> ()
  %round = math.round %y : f64
  call @printF64(%round) : (f64) -> ()
  call @printNewline() : () -> ()
  %roundeven = math.roundeven %y : f64
  call @printF64(%roundeven) : (f64) -> ()
  call @printNewline() : () -> ()
  %trunc = math.trunc %x : f32
  call @printF32(%trunc) : (f32) -> ()
  call @printNewline() : () -> ()
  %sqrt = math.sqrt %x : f32
  call @printF32(%sqrt) : (f32) -> ()
  call @printNewline() : () -> ()
  %rsqrt = math.rsqrt %x : f32
  call @printF32(%rsqrt) : (f32) -> ()
  call @printNewline() : () -> ()
  %cbrt = math.cbrt %y : f64
  call @printF64(%cbrt) : (f64) -> ()
  call @printNewline() : () -> ()
  %exp = math.exp %x : f32
  call @printF32(%exp) : (f32) -> ()
  call @printNewline() : () -> ()
  %exp2 = math.exp2 %x : f32
  call @printF32(%exp2) : (f32) -> ()
  call @printNewline() : () -> ()
  %expm1 = math.expm1 %x : f32
  call @printF32(%expm1) : (f32) -> ()
  call @printNewline() : () -> ()
  %log = math.log %x : f32
  call @printF32(%log) : (f32) -> ()
  call @printNewline() : () -> ()
  %log2 = math.log2 %x : f32
  call @printF32(%log2) : (f32) -> ()
  call @printNewline() : () -> ()
  %log10 = math.log10 %x : f32
  call @printF32(%log10) : (f32) -> ()
  call @printNewline() : () -> ()
  %log1p = math.log1p %x : f32
  call @printF32(%log1p) : (f32) -> ()
  call @printNewline() : () -> ()
  %sin = math.sin %x : f32
  call @printF32(%sin) : (f32) -> ()
  call @printNewline() : () -> ()
  %cos = math.cos %x : f32
  call @printF32(%cos) : (f32) -> ()
  call @printNewline() : () -> ()
  %tan = math.tan %x : f32
  call @printF32(%tan) : (f32) -> ()
  call @printNewline() : () -> ()
  %asin = math.asin %x : f32
  call @printF32(%asin) : (f32) -> ()
  call @printNewline() : () -> ()
  %acos = math.acos %x : f32
  call @printF32(%acos) : (f32) -> ()
  call @printNewline() : () -> ()
  %atan = math.atan %x : f32
  call @printF32(%atan) : (f32) -> ()
  call @printNewline() : () -> ()
  %sinh = math.sinh %x : f32
  call @printF32(%sinh) : (f32) -> ()
  call @printNewline() : () -> ()
  %cosh = math.cosh %x : f32
  call @printF32(%cosh) : (f32) -> ()
  call @printNewline() : () -> ()
  %tanh = math.tanh %x : f32
  call @printF32(%tanh) : (f32) -> ()
  call @printNewline() : () -> ()
  %asinh = math.asinh %x : f32
  call @printF32(%asinh) : (f32) -> ()
  call @printNewline() : () -> ()
  %acosh = math.acosh %y : f64
  call @printF64(%acosh) : (f64) -> ()
  call @printNewline() : () -> ()
  %atanh = math.atanh %x : f32
  call @printF32(%atanh) : (f32) -> ()
  call @printNewline() : () -> ()
  %erf = math.erf %x : f32
  call @printF32(%erf) : (f32) -> ()
  call @printNewline() : () -> ()
  %erfc = math.erfc %y : f64
  call @printF64(%erfc) : (f64) -> ()
  call @printNewline() : () -> ()
  %atan2 = math.atan2 %y, %z : f64
  call @printF64(%atan2) : (f64) -> ()
  call @printNewline() : () -> ()
  %copysign = math.copysign %y, %z : f64
  call @printF64(%copysign) : (f64) -> ()
  call @printNewline() : () -> ()
  %powf = math.powf %y, %z : f64
  call @printF64(%powf) : (f64) -> ()
  call @printNewline() : () -> ()
  %fma = math.fma %y, %z, %y : f64
  call @printF64(%fma) : (f64) -> ()
  call @printNewline() : () -> ()
  %fpowi = math.fpowi %z, %three : f64, i32
  call @printF64(%fpowi) : (f64) -> ()
  call @printNewline() : () -> ()
  %s, %c = math.sincos %y : f64
  call @printF64(%s) : (f64) -> ()
  call @printNewline() : () -> ()
  call @printF64(%c) : (f64) -> ()
  call @printNewline() : () -> ()
  %absi = math.absi %n : i32
  %wide_absi = arith.extsi %absi : i32 to i64
  call @printI64(%wide_absi) : (i64) -> ()
  call @printNewline() : () -> ()
  %ctlz = math.ctlz %n : i32
  %wide_ctlz = arith.extsi %ctlz : i32 to i64
  call @printI64(%wide_ctlz) : (i64) -> ()
  call @printNewline() : () -> ()
  %cttz = math.cttz %n : i32
  %wide_cttz = arith.extsi %cttz : i32 to i64
  call @printI64(%wide_cttz) : (i64) -> ()
  call @printNewline() : () -> ()
  %ctpop = math.ctpop %n : i32
  %wide_ctpop = arith.extsi %ctpop : i32 to i64
  call @printI64(%wide_ctpop) : (i64) -> ()
  call @printNewline() : () -> ()
  %isnan = math.isnan %x : f32
  %wide_isnan = arith.extui %isnan : i1 to i64
  call @printI64(%wide_isnan) : (i64) -> ()
  call @printNewline() : () -> ()
  %isinf = math.isinf %x : f32
  %wide_isinf = arith.extui %isinf : i1 to i64
  call @printI64(%wide_isinf) : (i64) -> ()
  call @printNewline() : () -> ()
  %isfinite = math.isfinite %x : f32
  %wide_isfinite = arith.extui %isfinite : i1 to i64
  call @printI64(%wide_isfinite) : (i64) -> ()
  call @printNewline() : () -> ()
  %isnormal = math.isnormal %x : f32
  %wide_isnormal = arith.extui %isnormal : i1 to i64
  call @printI64(%wide_isnormal) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// -----

func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @main() {
  %n = arith.constant -24 : i32
  %three = arith.constant 3 : i32
  %0 = math.ipowi %n, %three : i32
  %wide_0 = arith.extsi %0 : i32 to i64
  call @printI64(%wide_0) : (i64) -> ()
  call @printNewline() : () -> ()
  %x = arith.constant 7.0 : f32
  %min = arith.constant 1.0 : f32
  %max = arith.constant 2.0 : f32
  %1 = math.clampf %x to [%min, %max] : f32
  call @printF32(%1) : (f32) -> ()
  call @printNewline() : () -> ()
  %zero = arith.constant 0 : i32
  %2 = math.ipowi %zero, %n : i32
  return
}

// -----

func.func @main() {
  %x = arith.constant 2.0 : f128
  %0 = math.exp %x : f128
  return
}
