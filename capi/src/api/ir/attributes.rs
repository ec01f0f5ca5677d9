//! What all types, attributes and identifiers have.

use ir_core::text::ParseOptions;

use crate::api::interned;
use crate::api::prelude::*;
use crate::builtin::{kinds, parse};
use crate::context::DialectName;

interned!("type": Ty, Type, Type::to_string =>
    mlirTypeEqual mlirTypePrint mlirTypeDump mlirTypeGetContext);
interned!("attribute": Attr, Attribute, Attribute::to_string =>
    mlirAttributeEqual mlirAttributePrint mlirAttributeDump mlirAttributeGetContext);

export! {
    /// Reads a type. On an error, emits that and gives null.
    fn mlirTypeParseGet(context: Context, text: Text) -> Option<Ty> =
        parse(context, &text.text(), ParseOptions::parse_type);
    /// The id of the type's kind.
    fn mlirTypeGetTypeID(ty: Type) -> TypeId = TypeId::of("!", kinds::of_type(ty));
    /// The dialect that declares the type, which for an opaque one is `builtin`.
    fn mlirTypeGetDialect(ty: Ty) -> Dialect = ty.with(DialectName::new(kinds::of_type(*ty).0));

    /// Reads an attribute. On an error, emits that and gives null.
    fn mlirAttributeParseGet(context: Context, text: Text) -> Option<Attr> =
        parse(context, &text.text(), ParseOptions::parse_attribute);
    /// The type of the value that the attribute stands for, or `none`.
    fn mlirAttributeGetType(attribute: Attr) -> Ty =
        attribute.with(attribute.ty().unwrap_or(Type::NONE));
    /// The id of the attribute's kind.
    fn mlirAttributeGetTypeID(attribute: Attribute) -> TypeId =
        TypeId::of("#", kinds::of_attribute(attribute));
    /// The dialect that declares the attribute, which for an opaque one is `builtin`.
    fn mlirAttributeGetDialect(attribute: Attr) -> Dialect =
        attribute.with(DialectName::new(kinds::of_attribute(*attribute).0));
    /// Pairs a name with an attribute.
    fn mlirNamedAttributeGet(name: MlirIdentifier, attribute: MlirAttribute) -> NamedHandles =
        NamedHandles { name, attribute };

    /// The identifier with this text.
    fn mlirIdentifierGet(context: Context, text: Name) -> Identifier = context.with(text);
    /// The context that the identifier was made in or taken from.
    fn mlirIdentifierGetContext(identifier: Identifier) -> Context = identifier.context();
    /// Whether the two are the same identifier.
    fn mlirIdentifierEqual(one: Option<Identifier>, other: Option<Identifier>) -> bool =
        one.as_deref() == other.as_deref();
    /// The identifier's text, which stays valid.
    fn mlirIdentifierStr(identifier: Identifier) -> Name = *identifier;
}
