//! Contexts: settings, threads and locations, and in the other files what else they hold.
//!
//! A location belongs to a context, because the API finds the context of a new op or an error
//! through it.

mod diagnostics;
mod dialects;
mod resources;
mod scoped;

use std::process;
use std::sync::LazyLock;

use diagnostics::Handlers;
pub(crate) use diagnostics::{Message, Report, hold_back};
use dialects::Dialects;
pub(crate) use dialects::{DialectName, Registry};
use ir_core::ir::{Location, Retained};
use ir_core::pass::Threads;
use ir_core::text::ParseOptions;
pub(crate) use resources::Blob;
use resources::Blobs;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use scoped::{Keep, Scoped, Tag};

use crate::pool::{Id, node};
use crate::support::ThreadPool;

node! {
    Context => ContextNode("context") {
        tag: Field<Tag> = Tag(0),
        allows_unregistered: Field<bool> = false,
        is_threaded: Field<bool> = true,
        /// The pool that the program has set.
        pool: Field<Option<ThreadPool>> = None,
        dialects: Locked<Dialects> = Dialects::default(),
        places: Locked<FxHashMap<Location, Place>> = FxHashMap::default(),
        handlers: Locked<Handlers> = Handlers::default(),
        /// Held while handlers run, so that they need no locks of their own.
        turn: Locked<()> = (),
        /// The large data of all that has been in the context.
        retained: Locked<Retained> = Retained::default(),
        blobs: Locked<Blobs> = Blobs::default(),
        /// Bytes that C has been given and that exist nowhere else, each with a zero after it.
        lent: Locked<FxHashSet<Box<[u8]>>> = FxHashSet::default(),
    }
}

node! {
    /// A location in a context.
    Place => PlaceNode("location") {
        context: Field<Option<Context>> = None,
        location: Locked<Location> = Location::UNKNOWN,
    }
}

impl Context {
    pub(crate) fn new(is_threaded: bool) -> Self {
        let context = Self::allocate();
        context.tag.set(Tag::claim(context));
        context.is_threaded.set(is_threaded);
        context
    }

    /// The program's deleters run first, while the context still works.
    pub(crate) fn destroy(self) {
        self.drop_handlers();
        drop(self.blobs.take());
        self.places.take().into_values().for_each(Id::free);
        self.tag.get().release();
        self.free();
    }

    /// The threads for the context's work. Without multithreading, no pool is even started.
    pub(crate) fn threads(self) -> Threads {
        // A forked child inherits the shared pool but none of its threads.
        static POOL_OWNER: LazyLock<u32> = LazyLock::new(process::id);
        let has_pool = self.is_threaded.get() && *POOL_OWNER == process::id();
        if has_pool {
            Threads::global()
        } else {
            Threads::none().expect("the caller's thread is there")
        }
    }

    pub(crate) fn thread_pool(self) -> ThreadPool {
        static DEFAULT: LazyLock<ThreadPool> = LazyLock::new(ThreadPool::allocate);
        self.pool.get().unwrap_or_else(|| *DEFAULT)
    }

    pub(crate) fn parse_options(self, file: &str) -> ParseOptions {
        let mut options = ParseOptions::default();
        options.file = if file.is_empty() { "-" } else { file }.to_owned();
        options.allow_unregistered = self.allows_unregistered.get();
        options
    }

    /// The one node for a location.
    pub(crate) fn place(self, location: Location) -> Place {
        *self.places.lock().entry(location).or_insert_with(|| {
            self.keep(location);
            let place = Place::allocate();
            place.context.set(Some(self));
            place.location.set(location);
            place
        })
    }

    /// A copy of the bytes, with a zero after it, that lasts as long as the context.
    pub(crate) fn lend(self, bytes: &[u8]) -> *const [u8] {
        let terminated = [bytes, &[0]].concat();
        let mut lent = self.lent.lock();
        if !lent.contains(&terminated[..]) {
            lent.insert(terminated.as_slice().into());
        }
        &raw const lent.get(&terminated[..]).expect("it was inserted")[..bytes.len()]
    }
}

impl Place {
    pub(crate) fn context(self) -> Context {
        self.context.get().expect("a place is made with a context")
    }

    pub(crate) fn location(self) -> Location {
        self.location.get()
    }

    /// Another location in the same context.
    pub(crate) fn with(self, location: Location) -> Self {
        self.context().place(location)
    }
}
