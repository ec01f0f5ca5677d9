func.func @f(%n: index, %x: i32) {
  index.add %n, %x
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.casts %n : index to index
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.castu %x : i32 to i64
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.casts %n : index to f32
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.cmp lt(%n, %n)
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.constant 1.0
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  index.bool.constant 2
  return
}
// -----
func.func @f(%n: index, %x: i32) {
  "index.constant"() <{value = 1 : i64}> : () -> index
  return
}
