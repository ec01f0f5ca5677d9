// The functions of the C library.
func.func private @putchar(i32) -> i32
func.func private @acos(f64) -> f64
func.func private @asin(f64) -> f64
func.func private @atan(f64) -> f64
func.func private @cbrt(f64) -> f64
func.func private @ceil(f64) -> f64
func.func private @cos(f64) -> f64
func.func private @cosh(f64) -> f64
func.func private @exp(f64) -> f64
func.func private @exp2(f64) -> f64
func.func private @expm1(f64) -> f64
func.func private @fabs(f64) -> f64
func.func private @floor(f64) -> f64
func.func private @log(f64) -> f64
func.func private @log10(f64) -> f64
func.func private @log1p(f64) -> f64
func.func private @log2(f64) -> f64
func.func private @round(f64) -> f64
func.func private @roundeven(f64) -> f64
func.func private @sin(f64) -> f64
func.func private @sinh(f64) -> f64
func.func private @sqrt(f64) -> f64
func.func private @tan(f64) -> f64
func.func private @tanh(f64) -> f64
func.func private @trunc(f64) -> f64
func.func private @atan2(f64, f64) -> f64
func.func private @copysign(f64, f64) -> f64
func.func private @fmax(f64, f64) -> f64
func.func private @fmin(f64, f64) -> f64
func.func private @fmod(f64, f64) -> f64
func.func private @hypot(f64, f64) -> f64
func.func private @pow(f64, f64) -> f64
func.func private @fma(f64, f64, f64) -> f64
func.func private @sqrtf(f32) -> f32
func.func private @powf(f32, f32) -> f32
func.func private @fmaf(f32, f32, f32) -> f32

func.func @main() {
  %wide = arith.constant 321 : i32
  %letter = call @putchar(%wide) : (i32) -> i32
  vector.print %letter : i32
  %x = arith.constant 0.75 : f64
  %y = arith.constant -0.5 : f64
  %xf = arith.constant 0.75 : f32
  %yf = arith.constant -0.5 : f32
  %acos = call @acos(%x) : (f64) -> f64
  vector.print %acos : f64
  %asin = call @asin(%x) : (f64) -> f64
  vector.print %asin : f64
  %atan = call @atan(%x) : (f64) -> f64
  vector.print %atan : f64
  %cbrt = call @cbrt(%x) : (f64) -> f64
  vector.print %cbrt : f64
  %ceil = call @ceil(%x) : (f64) -> f64
  vector.print %ceil : f64
  %cos = call @cos(%x) : (f64) -> f64
  vector.print %cos : f64
  %cosh = call @cosh(%x) : (f64) -> f64
  vector.print %cosh : f64
  %exp = call @exp(%x) : (f64) -> f64
  vector.print %exp : f64
  %exp2 = call @exp2(%x) : (f64) -> f64
  vector.print %exp2 : f64
  %expm1 = call @expm1(%x) : (f64) -> f64
  vector.print %expm1 : f64
  %fabs = call @fabs(%x) : (f64) -> f64
  vector.print %fabs : f64
  %floor = call @floor(%x) : (f64) -> f64
  vector.print %floor : f64
  %log = call @log(%x) : (f64) -> f64
  vector.print %log : f64
  %log10 = call @log10(%x) : (f64) -> f64
  vector.print %log10 : f64
  %log1p = call @log1p(%x) : (f64) -> f64
  vector.print %log1p : f64
  %log2 = call @log2(%x) : (f64) -> f64
  vector.print %log2 : f64
  %round = call @round(%x) : (f64) -> f64
  vector.print %round : f64
  %roundeven = call @roundeven(%x) : (f64) -> f64
  vector.print %roundeven : f64
  %sin = call @sin(%x) : (f64) -> f64
  vector.print %sin : f64
  %sinh = call @sinh(%x) : (f64) -> f64
  vector.print %sinh : f64
  %sqrt = call @sqrt(%x) : (f64) -> f64
  vector.print %sqrt : f64
  %tan = call @tan(%x) : (f64) -> f64
  vector.print %tan : f64
  %tanh = call @tanh(%x) : (f64) -> f64
  vector.print %tanh : f64
  %trunc = call @trunc(%x) : (f64) -> f64
  vector.print %trunc : f64
  %atan2 = call @atan2(%x, %y) : (f64, f64) -> f64
  vector.print %atan2 : f64
  %copysign = call @copysign(%x, %y) : (f64, f64) -> f64
  vector.print %copysign : f64
  %fmax = call @fmax(%x, %y) : (f64, f64) -> f64
  vector.print %fmax : f64
  %fmin = call @fmin(%x, %y) : (f64, f64) -> f64
  vector.print %fmin : f64
  %fmod = call @fmod(%x, %y) : (f64, f64) -> f64
  vector.print %fmod : f64
  %hypot = call @hypot(%x, %y) : (f64, f64) -> f64
  vector.print %hypot : f64
  %pow = call @pow(%x, %y) : (f64, f64) -> f64
  vector.print %pow : f64
  %fma = call @fma(%x, %y, %x) : (f64, f64, f64) -> f64
  vector.print %fma : f64
  %sqrtf = call @sqrtf(%xf) : (f32) -> f32
  vector.print %sqrtf : f32
  %powf = call @powf(%xf, %yf) : (f32, f32) -> f32
  vector.print %powf : f32
  %fmaf = call @fmaf(%xf, %yf, %xf) : (f32, f32, f32) -> f32
  vector.print %fmaf : f32
  return
}
