func.func @unary(%x: f32) {
  %0 = math.absf %x : f32
  %1 = math.ceil %x : f32
  %2 = math.floor %x : f32
  %3 = math.round %x : f32
  %4 = math.roundeven %x : f32
  %5 = math.trunc %x : f32
  %6 = math.sqrt %x : f32
  %7 = math.rsqrt %x : f32
  %8 = math.cbrt %x : f32
  %9 = math.exp %x : f32
  %10 = math.exp2 %x : f32
  %11 = math.expm1 %x : f32
  %12 = math.log %x : f32
  %13 = math.log2 %x : f32
  %14 = math.log10 %x : f32
  %15 = math.log1p %x : f32
  %16 = math.sin %x : f32
  %17 = math.cos %x : f32
  %18 = math.tan %x : f32
  %19 = math.asin %x : f32
  %20 = math.acos %x : f32
  %21 = math.atan %x : f32
  %22 = math.sinh %x : f32
  %23 = math.cosh %x : f32
  %24 = math.tanh %x : f32
  %25 = math.asinh %x : f32
  %26 = math.acosh %x : f32
  %27 = math.atanh %x : f32
  %28 = math.erf %x : f32
  %29 = math.erfc %x : f32
  return
}

// -----

func.func @several_operands(%x: f64, %y: f64, %n: i32) {
  %0 = math.atan2 %x, %y : f64
  %1 = math.copysign %x, %y : f64
  %2 = math.powf %x, %y : f64
  %3 = math.fma %x, %y, %x : f64
  %4 = math.clampf %x to [%x, %y] : f64
  %5 = math.fpowi %x, %n : f64, i32
  %s, %c = math.sincos %x : f64
  return
}

// -----

func.func @classes(%x: f16, %v: vector<2x[4]xf32>) {
  %0 = math.isfinite %x : f16
  %1 = math.isinf %x : f16
  %2 = math.isnan %x : f16
  %3 = math.isnormal %x : f16
  %4 = math.isnan %v {fastmath = #arith.fastmath<nsz>} : vector<2x[4]xf32>
  return
}

// -----

func.func @integers(%n: i7, %t: tensor<?xindex>) {
  %0 = math.absi %n : i7
  %1 = math.ctlz %n : i7
  %2 = math.cttz %n : i7
  %3 = math.ctpop %n : i7
  %4 = math.ipowi %t, %t : tensor<?xindex>
  return
}

// -----

func.func @flags(%t: tensor<*xbf16>, %v: vector<4xf32>, %n: vector<4xi8>) {
  %0 = math.exp %t fastmath<fast> {note} : tensor<*xbf16>
  %1 = math.powf %v, %v fastmath<nnan,afn> : vector<4xf32>
  %2 = math.fma %v, %v, %v fastmath<contract> : vector<4xf32>
  %3 = math.clampf %v to [%v, %v] fastmath<none> : vector<4xf32>
  %4 = math.fpowi %v, %n fastmath<ninf> : vector<4xf32>, vector<4xi8>
  %5:2 = math.sincos %v fastmath<afn> : vector<4xf32>
  return
}
