//! How types and functions are written in C. Only the test that generates the headers has this.

use std::ffi::c_void;

use super::arrays::Char;
use super::convert::{Bool, Size};

/// A type that C has too.
pub(crate) trait CType {
    /// Declares `declarator`, such as `name` or `*name`, as one of these.
    fn declare(declarator: &str) -> String;
}

pub(crate) fn declare<T: CType>(declarator: &str) -> String {
    T::declare(declarator).trim_end().to_owned()
}

macro_rules! named {
    ($($ty:ty = $name:expr),*) => {$(
        impl $crate::abi::declaration::CType for $ty {
            fn declare(declarator: &str) -> String {
                format!("{} {declarator}", $name)
            }
        }
    )*};
}

named!(() = "void", c_void = "void", Bool = "bool", Char = "char", f32 = "float", f64 = "double");
named!(i8 = "int8_t", i16 = "int16_t", i32 = "int32_t", i64 = "int64_t", isize = "intptr_t");
named!(u8 = "uint8_t", u16 = "uint16_t", u32 = "uint32_t", u64 = "uint64_t", Size = "size_t");

impl<T: CType> CType for *mut T {
    fn declare(declarator: &str) -> String {
        T::declare(&format!("*{declarator}"))
    }
}

impl<T: CType> CType for *const T {
    fn declare(declarator: &str) -> String {
        format!("const {}", <*mut T>::declare(declarator))
    }
}

macro_rules! function_pointers {
    ($(($($parameter:ident)*))*) => {$(
        impl<R: CType, $($parameter: CType),*> CType
            for Option<extern "C" fn($($parameter),*) -> R> {
            fn declare(declarator: &str) -> String {
                let parameters = [$(declare::<$parameter>("")),*].join(", ");
                R::declare(&format!("(*{declarator})({parameters})"))
            }
        }
    )*};
}

function_pointers!((A) (A B) (A B C) (A B C D));

/// An exported function.
pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) docs: &'static [&'static str],
    pub(crate) parameters: Vec<String>,
    pub(crate) result: fn(&str) -> String,
}

/// The functions of one use of `export!`.
pub(crate) struct Functions {
    pub(crate) module: &'static str,
    pub(crate) line: u32,
    pub(crate) list: fn() -> Vec<Function>,
}

/// The definition of a type.
pub(crate) struct Definition {
    pub(crate) text: String,
    /// Constant expressions that hold if a header agrees with the library about the type.
    pub(crate) facts: Vec<String>,
}

/// The types of one use of a macro.
pub(crate) struct Definitions {
    pub(crate) module: &'static str,
    pub(crate) line: u32,
    pub(crate) list: fn() -> Vec<Definition>,
}

inventory::collect!(Functions);
inventory::collect!(Definitions);

pub(crate) fn comment(indent: &str, docs: &[&str]) -> String {
    docs.iter().map(|line| format!("{indent}// {}\n", line.trim())).collect()
}

/// A field of a struct.
pub(crate) struct Member {
    pub(crate) name: &'static str,
    pub(crate) docs: &'static [&'static str],
    pub(crate) declare: fn(&str) -> String,
    pub(crate) offset: usize,
}

impl Definition {
    pub(crate) fn structure(name: &str, docs: &[&str], size: usize, members: &[Member]) -> Self {
        let mut text = format!("{}typedef struct {name} {{\n", comment("", docs));
        let mut facts = vec![format!("sizeof({name}) == {size}")];
        for Member { name: field, docs, declare, offset } in members {
            text += &format!("{}  {};\n", comment("  ", docs), declare(field));
            facts.push(format!("offsetof({name}, {field}) == {offset}"));
            facts.push(same_type(&format!("__typeof__((({name} *)0)->{field})"), &declare("")));
        }
        Self { text: format!("{text}}} {name};\n"), facts }
    }

    pub(crate) fn enumeration(name: &str, docs: &[&str], variants: &[&str]) -> Self {
        let lines: String = variants.iter().map(|variant| format!("  {variant},\n")).collect();
        let values = variants.iter().enumerate().map(|(value, it)| format!("{it} == {value}"));
        Self {
            text: format!("{}typedef enum {name} {{\n{lines}}} {name};\n", comment("", docs)),
            facts: values.chain([format!("sizeof({name}) == sizeof(unsigned)")]).collect(),
        }
    }

    pub(crate) fn alias<T: CType>(name: &str, docs: &[&str]) -> Self {
        let text = format!("{}typedef {};\n", comment("", docs), declare::<T>(name));
        Self { text, facts: vec![same_type(name, &declare::<T>(""))] }
    }
}

fn same_type(one: &str, other: &str) -> String {
    format!("__builtin_types_compatible_p({one}, {other})")
}

macro_rules! define {
    ($($definition:expr),*) => {
        const _: () = {
            use $crate::abi::declaration::*;
            inventory::submit! {
                Definitions {
                    module: module_path!(),
                    line: line!(),
                    list: || vec![$($definition),*],
                }
            }
        };
    };
}

macro_rules! structs {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident = $c_name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $ty:ty,)* }
    )*) => {
        $crate::abi::declaration::named!($($name = stringify!($c_name)),*);
        $crate::abi::declaration::define!($(
            Definition::structure(stringify!($c_name), &[$($doc),+], size_of::<$name>(), &[$(Member {
                name: stringify!($field),
                docs: &[$($field_doc),*],
                declare: declare::<$ty>,
                offset: std::mem::offset_of!($name, $field),
            }),*])
        ),*);
    };
}

macro_rules! enumeration {
    ($(#[doc = $doc:literal])+ $name:ident { $($variant:ident)* }) => {
        $crate::abi::declaration::named!($name = stringify!($name));
        $crate::abi::declaration::define!(
            Definition::enumeration(stringify!($name), &[$($doc),+], &[$(stringify!($variant)),*])
        );
    };
}

macro_rules! alias {
    ($(#[doc = $doc:literal])+ $name:ident = $c_name:ident: $ty:ty) => {
        $crate::abi::declaration::named!($name = stringify!($c_name));
        $crate::abi::declaration::define!(
            Definition::alias::<$ty>(stringify!($c_name), &[$($doc),+])
        );
    };
}

pub(crate) use {alias, define, enumeration, named, structs};
