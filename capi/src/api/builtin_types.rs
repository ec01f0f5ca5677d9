//! The builtin types.

use ir_core::ir::{DYNAMIC, FloatKind, FunctionType, Int, MemRefType, Opaque, Signedness};

use super::prelude::*;
use crate::builtin::shaped::{self, Made, memref, tensor, unchecked, vector};
use crate::builtin::{kinds, split_opaque};

/// Exports the test for each kind of type, its id and its name, and a constructor for a float type.
macro_rules! kinds {
    ($($name:literal: $is_a:ident $id:ident $get_name:ident $(= $float:ident $get:ident)?;)*) => {
        export! {$(
            #[doc = concat!("Whether the type is a `builtin.", $name, "`.")]
            fn $is_a(ty: Type) -> bool = kinds::of_type(ty) == ("builtin", $name);
            #[doc = concat!("The id of `builtin.", $name, "` types.")]
            fn $id() -> TypeId = TypeId::of("!", ("builtin", $name));
            #[doc = concat!("\"builtin.", $name, "\".")]
            fn $get_name() -> Name = Name::new(concat!("builtin.", $name));
            $(
                #[doc = concat!("`", $name, "`.")]
                fn $get(context: Context) -> Ty =
                    context.with(Type::new(TypeKind::Float(FloatKind::$float)));
            )?
        )*}
    };
}

