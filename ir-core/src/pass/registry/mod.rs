//! The passes and named pipelines that text can name. Nothing here knows what a pipeline is.

mod builder;
mod definition;
mod json;
mod markdown;
mod order;
mod table;
mod terminal;
mod unknown;

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

pub use builder::DefinitionBuilder;
pub use definition::Definition;
pub(super) use definition::{BuildFn, Kind};

use self::table::Table;
use super::PassResult;
use super::info::PassInfo;
use super::session::Session;
use crate::diagnostic::Diagnostic;

/// Before a name, this asks for the built-in definition.
pub(super) const BUILT_IN: &str = "builtin.";

inventory::collect!(Definition);

/// The global registry, and the clashes in it.
static GLOBAL: LazyLock<(Registry, Option<Diagnostic>)> = LazyLock::new(|| {
    let linked: Vec<_> = inventory::iter::<Definition>().collect();
    let mut table = Table { is_global: true, ..Table::default() };
    let clashes = table.extend(&mut linked.into_iter().copied());
    (Registry { table: Arc::new(table), ..Registry::new() }, clashes)
});

/// A set of passes and named pipelines. It is cheap to clone.
///
/// A user's own definition wins over a built-in one of the same name, which text then calls
/// `builtin.NAME`. Two of the user's that clash are an error.
///
/// The [global](Self::global) one has every definition in the program. A host that wants its own
/// set fills an empty one:
///
/// ```
/// use ir_core::pass::{Definition, Registry};
/// use ir_core::prelude::*;
///
/// /// Does nothing.
/// #[derive(Pass)]
/// #[pass(unregistered, unit = dyn Unit)]
/// struct Idle;
/// # impl Run for Idle {
/// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
/// # }
///
/// let mut registry = Registry::new();
/// registry.add(Definition::pass::<Idle>())?;
/// assert_eq!(registry.find("idle")?.summary(), "Does nothing.");
/// assert!(registry.parse("any(idle)").is_ok() && Pipeline::parse("any(idle)").is_err());
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registry {
    table: Arc<Table>,
    /// The text comes from a built-in definition, and so means the built-in passes.
    prefers_built_in: bool,
    /// The text comes from an author, and may name passes that the host did not choose.
    is_over_global: bool,
    pub(super) session: Session,
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every definition linked into the program, or an error for each name that two of them have.
    ///
    /// A crate that nothing names is not linked; `use that_crate as _;` is enough.
    pub fn global() -> Result<&'static Self, Diagnostic> {
        let (registry, clashes) = &*GLOBAL;
        clashes.clone().map_or(Ok(registry), Err)
    }

    /// The global registry, for a caller that reports clashes at a better time.
    pub(super) fn global_unchecked() -> &'static Self {
        &GLOBAL.0
    }

    /// Adds a definition, unless another has one of its names. Adding one twice does no harm.
    pub fn add(&mut self, definition: Definition) -> PassResult {
        let is_free = |name| self.get(name).is_none();
        if !(is_free(definition.argument()) && definition.aliases().all(is_free)) {
            return self.add_all([definition]);
        }
        // Nothing can clash, so no copy of the table is needed to fall back on.
        Arc::make_mut(&mut self.table).extend(&mut [definition].into_iter()).map_or(Ok(()), Err)
    }

    /// Adds all of the definitions; or none, with an error for each clash.
    pub fn add_all(&mut self, definitions: impl IntoIterator<Item = Definition>) -> PassResult {
        let mut table = Table::clone(&self.table);
        table.extend(&mut definitions.into_iter()).map_or(Ok(()), Err)?;
        self.table = Arc::new(table);
        Ok(())
    }

    /// Gives the pipelines that this registry reads a value of the host's, such as its target.
    ///
    /// Named pipelines get it from [`Pipeline::session`](super::Pipeline::session), and passes,
    /// analyses and instruments from their context's `session`. There is one of each type. A session
    /// that borrows or is not `Sync` is a field of a [view](enum@super::View) instead.
    pub fn set_session<T: Any + Send + Sync>(&mut self, session: Arc<T>) -> &mut Self {
        self.session.set(session);
        self
    }

    /// The definition that has this argument or alias.
    pub fn get(&self, name: &str) -> Option<&Definition> {
        let global = self.is_over_global.then(|| &*Self::global_unchecked().table);
        let mut tables = [Some(&*self.table), global].into_iter().flatten();
        let built_in = |name| tables.clone().find_map(|table| table.built_in.get(name));
        if let Some(name) = name.strip_prefix(BUILT_IN) {
            return built_in(name);
        }
        let preferred = self.prefers_built_in.then(|| built_in(name)).flatten();
        preferred.or_else(|| tables.find_map(|it| it.users.get(name).or(it.built_in.get(name))))
    }

    /// The definition that has this argument or alias, or an error with the nearest ones.
    pub fn find(&self, name: &str) -> Result<&Definition, Diagnostic> {
        self.get(name).ok_or_else(|| {
            let error = Diagnostic::error(format!("unknown pass or pipeline '{name}'"));
            self.hints(name).into_iter().fold(error, Diagnostic::note)
        })
    }

    /// The definitions, sorted by argument, without the built-in ones that a user's have replaced.
    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        let built_in = self.table.built_in.definitions.iter().filter(|it| !self.is_shadowed(it));
        let mut all: Vec<_> = self.table.users.definitions.iter().chain(built_in).collect();
        all.sort_by(|a, b| a.argument().cmp(b.argument()));
        all.into_iter()
    }

    /// The definitions that have this word in a name, in their summary or in their crate's name.
    /// Case does not matter.
    #[must_use]
    pub fn search(&self, word: &str) -> Self {
        let simplified = |text: &str| text.to_lowercase().replace('_', "-");
        let word = simplified(word);
        let mut found = self.iter().copied().filter(|it| {
            let mut names =
                [it.argument(), it.name(), it.crate_name()].into_iter().chain(it.aliases());
            names.any(|name| simplified(name).contains(&word))
                || simplified(&it.summary()).contains(&word)
        });
        let mut table = Table::default();
        table.extend(&mut found);
        Self { table: Arc::new(table), ..Self::new() }
    }

    /// The definitions that lists and suggestions show.
    fn visible(&self) -> impl Iterator<Item = &Definition> {
        self.iter().filter(|definition| !definition.is_hidden())
    }

    fn is_shadowed(&self, definition: &Definition) -> bool {
        definition.is_built_in() && self.table.users.get(definition.argument()).is_some()
    }

    /// The name that reads back as this definition.
    pub(super) fn spelling(&self, definition: &Definition) -> Cow<'static, str> {
        let argument = definition.label().name;
        let is_ours =
            self.table.users.get(argument).or(self.table.built_in.get(argument)).is_some();
        let registry = if is_ours { self } else { Self::global_unchecked() };
        match registry.is_shadowed(definition) {
            true => format!("{BUILT_IN}{argument}").into(),
            false => argument.into(),
        }
    }

    /// This registry for text that the author of a definition wrote.
    pub(super) fn for_author(&self, is_built_in: bool) -> Self {
        Self { prefers_built_in: is_built_in, ..self.clone() }
    }

    /// This registry, with the global one's definitions for the names that it lacks.
    pub(super) fn over_global(&self) -> Self {
        Self { is_over_global: true, ..self.clone() }
    }
}

/// The argument of a pass that Rust code has made.
pub(super) fn argument_of(info: &PassInfo, type_id: TypeId) -> Cow<'static, str> {
    let argument = info.label.name;
    if info.is_generic {
        let instances = inventory::iter::<Definition>().filter(|it| it.type_id == type_id);
        instances.map(|instance| instance.label().name).min().unwrap_or(argument).into()
    } else if info.is_built_in() && Registry::global_unchecked().table.users.get(argument).is_some()
    {
        format!("{BUILT_IN}{argument}").into()
    } else {
        argument.into()
    }
}
