//! The dialects that are linked into the program.

use std::sync::LazyLock;

use crate::ir::{Attribute, Builder, Type, Value};

type Materializer = fn(&mut Builder, Attribute, Type) -> Option<Value>;

/// A family of ops, types and attributes. Declare one with [`dialect!`](crate::dialect).
#[derive(Debug)]
pub struct Dialect {
    name: &'static str,
    materializer: Option<Materializer>,
}

inventory::collect!(Dialect);

impl Dialect {
    #[doc(hidden)]
    pub const fn new(name: &'static str, materializer: Option<Materializer>) -> Self {
        Self { name, materializer }
    }

    /// Every linked dialect, sorted by name.
    pub fn all() -> &'static [&'static Dialect] {
        static ALL: LazyLock<Vec<&Dialect>> = LazyLock::new(|| {
            let mut all: Vec<_> = inventory::iter::<Dialect>().collect();
            all.sort_by_key(|dialect| dialect.name);
            all
        });
        &ALL
    }

    /// The linked dialect of this name.
    pub fn find(name: &str) -> Option<&'static Dialect> {
        Self::all().iter().copied().find(|dialect| dialect.name == name)
    }

    /// What comes before the dot in its ops' names.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn materializer(&self) -> Option<Materializer> {
        self.materializer
    }
}

/// Declares a dialect, and the function that makes its constant op for a folded value.
///
/// ```
/// use ir_core::ir::{Attribute, Builder, Type, Value};
///
/// ir_core::dialect!("toy", constants = toy_constant);
///
/// /// Makes nothing, and gives `None`, for a value or type that is not the dialect's.
/// fn toy_constant(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
///     None
/// }
/// # assert!(ir_core::ir::Dialect::find("toy").is_some());
/// ```
#[macro_export]
macro_rules! dialect {
    ($name:literal) => {
        $crate::__private::inventory::submit! {
            $crate::ir::Dialect::new($name, ::core::option::Option::None)
        }
    };
    ($name:literal, constants = $materializer:expr) => {
        $crate::__private::inventory::submit! {
            $crate::ir::Dialect::new($name, ::core::option::Option::Some($materializer))
        }
    };
}
