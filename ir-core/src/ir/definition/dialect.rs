//! The dialects that are linked into the program.

use std::sync::LazyLock;

use super::origin::{Clash, Origin, Registered, Registry};
use crate::ir::{Attribute, Builder, PlacementRule, Type, Value};

type Materializer = fn(&mut Builder, Attribute, Type) -> Option<Value>;

/// A family of ops, types and attributes. Declare one with [`dialect!`](crate::dialect).
#[derive(Debug)]
pub struct Dialect {
    name: &'static str,
    origin: Origin,
    materializer: Option<Materializer>,
    placement: Option<PlacementRule>,
    is_partial: bool,
}

inventory::collect!(Dialect);

impl Registered for Dialect {
    type Key = &'static str;

    fn key(&self) -> &'static str {
        self.name
    }

    fn origin(&self) -> Origin {
        self.origin
    }

    fn describe(&self) -> String {
        format!("the dialect '{}'", self.name)
    }
}

struct Linked {
    sorted: Vec<&'static Dialect>,
    /// The names of the built-in dialects that a user's own has replaced.
    replaced: Vec<&'static str>,
    clashes: Vec<Clash>,
}

static LINKED: LazyLock<Linked> = LazyLock::new(|| {
    let Registry { winners, clashes } = Registry::new(16, inventory::iter::<Dialect>());
    let has_lost = |dialect: &&Dialect| !std::ptr::eq(*dialect, winners[dialect.name]);
    let losers = inventory::iter::<Dialect>().filter(has_lost);
    let replaced = losers.filter(|it| it.origin.is_built_in()).map(|it| it.name).collect();
    let mut sorted: Vec<&Dialect> = winners.into_values().collect();
    sorted.sort_by_key(|dialect| dialect.name);
    Linked { sorted, replaced, clashes }
});

/// Whether an op, type or attribute of this name has gone with its built-in dialect.
#[inline]
pub(super) fn is_replaced(name: &str, origin: Origin) -> bool {
    let is_its_dialect = |&dialect: &&str| name.split('.').next() == Some(dialect);
    LINKED.replaced.iter().any(is_its_dialect) && origin.is_built_in()
}

pub(super) fn clashes() -> &'static [Clash] {
    &LINKED.clashes
}

impl Dialect {
    #[doc(hidden)]
    pub const fn new(name: &'static str, origin: Origin) -> Self {
        Self { name, origin, materializer: None, placement: None, is_partial: false }
    }

    #[doc(hidden)]
    pub const fn constants(self, materializer: Materializer) -> Self {
        Self { materializer: Some(materializer), ..self }
    }

    #[doc(hidden)]
    pub const fn placement(self, rule: PlacementRule) -> Self {
        Self { placement: Some(rule), ..self }
    }

    #[doc(hidden)]
    pub const fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Every linked dialect, sorted by name.
    pub fn all() -> &'static [&'static Dialect] {
        &LINKED.sorted
    }

    /// The linked dialect of this name.
    pub fn find(name: &str) -> Option<&'static Dialect> {
        Self::all().iter().copied().find(|dialect| dialect.name == name)
    }

    /// What comes before the dot in its ops' names.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the IR may hold an op of this dialect that it does not declare.
    ///
    /// A partial dialect always lets it through. A [built-in](crate::built_in) one outside
    /// the core does so if unregistered dialects are allowed, since stored files may use its name
    /// for something else.
    pub fn accepts_undeclared(&self, allow_unregistered: bool) -> bool {
        self.is_partial
            || (allow_unregistered && !self.origin.is_core() && self.origin.is_built_in())
    }

    pub(crate) fn placement_rule(&self) -> Option<PlacementRule> {
        self.placement
    }

    pub(crate) fn materializer(&self) -> Option<Materializer> {
        self.materializer
    }
}

/// Declares a dialect. Its name may be followed by:
///
/// | Setting | Meaning |
/// |---|---|
/// | `constants = f` | The function that makes its constant op for a folded value |
/// | `placement = RULE` | Its [`PlacementRule`](crate::ir::PlacementRule) |
/// | `partial` | Ops that it does not declare are kept, as unregistered ones. So are its other types and attributes, if unregistered dialects are allowed |
///
/// ```
/// use ir_core::ir::{Attribute, Builder, Type, Value};
///
/// ir_core::dialect!("draft", partial, constants = draft_constant);
///
/// /// Makes nothing, and gives `None`, for a value or type that is not the dialect's.
/// fn draft_constant(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
///     None
/// }
///
/// assert!(ir_core::text::parse(r#""draft.anything"() : () -> ()"#).is_ok());
/// ```
///
/// It replaces a built-in dialect of the same name, with all of that one's ops, types and
/// attributes.
#[macro_export]
macro_rules! dialect {
    ($name:expr $(, $setting:ident $(= $value:expr)?)* $(,)?) => {
        $crate::__private::op::submit! {
            $crate::ir::Dialect::new($name, $crate::__origin!()) $(.$setting($($value)?))*
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __origin {
    () => {
        $crate::__private::op::Origin::new(
            ::core::module_path!(),
            ::core::file!(),
            ::core::line!(),
            ::core::column!(),
        )
    };
}
