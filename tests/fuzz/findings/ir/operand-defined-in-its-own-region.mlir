func.func @f(%n: index) {
  scf.for %i = %n to %i step %n {
  }
  return
}
