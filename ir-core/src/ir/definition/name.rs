//! Op names, the definitions that they lead to, and the registry of both.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, OnceLock};

use super::dialect::is_replaced;
use super::fields::{AttributeField, EffectField, Field, Presence, ValueField};
use super::origin::{Clash, Origin, Registered, Registry};
use super::{Inputs, Interface, Traits, attach};
use crate::diagnostic::Diagnostic;
use crate::ir::interned::interner::{by_address, interner};
use crate::ir::{Attribute, Dictionary, Folds, IsolatedOp, List, Name, Op, Type};

/// All that is known about one kind of op. Only [`op!`](crate::op) fills one in.
#[doc(hidden)]
pub struct OpDefinition {
    pub name: &'static str,
    /// Where it is declared; `None` for an unregistered op.
    pub origin: Option<Origin>,
    pub traits: Traits,
    pub operands: &'static [ValueField],
    /// Whether the sizes of the operand groups are in an attribute.
    pub segmented: bool,
    /// Whether each operand and result field is one value, so that its index is its position.
    pub fixed: bool,
    pub results: &'static [ValueField],
    pub attributes: &'static [AttributeField],
    pub regions: &'static [Field],
    pub successors: &'static [Field],
    /// The ops that it may be directly in; any, if empty.
    pub parents: &'static [&'static str],
    pub effects: &'static [EffectField],
    pub verify: Option<VerifyHook>,
    pub fold: Option<FoldHook>,
    pub infer: Option<InferHook>,
    /// What the layers above keep here: syntax and patterns.
    pub extensions: &'static [Extension],
    /// The interfaces that the declaration lists.
    pub own_interfaces: &'static [Extension],
    /// Those and the attached ones, from the first time that any is asked for.
    pub interfaces: OnceLock<&'static [Extension]>,
    /// Its place in an [`OpTable`](super::OpTable), or 0. The order is arbitrary.
    pub number: AtomicU32,
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Extension {
    /// That of `value`, kept here so that a search makes no virtual call.
    pub(super) id: TypeId,
    value: &'static (dyn Any + Send + Sync),
}

impl Extension {
    pub const fn new<T: Any + Send + Sync>(value: &'static T) -> Self {
        Self { id: TypeId::of::<T>(), value }
    }

    #[inline]
    fn find<T: Any>(all: &'static [Self]) -> Option<&'static T> {
        all.iter().find(|it| it.id == TypeId::of::<T>())?.value.downcast_ref()
    }
}

type InferHook = fn(&Inputs) -> Option<List<Type>>;
type VerifyHook = fn(Op, &IsolatedOp) -> Result<(), Diagnostic>;
type FoldHook = fn(Op, &IsolatedOp, &[Option<Attribute>]) -> Option<Folds>;

impl OpDefinition {
    pub(crate) const fn unregistered(name: &'static str) -> Self {
        Self {
            name,
            origin: None,
            traits: Traits::NONE,
            operands: &[],
            segmented: false,
            fixed: false,
            results: &[],
            attributes: &[],
            regions: &[],
            successors: &[],
            parents: &[],
            effects: &[],
            verify: None,
            fold: None,
            infer: None,
            extensions: &[],
            own_interfaces: &[],
            interfaces: OnceLock::new(),
            number: AtomicU32::new(0),
        }
    }

    pub const fn op_name(&'static self) -> OpName {
        OpName(self)
    }
}

/// The extension that says an op implements the interface `I`.
#[doc(hidden)]
pub struct Implementation<I: ?Sized>(pub fn(Op) -> Box<I>);

#[doc(hidden)]
pub struct Registration(pub &'static OpDefinition);

inventory::collect!(Registration);

impl Registered for OpDefinition {
    type Key = &'static [u8];

    fn key(&self) -> &'static [u8] {
        self.name.as_bytes()
    }

    fn origin(&self) -> Origin {
        self.origin.expect("a registered op is declared somewhere")
    }

    fn describe(&self) -> String {
        format!("the op '{}'", self.name)
    }
}

static REGISTRY: LazyLock<Registry<OpDefinition>> = LazyLock::new(|| {
    let all = inventory::iter::<Registration>().map(|entry| entry.0);
    Registry::new(256, all.filter(|op| !is_replaced(op.name, op.origin())))
});

/// The ops of the registry, each at its number less one.
static NUMBERED: LazyLock<Vec<OpName>> = LazyLock::new(|| {
    let number = |(definition, number): (&&'static OpDefinition, u32)| {
        // Whoever reads it has a table, and so has waited for this lock.
        definition.number.store(number, Ordering::Relaxed);
        OpName(definition)
    };
    REGISTRY.winners.values().zip(1..).map(number).collect()
});

pub(super) fn clashes() -> &'static [Clash] {
    &REGISTRY.clashes
}

/// A typed op such as `arith::AddI`, as [`op!`](crate::op) declares it.
pub trait OpType: Copy + Into<Op> + 'static {
    /// The name as text.
    const NAME: &'static str;

    /// For tables: calling a function of every op would page in most of the program at its start.
    #[doc(hidden)]
    const OP_NAME: OpName;

    /// The name.
    #[inline]
    fn op_name() -> OpName {
        Self::OP_NAME
    }

    #[doc(hidden)]
    fn from_op_unchecked(op: Op) -> Self;
}

