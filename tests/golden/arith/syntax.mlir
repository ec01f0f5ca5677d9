func.func @f(%a: i32, %i: index, %v: vector<[4]xi8>, %t: tensor<?xi64>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %a, %a : i32
  %2 = arith.muli %a, %a : i32
  %3 = arith.shli %a, %a : i32
  %4 = arith.shrui %a, %a : i32
  %5 = arith.shrsi %a, %a : i32
  %6 = arith.divui %a, %a : i32
  %7 = arith.divsi %a, %a : i32
  %8 = arith.ceildivui %a, %a : i32
  %9 = arith.ceildivsi %a, %a : i32
  %10 = arith.floordivsi %a, %a : i32
  %11 = arith.remui %a, %a : i32
  %12 = arith.remsi %a, %a : i32
  %13 = arith.andi %a, %a : i32
  %14 = arith.ori %a, %a : i32
  %15 = arith.xori %a, %a : i32
  %16 = arith.maxsi %a, %a : i32
  %17 = arith.maxui %a, %a : i32
  %18 = arith.minsi %a, %a : i32
  %19 = arith.minui %a, %a : i32
  %20:2 = arith.mulsi_extended %a, %a : i32
  %21:2 = arith.mului_extended %a, %a : i32
  %22:2 = arith.addui_extended %a, %a : i32, i1
  %23:2 = arith.addui_extended %v, %v : vector<[4]xi8>, vector<[4]xi1>
  %24 = arith.addi %i, %i overflow<nsw> : index
  %25 = arith.subi %v, %v overflow<nuw> {my.note} : vector<[4]xi8>
  %26 = arith.muli %t, %t overflow<nuw, nsw> : tensor<?xi64>
  %27 = arith.shli %a, %a overflow<none> : i32
  %28 = arith.shrui %a, %a exact : i32
  %29 = arith.shrsi %a, %a exact : i32
  %30 = arith.divui %a, %a exact {my.note = 1} : i32
  %31 = arith.divsi %a, %a exact : i32
  return
}
// -----
func.func @f(%x: f32, %v: vector<2xbf16>) {
  %0 = arith.addf %x, %x : f32
  %1 = arith.subf %x, %x : f32
  %2 = arith.mulf %x, %x : f32
  %3 = arith.divf %x, %x : f32
  %4 = arith.remf %x, %x : f32
  %5 = arith.maximumf %x, %x : f32
  %6 = arith.minimumf %x, %x : f32
  %7 = arith.maxnumf %x, %x : f32
  %8 = arith.minnumf %x, %x : f32
  %9 = arith.negf %x : f32
  %10 = arith.negf %v fastmath<fast> : vector<2xbf16>
  %11 = arith.addf %x, %x fastmath<ninf, nnan> : f32
  %12 = arith.mulf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %13 = arith.divf %x, %x fastmath<none> : f32
  return
}
// -----
func.func @f(%a: i32, %x: f32, %c: i1, %m: vector<2xi1>, %v: vector<2xf32>, %b: memref<2xi8>) {
  %0 = arith.cmpi eq, %a, %a : i32
  %1 = arith.cmpi ne, %a, %a : i32
  %2 = arith.cmpi slt, %a, %a : i32
  %3 = arith.cmpi sle, %a, %a : i32
  %4 = arith.cmpi sgt, %a, %a : i32
  %5 = arith.cmpi sge, %a, %a : i32
  %6 = arith.cmpi ult, %a, %a : i32
  %7 = arith.cmpi ule, %a, %a : i32
  %8 = arith.cmpi ugt, %a, %a : i32
  %9 = arith.cmpi uge, %a, %a : i32
  %10 = arith.cmpf false, %x, %x : f32
  %11 = arith.cmpf oeq, %x, %x : f32
  %12 = arith.cmpf ogt, %x, %x : f32
  %13 = arith.cmpf oge, %x, %x : f32
  %14 = arith.cmpf olt, %x, %x : f32
  %15 = arith.cmpf ole, %x, %x : f32
  %16 = arith.cmpf one, %x, %x : f32
  %17 = arith.cmpf ord, %x, %x : f32
  %18 = arith.cmpf ueq, %x, %x : f32
  %19 = arith.cmpf ugt, %x, %x : f32
  %20 = arith.cmpf uge, %x, %x : f32
  %21 = arith.cmpf ult, %x, %x : f32
  %22 = arith.cmpf ule, %x, %x : f32
  %23 = arith.cmpf une, %x, %x : f32
  %24 = arith.cmpf uno, %x, %x : f32
  %25 = arith.cmpf true, %x, %x : f32
  %26 = arith.cmpi "slt", %a, %a : i32
  %27 = arith.cmpf olt, %v, %v fastmath<nnan> : vector<2xf32>
  %28 = arith.select %c, %a, %a : i32
  %29 = arith.select %c, %v, %v {my.note} : vector<2xf32>
  %30 = arith.select %m, %v, %v : vector<2xi1>, vector<2xf32>
  %31 = arith.select %c, %b, %b : memref<2xi8>
  return
}
// -----
func.func @f(%a: i32, %i: index, %x: f32, %s: f8E8M0FNU, %t: tensor<?xi8>, %b: memref<2xi32>) {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.extsi %t : tensor<?xi8> to tensor<?xi16>
  %2 = arith.trunci %a : i32 to i1
  %3 = arith.trunci %a overflow<nsw, nuw> : i32 to i8
  %4 = arith.extf %x : f32 to f64
  %5 = arith.extf %x fastmath<contract> : f32 to f128
  %6 = arith.extf %x fastmath<none> : f32 to f80
  %7 = arith.truncf %x : f32 to f16
  %8 = arith.truncf %x to_nearest_even : f32 to bf16
  %9 = arith.truncf %x downward fastmath<fast> : f32 to f8E5M2
  %10 = arith.truncf %x upward : f32 to f16
  %11 = arith.truncf %x toward_zero : f32 to f16
  %12 = arith.truncf %x to_nearest_away : f32 to f16
  %13 = arith.scaling_extf %x, %s : f32, f8E8M0FNU to f64
  %14 = arith.scaling_truncf %x, %s upward fastmath<nnan> : f32, f8E8M0FNU to f4E2M1FN
  %15 = arith.uitofp %a : i32 to f16
  %16 = arith.sitofp %a : i32 to f64
  %17 = arith.fptoui %x : f32 to i8
  %18 = arith.fptosi %x : f32 to i64
  %19 = arith.index_cast %a : i32 to index
  %20 = arith.index_castui %i : index to i8
  %21 = arith.index_cast %b : memref<2xi32> to memref<2xindex>
  %22 = arith.bitcast %a : i32 to f32
  %23 = arith.bitcast %b : memref<2xi32> to memref<?xf32>
  return
}
// -----
%0 = arith.constant true
%1 = arith.constant false
%2 = arith.constant -7 : i8
%3 = arith.constant 255 : i8
%4 = arith.constant 3 : index
%5 = arith.constant 340282366920938463463374607431768211455 : i129
%6 = arith.constant {my.note} 1.5 : f16
%7 = arith.constant 0x7FC00000 : f32
%8 = arith.constant dense<1> : vector<[4]xi8>
%9 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
%10 = arith.constant dense<[1, 2]> : tensor<2xui8>
%11 = arith.constant dense<0> : memref<2xi8>
%12 = arith.constant sparse<[[0]], [1]> : tensor<4xi8>