kinds! {
    "integer": mlirTypeIsAInteger mlirIntegerTypeGetTypeID mlirIntegerTypeGetName;
    "index": mlirTypeIsAIndex mlirIndexTypeGetTypeID mlirIndexTypeGetName;
    "none": mlirTypeIsANone mlirNoneTypeGetTypeID mlirNoneTypeGetName;
    "complex": mlirTypeIsAComplex mlirComplexTypeGetTypeID mlirComplexTypeGetName;
    "vector": mlirTypeIsAVector mlirVectorTypeGetTypeID mlirVectorTypeGetName;
    "tensor": mlirTypeIsARankedTensor mlirRankedTensorTypeGetTypeID mlirRankedTensorTypeGetName;
    "unranked_tensor":
        mlirTypeIsAUnrankedTensor mlirUnrankedTensorTypeGetTypeID mlirUnrankedTensorTypeGetName;
    "memref": mlirTypeIsAMemRef mlirMemRefTypeGetTypeID mlirMemRefTypeGetName;
    "unranked_memref":
        mlirTypeIsAUnrankedMemRef mlirUnrankedMemRefTypeGetTypeID mlirUnrankedMemRefTypeGetName;
    "tuple": mlirTypeIsATuple mlirTupleTypeGetTypeID mlirTupleTypeGetName;
    "function": mlirTypeIsAFunction mlirFunctionTypeGetTypeID mlirFunctionTypeGetName;
    "opaque": mlirTypeIsAOpaque mlirOpaqueTypeGetTypeID mlirOpaqueTypeGetName;
    "bf16": mlirTypeIsABF16 mlirBFloat16TypeGetTypeID mlirBF16TypeGetName = BF16 mlirBF16TypeGet;
    "f16": mlirTypeIsAF16 mlirFloat16TypeGetTypeID mlirF16TypeGetName = F16 mlirF16TypeGet;
    "f32": mlirTypeIsAF32 mlirFloat32TypeGetTypeID mlirF32TypeGetName = F32 mlirF32TypeGet;
    "f64": mlirTypeIsAF64 mlirFloat64TypeGetTypeID mlirF64TypeGetName = F64 mlirF64TypeGet;
    "tf32": mlirTypeIsATF32 mlirFloatTF32TypeGetTypeID mlirTF32TypeGetName = TF32 mlirTF32TypeGet;
    "f4E2M1FN": mlirTypeIsAFloat4E2M1FN mlirFloat4E2M1FNTypeGetTypeID mlirFloat4E2M1FNTypeGetName
        = F4E2M1FN mlirFloat4E2M1FNTypeGet;
    "f6E2M3FN": mlirTypeIsAFloat6E2M3FN mlirFloat6E2M3FNTypeGetTypeID mlirFloat6E2M3FNTypeGetName
        = F6E2M3FN mlirFloat6E2M3FNTypeGet;
    "f6E3M2FN": mlirTypeIsAFloat6E3M2FN mlirFloat6E3M2FNTypeGetTypeID mlirFloat6E3M2FNTypeGetName
        = F6E3M2FN mlirFloat6E3M2FNTypeGet;
    "f8E3M4": mlirTypeIsAFloat8E3M4 mlirFloat8E3M4TypeGetTypeID mlirFloat8E3M4TypeGetName
        = F8E3M4 mlirFloat8E3M4TypeGet;
    "f8E4M3": mlirTypeIsAFloat8E4M3 mlirFloat8E4M3TypeGetTypeID mlirFloat8E4M3TypeGetName
        = F8E4M3 mlirFloat8E4M3TypeGet;
    "f8E4M3B11FNUZ":
        mlirTypeIsAFloat8E4M3B11FNUZ mlirFloat8E4M3B11FNUZTypeGetTypeID
        mlirFloat8E4M3B11FNUZTypeGetName = F8E4M3B11FNUZ mlirFloat8E4M3B11FNUZTypeGet;
    "f8E4M3FN": mlirTypeIsAFloat8E4M3FN mlirFloat8E4M3FNTypeGetTypeID mlirFloat8E4M3FNTypeGetName
        = F8E4M3FN mlirFloat8E4M3FNTypeGet;
    "f8E4M3FNUZ":
        mlirTypeIsAFloat8E4M3FNUZ mlirFloat8E4M3FNUZTypeGetTypeID mlirFloat8E4M3FNUZTypeGetName
        = F8E4M3FNUZ mlirFloat8E4M3FNUZTypeGet;
    "f8E5M2": mlirTypeIsAFloat8E5M2 mlirFloat8E5M2TypeGetTypeID mlirFloat8E5M2TypeGetName
        = F8E5M2 mlirFloat8E5M2TypeGet;
    "f8E5M2FNUZ":
        mlirTypeIsAFloat8E5M2FNUZ mlirFloat8E5M2FNUZTypeGetTypeID mlirFloat8E5M2FNUZTypeGetName
        = F8E5M2FNUZ mlirFloat8E5M2FNUZTypeGet;
    "f8E8M0FNU":
        mlirTypeIsAFloat8E8M0FNU mlirFloat8E8M0FNUTypeGetTypeID mlirFloat8E8M0FNUTypeGetName
        = F8E8M0FNU mlirFloat8E8M0FNUTypeGet;
}

/// A part of a type, which must be of a certain kind.
macro_rules! part {
    ($ty:expr, $what:literal, $pattern:pat => $part:expr) => {
        expect($ty, $what, if let $pattern = $ty.kind() { Some($part) } else { None })
    };
}

fn integer(context: Context, width: u32, signedness: Signedness) -> Ty {
    require(width <= Int::MAX_WIDTH, "an integer type has at most 16777215 bits");
    context.with(Type::new(TypeKind::Integer(width, signedness)))
}

fn signedness(ty: Type) -> Signedness {
    part!(ty, "an integer type", TypeKind::Integer(_, signedness) => *signedness)
}

fn tuple(ty: Type) -> &'static [Type] {
    part!(ty, "a tuple", TypeKind::Tuple(types) => types)
}

fn function(ty: Type) -> &'static FunctionType {
    expect(ty, "a function type", ty.as_function())
}

fn opaque(ty: Type) -> (String, String) {
    split_opaque(part!(ty, "opaque", TypeKind::Opaque(opaque) => opaque))
}

