//! Interfaces that any crate gives to ops, and the table of them that each op ends up with.

use std::sync::LazyLock;

use super::origin::{Clash, Origin};
use super::{Extension, OpName, OpTable, Traits};

/// `dyn Trait`, for a trait that has [`#[interface]`](macro@crate::interface).
///
/// Only such a trait can be asked for, since each `impl` of it is sure to be registered. The macro
/// implements this; you need it only as the bound of a function that takes any interface.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as an interface",
    label = "not an interface",
    note = "put `#[ir_core::interface]` on the trait"
)]
pub trait Interface: 'static {}

/// Says that an `impl` of the interface `I` is registered, so that passes will find it.
#[doc(hidden)]
pub trait Listed<I: ?Sized + Interface> {}

/// The ops that something is attached to.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Recipients {
    Op(OpName),
    /// Every registered op that has these traits.
    Having(Traits),
}

impl Recipients {
    fn for_each(self, mut visit: impl FnMut(OpName)) {
        match self {
            // A user's op may have taken its place in the registry.
            Self::Op(name) if name.is_replaced() => {}
            Self::Op(name) => visit(name),
            Self::Having(traits) => OpName::unordered().filter(|it| it.has(traits)).for_each(visit),
        }
    }

    pub(crate) fn includes(self, op: OpName) -> bool {
        match self {
            Self::Op(name) => name == op,
            Self::Having(traits) => op.has(traits),
        }
    }

    /// Whether these are a proper part of the others, for an op that is among both.
    fn is_narrower_than(self, other: Self) -> bool {
        match (self, other) {
            (_, Self::Op(_)) => false,
            (Self::Op(_), Self::Having(_)) => true,
            (Self::Having(own), Self::Having(other)) => own != other && own.contains(other),
        }
    }
}

/// An implementation of an interface, as [`attach`](macro@crate::attach) registers it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Attachment {
    origin: Origin,
    recipients: Recipients,
    interface: &'static str,
    implementation: Extension,
}

inventory::collect!(Attachment);

impl Attachment {
    pub const fn new(
        origin: Origin,
        recipients: Recipients,
        interface: &'static str,
        implementation: Extension,
    ) -> Self {
        Self { origin, recipients, interface, implementation }
    }

    /// The narrower wins, and among others a user's wins over a built-in one.
    fn wins_over(&self, other: &Self) -> bool {
        self.recipients.is_narrower_than(other.recipients)
            || (!other.recipients.is_narrower_than(self.recipients)
                && !self.origin.is_built_in()
                && other.origin.is_built_in())
    }
}

/// Everything that is attached, by op.
struct Offers {
    by_op: OpTable<Vec<&'static Attachment>>,
    /// The ops that are offered some interface twice.
    contested: Vec<OpName>,
}

static OFFERS: LazyLock<Offers> = LazyLock::new(|| {
    let mut by_op = OpTable::new(Vec::<&Attachment>::new());
    let mut contested = Vec::new();
    for attachment in inventory::iter::<Attachment>() {
        attachment.recipients.for_each(|op| {
            let Some(offers) = by_op.get_mut(op) else { return };
            let attached = offers.iter().map(|offer| &offer.implementation);
            let mut earlier = attached.chain(op.definition().own_interfaces);
            if earlier.any(|it| it.id == attachment.implementation.id) && !contested.contains(&op) {
                contested.push(op);
            }
            offers.push(attachment);
        });
    }
    Offers { by_op, contested }
});

/// The implementation that wins for each of an op's interfaces, and the clashes among the others.
fn choose(op: OpName) -> (Vec<Extension>, Vec<Clash>) {
    let definition = op.definition();
    // One under `implements` counts as attached where the op is declared, to that op alone.
    let alone = Recipients::Op(op);
    let declared = |&it| Some(Attachment::new(definition.origin?, alone, "", it));
    let declared = definition.own_interfaces.iter().filter_map(declared);
    let mut offers: Vec<_> = declared.chain(OFFERS.by_op.get(op).iter().map(|&&it| it)).collect();
    offers.sort_by_key(|offer| (offer.implementation.id, offer.origin));

    let mut table = Vec::new();
    let mut clashes = Vec::new();
    for rivals in offers.chunk_by(|a, b| a.implementation.id == b.implementation.id) {
        let unbeaten = |offer: &&Attachment| !rivals.iter().any(|it| it.wins_over(offer));
        let mut best = rivals.iter().filter(unbeaten);
        let first = best.next().unwrap_or(&rivals[0]);
        table.push(first.implementation);
        clashes.extend(best.map(|second| {
            let interface = first.interface.max(second.interface);
            let message = format!("the interface '{interface}' of '{op}' is defined twice");
            Clash { first: first.origin, second: second.origin, message }
        }));
    }
    (table, clashes)
}

/// All of an op's interfaces. Its definition keeps the answer, so this runs once for each.
#[cold]
pub(super) fn interfaces(op: OpName) -> &'static [Extension] {
    if OFFERS.by_op.get(op).is_empty() {
        op.definition().own_interfaces
    } else {
        choose(op).0.leak()
    }
}

pub(super) fn clashes() -> &'static [Clash] {
    static CLASHES: LazyLock<Vec<Clash>> =
        LazyLock::new(|| OFFERS.contested.iter().flat_map(|&op| choose(op).1).collect());
    &CLASHES
}
