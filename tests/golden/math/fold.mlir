// pipeline: builtin.module(canonicalize)

func.func @absf() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.absf %x : vector<4xf32>
  %1 = math.absf %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @sqrt() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.sqrt %x : vector<4xf32>
  %1 = math.sqrt %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @rsqrt() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.rsqrt %x : vector<4xf32>
  %1 = math.rsqrt %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @cbrt() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.cbrt %x : vector<4xf32>
  %1 = math.cbrt %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @exp() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.exp %x : vector<4xf32>
  %1 = math.exp %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @exp2() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.exp2 %x : vector<4xf32>
  %1 = math.exp2 %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @expm1() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.expm1 %x : vector<4xf32>
  %1 = math.expm1 %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @log() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.log %x : vector<4xf32>
  %1 = math.log %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @log2() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.log2 %x : vector<4xf32>
  %1 = math.log2 %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @log10() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.log10 %x : vector<4xf32>
  %1 = math.log10 %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @log1p() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.log1p %x : vector<4xf32>
  %1 = math.log1p %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @sin() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.sin %x : vector<4xf32>
  %1 = math.sin %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @cos() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.cos %x : vector<4xf32>
  %1 = math.cos %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @tan() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.tan %x : vector<4xf32>
  %1 = math.tan %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @asin() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.asin %x : vector<4xf32>
  %1 = math.asin %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @acos() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.acos %x : vector<4xf32>
  %1 = math.acos %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @atan() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.atan %x : vector<4xf32>
  %1 = math.atan %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @sinh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.sinh %x : vector<4xf32>
  %1 = math.sinh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @cosh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.cosh %x : vector<4xf32>
  %1 = math.cosh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @tanh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.tanh %x : vector<4xf32>
  %1 = math.tanh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @asinh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.asinh %x : vector<4xf32>
  %1 = math.asinh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @acosh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 1.25 : f64
  %0 = math.acosh %x : vector<4xf32>
  %1 = math.acosh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @atanh() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.atanh %x : vector<4xf32>
  %1 = math.atanh %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @erf() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.erf %x : vector<4xf32>
  %1 = math.erf %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @erfc() -> (vector<4xf32>, f64) {
  %x = arith.constant dense<[-0.0, 0.75, 2.5, -9.0]> : vector<4xf32>
  %y = arith.constant 0.625 : f64
  %0 = math.erfc %x : vector<4xf32>
  %1 = math.erfc %y : f64
  return %0, %1 : vector<4xf32>, f64
}

// -----

func.func @rounding() -> (vector<6xf16>, vector<6xf16>, vector<6xf16>, vector<6xf16>, vector<6xf16>) {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.5, 0x7C00, 0x7E00]> : vector<6xf16>
  %0 = math.ceil %x : vector<6xf16>
  %1 = math.floor %x : vector<6xf16>
  %2 = math.round %x : vector<6xf16>
  %3 = math.roundeven %x : vector<6xf16>
  %4 = math.trunc %x : vector<6xf16>
  return %0, %1, %2, %3, %4 : vector<6xf16>, vector<6xf16>, vector<6xf16>, vector<6xf16>, vector<6xf16>
}

// -----

func.func @binary() -> (vector<3xf64>, vector<3xf64>, vector<3xf64>, vector<3xf64>) {
  %x = arith.constant dense<[-2.0, 0.0, 9.0]> : vector<3xf64>
  %y = arith.constant dense<[3.0, -0.0, 0.5]> : vector<3xf64>
  %n = arith.constant dense<[3, 0, -2]> : vector<3xi8>
  %0 = math.atan2 %x, %y : vector<3xf64>
  %1 = math.copysign %x, %y : vector<3xf64>
  %2 = math.powf %x, %y : vector<3xf64>
  %3 = math.fpowi %x, %n : vector<3xf64>, vector<3xi8>
  return %0, %1, %2, %3 : vector<3xf64>, vector<3xf64>, vector<3xf64>, vector<3xf64>
}

// -----