export! {
    /// The signless integer type of this width.
    fn mlirIntegerTypeGet(context: Context, width: u32) -> Ty =
        integer(context, width, Signedness::Signless);
    /// The signed integer type of this width.
    fn mlirIntegerTypeSignedGet(context: Context, width: u32) -> Ty =
        integer(context, width, Signedness::Signed);
    /// The unsigned integer type of this width.
    fn mlirIntegerTypeUnsignedGet(context: Context, width: u32) -> Ty =
        integer(context, width, Signedness::Unsigned);
    /// The bits in an integer type.
    fn mlirIntegerTypeGetWidth(ty: Type) -> u32 =
        part!(ty, "an integer type", TypeKind::Integer(width, _) => *width);
    /// Whether an integer type is one such as `i32`.
    fn mlirIntegerTypeIsSignless(ty: Type) -> bool = signedness(ty) == Signedness::Signless;
    /// Whether an integer type is one such as `si32`.
    fn mlirIntegerTypeIsSigned(ty: Type) -> bool = signedness(ty) == Signedness::Signed;
    /// Whether an integer type is one such as `ui32`.
    fn mlirIntegerTypeIsUnsigned(ty: Type) -> bool = signedness(ty) == Signedness::Unsigned;
    /// `index`.
    fn mlirIndexTypeGet(context: Context) -> Ty = context.with(Type::INDEX);
    /// `none`.
    fn mlirNoneTypeGet(context: Context) -> Ty = context.with(Type::NONE);
    /// Whether the type is any floating-point type.
    fn mlirTypeIsAFloat(ty: Type) -> bool = ty.is_float();
    /// The bits in a floating-point type.
    fn mlirFloatTypeGetWidth(ty: Type) -> u32 =
        part!(ty, "a float type", TypeKind::Float(kind) => kind.width());
    /// `complex<element>`.
    fn mlirComplexTypeGet(element: Ty) -> Ty = element.with(Type::new(TypeKind::Complex(*element)));
    /// The type of a complex number's two parts.
    fn mlirComplexTypeGetElementType(ty: Ty) -> Ty =
        ty.with(part!(*ty, "complex", TypeKind::Complex(part) => *part));

    /// A tuple of these types.
    fn mlirTupleTypeGet(context: Context, count: usize, types: Array<Type> [count]) -> Ty =
        context.with(Type::new(TypeKind::Tuple(types)));
    /// How many types a tuple has.
    fn mlirTupleTypeGetNumTypes(ty: Type) -> usize = tuple(ty).len();
    /// One type of a tuple.
    fn mlirTupleTypeGetType(ty: Ty, position: isize) -> Ty =
        ty.with(nth(tuple(*ty), position, "type"));
    /// The type of a function.
    fn mlirFunctionTypeGet(
        context: Context, input_count: usize, inputs: Array<Type> [input_count],
        result_count: usize, results: Array<Type> [result_count],
    ) -> Ty = context.with(Type::function(inputs, results));
    /// How many arguments a function type has.
    fn mlirFunctionTypeGetNumInputs(ty: Type) -> usize = function(ty).inputs.len();
    /// How many results a function type has.
    fn mlirFunctionTypeGetNumResults(ty: Type) -> usize = function(ty).results.len();
    /// The type of one argument.
    fn mlirFunctionTypeGetInput(ty: Ty, position: isize) -> Ty =
        ty.with(nth(&function(*ty).inputs, position, "input"));
    /// The type of one result.
    fn mlirFunctionTypeGetResult(ty: Ty, position: isize) -> Ty =
        ty.with(nth(&function(*ty).results, position, "result"));
    /// `!dialect<data>`, kept as text.
    fn mlirOpaqueTypeGet(context: Context, dialect: Text, data: Text) -> Ty =
        context.with(Type::new(TypeKind::Opaque(Opaque::new(&dialect.text(), &data.text()))));
    /// The dialect of an opaque type.
    fn mlirOpaqueTypeGetDialectNamespace(ty: Type) -> Name = Name::new(opaque(ty).0);
    /// The text of an opaque type, valid while its context lives.
    fn mlirOpaqueTypeGetData(ty: Ty) -> Lent = ty.context().lend(opaque(*ty).1.as_bytes());
}

