//! Types, attributes and identifiers. They belong to the process, and outlive their context.

use std::ffi::{c_uint, c_void};

use ir_core::ir::{Attribute, Int, Name, Type};
use ir_core::text::{ParseOptions, ParseResult};

use super::handles::{MlirAttribute, MlirContext, MlirIdentifier, MlirType};
use super::support::{MlirStringCallback, MlirStringRef, send};
use crate::guard::{guard, misuse, require};

/// An attribute with its name.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MlirNamedAttribute {
    pub(super) name: MlirIdentifier,
    pub(super) attribute: MlirAttribute,
}

/// As in MLIR, the text is its own file name in the location of an error.
fn parse<T>(
    context: MlirContext,
    text: MlirStringRef,
    read: fn(&ParseOptions, &str) -> ParseResult<T>,
) -> Option<T> {
    let (context, text) = (context.get(), text.text());
    read(&context.parse_options(&text), &text).inspect_err(|error| context.report(error)).ok()
}

/// Checks the context, which is needed for nothing else.
fn within<T>(context: MlirContext, value: T) -> T {
    context.get();
    value
}

/// Reads a type. On an error, emits that and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeParseGet(context: MlirContext, text: MlirStringRef) -> MlirType {
    guard(|| parse(context, text, ParseOptions::parse_type).into())
}

/// The signless integer type of this width.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIntegerTypeGet(context: MlirContext, width: c_uint) -> MlirType {
    guard(|| {
        require(width <= Int::MAX_WIDTH, "an integer type has at most 16777215 bits");
        within(context, Type::integer(width)).into()
    })
}

/// `index`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIndexTypeGet(context: MlirContext) -> MlirType {
    guard(|| within(context, Type::INDEX).into())
}

/// `f32`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirF32TypeGet(context: MlirContext) -> MlirType {
    guard(|| within(context, Type::F32).into())
}

/// Whether the two are the same type.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeEqual(one: MlirType, other: MlirType) -> bool {
    one == other
}

/// Prints the type.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypePrint(
    ty: MlirType,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(ty.get().to_string(), callback, user_data))
}

/// Reads an attribute. On an error, emits that and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirAttributeParseGet(
    context: MlirContext,
    text: MlirStringRef,
) -> MlirAttribute {
    guard(|| parse(context, text, ParseOptions::parse_attribute).into())
}

/// The type of the value that the attribute stands for, or `none`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirAttributeGetType(attribute: MlirAttribute) -> MlirType {
    guard(|| attribute.get().ty().unwrap_or(Type::NONE).into())
}

/// Whether the two are the same attribute.
#[unsafe(no_mangle)]
pub extern "C" fn mlirAttributeEqual(one: MlirAttribute, other: MlirAttribute) -> bool {
    one == other
}

/// Prints the attribute.
#[unsafe(no_mangle)]
pub extern "C" fn mlirAttributePrint(
    attribute: MlirAttribute,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(attribute.get().to_string(), callback, user_data))
}

/// An integer, wrapped to the width of an integer or index type.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIntegerAttrGet(ty: MlirType, value: i64) -> MlirAttribute {
    guard(|| {
        let ty = ty.get();
        require(ty.width().is_some() && !ty.is_float(), "the type is not an integer or index");
        Attribute::integer(ty, value).into()
    })
}

/// The value of an integer attribute, read as signed.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIntegerAttrGetValueInt(attribute: MlirAttribute) -> i64 {
    guard(|| {
        let attribute = attribute.get();
        attribute.as_i64().unwrap_or_else(|| misuse(format!("{attribute} is not a 64-bit integer")))
    })
}

/// A string attribute.
#[unsafe(no_mangle)]
pub extern "C" fn mlirStringAttrGet(context: MlirContext, text: MlirStringRef) -> MlirAttribute {
    guard(|| within(context, Attribute::string(Name::new(text.bytes()))).into())
}

/// The content of a string attribute, which stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn mlirStringAttrGetValue(attribute: MlirAttribute) -> MlirStringRef {
    guard(|| {
        let attribute = attribute.get();
        attribute
            .as_string()
            .unwrap_or_else(|| misuse(format!("{attribute} is not a string")))
            .into()
    })
}

/// Pairs a name with an attribute.
#[unsafe(no_mangle)]
pub extern "C" fn mlirNamedAttributeGet(
    name: MlirIdentifier,
    attribute: MlirAttribute,
) -> MlirNamedAttribute {
    MlirNamedAttribute { name, attribute }
}

/// The identifier with this text.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIdentifierGet(context: MlirContext, text: MlirStringRef) -> MlirIdentifier {
    guard(|| within(context, Name::new(text.bytes())).into())
}

/// Whether the two are the same identifier.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIdentifierEqual(one: MlirIdentifier, other: MlirIdentifier) -> bool {
    one == other
}

/// The identifier's text, which stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIdentifierStr(identifier: MlirIdentifier) -> MlirStringRef {
    guard(|| identifier.get().into())
}
