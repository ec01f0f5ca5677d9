func.func @f(%n: i32) {
  %0 = math.sqrt %n : i32
  return
}

// -----

func.func @f(%x: f32) {
  %0 = math.ctpop %x : f32
  return
}

// -----

func.func @f(%n: ui8) {
  %0 = math.absi %n : ui8
  return
}

// -----

func.func @f(%x: f32, %y: f64) {
  %0 = "math.powf"(%x, %y) : (f32, f64) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  %0 = "math.isnan"(%x) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  %0:2 = "math.sincos"(%x) : (f32) -> (f32, f64)
  return
}

// -----

func.func @f(%x: f32) {
  %0 = math.fpowi %x, %x : f32, f32
  return
}

// -----

func.func @f(%v: vector<2xf32>, %n: i32) {
  %0 = math.fpowi %v, %n : vector<2xf32>, i32
  return
}

// -----

func.func @f(%v: vector<2xf32>, %n: vector<3xi32>) {
  %0 = math.fpowi %v, %n : vector<2xf32>, vector<3xi32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = math.exp %x fastmath<quick> : f32
  return
}
