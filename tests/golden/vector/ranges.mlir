// pipeline: builtin.module(int-range-optimizations)
func.func @moved_elements(%i: index, %x: index) -> (i1, i1) {
  %c4 = arith.constant 4 : index
  %c3 = arith.constant 3 : index
  %step = vector.step : vector<4xindex>
  %square = vector.shape_cast %step : vector<4xindex> to vector<2x2xindex>
  %0 = vector.extract %square[1, %i] : index from vector<2x2xindex>
  %known = arith.cmpi ult, %0, %c4 : index
  %other = vector.insert %x, %step[0] : index into vector<4xindex>
  %1 = vector.extract %other[%i] : index from vector<4xindex>
  %unknown = arith.cmpi ule, %1, %c3 : index
  return %known, %unknown : i1, i1
}