fn element(ty: Type) -> Type {
    expect(ty, "a shaped type", ty.element())
}

fn shape(ty: Type) -> &'static [i64] {
    expect(ty, "a ranked type", ty.shape())
}

fn scalable(ty: Type) -> &'static [bool] {
    part!(ty, "a vector", TypeKind::Vector { scalable, .. } => scalable)
}

fn as_memref(ty: Type) -> &'static MemRefType {
    expect(ty, "a memref", ty.as_memref())
}

fn memory_space(ty: Ty) -> Option<Attr> {
    as_memref(*ty).memory_space.map(|space| ty.with(space))
}

fn checked(location: Place, made: Made) -> Option<Ty> {
    location.check(shaped::checked(made)).map(|ty| location.context().with(ty))
}

/// Exports each constructor of a shaped type twice: to take its arguments on trust, and to check
/// them.
macro_rules! constructors {
    ($(
        #[doc = $doc:literal]
        $get:ident $get_checked:ident($($parameter:ident: $ty:ty $([$length:expr])?),*)
            in $element:ident = $made:expr;
    )*) => {
        export! {$(
            #[doc = $doc]
            fn $get($($parameter: $ty $([$length])?),*) -> Ty = $element.with(unchecked($made));
            #[doc = $doc]
            /// If there is no such type, emits an error at the location and gives null.
            fn $get_checked(location: Place, $($parameter: $ty $([$length])?),*) -> Option<Ty> =
                checked(location, $made);
        )*}
    };
}

constructors! {
    /// A vector of a fixed size.
    mlirVectorTypeGet mlirVectorTypeGetChecked(rank: usize, shape: Array<i64> [rank], element: Ty)
        in element = vector(&shape, None, *element);
    /// A vector whose flagged dimensions are scalable.
    mlirVectorTypeGetScalable mlirVectorTypeGetScalableChecked(
        rank: usize, shape: Array<i64> [rank], scalable: Array<bool> [rank], element: Ty
    ) in element = vector(&shape, Some(scalable), *element);
    /// A ranked tensor. The encoding may be null.
    mlirRankedTensorTypeGet mlirRankedTensorTypeGetChecked(
        rank: usize, shape: Array<i64> [rank], element: Ty, encoding: Option<Attribute>
    ) in element = tensor(Some(&shape), *element, encoding);
    /// `tensor<*xelement>`.
    mlirUnrankedTensorTypeGet mlirUnrankedTensorTypeGetChecked(element: Ty)
        in element = tensor(None, *element, None);
    /// A ranked memref. The layout and the memory space may be null.
    mlirMemRefTypeGet mlirMemRefTypeGetChecked(
        element: Ty, rank: usize, shape: Array<i64> [rank],
        layout: Option<Attribute>, space: Option<Attribute>
    ) in element = memref(Some(&shape), *element, layout, space);
    /// A ranked memref in row-major order. The memory space may be null.
    mlirMemRefTypeContiguousGet mlirMemRefTypeContiguousGetChecked(
        element: Ty, rank: usize, shape: Array<i64> [rank], space: Option<Attribute>
    ) in element = memref(Some(&shape), *element, None, space);
    /// `memref<*xelement>`. The memory space may be null.
    mlirUnrankedMemRefTypeGet mlirUnrankedMemRefTypeGetChecked(
        element: Ty, space: Option<Attribute>
    ) in element = memref(None, *element, None, space);
}

