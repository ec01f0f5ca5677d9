//! Rust types that an op's declared attributes can have.

use crate::ir::{
    AffineMap, Attribute, AttributeKind, DenseElements, Dictionary, FunctionType, IntegerSet, Name,
    Shape, Type, TypeKind, ValueDefinition,
};

/// A Rust type that stands for some attributes, so that an op can declare an attribute of it.
///
/// ```
/// use ir_core::ir::{Attribute, AttributeValue};
///
/// struct Percent(i32);
///
/// impl AttributeValue for Percent {
///     const DESCRIPTION: &str = "an i32 from 0 to 100";
///
///     fn from_attribute(attribute: Attribute) -> Option<Self> {
///         i32::from_attribute(attribute).filter(|value| (0..=100).contains(value)).map(Self)
///     }
///
///     fn to_attribute(self) -> Attribute {
///         self.0.to_attribute()
///     }
/// }
///
/// assert!(Percent::from_attribute(101_i32.to_attribute()).is_none());
/// ```
pub trait AttributeValue: Sized {
    /// Completes "must be …" in an error.
    const DESCRIPTION: &'static str;

    /// How the attribute is written where an op's syntax names it.
    const SYNTAX: AttributeSyntax = AttributeSyntax::Full;

    /// The value, if the attribute is of the right kind.
    fn from_attribute(attribute: Attribute) -> Option<Self>;

    /// The attribute for this value.
    fn to_attribute(self) -> Attribute;
}

/// How an attribute is written inside an op's custom syntax.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AttributeSyntax {
    /// As anywhere else.
    Full,
    /// Without its type, which is always this one.
    OfType(Type),
    /// An integer of this type as the keyword with that index.
    Keyword(Type, &'static [&'static str]),
    /// A string as `@name`.
    SymbolName,
    /// A dense array of `i64` as `[1, 2]`.
    IntegerList,
    /// A dense array of `i32` as `[1, 2]`.
    NarrowIntegerList,
    /// A dialect's attribute as its `<…>` alone.
    Body(&'static ValueDefinition),
    /// Not at all: the optional group that it is in says whether the unit attribute is there.
    Flag,
}

/// The name that an op gives to the symbol it defines: a string, written `@name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolName(pub Name);

/// A reference to a symbol in the nearest symbol table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FlatSymbolRef(pub Name);

/// One dictionary for each argument or result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DictionaryArray(pub Vec<Dictionary>);

macro_rules! attribute_values {
    ($($ty:ty: $description:literal, $syntax:ident $(($of:expr))?, $from:expr, $to:expr;)*) => {$(
        impl AttributeValue for $ty {
            const DESCRIPTION: &'static str = $description;
            const SYNTAX: AttributeSyntax = AttributeSyntax::$syntax $(($of))?;

            #[inline]
            fn from_attribute(attribute: Attribute) -> Option<Self> {
                let from: fn(Attribute) -> Option<Self> = $from;
                from(attribute)
            }

            #[inline]
            fn to_attribute(self) -> Attribute {
                let to: fn(Self) -> Attribute = $to;
                to(self)
            }
        }
    )*};
}

attribute_values! {
    Attribute: "an attribute", Full, Some, |attribute| attribute;
    (): "a unit attribute", Flag,
        |attribute| matches!(attribute.kind(), AttributeKind::Unit).then_some(()),
        |()| Attribute::unit();
    bool: "true or false", Full, Attribute::as_bool, Attribute::bool;
    i32: "an i32", OfType(Type::I32),
        |attribute| integer_of(attribute, Type::I32)?.try_into().ok(),
        |value| Attribute::integer(Type::I32, value.into());
    i64: "an i64", OfType(Type::I64),
        |attribute| integer_of(attribute, Type::I64),
        |value| Attribute::integer(Type::I64, value);
    Name: "a string", Full, Attribute::as_string, Attribute::string;
    SymbolName: "a string", SymbolName,
        |attribute| attribute.as_string().map(SymbolName),
        |name| Attribute::string(name.0);
    FlatSymbolRef: "a flat symbol reference such as @f", Full,
        |attribute| {
            let path = attribute.as_symbol_ref()?;
            path.nested.is_empty().then_some(FlatSymbolRef(path.root))
        },
        |name| Attribute::symbol_ref(name.0);
    Type: "a type", Full, Attribute::as_type, |ty| Attribute::new(AttributeKind::Type(ty));
    &'static FunctionType: "a function type", Full,
        |attribute| attribute.as_type()?.as_function(),
        |function| Type::new(TypeKind::Function(function.clone())).to_attribute();
    &'static DenseElements: "dense elements", Full, Attribute::as_dense_elements,
        |elements| Attribute::new(AttributeKind::DenseElements(elements.clone()));
    &'static AffineMap: "an affine map", Full, Attribute::as_affine_map,
        |map| Attribute::new(AttributeKind::AffineMap(map.clone()));
    &'static IntegerSet: "an integer set", Full, Attribute::as_integer_set,
        |set| Attribute::new(AttributeKind::IntegerSet(set.clone()));
    Shape: "a dense array of i64", IntegerList,
        |attribute| attribute.as_dense_array(Type::I64).map(|values| Shape::from_slice(&values)),
        |values| Attribute::dense_array(Type::I64, values);
    Dictionary: "a dictionary", Full, Attribute::as_dictionary,
        |entries| Attribute::new(AttributeKind::Dictionary(entries));
    DictionaryArray: "an array of dictionaries", Full,
        |attribute| {
            let items = attribute.as_array()?.iter().map(|item| item.as_dictionary());
            items.collect::<Option<_>>().map(DictionaryArray)
        },
        |array| Attribute::array(array.0.into_iter().map(Dictionary::to_attribute));
}

/// An array whose items are all a `T`.
impl<T: AttributeValue> AttributeValue for Vec<T> {
    const DESCRIPTION: &'static str = "an array of the declared kind of item";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.as_array()?.iter().copied().map(T::from_attribute).collect()
    }

    fn to_attribute(self) -> Attribute {
        Attribute::array(self.into_iter().map(T::to_attribute))
    }
}

fn integer_of(attribute: Attribute, ty: Type) -> Option<i64> {
    attribute.as_i64().filter(|_| attribute.ty() == Some(ty))
}

/// Declares an enum that is stored as an integer attribute, counted from 0, and written as a keyword.
///
/// ```
/// ir_core::keyword_enum! {
///     /// Which way to round.
///     pub enum Rounding: I64 {
///         /// Towards positive infinity.
///         Up = "up",
///         /// Towards negative infinity.
///         Down = "down",
///     }
/// }
/// assert_eq!(Rounding::Down.keyword(), "down");
/// ```
#[macro_export]
macro_rules! keyword_enum {
    ($($declaration:tt)*) => { $crate::__private::op::keyword_enum! { $crate $($declaration)* } };
}
