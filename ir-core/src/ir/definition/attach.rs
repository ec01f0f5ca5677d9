//! Interfaces that any crate gives to ops, and the table of them that each op ends up with.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::origin::{Clash, Origin};
use super::{Extension, OpName, Traits};

/// Says that an `impl` of the interface `I` is registered, so that passes will find it.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "passes would never find this `impl` for `{Self}`",
    label = "not registered",
    note = "put `#[ir_core::attach]` on it, or list the interface under `implements` in `op!`"
)]
pub trait Listed<I: ?Sized> {}

/// The ops that something is attached to.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Recipients {
    Op(fn() -> OpName),
    /// Every registered op that has these traits.
    Having(Traits),
}

impl Recipients {
    pub(crate) fn ops(self) -> Vec<OpName> {
        match self {
            Self::Op(name) => vec![name()],
            Self::Having(traits) => OpName::unordered().filter(|name| name.has(traits)).collect(),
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

/// The interfaces of each op that has an attached one.
#[derive(Default)]
struct Tables {
    by_op: FxHashMap<OpName, Vec<Extension>>,
    clashes: Vec<Clash>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut offers: FxHashMap<OpName, Vec<Attachment>> = FxHashMap::default();
    for attachment in inventory::iter::<Attachment>() {
        for op in attachment.recipients.ops() {
            offers.entry(op).or_insert_with(|| declared(op)).push(*attachment);
        }
    }
    let mut tables = Tables::default();
    offers.into_iter().for_each(|(op, offers)| tables.add(op, offers));
    tables
});

/// The interfaces under `implements`, as if each were attached where the op is declared.
fn declared(op: OpName) -> Vec<Attachment> {
    let definition = op.definition();
    // Only the kind of the recipients matters from here on.
    let recipients = Recipients::Op(|| unreachable!("the op is known"));
    let attachment = |&it| Some(Attachment::new(definition.origin?, recipients, "", it));
    definition.own_interfaces.iter().filter_map(attachment).collect()
}

impl Tables {
    fn add(&mut self, op: OpName, mut offers: Vec<Attachment>) {
        offers.sort_by_key(|offer| (offer.implementation.id, offer.origin));
        let mut table = Vec::new();
        for rivals in offers.chunk_by(|a, b| a.implementation.id == b.implementation.id) {
            let unbeaten = |offer: &&Attachment| !rivals.iter().any(|it| it.wins_over(offer));
            let mut best = rivals.iter().filter(unbeaten);
            let first = best.next().unwrap_or(&rivals[0]);
            table.push(first.implementation);
            self.clashes.extend(best.map(|second| {
                let interface = first.interface.max(second.interface);
                let message = format!("the interface '{interface}' of '{op}' is defined twice");
                Clash { first: first.origin, second: second.origin, message }
            }));
        }
        self.by_op.insert(op, table);
    }
}

/// All of an op's interfaces. Its definition keeps the answer.
#[cold]
pub(super) fn interfaces(op: OpName) -> &'static [Extension] {
    TABLES.by_op.get(&op).map_or(op.definition().own_interfaces, Vec::as_slice)
}

pub(super) fn clashes() -> &'static [Clash] {
    &TABLES.clashes
}
