//! The builtin attributes. Those that hold many numbers are in `elements`.

mod elements;

use ir_core::ir::{Dictionary, DistinctId, Int, Opaque, SymbolRef};

use super::prelude::*;
use crate::affine::{MapAttribute, SetAttribute};
use crate::builtin::{kinds, lookup, split_opaque};

/// Exports the test for each kind of attribute, its id and its name, as far as MLIR has those.
macro_rules! kinds {
    ($($name:literal: $(is $is_a:ident)?, $(id $id:ident)?, $(name $get_name:ident)?;)*) => {
        export! {$(
            $(
                #[doc = concat!("Whether the attribute is a `builtin.", $name, "`.")]
                fn $is_a(attribute: Attribute) -> bool =
                    kinds::of_attribute(attribute) == ("builtin", $name);
            )?
            $(
                #[doc = concat!("The id of `builtin.", $name, "` attributes.")]
                fn $id() -> TypeId = TypeId::of("#", ("builtin", $name));
            )?
            $(
                #[doc = concat!("\"builtin.", $name, "\".")]
                fn $get_name() -> Name = Name::new(concat!("builtin.", $name));
            )?
        )*}
    };
}

kinds! {
    "affine_map":
        is mlirAttributeIsAAffineMap, id mlirAffineMapAttrGetTypeID, name mlirAffineMapAttrGetName;
    "array": is mlirAttributeIsAArray, id mlirArrayAttrGetTypeID, name mlirArrayAttrGetName;
    "dictionary":
        is mlirAttributeIsADictionary, id mlirDictionaryAttrGetTypeID,
        name mlirDictionaryAttrGetName;
    "float": is mlirAttributeIsAFloat, id mlirFloatAttrGetTypeID, name mlirFloatAttrGetName;
    "integer": is mlirAttributeIsAInteger, id mlirIntegerAttrGetTypeID, name mlirIntegerAttrGetName;
    "integer_set":
        is mlirAttributeIsAIntegerSet, id mlirIntegerSetAttrGetTypeID,
        name mlirIntegerSetAttrGetName;
    "opaque": is mlirAttributeIsAOpaque, id mlirOpaqueAttrGetTypeID, name mlirOpaqueAttrGetName;
    "strided_layout":
        is mlirAttributeIsAStridedLayout, id mlirStridedLayoutAttrGetTypeID,
        name mlirStridedLayoutAttrGetName;
    "string": is mlirAttributeIsAString, id mlirStringAttrGetTypeID, name mlirStringAttrGetName;
    "symbol_ref":
        is mlirAttributeIsASymbolRef, id mlirSymbolRefAttrGetTypeID, name mlirSymbolRefAttrGetName;
    "type": is mlirAttributeIsAType, id mlirTypeAttrGetTypeID, name mlirTypeAttrGetName;
    "unit": is mlirAttributeIsAUnit, id mlirUnitAttrGetTypeID, name mlirUnitAttrGetName;
    "symbol_ref": , , name mlirFlatSymbolRefAttrGetName;
    "dense_array": , id mlirDenseArrayAttrGetTypeID, ;
    "dense_int_or_fp_elements": , id mlirDenseIntOrFPElementsAttrGetTypeID, ;
    "dense_resource_elements":
        is mlirAttributeIsADenseResourceElements, , name mlirDenseResourceElementsAttrGetName;
    "sparse_elements": is mlirAttributeIsASparseElements, id mlirSparseElementsAttrGetTypeID, ;
}

fn integer(attribute: Attribute) -> &'static Int {
    expect(attribute, "an integer", attribute.as_int())
}

fn signed(attribute: Attribute) -> i64 {
    expect(attribute, "a 64-bit integer", attribute.as_i64())
}

fn float(ty: Type, value: f64) -> Result<Attribute, String> {
    ty.is_float()
        .then(|| Attribute::float(ty, value))
        .ok_or_else(|| format!("{ty} is not a float type"))
}

/// In MLIR, an attribute that has no type has the type `none`.
fn unless_none(ty: Type) -> Option<Type> {
    (ty != Type::NONE).then_some(ty)
}

fn array(attribute: Attribute) -> &'static [Attribute] {
    expect(attribute, "an array", attribute.as_array())
}

fn dictionary(attribute: Attribute) -> Dictionary {
    expect(attribute, "a dictionary", attribute.as_dictionary())
}

fn path(attribute: Attribute) -> &'static SymbolRef {
    expect(attribute, "a symbol reference", attribute.as_symbol_ref())
}

fn flat_symbol(attribute: Attribute) -> Option<Name> {
    attribute.as_symbol_ref().filter(|path| path.nested.is_empty()).map(|path| path.root)
}

fn symbol(attribute: Attribute) -> Name {
    expect(attribute, "a flat reference", flat_symbol(attribute))
}

