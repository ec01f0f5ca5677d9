"a.b"() {x = sparse<[[0], [0]], [1, 2]> : tensor<1xi8>} : () -> ()
"a.b"() {x = sparse<[[1, 1], [1, 1]], [1, 2]> : tensor<2x2xi8>} : () -> ()
"a.b"() {x = sparse<[[]], 1> : tensor<i8>} : () -> ()
