"a.b"() {x = affine_map<(i)[n] -> (n * 3 + i + (i floordiv 2) * -2)>} : () -> ()
"a.b"() {x = affine_map<(i, j, k) -> (i + (j + k))>} : () -> ()
"a.b"() {x = affine_map<(i, j, k) -> (i + j + k)>} : () -> ()
