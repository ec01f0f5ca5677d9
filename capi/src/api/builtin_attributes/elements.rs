//! Dense arrays, and dense, sparse and resource elements.

use std::ffi::c_void;

use ir_core::ir::DenseElements;

use crate::api::prelude::*;
use crate::builtin::elements::{self, dense, truths};

export! {
    /// Whether the attribute is dense, sparse or resource elements.
    fn mlirAttributeIsAElements(attribute: Attribute) -> bool =
        elements::shaped_type(attribute).is_some();
    /// How many elements the shape has.
    fn mlirElementsAttrGetNumElements(attribute: Attribute) -> i64 = {
        let count = elements::shaped_type(attribute).and_then(Type::element_count);
        expect(attribute, "elements", count) as i64
    };
    /// Whether the coordinates are inside the shape.
    fn mlirElementsAttrIsValidIndex(
        attribute: Attribute, rank: usize, coordinates: ArrayMut<u64> [rank],
    ) -> bool =
        elements::flat_index(attribute, &coordinates).is_some();
    /// The dense or sparse element at these coordinates.
    fn mlirElementsAttrGetValue(
        attribute: Attr, rank: usize, coordinates: ArrayMut<u64> [rank],
    ) -> Attr =
        attribute.with(elements::value_at(*attribute, &coordinates));

    /// Elements that are zero except at the rows of `indices`, where they are `values`.
    fn mlirSparseElementsAttribute(ty: Ty, indices: Attribute, values: Attribute) -> Attr =
        ty.with(elements::from_sparse(*ty, indices, values));
    /// The coordinates of sparse elements, as dense elements.
    fn mlirSparseElementsAttrGetIndices(attribute: Attr) -> Attr =
        attribute.with(elements::sparse(*attribute).indices.clone().into());
    /// The values of sparse elements, as dense elements.
    fn mlirSparseElementsAttrGetValues(attribute: Attr) -> Attr =
        attribute.with(elements::sparse(*attribute).values.clone().into());

    /// How many values a dense array has.
    fn mlirDenseArrayGetNumElements(attribute: Attribute) -> usize =
        expect(attribute, "a dense array", elements::as_array(attribute)).len();
    /// `array<i1: ...>`, which is true where a value is not zero.
    fn mlirDenseBoolArrayGet(context: Context, count: usize, values: Array<i32> [count]) -> Attr =
        elements::array(context.with(()), &truths(&values));
}

macro_rules! arrays {
    ($($number:ident $name:literal: $is_a:ident $element:ident $($get:ident)?;)*) => {
        export! {$(
            #[doc = concat!("Whether the attribute is an `array<", $name, ">`.")]
            fn $is_a(attribute: Attribute) -> bool =
                elements::array_of::<$number>(attribute).is_some();
            #[doc = concat!("One value of an `array<", $name, ">`.")]
            fn $element(attribute: Attribute, position: isize) -> $number =
                elements::array_element(attribute, position);
            $(
                #[doc = concat!("`array<", $name, ": ...>`.")]
                fn $get(context: Context, count: usize, values: Array<$number> [count]) -> Attr =
                    elements::array(context.with(()), &values);
            )?
        )*}
    };
}

arrays! {
    bool "i1": mlirAttributeIsADenseBoolArray mlirDenseBoolArrayGetElement;
    i8 "i8": mlirAttributeIsADenseI8Array mlirDenseI8ArrayGetElement mlirDenseI8ArrayGet;
    i16 "i16": mlirAttributeIsADenseI16Array mlirDenseI16ArrayGetElement mlirDenseI16ArrayGet;
    i32 "i32": mlirAttributeIsADenseI32Array mlirDenseI32ArrayGetElement mlirDenseI32ArrayGet;
    i64 "i64": mlirAttributeIsADenseI64Array mlirDenseI64ArrayGetElement mlirDenseI64ArrayGet;
    f32 "f32": mlirAttributeIsADenseF32Array mlirDenseF32ArrayGetElement mlirDenseF32ArrayGet;
    f64 "f64": mlirAttributeIsADenseF64Array mlirDenseF64ArrayGetElement mlirDenseF64ArrayGet;
}

/// Exports one function of a form for each type of number.
macro_rules! for_numbers {
    (
        #[doc = $doc:literal]
        fn <$number:ident>$parameters:tt -> $result:ty = $body:expr;
        $($name:ident: $ty:ty),* $(,)?
    ) => {$(
        const _: () = {
            type $number = $ty;
            export! {
                #[doc = $doc]
                fn $name $parameters -> $result = $body;
            }
        };
    )*};
}