export! {
    /// Whether the type is a vector, a tensor or a memref.
    fn mlirTypeIsAShaped(ty: Type) -> bool = ty.element().is_some();
    /// Whether the type is a tensor, ranked or not.
    fn mlirTypeIsATensor(ty: Type) -> bool = matches!(ty.kind(), TypeKind::Tensor { .. });
    /// The type of each element.
    fn mlirShapedTypeGetElementType(ty: Ty) -> Ty = ty.with(element(*ty));
    /// Whether the number of dimensions is known.
    fn mlirShapedTypeHasRank(ty: Type) -> bool = ty.shape().is_some();
    /// The number of dimensions.
    fn mlirShapedTypeGetRank(ty: Type) -> i64 = shape(ty).len() as i64;
    /// Whether the rank and every size are known.
    fn mlirShapedTypeHasStaticShape(ty: Type) -> bool = ty.element_count().is_some();
    /// The size of one dimension.
    fn mlirShapedTypeGetDimSize(ty: Type, position: isize) -> i64 =
        nth(shape(ty), position, "dimension");
    /// Whether the size of one dimension is `?`.
    fn mlirShapedTypeIsDynamicDim(ty: Type, position: isize) -> bool =
        nth(shape(ty), position, "dimension") == DYNAMIC;
    /// Whether the size of one dimension is known.
    fn mlirShapedTypeIsStaticDim(ty: Type, position: isize) -> bool =
        nth(shape(ty), position, "dimension") != DYNAMIC;
    /// The size that stands for `?`.
    fn mlirShapedTypeGetDynamicSize() -> i64 = DYNAMIC;
    /// Whether the size stands for `?`.
    fn mlirShapedTypeIsDynamicSize(size: i64) -> bool = size == DYNAMIC;
    /// Whether the size is known.
    fn mlirShapedTypeIsStaticSize(size: i64) -> bool = size != DYNAMIC;
    /// The stride or offset that stands for `?`.
    fn mlirShapedTypeGetDynamicStrideOrOffset() -> i64 = DYNAMIC;
    /// Whether the stride or offset stands for `?`.
    fn mlirShapedTypeIsDynamicStrideOrOffset(value: i64) -> bool = value == DYNAMIC;
    /// Whether the stride or offset is known.
    fn mlirShapedTypeIsStaticStrideOrOffset(value: i64) -> bool = value != DYNAMIC;

    /// Whether any dimension of a vector is scalable.
    fn mlirVectorTypeIsScalable(ty: Type) -> bool = scalable(ty).contains(&true);
    /// Whether one dimension of a vector is scalable.
    fn mlirVectorTypeIsDimScalable(ty: Type, position: isize) -> bool =
        nth(scalable(ty), position, "dimension");
    /// The encoding of a tensor, or null.
    fn mlirRankedTensorTypeGetEncoding(ty: Ty) -> Option<Attr> =
        part!(*ty, "a tensor", TypeKind::Tensor { encoding, .. } => encoding.map(|it| ty.with(it)));
    /// The layout of a memref, which by default is an identity map.
    fn mlirMemRefTypeGetLayout(ty: Ty) -> Attr = ty.with(shaped::layout(*ty));
    /// The layout of a memref as a map, with a symbol for each dynamic stride or offset.
    fn mlirMemRefTypeGetAffineMap(ty: Ty) -> Map = ty.with(shaped::layout_map(*ty).into());
    /// The memory space of a memref, or null for the default.
    fn mlirMemRefTypeGetMemorySpace(ty: Ty) -> Option<Attr> = memory_space(ty);
    /// The memory space of an unranked memref, or null for the default.
    fn mlirUnrankedMemrefGetMemorySpace(ty: Ty) -> Option<Attr> = memory_space(ty);
    /// Writes a stride for each dimension, and the offset. Fails if the layout is not linear.
    fn mlirMemRefTypeGetStridesAndOffset(
        ty: Type, strides: Out<i64> [shape(ty).len()], offset: OutOne<i64>,
    ) -> Outcome = {
        let Some((found_strides, found_offset)) = as_memref(ty).strides_and_offset() else {
            return Outcome::from(false);
        };
        strides.fill(found_strides);
        offset.set(found_offset);
        true.into()
    };
}