/// The name of a kind of op, such as `arith.addi`, which also leads to what is known about it.
///
/// ```
/// use ir_core::ir::{OpName, Traits};
///
/// assert!(OpName::new("arith.addi").has(Traits::COMMUTATIVE));
/// let unknown = OpName::new("other.op");
/// assert!(!unknown.has(Traits::TERMINATOR) && unknown.may_have(Traits::TERMINATOR));
/// ```
#[derive(Clone, Copy)]
pub struct OpName(&'static OpDefinition);

by_address!(OpName);

impl OpName {
    pub(crate) const SEGMENTS: &str = "operandSegmentSizes";

    pub(crate) fn segments(sizes: impl IntoIterator<Item = usize>) -> Attribute {
        Attribute::dense_array(Type::I32, sizes.into_iter().map(|size| size as i64))
    }

    /// The op of this name, registered or not.
    pub fn new(name: &str) -> Self {
        Self::registered(name).unwrap_or_else(|| {
            let name = Name::new(name).as_str();
            let make = OpDefinition::unregistered;
            Self(interner!(OpDefinition).intern(name, |op, name| op.name == *name, make))
        })
    }

    /// The op of this name, if a linked dialect declares it.
    #[inline]
    pub fn registered(name: impl AsRef<[u8]>) -> Option<Self> {
        REGISTRY.winners.get(name.as_ref()).copied().map(Self)
    }

    /// Every op that a linked dialect declares, sorted by name.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<_> = Self::unordered().collect();
        all.sort_by_key(|name| name.as_str());
        all
    }

    pub(crate) fn unordered() -> impl ExactSizeIterator<Item = Self> {
        NUMBERED.iter().copied()
    }

    /// Whether a declared op has lost its name to another.
    #[inline]
    pub(crate) fn is_replaced(self) -> bool {
        // Numbers are given on first use.
        self.number() == 0 && self.is_registered() && !NUMBERED.contains(&self)
    }

    #[inline]
    pub(super) fn number(self) -> usize {
        self.0.number.load(Ordering::Relaxed) as usize
    }

    /// The name as text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.name
    }

    /// What comes before the first dot.
    pub fn dialect(self) -> &'static str {
        self.0.name.split('.').next().unwrap_or_default()
    }

    /// Whether a linked dialect declares the op.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.0.origin.is_some()
    }

    /// Whether the op is known to have all of these traits.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.0.traits.contains(traits)
    }

    /// Whether the op has these traits or, being unregistered, might.
    #[inline]
    pub fn may_have(self, traits: Traits) -> bool {
        self.has(traits) || !self.is_registered()
    }

    /// Whether the op implements an interface such as `dyn Branch`.
    pub fn implements<I: ?Sized + Interface>(self) -> bool {
        self.implementation::<I>().is_some()
    }

    /// Whether the attribute is part of the op's declaration, and not a discardable one.
    pub fn declares_attribute(self, name: &str) -> bool {
        self.attribute_field(name).is_some() || (self.0.segmented && name == Self::SEGMENTS)
    }

    #[inline]
    pub(crate) fn definition(self) -> &'static OpDefinition {
        self.0
    }

    #[inline]
    pub(crate) fn extension<T: Any>(self) -> Option<&'static T> {
        Extension::find(self.0.extensions)
    }

    #[inline]
    fn implementation<I: ?Sized + Interface>(self) -> Option<&'static Implementation<I>> {
        Extension::find(self.0.interfaces.get_or_init(|| attach::interfaces(self)))
    }

    #[inline]
    pub(crate) fn interface<I: ?Sized + Interface>(self, op: Op) -> Option<Box<I>> {
        self.implementation::<I>().map(|implementation| implementation.0(op))
    }

    pub(crate) fn attribute_field(self, name: &str) -> Option<&'static AttributeField> {
        self.0.attributes.iter().find(|field| field.name == name)
    }

    /// The value that a declared attribute has where it is not set.
    pub fn default_attribute(self, name: &str) -> Option<Attribute> {
        let mut fields = self.0.attributes.iter();
        fields.find_map(|field| field.default.filter(|_| field.name == name)).map(|make| make())
    }

    /// The attributes, and the default of each declared one that is not among them.
    pub fn with_defaults(self, attributes: Dictionary) -> Dictionary {
        let fields = self.0.attributes.iter().filter(|field| field.presence == Presence::Defaulted);
        let defaults = fields.filter_map(|field| Some((Name::new(field.name), field.default?())));
        let mut defaults = defaults.peekable();
        if defaults.peek().is_none() {
            attributes
        } else {
            defaults.chain(attributes.iter()).collect()
        }
    }

    /// Leaving defaults out makes equal ops have equal attributes, and most ops have none.
    pub(crate) fn without_defaults(self, attributes: Dictionary) -> Dictionary {
        let differs = |&(key, value): &(Name, Attribute)| !self.is_default(key.as_str(), value);
        match attributes.iter().all(|entry| differs(&entry)) {
            true => attributes,
            false => attributes.iter().filter(differs).collect(),
        }
    }

    #[inline]
    pub(crate) fn is_default(self, name: &str, value: Attribute) -> bool {
        self.0.attributes.iter().any(|field| {
            field.presence == Presence::Defaulted && field.name == name && field.is_default(value)
        })
    }
}

impl fmt::Display for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
