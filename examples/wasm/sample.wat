(module
  (func $scale (param $x i32) (result i32) (local $y i32)
    (local.set $y (i32.mul (local.get $x) (i32.add (i32.const 4) (i32.const 2))))
    (i32.add (local.get $y) (local.get $y)))

  (func $main (export "main") (param $n i32) (result i32)
    (if (result i32) (local.get $n)
      (then (i32.add (call $scale (local.get $n))
                     (i32.mul (i32.const 0x7fffffff) (i32.sub (i32.const 5) (i32.const 2)))))
      (else (i32.div_s (i32.const 1) (i32.const 0)))))

  (func $unused (result i32) (i32.const 1)))