for_numbers! {
    /// Dense elements: a value for each in row-major order, or one for all.
    fn <T>(ty: Ty, count: usize, values: Array<T> [count]) -> Attr =
        elements::from_numbers(ty, &values);
    mlirDenseElementsAttrInt8Get: i8,
    mlirDenseElementsAttrUInt8Get: u8,
    mlirDenseElementsAttrInt16Get: i16,
    mlirDenseElementsAttrUInt16Get: u16,
    mlirDenseElementsAttrInt32Get: i32,
    mlirDenseElementsAttrUInt32Get: u32,
    mlirDenseElementsAttrInt64Get: i64,
    mlirDenseElementsAttrUInt64Get: u64,
    mlirDenseElementsAttrFloatGet: f32,
    mlirDenseElementsAttrDoubleGet: f64,
    mlirDenseElementsAttrBFloat16Get: u16,
    mlirDenseElementsAttrFloat16Get: u16,
}

for_numbers! {
    /// Dense elements that all have this value.
    fn <T>(ty: Ty, value: T) -> Attr = elements::from_numbers(ty, &[value]);
    mlirDenseElementsAttrBoolSplatGet: bool,
    mlirDenseElementsAttrInt8SplatGet: i8,
    mlirDenseElementsAttrUInt8SplatGet: u8,
    mlirDenseElementsAttrInt32SplatGet: i32,
    mlirDenseElementsAttrUInt32SplatGet: u32,
    mlirDenseElementsAttrInt64SplatGet: i64,
    mlirDenseElementsAttrUInt64SplatGet: u64,
    mlirDenseElementsAttrFloatSplatGet: f32,
    mlirDenseElementsAttrDoubleSplatGet: f64,
}

for_numbers! {
    /// The dense element at this place in row-major order.
    fn <T>(attribute: Attribute, position: isize) -> T =
        elements::number(attribute, Some(position));
    mlirDenseElementsAttrGetBoolValue: bool,
    mlirDenseElementsAttrGetInt8Value: i8,
    mlirDenseElementsAttrGetUInt8Value: u8,
    mlirDenseElementsAttrGetInt16Value: i16,
    mlirDenseElementsAttrGetUInt16Value: u16,
    mlirDenseElementsAttrGetInt32Value: i32,
    mlirDenseElementsAttrGetUInt32Value: u32,
    mlirDenseElementsAttrGetInt64Value: i64,
    mlirDenseElementsAttrGetUInt64Value: u64,
    mlirDenseElementsAttrGetFloatValue: f32,
    mlirDenseElementsAttrGetDoubleValue: f64,
    mlirDenseElementsAttrGetIndexValue: u64,
}

for_numbers! {
    /// The value of all the elements of a splat.
    fn <T>(attribute: Attribute) -> T = elements::number(attribute, None);
    mlirDenseElementsAttrGetInt8SplatValue: i8,
    mlirDenseElementsAttrGetUInt8SplatValue: u8,
    mlirDenseElementsAttrGetInt32SplatValue: i32,
    mlirDenseElementsAttrGetUInt32SplatValue: u32,
    mlirDenseElementsAttrGetInt64SplatValue: i64,
    mlirDenseElementsAttrGetUInt64SplatValue: u64,
    mlirDenseElementsAttrGetFloatSplatValue: f32,
    mlirDenseElementsAttrGetDoubleSplatValue: f64,
}

for_numbers! {
    /// A `dense_resource` of values that are not copied, and must outlast the context.
    fn <T>(ty: Ty, key: Name, count: usize, values: Unmanaged<T> [count]) -> Attr =
        elements::resource(ty, key, align_of::<T>(), values);
    mlirUnmanagedDenseInt8ResourceElementsAttrGet: i8,
    mlirUnmanagedDenseUInt8ResourceElementsAttrGet: u8,
    mlirUnmanagedDenseInt16ResourceElementsAttrGet: i16,
    mlirUnmanagedDenseUInt16ResourceElementsAttrGet: u16,
    mlirUnmanagedDenseInt32ResourceElementsAttrGet: i32,
    mlirUnmanagedDenseUInt32ResourceElementsAttrGet: u32,
    mlirUnmanagedDenseInt64ResourceElementsAttrGet: i64,
    mlirUnmanagedDenseUInt64ResourceElementsAttrGet: u64,
    mlirUnmanagedDenseFloatResourceElementsAttrGet: f32,
    mlirUnmanagedDenseDoubleResourceElementsAttrGet: f64,
}

for_numbers! {
    /// The element of a `dense_resource` at this place in row-major order.
    fn <T>(attribute: Attr, position: isize) -> T = elements::resource_element(attribute, position);
    mlirDenseBoolResourceElementsAttrGetValue: bool,
    mlirDenseInt8ResourceElementsAttrGetValue: i8,
    mlirDenseUInt8ResourceElementsAttrGetValue: u8,
    mlirDenseInt16ResourceElementsAttrGetValue: i16,
    mlirDenseUInt16ResourceElementsAttrGetValue: u16,
    mlirDenseInt32ResourceElementsAttrGetValue: i32,
    mlirDenseUInt32ResourceElementsAttrGetValue: u32,
    mlirDenseInt64ResourceElementsAttrGetValue: i64,
    mlirDenseUInt64ResourceElementsAttrGetValue: u64,
    mlirDenseFloatResourceElementsAttrGetValue: f32,
    mlirDenseDoubleResourceElementsAttrGetValue: f64,
}

