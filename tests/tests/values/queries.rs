//! What folders and verifiers ask of types and attributes.

use ir_core::ir::{AffineMap, Attribute, DYNAMIC, DenseElements, Type};

fn attribute(text: &str) -> Attribute {
    text.parse().unwrap()
}

#[test]
fn strides_come_from_any_linear_layout() {
    type Layout = Option<(&'static [i64], i64)>;
    let cases: [(&str, Layout); 7] = [
        ("f32", Some((&[], 0))),
        ("2x?x3x4xf32", Some((&[DYNAMIC, 12, 4, 1], 0))),
        ("2xf32, strided<[3], offset: ?>", Some((&[3], DYNAMIC))),
        ("2x3xf32, affine_map<(i, j) -> ((i * 4 + j) * 2 + 7)>", Some((&[8, 2], 7))),
        ("2x3xf32, affine_map<(i, j)[s, t] -> (i * s + t)>", Some((&[DYNAMIC, 0], DYNAMIC))),
        ("2x3xf32, affine_map<(i, j) -> (j, i)>", None),
        ("2xf32, affine_map<(i) -> (i mod 2)>", None),
    ];
    for (body, expected) in cases {
        let ty: Type = format!("memref<{body}>").parse().unwrap();
        let found = ty.as_memref().unwrap().strides_and_offset();
        assert_eq!(found, expected.map(|(strides, offset)| (strides.into(), offset)), "{ty}");
    }
}

#[test]
fn a_permutation_names_each_dimension_once() {
    let map = |text: &str| attribute(&format!("affine_map<{text}>")).as_affine_map().unwrap();
    assert_eq!(map("(i, j, k) -> (k, i, j)").as_permutation(), Some(vec![2, 0, 1]));
    assert_eq!(map("(i, j) -> (j, i)"), &AffineMap::permutation([1, 0]));
    assert_eq!(map("(i, j) -> (i, i)").as_permutation(), None);
    assert_eq!(map("(i, j) -> (i)").as_permutation(), None);
    assert!(map("(i, j) -> (i, j)").is_identity());
    assert!(!map("(i, j) -> (i)").is_identity());
}

#[test]
fn dense_elements_are_rebuilt_from_their_values() {
    for text in [
        "dense<[[1, -2], [3, 4]]> : tensor<2x2xi5>",
        "dense<1.5> : vector<3xf16>",
        "dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i70>>",
        r#"dense<["a", "b"]> : tensor<2x!a.string>"#,
        "dense<> : tensor<0xi1>",
    ] {
        let elements = attribute(text).as_dense_elements().unwrap();
        assert_eq!(DenseElements::new(elements.ty(), elements.values()).as_ref(), Some(elements));
    }
}

#[test]
fn dense_elements_must_fit_their_type() {
    let ty: Type = "tensor<3xi8>".parse().unwrap();
    let one = Attribute::integer(Type::I8, 1);
    assert_eq!(DenseElements::new(ty, [one; 3]).unwrap().splat_value(), Some(one));
    assert_eq!(DenseElements::new(ty, [one; 2]), None);
    assert_eq!(DenseElements::splat(ty, Attribute::integer(Type::I32, 1)), None);
    assert_eq!(DenseElements::splat("tensor<?xi8>".parse().unwrap(), one), None);
}

#[test]
fn a_built_dense_array_equals_a_parsed_one() {
    assert_eq!(Attribute::dense_array(Type::I8, [255, 1]), attribute("array<i8: -1, 1>"));
    assert_eq!(
        attribute("array<i1: true, false>").as_dense_array(Type::I1).as_deref(),
        Some(&[1, 0][..])
    );
}

#[test]
fn a_type_or_attribute_that_could_not_be_read_back_is_refused() {
    use ir_core::ir::{AttributeKind, Float, FloatKind, Int, TypeKind};
    let (element, shape) = (Type::I8, |size: i64| [size][..].into());
    for kind in [
        TypeKind::Integer(Int::MAX_WIDTH + 1, ir_core::ir::Signedness::Signed),
        TypeKind::Vector { shape: shape(2), scalable: vec![], element },
        TypeKind::Vector { shape: shape(DYNAMIC), scalable: vec![false], element },
        TypeKind::Tensor { shape: Some(shape(-1)), element, encoding: None },
    ] {
        assert!(panic_of(|| Type::new(kind)).starts_with("there is no such type"));
    }
    for kind in [
        AttributeKind::Integer(Int::from_i64(16, 300), Type::I8),
        AttributeKind::Integer(Int::from_i64(32, 1), Type::F32),
        AttributeKind::Float(Float::from_f64(FloatKind::F64, 1.0), Type::F32),
    ] {
        assert!(panic_of(|| Attribute::new(kind)).starts_with("the number is not of its type"));
    }
}

fn panic_of<T: std::fmt::Debug>(work: impl FnOnce() -> T) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_err();
    *payload.downcast().unwrap()
}