fn opaque(attribute: Attribute) -> (String, String) {
    let AttributeKind::Opaque(opaque, _) = attribute.kind() else {
        return expect(attribute, "opaque", None);
    };
    split_opaque(opaque)
}

fn strided(attribute: Attribute) -> (&'static [i64], i64) {
    let AttributeKind::Strided { strides, offset } = attribute.kind() else {
        return expect(attribute, "a strided layout", None);
    };
    (strides, *offset)
}

export! {
    /// The null attribute.
    fn mlirAttributeGetNull() -> Option<Attr> = None;
    /// Whether the attribute is a `loc(...)`.
    fn mlirAttributeIsALocation(attribute: Attribute) -> bool =
        matches!(attribute.kind(), AttributeKind::Location(_));
    /// `unit`.
    fn mlirUnitAttrGet(context: Context) -> Attr = context.with(Attribute::unit());
    /// An attribute that holds another, and equals no attribute made before.
    fn mlirDisctinctAttrCreate(inner: Attr) -> Attr =
        inner.with(Attribute::new(AttributeKind::Distinct(DistinctId::fresh(), *inner)));

    /// An integer, wrapped to the width of an integer or index type.
    fn mlirIntegerAttrGet(ty: Ty, value: i64) -> Attr = {
        require(ty.width().is_some() && !ty.is_float(), "the type is not an integer or index");
        ty.with(Attribute::integer(*ty, value))
    };
    /// The value of a signless integer or an index, read as signed.
    fn mlirIntegerAttrGetValueInt(attribute: Attribute) -> i64 = signed(attribute);
    /// The value of an integer, read as signed.
    fn mlirIntegerAttrGetValueSInt(attribute: Attribute) -> i64 = signed(attribute);
    /// The value of an integer, read as unsigned.
    fn mlirIntegerAttrGetValueUInt(attribute: Attribute) -> u64 =
        expect(attribute, "a 64-bit integer", integer(attribute).to_u64());
    /// Whether the attribute is `true` or `false`.
    fn mlirAttributeIsABool(attribute: Attribute) -> bool =
        attribute.as_int().is_some() && attribute.ty() == Some(Type::I1);
    /// `false` for zero, and otherwise `true`.
    fn mlirBoolAttrGet(context: Context, value: i32) -> Attr =
        context.with(Attribute::bool(value != 0));
    /// The value of `true` or `false`.
    fn mlirBoolAttrGetValue(attribute: Attribute) -> bool =
        expect(attribute, "a boolean", attribute.as_bool());
    /// The nearest value of a float type.
    fn mlirFloatAttrDoubleGet(context: Context, ty: Type, value: f64) -> Attr =
        context.with(float(ty, value).unwrap_or_else(|error| misuse(error)));
    /// The same. If the type is no float type, emits an error at the location and gives null.
    fn mlirFloatAttrDoubleGetChecked(location: Place, ty: Ty, value: f64) -> Option<Attr> =
        location.check(float(*ty, value)).map(|it| ty.with(it));
    /// The nearest `double` to a float.
    fn mlirFloatAttrGetValueDouble(attribute: Attribute) -> f64 =
        expect(attribute, "a float", attribute.as_float()).to_f64();

    /// A string.
    fn mlirStringAttrGet(context: Context, text: Name) -> Attr =
        context.with(Attribute::string(text));
    /// A string with a type.
    fn mlirStringAttrTypedGet(ty: Ty, text: Name) -> Attr =
        ty.with(Attribute::new(AttributeKind::String(text, unless_none(*ty))));
    /// The content of a string, which stays valid.
    fn mlirStringAttrGetValue(attribute: Attribute) -> Name =
        expect(attribute, "a string", attribute.as_string());
    /// A type as an attribute.
    fn mlirTypeAttrGet(ty: Ty) -> Attr = ty.with(Attribute::new(AttributeKind::Type(*ty)));
    /// The type that the attribute holds.
    fn mlirTypeAttrGetValue(attribute: Attr) -> Ty =
        attribute.with(expect(*attribute, "a type", attribute.as_type()));
    /// A map as an attribute.
    fn mlirAffineMapAttrGet(map: Map) -> Attr = map.with(map.0);
    /// The map that the attribute holds.
    fn mlirAffineMapAttrGetValue(attribute: Attr) -> Map =
        attribute.with(expect(*attribute, "an affine map", MapAttribute::cast(*attribute)));
    /// A set as an attribute.
    fn mlirIntegerSetAttrGet(set: Set) -> Attr = set.with(set.0);
    /// The set that the attribute holds.
    fn mlirIntegerSetAttrGetValue(attribute: Attr) -> Set =
        attribute.with(expect(*attribute, "an integer set", SetAttribute::cast(*attribute)));

    /// An array of attributes.
    fn mlirArrayAttrGet(context: Context, count: usize, items: Array<Attribute> [count]) -> Attr =
        context.with(Attribute::array(items));
    /// How many items an array has.
    fn mlirArrayAttrGetNumElements(attribute: Attribute) -> usize = array(attribute).len();
    /// One item of an array.
    fn mlirArrayAttrGetElement(attribute: Attr, position: isize) -> Attr =
        attribute.with(nth(array(*attribute), position, "element"));
    /// A dictionary. Of two entries with one name, the later wins.
    fn mlirDictionaryAttrGet(
        context: Context, count: usize, entries: Array<Named> [count],
    ) -> Attr = {
        let entries = entries.into_iter().map(|(name, value)| (*name, *value)).collect();
        context.with(Attribute::new(AttributeKind::Dictionary(entries)))
    };
    /// How many entries a dictionary has.
    fn mlirDictionaryAttrGetNumElements(attribute: Attribute) -> usize =
        dictionary(attribute).iter().len();
    /// One entry, in the order of their names.
    fn mlirDictionaryAttrGetElement(attribute: Attr, position: isize) -> Named =
        named(attribute, at(position, "element", |index| dictionary(*attribute).iter().nth(index)));
    /// The entry of this name, or null.
    fn mlirDictionaryAttrGetElementByName(attribute: Attr, name: Text) -> Option<Attr> =
        lookup(dictionary(*attribute), name.bytes()).map(|it| attribute.with(it));

    /// `@root::@nested...`, where each of `nested` is a flat reference.
    fn mlirSymbolRefAttrGet(
        context: Context, root: Name, count: usize, nested: Array<Attribute> [count],
    ) -> Attr = {
        let nested = nested.into_iter().map(symbol).collect();
        context.with(Attribute::new(AttributeKind::SymbolRef(SymbolRef { root, nested })))
    };
    /// The first name of a reference.
    fn mlirSymbolRefAttrGetRootReference(attribute: Attribute) -> Name = path(attribute).root;
    /// The last name of a reference.
    fn mlirSymbolRefAttrGetLeafReference(attribute: Attribute) -> Name =
        *path(attribute).nested.last().unwrap_or(&path(attribute).root);
    /// How many names follow the first.
    fn mlirSymbolRefAttrGetNumNestedReferences(attribute: Attribute) -> usize =
        path(attribute).nested.len();
    /// One of those, as a flat reference.
    fn mlirSymbolRefAttrGetNestedReference(attribute: Attr, position: isize) -> Attr =
        attribute.with(Attribute::symbol_ref(nth(&path(*attribute).nested, position, "reference")));
    /// Whether the attribute is a reference with one name.
    fn mlirAttributeIsAFlatSymbolRef(attribute: Attribute) -> bool =
        flat_symbol(attribute).is_some();
    /// `@name`.
    fn mlirFlatSymbolRefAttrGet(context: Context, name: Name) -> Attr =
        context.with(Attribute::symbol_ref(name));
    /// The name in a flat reference.
    fn mlirFlatSymbolRefAttrGetValue(attribute: Attribute) -> Name = symbol(attribute);

    /// `#dialect<data> : ty`, kept as text.
    fn mlirOpaqueAttrGet(
        context: Context, dialect: Text, length: usize, data: Array<Char> [length],
        ty: Option<Type>,
    ) -> Attr = {
        let data: Vec<u8> = data.into_iter().map(|Char(byte)| byte).collect();
        let opaque = Opaque::new(&dialect.text(), &String::from_utf8_lossy(&data));
        context.with(Attribute::new(AttributeKind::Opaque(opaque, ty.and_then(unless_none))))
    };
    /// The dialect of an opaque attribute.
    fn mlirOpaqueAttrGetDialectNamespace(attribute: Attribute) -> Name =
        Name::new(opaque(attribute).0);
    /// The text of an opaque attribute, valid while its context lives.
    fn mlirOpaqueAttrGetData(attribute: Attr) -> Lent =
        attribute.context().lend(opaque(*attribute).1.as_bytes());

    /// `strided<[strides], offset: offset>`.
    fn mlirStridedLayoutAttrGet(
        context: Context, offset: i64, count: usize, strides: Array<i64> [count],
    ) -> Attr =
        context.with(Attribute::new(AttributeKind::Strided { strides: strides.into(), offset }));
    /// The offset of a strided layout.
    fn mlirStridedLayoutAttrGetOffset(attribute: Attribute) -> i64 = strided(attribute).1;
    /// How many strides a layout has.
    fn mlirStridedLayoutAttrGetNumStrides(attribute: Attribute) -> usize =
        strided(attribute).0.len();
    /// One stride.
    fn mlirStridedLayoutAttrGetStride(attribute: Attribute, position: isize) -> i64 =
        nth(strided(attribute).0, position, "stride");
}