fn dense_element_type(attribute: Attribute) -> Option<Type> {
    attribute.as_dense_elements()?.ty().element()
}

export! {
    /// Whether the attribute is dense elements of any type.
    fn mlirAttributeIsADenseElements(attribute: Attribute) -> bool =
        attribute.as_dense_elements().is_some();
    /// Whether the attribute is dense integers or indexes.
    fn mlirAttributeIsADenseIntElements(attribute: Attribute) -> bool =
        dense_element_type(attribute).is_some_and(|ty| ty.width().is_some() && !ty.is_float());
    /// Whether the attribute is dense floats.
    fn mlirAttributeIsADenseFPElements(attribute: Attribute) -> bool =
        dense_element_type(attribute).is_some_and(Type::is_float);
    /// Whether one value stands for all elements.
    fn mlirDenseElementsAttrIsSplat(attribute: Attribute) -> bool = dense(attribute).is_splat();

    /// Dense elements: an attribute for each in row-major order, or one for all.
    fn mlirDenseElementsAttrGet(ty: Ty, count: usize, values: Array<Attribute> [count]) -> Attr =
        elements::fitted(ty, || DenseElements::new(*ty, values));
    /// Dense elements that all have this value.
    fn mlirDenseElementsAttrSplatGet(ty: Ty, value: Attribute) -> Attr =
        elements::fitted(ty, || DenseElements::splat(*ty, value));
    /// Dense booleans, which are true where a value is not zero.
    fn mlirDenseElementsAttrBoolGet(ty: Ty, count: usize, values: Array<i32> [count]) -> Attr =
        elements::from_numbers(ty, &truths(&values));
    /// Dense strings.
    fn mlirDenseElementsAttrStringGet(
        ty: Ty, count: usize, strings: ArrayMut<Text> [count],
    ) -> Attr =
        elements::from_strings(ty, strings.iter().map(Text::bytes));
    /// Dense elements from the bytes of one or of all, or null if there are not as many as that.
    /// Each number is little-endian in a whole number of bytes, but eight `i1` share a byte.
    fn mlirDenseElementsAttrRawBufferGet(
        ty: Ty, size: Size, bytes: Bytes [size.0],
    ) -> Option<Attr> =
        elements::make(ty, || elements::from_raw(*ty, bytes).map(Attribute::from));
    /// The same elements in another shape.
    fn mlirDenseElementsAttrReshapeGet(attribute: Attribute, ty: Ty) -> Attr =
        elements::reshape(attribute, ty);

    /// The value of all the elements of a splat.
    fn mlirDenseElementsAttrGetSplatValue(attribute: Attr) -> Attr =
        attribute.with(expect(*attribute, "a splat", dense(*attribute).splat_value()));
    /// The value of all the elements of a splat of booleans.
    fn mlirDenseElementsAttrGetBoolSplatValue(attribute: Attribute) -> i32 =
        elements::number::<bool>(attribute, None).into();
    /// The value of all the elements of a splat of strings, valid while its context lives.
    fn mlirDenseElementsAttrGetStringSplatValue(attribute: Attr) -> Lent =
        attribute.context().lend(&elements::string(*attribute, None));
    /// The string at this place in row-major order, valid while its context lives.
    fn mlirDenseElementsAttrGetStringValue(attribute: Attr, position: isize) -> Lent =
        attribute.context().lend(&elements::string(*attribute, Some(position)));
    /// The bytes as `mlirDenseElementsAttrRawBufferGet` takes them, valid while the context lives.
    /// A splat has those of one element.
    fn mlirDenseElementsAttrGetRawData(attribute: Attr) -> *const c_void =
        elements::raw(attribute).cast();

    /// A `dense_resource` of booleans, which are copied to a byte each.
    fn mlirUnmanagedDenseBoolResourceElementsAttrGet(
        ty: Ty, key: Name, count: usize, values: Array<i32> [count],
    ) -> Attr =
        elements::resource(ty, key, 1, elements::to_bytes(&truths(&values)));
    /// A `dense_resource` of bytes that are not copied, and that the library never changes. A key
    /// that is taken gets a number. `deleter` may be null; it is called when the context is
    /// destroyed.
    fn mlirUnmanagedDenseResourceElementsAttrGet(
        ty: Ty, key: Name, bytes: UnmanagedBytes [size.0], size: Size, alignment: Size,
        _is_mutable: bool, deleter: BlobDeleter, data: Data,
    ) -> Attr = {
        let give_back =
            move |bytes| _ = deleter.inspect(|delete| delete(data.get(), bytes, size, alignment));
        elements::resource(ty, key, alignment.0, bytes.on_return(give_back))
    };
}