// The product lies halfway between two bf16, so even a tiny addend decides the rounding.
func.func @fma() -> (bf16, f64) {
  %a = arith.constant 1.0625 : bf16
  %tiny = arith.constant 1.0e-30 : bf16
  %b = arith.constant 0.1 : f64
  %ten = arith.constant 10.0 : f64
  %m = arith.constant -1.0 : f64
  %0 = math.fma %a, %a, %tiny : bf16
  %1 = math.fma %b, %ten, %m : f64
  return %0, %1 : bf16, f64
}

// -----

func.func @clamp() -> vector<4xf32> {
  %x = arith.constant dense<[-3.0, -0.0, 0.5, 7.0]> : vector<4xf32>
  %min = arith.constant dense<0.0> : vector<4xf32>
  %max = arith.constant dense<1.0> : vector<4xf32>
  %0 = math.clampf %x to [%min, %max] : vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

func.func @sincos() -> (f32, f32) {
  %x = arith.constant 0.5 : f32
  %0:2 = math.sincos %x : f32
  return %0#0, %0#1 : f32, f32
}

// -----

func.func @classes() -> (vector<6xi1>, vector<6xi1>, vector<6xi1>, vector<6xi1>) {
  %x = arith.constant dense<[0.0, 0x0001, 0x0400, -1.0, 0xFC00, 0x7E00]> : vector<6xf16>
  %0 = math.isfinite %x : vector<6xf16>
  %1 = math.isinf %x : vector<6xf16>
  %2 = math.isnan %x : vector<6xf16>
  %3 = math.isnormal %x : vector<6xf16>
  return %0, %1, %2, %3 : vector<6xi1>, vector<6xi1>, vector<6xi1>, vector<6xi1>
}

// -----

func.func @bits() -> (vector<5xi8>, vector<5xi8>, vector<5xi8>, vector<5xi8>) {
  %x = arith.constant dense<[0, 1, -128, -1, 24]> : vector<5xi8>
  %0 = math.absi %x : vector<5xi8>
  %1 = math.ctlz %x : vector<5xi8>
  %2 = math.cttz %x : vector<5xi8>
  %3 = math.ctpop %x : vector<5xi8>
  return %0, %1, %2, %3 : vector<5xi8>, vector<5xi8>, vector<5xi8>, vector<5xi8>
}

// -----

func.func @ipowi() -> vector<5xi8> {
  %x = arith.constant dense<[0, 3, -1, 2, 1]> : vector<5xi8>
  %n = arith.constant dense<[0, 5, -3, -1, -128]> : vector<5xi8>
  %0 = math.ipowi %x, %n : vector<5xi8>
  return %0 : vector<5xi8>
}

// -----

// This divides by zero, so it stays.
func.func @undefined() -> i8 {
  %zero = arith.constant 0 : i8
  %n = arith.constant -1 : i8
  %0 = math.ipowi %zero, %n : i8
  return %0 : i8
}

// -----

// The number of leading zeros depends on the width of the target's index.
func.func @index() -> (index, index) {
  %x = arith.constant 12 : index
  %0 = math.ctlz %x : index
  %1 = math.cttz %x : index
  return %0, %1 : index, index
}

// -----

// What f64 cannot compute exactly enough stays.
func.func @wide() -> (f128, f128, f128, f80) {
  %x = arith.constant -2.5 : f128
  %two = arith.constant 2.0 : f80
  %0 = math.absf %x : f128
  %1 = math.floor %x : f128
  %2 = math.exp %x : f128
  %3 = math.sqrt %two : f80
  return %0, %1, %2, %3 : f128, f128, f128, f80
}

// -----

// The format has no infinity.
func.func @narrow() -> (f8E4M3FN, f8E4M3FN) {
  %x = arith.constant 0.0 : f8E4M3FN
  %0 = math.log %x : f8E4M3FN
  %1 = math.exp %x : f8E4M3FN
  return %0, %1 : f8E4M3FN, f8E4M3FN
}

// -----

func.func @poison(%x: f32) -> f32 {
  %p = ub.poison : f32
  %0 = math.powf %x, %p : f32
  return %0 : f32
}
